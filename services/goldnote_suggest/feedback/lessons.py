"""The quickest way of learning: verdicts on phrases, laid over a model's answer.

In the sentence that it was given on, the last verdict stands. Elsewhere verdicts are votes beside
the model's own confidence, which counts for more on a phrase that it was trained on.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import Field

from goldnote import text as splitter
from goldnote.base import Data
from goldnote.graph import Concept, Entity, Graph, Span, Value, quote
from goldnote.model import Model
from goldnote.model.layout import digest
from goldnote.tagging import Tagger, term_key

_PHRASE_CHARACTERS = 300
_FAMILIAR = 3


class Lesson(Data):
    right: bool
    type: str
    key: str | None = Field(default=None, description="The type's permanent key.")
    phrase: str
    place: str = Field(description="A digest of its sentence and of where it starts in that.")
    attributes: dict[str, Value] = Field(default_factory=dict)
    concepts: list[Concept] = Field(default_factory=list)
    replaces: dict[str, Value] | None = Field(default=None, description="Corrected attributes.")


class Places:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _sentences(self) -> list[Span]:
        return splitter.sentences(self.text) or [(0, 0)]

    def of(self, start: int) -> str:
        first, last = self._sentences[bisect_right(self._sentences, (start + 1,)) - 1]
        return digest(f"{start - first} {self.text[first:last]}").hex()

    def lessons(self, suggested: Entity | None, saved: Entity | None) -> list[Lesson]:
        """Either may be missing: nothing was suggested, or the suggestion was rejected."""
        if suggested and saved and (suggested.type, suggested.spans) == (saved.type, saved.spans):
            changed = suggested.attributes != saved.attributes
            return self._lesson(saved, True, suggested.attributes if changed else None)
        return [*self._lesson(suggested, False), *self._lesson(saved, True)]

    def _lesson(
        self, entity: Entity | None, right: bool, replaces: dict[str, Value] | None = None
    ) -> list[Lesson]:
        if entity is None or len(phrase := quote(self.text, entity.spans)) > _PHRASE_CHARACTERS:
            return []
        said = {"attributes": entity.attributes, "concepts": entity.concepts, "replaces": replaces}
        place = self.of(entity.start + len(phrase) - len(phrase.lstrip()))
        return [Lesson(right=right, type=entity.type, phrase=phrase, place=place, **said)]


@dataclass
class _Phrase:
    """All that was said of one phrase as one type."""

    confirmed: list[Lesson] = field(default_factory=list)
    rejected: int = 0
    places: dict[str, list[Lesson]] = field(default_factory=lambda: defaultdict(list))

    def share(self, confidence: float, weight: float) -> float:
        votes = len(self.confirmed)
        return round((confidence * weight + votes) / (weight + votes + self.rejected), 3)


class Lessons:
    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        """Oldest first."""
        self._phrases: dict[tuple[str, str], _Phrase] = defaultdict(_Phrase)
        for lesson in lessons:
            phrase = self._phrases[lesson.type, term_key(lesson.phrase) or lesson.phrase]
            phrase.places[lesson.place].append(lesson)
            phrase.confirmed += [lesson] * lesson.right
            phrase.rejected += not lesson.right
        self._tagger = Tagger(
            (each.confirmed[-1].phrase, each) for each in self._phrases.values() if each.confirmed
        )

    def apply(self, text: str, graph: Graph, model: Model) -> Graph:
        """In place."""
        if not self._phrases:
            return graph
        places, twins = Places(text), defaultdict(list)
        for entity in graph.entities:
            twins[entity.type, *entity.spans].append(entity)
        kept = [e for group in twins.values() for e in self._judge(group, places, model)]
        taken = {(e.type, at) for e in kept for at in range(e.start, e.end)}
        for start, end, phrases in self._tagger.find(text):
            for phrase in phrases:
                new = self._recall(phrase, (start, end), places, model)
                if new and not any((new.type, at) in taken for at in range(start, end)):
                    kept.append(new.model_copy(update={"id": f"f{len(kept) + 1}"}))
        graph.entities = sorted(kept, key=lambda entity: (entity.start, -entity.end))
        ids = {entity.id for entity in kept}
        graph.relations = [r for r in graph.relations if r.source in ids and r.target in ids]
        return graph

    def _judge(self, twins: list[Entity], places: Places, model: Model) -> Iterable[Entity]:
        for entity in twins:
            phrase = self._phrases.get((entity.type, term_key(entity.text) or entity.text))
            if phrase is None:
                yield entity
                continue
            here = phrase.places.get(places.of(entity.start), [])
            own = [
                x
                for x in here
                if len(twins) == 1 or entity.attributes in (x.attributes, x.replaces)
            ]
            weight = _FAMILIAR if model.familiarity(entity.text, entity.type) else 1
            entity.confidence = phrase.share(entity.confidence or 0, weight)
            if own and own[-1].right:
                entity.attributes = dict(own[-1].attributes)
                entity.confidence = max(entity.confidence, 0.9)
            elif own or (not here and phrase.rejected and entity.confidence <= 0.5):
                continue
            for lesson in phrase.confirmed:
                entity.concepts = lesson.concepts or entity.concepts
                if lesson.replaces == entity.attributes and not own:
                    entity.attributes = dict(lesson.attributes)
            yield entity

    def _recall(self, phrase: _Phrase, span: Span, places: Places, model: Model) -> Entity | None:
        """A confirmed phrase that the model passed over, unless it knew the phrase and chose to."""
        here = phrase.places.get(places.of(span[0]))
        lesson, text = (here or phrase.confirmed)[-1], places.text[slice(*span)]
        weight = 1 if model.familiarity(text, lesson.type) is None else _FAMILIAR
        confidence = max(phrase.share(0.2, weight), 0.9 * bool(here))
        if not lesson.right or confidence <= 0.5:
            return None
        said = {"attributes": lesson.attributes, "concepts": lesson.concepts}
        return Entity(
            id="f", type=lesson.type, spans=[span], text=text, confidence=confidence, **said
        )
