"""A text as the clinical rules see it: folded words, grouped in clauses that end like sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate

# Hyphens are not words, so "mild-to-moderate", "mild - to - moderate" and "mild to moderate" agree.
_WORD = re.compile(r"(\d+(?:\.\d+)?|[^\W\d_]+(?:['’][stST]\b)?|[^\w\s\-‐‑–—\ufeff])")
_STOP = re.compile(
    r"(?P<mark>[.!?]+)[\"')\]]*(?=[\s,]|$|[A-Z][A-Za-z])"
    r"|(?P<line>\n\s*)"
    r"|(?<=[A-Za-z\d)]),(?=[A-Z][A-Za-z /]{2,40}:|(?:\d\d?|[A-H])\.\s)"
    # Where a full stop or a line break was lost.
    r"|(?<=[A-Za-z\d]) (?=(?:The|There|No|This) [a-z])"
)
_ABBREVIATED = re.compile(
    r"(?:\b(?:dr|drs|mrs?|prof|vs|approx|st|inc|incl|fig|e\.g|i\.e|c|h|e)"
    r"|\b(?:[a-z]\.){1,3}[a-z](?=\.\s+(?-i:[a-z\d(]))|\bno(?=\.\s*\d+\b(?!\.)))\.",
    re.IGNORECASE,
)
_MARKER = re.compile(r"[\s,]*(?:[\w ]{1,40}:[\s,]*)?\(?(?:\d\d?|[A-Za-z])")
_ITEM = re.compile(r"[-*•·–]|\(?(?:\d\d?|[A-Za-z])[.)]\s|[A-Za-z][\w /()]{1,40}:")
_UNFINISHED = re.compile(
    r"(?:[,:]|\b(?:no|not|or|and|of|for|the|an?|in|to|with|without|is|are|was|were|be))\s*$",
    re.IGNORECASE,
)
# Who opens one sentence with a capital would open the next so too.
_CAPITALISED = re.compile(r"[\W\d]{0,12}[A-Z][a-z]")
_ANSWER = re.compile(r"[ \t]*(?:y|n|yes|no)\b(?! [a-z])", re.IGNORECASE)
_WRAPPED_WIDTH = 50
# Rules compare words within a sentence, so a text with no full stop is cut into lengths.
_LONGEST = 250


def fold_words(text: str) -> list[str]:
    return _fold(_WORD.findall(text))


def _fold(words: list[str]) -> list[str]:
    # British spellings meet American ones: caecum, oedema, haemorrhoid.
    return " ".join(words).lower().replace("ae", "e").replace("oe", "e").replace("’", "'").split()


def _continues(text: str, start: int, stop: re.Match[str]) -> bool:
    """Whether a line break only wraps the sentence that began at `start`."""
    if stop["line"].count("\n") > 1:
        return False
    before = text[max(0, stop.start() - 200) : stop.start()].rpartition("\n")[2].rstrip()
    after = text[stop.end() : stop.end() + 45]
    if _ITEM.match(after):
        return False
    if _UNFINISHED.search(before[-12:]):
        return True
    if after[:1].islower() and _CAPITALISED.match(text, start):
        return True
    same_case = not after[:1].isupper() or (before[-8:].isupper() and after[:8].isupper())
    return same_case and len(before) >= _WRAPPED_WIDTH


def _stops(text: str) -> Iterator[int]:
    last = 0
    for stop in _STOP.finditer(text):
        at = stop.start()
        if stop["line"]:
            if _continues(text, last, stop):
                continue
        elif stop["mark"]:
            if at - last < 50 and _MARKER.fullmatch(text, last, at):
                continue
            if not (at >= 7 and text[at - 7 : at].isalpha()):
                near = _ABBREVIATED.finditer(text, max(0, at - 8), at + 8)
                if any(found.end() == at + 1 for found in near):
                    continue
            if stop["mark"] == "?" and not text[at - 1 : at].strip():
                continue  # "?pneumonia" opens a query.
            if stop["mark"] == "?" and _ANSWER.match(text, stop.end()):
                continue
        last = stop.end()
        yield last


class Reading:
    """Words are addressed by index; a sentence is a range of them."""

    def __init__(self, text: str, corrections: Mapping[str, str] | None = None) -> None:
        self.text = text
        # Split gives what lies between the words too, and so every offset by addition.
        parts = _WORD.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.words = _fold(parts[1::2])
        if corrections:
            self.words = [corrections.get(word, word) for word in self.words]
        self.starts, self.ends = offsets[:-1:2], offsets[1::2]

    @cached_property
    def sentences(self) -> list[range]:
        sentences, first = [], 0
        for stop in (*_stops(self.text), len(self.text)):
            last = bisect_left(self.starts, stop)
            # Some exports turn line breaks into commas.
            while first < last and self.words[first] == ",":
                first += 1
            sentences += [
                range(at, min(last, at + _LONGEST)) for at in range(first, last, _LONGEST)
            ]
            first = last
        return sentences

    @cached_property
    def _firsts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    def sentence_at(self, word: int) -> int:
        return max(0, bisect_right(self._firsts, word) - 1)

    def covering(self, start: int, end: int) -> range:
        """The words that a span of characters touches."""
        first = bisect_right(self.ends, start)
        return range(first, max(first, bisect_left(self.starts, end)))

    def span(self, words: range) -> tuple[int, int]:
        return self.starts[words.start], self.ends[words.stop - 1]
