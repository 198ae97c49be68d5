"""A graph's entities as rules see them: each with its words, sentence, term and context."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import get_args

from goldnote.clinical.context import Context, Experiencer, Polarity, Temporality
from goldnote.clinical.lexicon import Term
from goldnote.clinical.outline import Outline
from goldnote.graph import Entity, Section

CONTEXT_ATTRIBUTES = ("Polarity", "Temporality", "Experiencer")
_VALUES = (get_args(Polarity), get_args(Temporality), get_args(Experiencer))


@dataclass(slots=True, eq=False)
class Mention:
    entity: Entity
    words: range
    sentence: int
    # Its type first, then that type's ancestors.
    kinds: Sequence[str]
    term: Term | None
    section: str | None
    sites: list["Mention"] = field(default_factory=list)

    def is_any(self, types: Iterable[str]) -> bool:
        return any(kind in self.kinds for kind in types)


class Passage:
    """One graph's entities, in their text."""

    def __init__(
        self, outline: Outline, sections: Sequence[Section], polarities: Mapping[str, Polarity]
    ) -> None:
        self.outline, self.reading, self.scopes = outline, outline.reading, outline.scopes
        self.mentions: list[Mention] = []
        self._polarities = polarities
        self._sections = sorted(sections, key=lambda section: section.span)
        self._starts = [section.span[0] for section in self._sections]
        self._contexts: dict[Mention, Context] = {}

    def add(self, entities: Iterable[Entity], lineages: Mapping[str, Sequence[str]]) -> None:
        reading, term = self.reading, self.outline.term
        for entity in entities if reading.sentences else ():
            spans = entity.spans
            start, end = spans[0] if len(spans) == 1 else (entity.start, entity.end)
            if words := reading.covering(start, end):
                index = reading.sentence_at(words.start)
                kinds, section = lineages.get(entity.type) or [entity.type], self.section_at(start)
                self.mentions.append(
                    Mention(entity, words, index, kinds, term(index, words), section)
                )
        self.mentions.sort(key=lambda mention: mention.words.start)

    @cached_property
    def _by_term(self) -> dict[str, list[Mention]]:
        index: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            if mention.term:
                index.setdefault(mention.term.name, []).append(mention)
        return index

    @cached_property
    def _by_type(self) -> dict[str, list[Mention]]:
        index: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            for kind in mention.kinds:
                index.setdefault(kind, []).append(mention)
        return index

    def named(self, terms: Sequence[str], types: Sequence[str]) -> list[Mention]:
        """The mentions of some terms; with no terms, of some types; with neither, all."""
        if not terms and not types:
            return self.mentions
        index = self._by_term if terms else self._by_type
        lists = [index[name] for name in terms or types if name in index]
        if len(lists) < 2:
            return lists[0] if lists else []
        return sorted(dict.fromkeys(chain(*lists)), key=lambda mention: mention.words.start)

    def section_at(self, offset: int) -> str | None:
        index = bisect_right(self._starts, offset) - 1
        inside = index >= 0 and offset < self._sections[index].span[1]
        return self._sections[index].type if inside else None

    def context(self, mention: Mention) -> Context:
        """What the entity itself says, by its type or attributes, outranks the cues around it."""
        if mention not in self._contexts:
            values: list[str] = list(self.scopes.of(mention.words))
            for axis, name in enumerate(CONTEXT_ATTRIBUTES if mention.entity.attributes else ()):
                stated = str(mention.entity.attributes.get(name, "")).lower()
                if stated in _VALUES[axis]:
                    values[axis] = stated
            values[0] = self._polarities.get(mention.kinds[0], values[0])
            self._contexts[mention] = Context._make(values)
        return self._contexts[mention]

    def quote(self, mention: Mention) -> tuple[int, int]:
        return self.reading.span(self.reading.sentences[mention.sentence])
