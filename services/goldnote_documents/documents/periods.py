"""Dates as tags. A range is then a few tags, whose documents come in order off one index."""

from collections.abc import Iterator

_LENGTHS = (1, 2, 3, 4, 7, 10)


def tags_of(date: str) -> list[str]:
    """Its millennium, century, decade, year, month and day."""
    return [f"date:{date[:length]}" for length in _LENGTHS if length <= len(date)]


def tags_between(first: str, last: str, period: str = "") -> Iterator[str]:
    """The fewest periods that cover two ISO dates and all between."""
    if len(period) < 4:
        parts = [f"{period}{digit}" for digit in range(10)]
    else:
        parts = [f"{period}-{number:02}" for number in range(1, 13 if len(period) == 4 else 32)]
    for part in parts:
        size = len(part)
        if first[:size] <= part <= (last + "~")[:size]:
            cut = any(end != part and end.startswith(part) for end in (first, last))
            yield from tags_between(first, last, part) if cut and size < 10 else [f"date:{part}"]
