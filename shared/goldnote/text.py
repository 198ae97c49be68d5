"""Sentences and tokens, as offsets into a text that is never changed."""

import re
from collections.abc import Iterator

SENTENCE_CHARACTERS = 600

# Digits part from letters, so that "75mg" and "75 mg" read the same.
TOKEN = re.compile(
    r"(?:[^\W\d_]|[\u0300-\u036f]){1,64}|\d{1,3}(?:,\d{3})+(?!\d)|\d{1,32}(?:\.\d{1,32})?|[^\s\ufeff]"
)
_BREAK = re.compile(
    r"""(?P<line>[\n\r\f\v\x85\u2028\u2029]\s*)
      | [.!?][)\]"'”’]{0,3}(?:(?P<gap>[^\S\n\r]+)(?=\S)|(?<=[a-z]{2}\.),?(?=[A-Z][A-Za-z]))""",
    re.VERBOSE,
)
_TITLE = re.compile(
    r"(?:\b(?:drs?|mrs?|ms|prof|st|vs|approx|fig|cf|e\.g|i\.e)|(?<![\w.])(?-i:[A-Z]))\.$", re.I
)
_ITEM_NUMBER = re.compile(r"(?:^|:)\s*\d{1,2} ?\.$")
_DOTTED = re.compile(r"(?:\w\.\w|\b\w{1,4})\.$")
_HEADING = re.compile(r"([^\W\d_][\w /&'’-]{1,48}):(?!\d\d)")
_WRAPPED_LINE = 45


def tokens(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """Runs of letters, numbers and single marks."""
    return [m.span() for m in TOKEN.finditer(text, start, len(text) if end is None else end)]


def words(text: str) -> list[str]:
    """The text of each token."""
    return TOKEN.findall(text)


def heading(text: str, start: int = 0) -> str | None:
    """The words before a colon that open the sentence at `start`, such as "Medication"."""
    found = _HEADING.match(text, start)
    return found[1].strip() if found and found[1].count(" ") < 6 else None


def sentences(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """Sentences without their outer spaces. A line ends one, unless it was only wrapped.

    A sentence longer than `SENTENCE_CHARACTERS` is cut at a comma or a space.
    """
    end = len(text) if end is None else end
    found: list[tuple[int, int]] = []
    line = start
    for match in _BREAK.finditer(text, start, end):
        if match["line"]:
            ends = not _is_wrapped(text, line, match)
            line = match.end()
        else:
            ends = _is_full_stop(text, start, match)
        if ends:
            found.extend(_pieces(text, start, match.end()))
            start = match.end()
    found.extend(_pieces(text, start, end))
    return found


def _is_wrapped(text: str, line: int, match: re.Match[str]) -> bool:
    return (
        match.start() - line >= _WRAPPED_LINE
        and match[0].rstrip(" ") in ("\n", "\r\n", "\r")
        and text[match.end() : match.end() + 1].islower()
        and text[match.start() - 3 : match.start()].rstrip()[-1:] not in (".", "!", "?", ":")
        and heading(text, match.end()) is None
    )


def _is_full_stop(text: str, start: int, match: re.Match[str]) -> bool:
    before = text[max(start, match.start() - 8) : match.start() + 1]
    if _TITLE.search(before) or _ITEM_NUMBER.search(before):
        return False
    return not (text[match.end() : match.end() + 1].islower() and _DOTTED.search(before))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = end
        if end - start > SENTENCE_CHARACTERS:
            low, stop = start + SENTENCE_CHARACTERS // 2, start + SENTENCE_CHARACTERS
            comma = max(text.rfind(", ", low, stop), text.rfind("; ", low, stop))
            stop = comma + 1 or text.rfind(" ", low, stop) + 1 or stop
        piece = text[start:stop].rstrip()
        if body := piece.lstrip().lstrip("\ufeff").lstrip():
            yield start + len(piece) - len(body), start + len(piece)
        start = stop
