"""Sentences laid end to end as arrays, the same way in training and in serving.

A sentence's padding depends on its own length alone, so its answer cannot depend on the batch.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from goldnote import text as splitter
from goldnote.graph import Span
from goldnote.model.values import NUMBER_WORDS

Array: TypeAlias = NDArray[Any]

_PRIME = 0x9E3779B97F4A7C15
_BLANK_LINE = re.compile(r"\n\s*\n")
_PAD = bytes(48)


class Sentence(NamedTuple):
    text: str
    heading: str = ""


def segment(text: str, regions: Sequence[Span] | None = None) -> Iterator[tuple[int, Sentence]]:
    """Each sentence's start, and the last word of the heading that its paragraph is under."""
    for region in [(0, len(text))] if regions is None else regions:
        heading, previous = "", region[0]
        for start, end in splitter.sentences(text, *region):
            if own := splitter.heading(text, start):
                heading = own.rpartition(" ")[2].lower().removesuffix("s")
            elif (
                heading and text[previous - 1] != ":" and _BLANK_LINE.search(text, previous, start)
            ):
                heading = ""
            yield start, Sentence(text[start:end], heading)
            previous = end


def digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def heading_key(heading: str) -> int:
    return int.from_bytes(digest("heading " + heading), "little") if heading else 0


@lru_cache(100_000)
def describe(word: str) -> bytes:
    """Five hashed features, the word itself first, and whether it is a number."""
    lower = word.lower()
    shape = "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in word)
    shape = re.sub(r"([xX])\1{2,}", r"\1\1\1", re.sub(r"\d", "0", shape))
    features = (lower, "< " + lower[:4], "> " + lower[-4:], ">> " + lower[-2:], "# " + shape)
    number = word[0].isdecimal() or lower in NUMBER_WORDS
    return b"".join(map(digest, features)) + int(number).to_bytes(8, "little")


def padded(size: int) -> int:
    step = 4 if size <= 24 else 8 if size <= 64 else 32
    return -(-size // step) * step


def ranges(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Every member of these ranges, after the index of the range that it belongs to."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(counts) - counts))[owner]


def find(keys: Array, wanted: Array) -> Array:
    """Where each is among sorted `keys`, counting from 1; 0 if it is not there."""
    if not len(keys):
        return np.zeros(wanted.shape, np.int64)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, at + 1, 0)


class Layout:
    """Sentences keep their order as rows; their tokens lie in order of padded length."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.words = [splitter.words(sentence.text) for sentence in sentences]
        lengths = [padded(len(words)) for words in self.words]
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        self.sizes = np.array([len(words) for words in self.words], np.int64)
        self.lengths = np.array(lengths, np.int64)
        self.offsets = np.zeros(len(order), np.int64)
        self.offsets[order] = self.lengths[order].cumsum() - self.lengths[order]
        self.groups = [
            (length, list(rows)) for length, rows in groupby(order, key=lengths.__getitem__)
        ]
        described = b"".join(
            b"".join(map(describe, self.words[row])) + _PAD * (lengths[row] - len(self.words[row]))
            for row in order
        )
        self.features = np.frombuffer(described, "<u8").reshape(-1, 6).copy()
        self.size = len(self.features)
        self.row = np.repeat(np.array(order, np.int64), self.lengths[order])
        self.start = self.offsets[self.row]
        self.end = self.start + self.sizes[self.row]
        self.live = np.arange(self.size) < self.end
        self.number = self.features[:, 5].astype(bool)
        headings = np.array([heading_key(each.heading) for each in sentences], np.uint64)
        self.features[:, 5] = headings[self.row] * self.live
        self._powers = np.full(self.size, _PRIME, np.uint64).cumprod()
        inverses = np.full(self.size, pow(_PRIME, -1, 2**64), np.uint64).cumprod()
        self._sums = np.zeros(self.size + 1, np.uint64)
        np.cumsum(self.features[:, 0] * inverses, out=self._sums[1:])

    def phrases(self, first: Array, last: Array) -> Array:
        """A hash of each run of tokens, wherever it lies and whatever its case."""
        keys: Array = (self._sums[last + 1] - self._sums[first]) * self._powers[first]
        return keys

    def spread(self, vectors: Sequence[Array], dtype: Any = np.float32) -> Array:
        """Each sentence's token vectors, put in place."""
        result = np.zeros((self.size, vectors[0].shape[1]), dtype)
        for offset, each in zip(self.offsets.tolist(), vectors, strict=True):
            result[offset : offset + len(each)] = each
        return result
