"""Tokens for the formats that count in them, cut so that every entity lies on whole ones."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Self

from goldnote.graph import Entity

WORD = re.compile(r"\S+")
WORD_OR_MARK = re.compile(r"\d+(?:[.,]\d+)+|[\w\u0300-\u036f]+|\S[\u0300-\u036f\ufe0f]*")


class Tokens:
    def __init__(
        self, text: str, pattern: re.Pattern[str], entities: Iterable[Entity] = ()
    ) -> None:
        cuts = sorted({edge for entity in entities for edge in (entity.start, entity.end)})
        spans: list[tuple[int, int]] = []
        for found in pattern.finditer(text):
            start, end = found.span()
            inside = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
            spans += pairwise([start, *inside, end])
        self._text = text
        self.replaced(spans)

    def replaced(self, spans: list[tuple[int, int]]) -> Self:
        self.spans = spans
        self.words = [self._text[start:end] for start, end in spans]
        self._starts = [start for start, _ in spans]
        return self

    def within(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))
