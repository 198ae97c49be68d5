"""Sections and document labels, from a summary of each sentence."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from goldnote.graph import Span
from goldnote.model.card import Card
from goldnote.model.layout import Array, Layout

WORDS = 40


def summaries(layout: Layout, ids: Array, vectors: Array) -> tuple[Array, Array]:
    """Each sentence's leading words with their heading, and its mean vector."""
    tokens = layout.offsets[:, None] + np.arange(WORDS)
    real = np.arange(WORDS) < layout.sizes[:, None]
    words = ids[np.where(real, tokens, 0)] * real[:, :, None]
    spans = zip(layout.offsets.tolist(), layout.sizes.tolist(), strict=True)
    means = [vectors[at : at + size].mean(axis=0, dtype=np.float32) for at, size in spans]
    return words, np.stack(means)


def _softmax(scores: Array) -> Array:
    chances: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances /= chances.sum(axis=-1, keepdims=True)
    return chances


def sections(card: Card, spans: Sequence[Span], scores: Array) -> list[dict[str, Any]]:
    """Runs of sentences of one type. Column 0 stands for no section."""
    chances = _softmax(scores)
    best = chances.argmax(axis=1).tolist()
    found = []
    for kind, run in groupby(range(len(spans)), key=best.__getitem__):
        rows = list(run)
        if kind:
            found.append(
                {
                    "type": card.sections[kind - 1],
                    "span": (spans[rows[0]][0], spans[rows[-1]][1]),
                    "confidence": card.section_scale.confidence(float(chances[rows, kind].mean())),
                }
            )
    return found


def labels(card: Card, scores: Array) -> tuple[dict[str, Any], dict[str, float]]:
    values: dict[str, Any] = {}
    sureness: dict[str, float] = {}
    at = 0
    for label in card.labels:
        chances = _softmax(scores[at : at + len(label.classes)])
        at += len(label.classes)
        if (value := label.classes[int(chances.argmax())]) is not None:
            values[label.name] = values.get(label.name, []) + value if label.multiple else value
            confidence = card.label_scale.confidence(float(chances.max()))
            sureness[label.name] = min(confidence, sureness.get(label.name, 1))
    return values, sureness
