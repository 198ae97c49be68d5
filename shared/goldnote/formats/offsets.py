"""Offsets as other tools count them, and the search for a span that has drifted from its quote."""

import re
from bisect import bisect_left
from functools import cached_property

from goldnote.formats.source import Unreadable
from goldnote.graph import quote

REACH = 30
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_SPACE = re.compile(r"\s")
_GAP = re.compile(r"[\s-]+")


class Utf16:
    """Java and JavaScript count a character outside the basic plane, such as an emoji, twice."""

    def __init__(self, text: str) -> None:
        self._points = [] if text.isascii() else [m.start() for m in _ASTRAL.finditer(text)]
        self._units = [point + index for index, point in enumerate(self._points)]

    def to_points(self, offset: int) -> int:
        return offset - bisect_left(self._units, offset)

    def to_units(self, offset: int) -> int:
        return offset + bisect_left(self._points, offset)


def nearest_copy(text: str, quoted: str, start: int, reach: int = REACH) -> tuple[int, int] | None:
    """The copy of a quote that starts nearest to `start`, the earlier of two.

    A hyphen stands for any run of spaces or hyphens, and outer hyphens are dropped. No pattern is
    built from the quote, because compiling one costs more than reading a whole letter.
    """
    words = [word for word in quoted.split("-") if word]
    if not words:
        return None
    first, *rest = words
    best = None
    limit = start + reach + len(first)
    at = text.find(first, max(0, start - reach), limit)
    while at >= 0:
        end = at + len(first)
        for word in rest:
            gap = _GAP.match(text, end)
            # A word that starts with a space shares the run with the hyphen before it.
            word = word.lstrip()
            if not gap or not text.startswith(word, gap.end()):
                break
            end = gap.end() + len(word)
        else:
            if best is None or abs(at - start) < abs(best[0] - start):
                best = at, end
        at = text.find(first, at + 1, limit)
    return best


Spans = list[tuple[int, int]]


def spell(spans: Spans) -> str:
    return ", ".join([f"{start}–{end}" for start, end in spans])


class Text:
    def __init__(self, text: str, had_bom: bool = False) -> None:
        self.text, self._had_bom = text, had_bom

    @cached_property
    def _utf16(self) -> Utf16:
        return Utf16(self.text)

    def settle(
        self, spans: Spans, quoted: str | None, line: int | None, file: str | None = None
    ) -> tuple[Spans, str | None]:
        """The spans to store, and a warning if they moved or still differ from their quote."""
        if any(not 0 <= start <= end for start, end in spans):
            raise Unreadable(
                f"span {spell(spans)} ends before it starts, or is negative.", line, file
            )
        found = spans if quoted is None else self._locate(spans, quoted)
        if any(end > len(self.text) for _, end in found or spans):
            raise Unreadable(
                f"span {spell(spans)} ends past the text ({len(self.text)} characters). "
                "Was the text edited after it was annotated?",
                line,
                file,
            )
        if found is None:
            return spans, "differs from its quote, and no copy is near; it stays."
        return (
            found,
            None
            if found == spans
            else f"moved from {spell(spans)} to its quote at {spell(found)}.",
        )

    def _locate(self, spans: Spans, quoted: str) -> Spans | None:
        """Where the quote is, or None if no copy is near."""
        covered = quote(self.text, spans)
        inside = all(end <= len(self.text) for _, end in spans)
        # brat allows a comment after the quote.
        if inside and (covered == quoted or quoted.startswith(covered + "\t")):
            return spans
        # A quote on one line has spaces where the text has line breaks.
        if inside and _SPACE.sub(" ", covered) == quoted:
            return spans
        quoted = quoted.rstrip()
        for counted in self._other_counts(spans):
            if counted != spans and self._reads(counted, quoted):
                return counted
        if len(spans) == 1:
            copy = nearest_copy(self.text, quoted, spans[0][0])
            return [copy] if copy else None
        shifts = sorted(range(-min(REACH, min(spans)[0]), REACH + 1), key=abs)
        moved = ([(start + shift, end + shift) for start, end in spans] for shift in shifts)
        return next((other for other in moved if self._reads(other, quoted)), None)

    def _other_counts(self, spans: Spans) -> list[Spans]:
        points = self._utf16.to_points
        counts = [[(points(start), points(end)) for start, end in spans]]
        if self._had_bom and min(spans)[0]:
            counts.append([(start - 1, end - 1) for start, end in spans])
        return counts

    def _reads(self, spans: Spans, quoted: str) -> bool:
        covered = quote(self.text, spans)
        return covered == quoted or nearest_copy(covered, quoted, 0, 0) == (0, len(covered))
