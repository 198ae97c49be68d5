"""Concepts, from the phrases and attribute values that they were given to before."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from goldnote.base import Data
from goldnote.graph import Concept, Value, fold
from goldnote.model.layout import digest
from goldnote.tagging import term_key

_PART_WORDS = 6


def phrase_cue(kind: str, phrase: str) -> str:
    return digest(f"{kind}\n{phrase}").hex()


def attribute_cues(kind: str, attributes: Mapping[str, Value]) -> list[str]:
    """Each value alone, and all of them together."""
    each = sorted(f"\n{name}={fold(value)}" for name, value in attributes.items())
    return [phrase_cue(kind, cue) for cue in {*each, "".join(each)} if cue]


class Concepts(Data):
    concepts: list[Concept] = Field(default_factory=list)
    types: list[str] = Field(default_factory=list, description="Those that take concepts.")
    cues: dict[str, tuple[int, float]] = Field(
        default_factory=dict, description="A concept and its share, by the hash of its cue."
    )

    def best(
        self, kind: str, text: str, attributes: Mapping[str, Value]
    ) -> tuple[Concept, float] | None:
        if kind not in self.types:
            return None
        phrase = term_key(text)
        if (whole := self.cues.get(phrase_cue(kind, phrase))) and whole[1] >= 0.8:
            return self.concepts[whole[0]], whole[1]
        found = [
            (self.cues[cue][1] * weight, self.cues[cue][0])
            for cue, weight in _cues(kind, phrase.split(), attributes)
            if cue in self.cues
        ]
        score, index = max(found, default=(0, 0))
        return (self.concepts[index], score) if score else None


def _cues(
    kind: str, words: list[str], attributes: Mapping[str, Value]
) -> Iterator[tuple[str, float]]:
    yield phrase_cue(kind, " ".join(words)), 1
    for cue in attribute_cues(kind, attributes):
        yield cue, 0.8
    for size in range(1, min(len(words), _PART_WORDS + 1)):
        for at in range(len(words) - size + 1):
            yield phrase_cue(kind, " ".join(words[at : at + size])), 0.4 + 0.4 * size / len(words)
