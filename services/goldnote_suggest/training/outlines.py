"""Fit the part of the model that gives sections and document labels."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor

from goldnote.graph import fold
from goldnote.model.card import Card
from goldnote.model.layout import Array
from goldnote.model.outline import summaries
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.network import Outline
from goldnote_suggest.training.slots import members


def fit_outline(
    head: Outline,
    corpus: Corpus,
    card: Card,
    features: tuple[Array, Array],
    rows: Array,
    tick: Callable[[], None],
) -> None:
    words, means = map(torch.from_numpy, summaries(corpus.layout, *features))
    chosen = [
        index
        for index, own in enumerate(corpus.rows)
        if own
        and rows[own[0]]
        and not (corpus.generated[own[0]] or corpus.open[own[0]] or corpus.varied[own[0]])
    ]
    steps = min(3_000, 120 + 8 * len(chosen)) if chosen else 0
    optimiser = torch.optim.AdamW(head.parameters(), fused=True)
    head.train()
    for step, index in enumerate(np.random.default_rng(0).choice(chosen, steps).tolist()):
        own = slice(corpus.rows[index].start, corpus.rows[index].stop)
        sections, labels = head(words[own], means[own])
        loss = _section_loss(corpus, card, index, sections)
        loss = loss + sum(_label_losses(corpus, card, index, labels))
        optimiser.param_groups[0]["lr"] = 5e-3 * (1 - step / steps)
        optimiser.zero_grad()
        (loss * corpus.examples[index].weight).backward()
        optimiser.step()
        tick()
    head.eval()


def _section_loss(corpus: Corpus, card: Card, index: int, scores: Tensor) -> Tensor:
    example = corpus.examples[index]
    covered = example.coverage.sections
    unasked = [covered is not None and name not in covered for name in card.sections]
    right = []
    for row in corpus.rows[index]:
        middle = corpus.starts[row] + len(corpus.layout.sentences[row].text) // 2
        here = {
            each.type for each in example.graph.sections if each.span[0] <= middle < each.span[1]
        }
        marked = [name in here for name in card.sections]
        right.append([False, *marked] if any(marked) else [True, *unasked])
    return (
        scores.logsumexp(1) - scores.masked_fill(~torch.tensor(right), -1e4).logsumexp(1)
    ).mean()


def _label_losses(corpus: Corpus, card: Card, index: int, scores: Tensor) -> Iterator[Tensor]:
    example = corpus.examples[index]
    sizes = [len(label.classes) for label in card.labels]
    for label, own in zip(card.labels, scores.split([*sizes, 1]), strict=False):
        if example.coverage.labels is None or label.name in example.coverage.labels:
            value = example.graph.labels.get(label.name)
            classes = [fold(each) for each in label.classes]
            if label.multiple:
                yield -own.log_softmax(0)[int(classes[1] in map(fold, members(value)))]
            elif fold(value) in classes:
                yield -own.log_softmax(0)[classes.index(fold(value))]
