"""Read an attribute's value from the words that the network points at."""

import json
from collections.abc import Sequence
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from goldnote.graph import fold
from goldnote.model.card import Slot

NUMBER_WORDS: dict[str, float] = json.loads(
    files("goldnote.model").joinpath("numbers.json").read_bytes()
)
_VALUE_WORDS = 5
_MISSPELT = 7


def number(words: Sequence[str], at: int) -> int | float | None:
    """`1,000`, `2.5`, `twice`, `twenty-five`, `five hundred` `July` or `bd`."""
    word = words[at].lower()
    if word[0].isdecimal():
        value = float(word.replace(",", ""))
        return int(value) if value.is_integer() else value
    if word not in NUMBER_WORDS:
        return None
    value = NUMBER_WORDS[word]
    for following in words[at + 1 : at + 6]:
        more = NUMBER_WORDS.get(following.lower(), 0)
        if more in (100, 1000):
            value *= more
        elif (
            more
            and value >= 20
            and any(value % step == 0 and more < step <= value for step in (10, 100))
        ):
            value += more
        elif following != "-" and not (following == "and" and value >= 100):
            break
    return value


def read(slot: Slot, words: Sequence[str], at: int) -> str | int | float | None:
    if slot.copies == "number":
        value = number(words, at)
        if value is None or slot.numeric:
            return value
        return slot.known.get(fold(value), fold(value) if slot.open else None)
    if not (word := fold(words[at])):
        return None
    for end in range(min(len(words), at + _VALUE_WORDS), at, -1):
        if known := slot.known.get(fold(" ".join(words[at:end]))):
            return known
    if len(word) >= _MISSPELT:
        near = process.extractOne(
            word, slot.known.keys(), scorer=OSA.distance, score_cutoff=len(word) // 5
        )
        if near:
            return slot.known[near[0]]
    return words[at] if slot.open and word.isalnum() else None
