"""What a model knows of words and phrases. It keeps their hashes, and not their text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from goldnote.model.layout import Array, Layout, find

PHRASE_TOKENS = 8
_PLACES = 1024


def places(first: Array, last: Array) -> Array:
    """One sortable number for each span."""
    keys: Array = first * _PLACES + (last - first)
    return keys


def occurrences(layout: Layout, phrases: Array) -> tuple[Array, Array, Array]:
    """The first and last token of each occurrence, in order, and which phrase it is."""
    tokens = np.flatnonzero(layout.live)
    first, width = np.nonzero(tokens[:, None] + np.arange(PHRASE_TOKENS) < layout.end[tokens, None])
    first = tokens[first]
    last = first + width
    which = find(phrases, layout.phrases(first, last))
    hit = which > 0
    return first[hit], last[hit], which[hit] - 1


class Matches:
    """Known phrases in a layout, each with a weight for every type and word list."""

    def __init__(self, size: int, first: Array, last: Array, weights: Array) -> None:
        self._places = places(first, last)
        self._weights = np.concatenate([np.zeros((1, weights.shape[1]), weights.dtype), weights])
        marks = np.zeros((size, 3, weights.shape[1]), weights.dtype)
        widths = last - first
        for width in np.unique(widths).tolist():
            starts, these = first[widths == width], weights[widths == width]
            inside = [(step, 1) for step in range(width + 1)]
            for step, side in [(0, 0), *inside, (width, 2)]:
                marks[starts + step, side] = np.maximum(marks[starts + step, side], these)
        self.marks = marks.reshape(size, 3 * weights.shape[1])

    def of(self, first: Array, last: Array) -> Array:
        return self._weights[find(self._places, places(first, last))].astype(np.float32)


@dataclass
class Lexicon:
    vocabulary: Array
    phrases: Array
    weights: Array

    def ids(self, layout: Layout) -> Array:
        return find(self.vocabulary, layout.features)

    def matches(self, layout: Layout) -> Matches:
        first, last, which = occurrences(layout, self.phrases)
        return Matches(layout.size, first, last, self.weights[which].astype(np.float32))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, vocabulary=self.vocabulary, phrases=self.phrases, weights=self.weights
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            return cls(arrays["vocabulary"], arrays["phrases"], arrays["weights"])
