"""The phrase notation of cues, headers, lexicons and label rules.

    effusion(s)              letters or words that may be left out
    (left|right) lung        a choice; `(left|right|)` may be left out too
    NUMBER mm                a number, in digits or words
    normal (COMMA|END)       a comma; the end of the sentence
    heart .. enlarged        up to four words between, with no comma
    advanced ... cecum       anything between, within the sentence
    Boston .. [NUMBER]       the whole must match, and the bracketed part is what is found

Letter case, hyphens and British or American ae and oe make no difference.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from goldnote.clinical.reading import fold_words

T = TypeVar("T")

MAX_SPELLINGS = 5_000
MAX_GAPS = 3
MAX_WORDS = 50
NUMBERS = {
    word: float(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "  # noqa: SIM905
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
}
_MARKS = re.compile(r"([(|)])")
_SPECIAL = re.compile(r"(\.\.\.?|\bNUMBER\b|\bCOMMA\b|\bEND\b|[\[\]])")
_GAPS = {"..": 4, "...": 40}


def spellings(phrase: str) -> list[str]:
    """Every way of taking the phrase's choices."""
    # For each open parenthesis: the spellings before it, and its finished choices.
    opened: list[tuple[list[str], list[str]]] = []
    current = [""]
    for part in _MARKS.split(phrase):
        if part == "(":
            opened.append((current, []))
            current = [""]
        elif part not in ("|", ")"):
            current = [spelling + part for spelling in current]
        elif not opened:
            raise ValueError(f"'{phrase}' has a {part} outside parentheses")
        elif part == "|":
            opened[-1][1].extend(current)
            current = [""]
        else:
            before, choices = opened.pop()
            choices = [*(choices or [""]), *current]
            if len(before) * len(choices) > MAX_SPELLINGS:
                raise ValueError(f"'{phrase}' has over {MAX_SPELLINGS:,} spellings; split it up")
            current = [start + choice for start in before for choice in choices]
    if opened:
        raise ValueError(f"'{phrase}' has a parenthesis that is not closed")
    return list(dict.fromkeys(" ".join(each.split()) for each in current if each.strip()))


def number(word: str) -> float | None:
    return float(word) if word[0].isdecimal() else NUMBERS.get(word)


class Match(NamedTuple, Generic[T]):
    """Word indexes: `start` to `stop` is what was found, inside the whole `first` to `last`."""

    start: int
    stop: int
    first: int
    last: int
    value: T


class _Node(Generic[T]):
    __slots__ = ("ends", "gaps", "next", "open")

    def __init__(self) -> None:
        self.next: dict[str, _Node[T]] = {}
        self.gaps: dict[str, _Node[T]] = {}
        # Whether any word may lead on from here.
        self.open = False
        self.ends: list[tuple[int, int, T]] = []


class Phrases(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._root: _Node[T] = _Node()
        for phrase, value in entries:
            for spelling in spellings(phrase):
                self._add(spelling, value)

    def _add(self, spelling: str, value: T) -> None:
        steps: list[str] = []
        marks: dict[str, int] = {}
        for index, part in enumerate(_SPECIAL.split(spelling)):
            if index % 2 == 0:
                steps += fold_words(part)
            elif part in "[]":
                marks[part] = len(steps)
            else:
                steps.append("," if part == "COMMA" else part)
        if len(steps) > MAX_WORDS:
            raise ValueError(f"'{spelling[:40]}…' has over {MAX_WORDS} words")
        start, stop = marks.get("[", 0), marks.get("]", len(steps))
        if start >= stop or len(marks) == 1:
            raise ValueError(f"'{spelling}' finds no word")
        gaps = [at for at, step in enumerate(steps) if step in _GAPS]
        if len(gaps) > MAX_GAPS or {0, len(steps) - 1, *(at + 1 for at in gaps)} & set(gaps):
            raise ValueError(f"'{spelling}' may have {MAX_GAPS} gaps, each between words")
        node = self._root
        for step in steps:
            edges = node.gaps if step in _GAPS else node.next
            node.open |= step in _GAPS or step == "NUMBER"
            if step not in edges:
                edges[step] = _Node()
            node = edges[step]
        node.ends.append((start, stop, value))

    def find(
        self, words: Sequence[str], within: range, starts: range | None = None
    ) -> list[Match[T]]:
        """Every match, overlapping ones included. Of a phrase's gaps, the shortest count."""
        found: list[Match[T]] = []
        openers = self._root.next
        numbered = openers.get("NUMBER")
        last = within.stop - 1
        for at in starts or within:
            word = words[at]
            if node := openers.get(word):
                if node.open or at == last or words[at + 1] in node.next:
                    _walk(node, words, (at, at + 1), within.stop, found, set())
                else:
                    found += [Match(at, at + 1, at, at + 1, end[2]) for end in node.ends]
            if numbered and (word[0].isdecimal() or word in NUMBERS):
                _walk(numbered, words, (at, at + 1), within.stop, found, set())
        return found

    def longest(self, words: Sequence[str], within: range) -> list[Match[T]]:
        """Matches that share no word, in order. The longer wins, then the one with more context."""
        found = self.find(words, within)
        if all(one.stop <= other.start for one, other in pairwise(found)):
            return found
        found.sort(key=lambda match: (match.start - match.stop, match.first - match.last))
        taken: set[int] = set()
        kept = []
        for match in found:
            if taken.isdisjoint(covered := range(match.start, match.stop)):
                taken.update(covered)
                kept.append(match)
        return sorted(kept, key=lambda match: match.start)


def _walk(
    node: _Node[T],
    words: Sequence[str],
    path: tuple[int, ...],
    limit: int,
    found: list[Match[T]],
    seen: set[object],
) -> None:
    """`seen` holds the phrases found and gaps tried, which bounds the work on repetitive text."""
    at = path[-1]
    if node.ends and node not in seen:
        seen.add(node)
        for start, stop, value in node.ends:
            found.append(Match(path[start], path[stop], path[0], at, value))
    if at == limit:
        if ending := node.next.get("END"):
            _walk(ending, words, (*path, at), limit, found, seen)
        return
    if following := node.next.get(words[at]):
        _walk(following, words, (*path, at + 1), limit, found, seen)
    if (following := node.next.get("NUMBER")) and number(words[at]) is not None:
        _walk(following, words, (*path, at + 1), limit, found, seen)
    for gap, following in node.gaps.items():
        for resume in _resumes(gap, words, at, limit):
            fits = words[resume] in following.next or "NUMBER" in following.next
            if fits and (following, resume) not in seen:
                seen.add((following, resume))
                _walk(following, words, (*path, resume), limit, found, seen)


def _resumes(gap: str, words: Sequence[str], at: int, limit: int) -> Iterator[int]:
    for resume in range(at, min(limit, at + _GAPS[gap] + 1)):
        yield resume
        if gap == ".." and words[resume] in (",", ";"):
            return


def any_of(phrases: Iterable[str]) -> Phrases[None]:
    return Phrases((phrase, None) for phrase in phrases)
