"""Find a list's terms in running text, longest match first.

    tagger = Tagger([("focal epilepsy", "C1"), ("epilepsy", "C2")])
    tagger.find("Focal  epilepsy.")  # [Found(start=0, end=15, values=["C1"])]

Case, accents, hyphens and spacing do not matter, except that an abbreviation needs its capitals.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_ACCENTS = re.compile("[\u0300-\u036f]")
# A possessive belongs to its word's span but not to its key. A closing sign is part of the word,
# since ER+ is not ER.
_WORD = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+(?:\+(?![^\W_]))?)(?:['’][sS]\b)?")
_ASCII_WORD = re.compile(r"([a-z0-9]+(?:\+(?![a-z0-9]))?)(?:'s\b)?")
_BREAK = re.compile(r"[.!?;:]\s|,|\n\s*\n")
_LONGEST_ABBREVIATION = 5


class Found(NamedTuple, Generic[T]):
    start: int
    end: int
    values: list[T]


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", word)).casefold()


def term_key(text: str) -> str:
    """The form in which terms are compared: folded words, joined by single spaces."""
    if text.isascii():
        return " ".join(_ASCII_WORD.findall(text.lower()))
    return " ".join(filter(None, map(_fold, _WORD.findall(text))))


def is_abbreviation(term: str) -> bool:
    """Short, and mostly capitals: `ALL`, `AEDs` and `A.L.L.`, but not `All` or `SEIZURE`."""
    if len(term) > 2 * _LONGEST_ABBREVIATION or " " in term:
        return False
    letters = sum(map(str.isalpha, term))
    capitals = sum(map(str.isupper, term))
    return 0 < letters <= _LONGEST_ABBREVIATION and (2 * capitals > letters)


def _shouted(text: str, start: int, end: int) -> bool:
    """Among other words in capitals, as in a heading, capitals do not mark an abbreviation."""
    before = text[max(0, start - 30) : start].rpartition("\n")[2]
    after = text[end : end + 30].partition("\n")[0]
    around = f"{before} {after}"
    return around.isupper() and any(len(w) > _LONGEST_ABBREVIATION for w in _WORD.findall(around))


def _fits(term: str, text: str, start: int, end: int) -> bool:
    written = text[start:end]
    if len(_BREAK.findall(written)) > len(_BREAK.findall(term)):
        return False
    if not is_abbreviation(term) or not term.replace(".", "").isalpha():
        return True
    return is_abbreviation(written) and not _shouted(text, start, end)


def find_terms(
    text: str, keys: Sequence[str], entries: Callable[[int], Iterable[tuple[str, T]]]
) -> Iterator[Found[T]]:
    """Tag with sorted, distinct `keys`; `entries(i)` gives key i's terms, each with its value."""
    words = list(_WORD.finditer(text))
    folded = [_fold(word[1]) for word in words]
    first = 0
    while first < len(words):
        reached: list[tuple[int, int]] = []
        phrase, at = folded[first], 0
        for last in range(first, len(words)):
            if last > first:
                phrase = f"{phrase} {folded[last]}"
            at = bisect_left(keys, phrase, at)
            if at == len(keys) or not keys[at].startswith(phrase):
                break
            if keys[at] == phrase:
                reached.append((last, at))
        for last, at in reversed(reached):
            start, end = words[first].start(), words[last].end()
            if text[end : end + 1] == ")" and text.count("(", start, end) > text.count(
                ")", start, end
            ):
                end += 1
            values = [value for term, value in entries(at) if _fits(term, text, start, end)]
            if values:
                yield Found(start, end, values)
                first = last
                break
        first += 1


class Tagger(Generic[T]):
    def __init__(self, terms: Iterable[tuple[str, T]]) -> None:
        """`terms` pairs each term with whatever a match should carry; a term may repeat."""
        entries: defaultdict[str, list[tuple[str, T]]] = defaultdict(list)
        for term, value in terms:
            if key := term_key(term):
                entries[key].append((term.strip(), value))
        self._keys = sorted(entries)
        self._entries = [entries[key] for key in self._keys]

    def find(self, text: str) -> list[Found[T]]:
        """Matches in order, none overlapping, and none across a sentence's end or a comma."""
        return list(find_terms(text, self._keys, self._entries.__getitem__))
