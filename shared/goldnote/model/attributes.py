"""Attributes: each is a class, or is read from a token in a window around its entity."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from goldnote import text as splitter
from goldnote.graph import Value, fold
from goldnote.model.card import Slot
from goldnote.model.entities import Found
from goldnote.model.layout import Array, Layout
from goldnote.model.values import read

WINDOW = 48
_BEFORE = 18
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22])
_ORDINALS = 6
CUES = 3 * (len(_STEPS) + 1) + 2 * _ORDINALS + 2


def window(layout: Layout, first: Array, last: Array) -> tuple[Array, Array, Array]:
    """Each entity's tokens, which of them are real, and where each lies: by word and by number."""
    first, last = first[:, None], last[:, None]
    tokens = np.maximum(layout.start[first], first - _BEFORE) + np.arange(WINDOW)
    real = tokens < layout.end[first]
    tokens = np.where(real, tokens, first)
    side = (tokens >= first).astype(np.int64) + (tokens > last)
    distance = np.choose(side, (first - tokens, tokens - first, tokens - last))
    place = side * (len(_STEPS) + 1) + _STEPS.searchsorted(distance, side="right")
    numbers = layout.number[tokens] & real
    ordinal = numbers.cumsum(axis=1) - (numbers & (tokens < first)).sum(axis=1, keepdims=True)
    ordinal = ordinal.clip(-_ORDINALS, _ORDINALS) + CUES - _ORDINALS - 1
    return tokens, real, np.stack([place, ordinal], axis=2)


class Options:
    """The columns of the network's answer for a slot: its classes, then the window's tokens."""

    def __init__(self, slots: Sequence[Slot], types: int) -> None:
        self.slots = slots
        self.classes = max((len(slot.classes) for slot in slots), default=0)
        self.offered = np.zeros((types, len(slots), self.classes), bool)
        for column, slot in enumerate(slots):
            for kind, classes in slot.offered.items():
                self.offered[kind, column, classes] = True
        self.asked: Array = np.any(self.offered[:, :, :1], axis=2)
        self._copies = np.array([slot.copies is not None for slot in slots], bool)[:, None]
        self._any_word = np.array([slot.copies != "number" for slot in slots], bool)[:, None]

    def allowed(self, layout: Layout, kind: Array, tokens: Array, real: Array) -> Array:
        readable = real[:, None] & self._copies & (self._any_word | layout.number[tokens][:, None])
        return np.concatenate([self.offered[kind], readable], axis=2)

    def fill(
        self, layout: Layout, entities: list[Found], tokens: Array, scores: Array, kind: Array
    ) -> None:
        """Set each entity's attributes. `scores` is minus infinity where not `allowed`."""
        rows, columns = np.nonzero(self.asked[kind])
        scores = scores[rows, columns]
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        for at in np.flatnonzero(chances[:, 0] < 0.6).tolist():
            found, slot = entities[rows[at]], self.slots[columns[at]]
            row, base = layout.row[found.first], tokens[rows[at], 0] - layout.start[found.first]
            value: Value | None = None
            if slot.copies == "first":
                value = self._phrase(layout.sentences[row].text, base, slot, chances[at : at + 2])
            elif slot.copies != "last":
                value = self._vote(layout.words[row], base, slot, chances[at])
            if isinstance(value, list) and slot.multiple:
                earlier = found.attributes.get(slot.name)
                value = [*earlier, *value] if isinstance(earlier, list) else value
            if value is not None:
                found.attributes[slot.name] = value

    def _vote(self, words: list[str], base: int, slot: Slot, chances: Array) -> Value | None:
        """Options that give the same value pool their probability."""
        if (best := int(chances.argmax())) < self.classes and chances[best] > 0.5:
            return slot.classes[best]
        votes: Counter[str] = Counter()
        values: dict[str, Value | None] = {}
        for option in np.flatnonzero(chances > min(0.03, chances.max() / 2)).tolist():
            value: Value | None
            if option < self.classes:
                value = slot.classes[option]
            elif (value := read(slot, words, base + option - self.classes)) is None:
                continue
            values.setdefault(fold(value), value)
            votes[fold(value)] += chances[option]
        return values[votes.most_common(1)[0][0]] if votes else None

    def _phrase(self, text: str, base: int, slot: Slot, chances: Array) -> Value | None:
        starts, ends = chances[:, self.classes :]
        best = int(chances[0, : self.classes].argmax())
        if chances[0, best] > starts.sum():
            return slot.classes[best]
        first = int(starts.argmax())
        spans = splitter.tokens(text)
        phrase = text[spans[base + first][0] : spans[base + first + int(ends[first:].argmax())][1]]
        return slot.known.get(fold(phrase), phrase)
