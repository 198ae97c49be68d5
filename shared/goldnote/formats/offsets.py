"""Offsets as other tools count them, and the search for a span that has drifted from its quote."""

import re
from bisect import bisect_left

REACH = 30
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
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


def nearest_copy(text: str, quote: str, start: int, reach: int = REACH) -> tuple[int, int] | None:
    """The copy of a quote that starts nearest to `start`, the earlier of two.

    A hyphen stands for any run of spaces or hyphens, and outer hyphens are dropped. No pattern is
    built from the quote, because compiling one costs more than reading a whole letter.
    """
    words = [word for word in quote.split("-") if word]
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
