"""Check a text-bound line's offsets against its quote, and mend them by a fixed rule."""

from functools import cached_property
from itertools import pairwise

from goldnote.formats.brat.dialect import BREAKS
from goldnote.formats.offsets import REACH, Utf16, nearest_copy
from goldnote.graph import quote

Spans = list[tuple[int, int]]


def spell(spans: Spans) -> str:
    return ", ".join([f"{start}–{end}" for start, end in spans])


class Text:
    def __init__(self, text: str, had_bom: bool) -> None:
        self.text, self._had_bom = text, had_bom

    @cached_property
    def _utf16(self) -> Utf16:
        return Utf16(self.text)

    def locate(self, spans: Spans, quoted: str) -> Spans | None:
        """Where the quote is, or None if no copy is near."""
        covered = quote(self.text, spans)
        inside = all(end <= len(self.text) for _, end in spans)
        # Editors strip the spaces that end a line, and brat allows a comment after the quote.
        if inside and (covered.rstrip() == quoted.rstrip() or quoted.startswith(covered + "\t")):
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

    def join_lines(self, spans: Spans) -> Spans:
        """brat cannot quote a line break, so it splits a span there; it is one span to us."""
        joined = spans[:1]
        for (_, previous), (start, end) in pairwise(spans):
            if previous < start and not self.text[previous:start].strip(BREAKS):
                joined[-1] = joined[-1][0], end
            else:
                joined.append((start, end))
        return joined
