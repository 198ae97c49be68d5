"""A pack's rules, as one piece of data that travels with the model."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from goldnote.clinical.context import Polarity
from goldnote.clinical.files import Items, Written
from goldnote.clinical.labels import Derived, LabelRule
from goldnote.clinical.lexicon import Lexicon, Term
from goldnote.clinical.mentions import Mention, Passage
from goldnote.clinical.reading import Reading
from goldnote.clinical.sections import Sections
from goldnote.clinical.sites import Sites
from goldnote.graph import Entity, Graph, Section
from goldnote.schema import Schema


class Rules(Written):
    pack: str = ""
    lineages: dict[str, list[str]] = Field(default={}, description="Each type and its ancestors.")
    terms: list[Term] = []
    sections: Sections = Field(default_factory=Sections)
    annotate: Items = Field(default=[], description="Entities lie in these sections, if any.")
    certainty: dict[Polarity, str] = Field(default={}, description="A type for each polarity.")
    context: Items = Field(default=[], description="Types that take the context attributes.")
    sites: Sites | None = None
    labels: dict[str, LabelRule] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.lexicon
        return self

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.terms)

    @cached_property
    def polarities(self) -> dict[str, Polarity]:
        return {name: polarity for polarity, name in self.certainty.items()}

    def term(self, text: str) -> Term | None:
        return self.lexicon.term(text)

    def regions(self, text: str) -> list[tuple[int, int]]:
        """The parts of a text that hold entities."""
        return self.covered(self.sections.find(Reading(text)), len(text))

    def covered(self, sections: Iterable[Section], length: int) -> list[tuple[int, int]]:
        spans = [section.span for section in sections if section.type in self.annotate]
        return spans or [(0, length)]

    def refine(self, text: str, graph: Graph, assist: bool = True) -> Graph:
        raise NotImplementedError

    def label(self, text: str, graph: Graph) -> Graph:
        """The graph with this pack's labels."""
        derived = {name: found.value for name, found in self.derive(text, graph).items()}
        return graph.model_copy(update={"labels": {**graph.labels, **derived}})

    def derive(self, text: str, graph: Graph, schema: Schema | None = None) -> dict[str, Derived]:
        """Labels and their evidence, from anyone's entities. A schema tells of renamed types."""
        reading = Reading(text)
        passage = Passage(reading, graph.sections or self.sections.find(reading), self.polarities)
        self.mention(passage, graph.entities, self._renamed(schema) if schema else self.lineages)
        if self.sites:
            by_id = {mention.entity.id: mention for mention in passage.mentions}
            for relation in graph.relations:
                source, target = by_id.get(relation.source), by_id.get(relation.target)
                if source and target and relation.type == self.sites.relation:
                    source.sites.append(target)
            placed = {mention for mention in passage.mentions if mention.sites}
            claimed = {site for mention in placed for site in mention.sites}
            for finding, site in self.sites.place(passage):
                if finding not in placed and (site not in claimed or not self.sites.carry_when):
                    finding.sites.append(site)
        return {name: rule.derive(passage) for name, rule in self.labels.items()}

    def mention(
        self, passage: Passage, entities: Iterable[Entity], lineages: dict[str, list[str]]
    ) -> None:
        reading = passage.reading
        for entity in entities:
            start = entity.start
            if (words := reading.covering(start, entity.end)) and reading.sentences:
                passage.mentions.append(
                    Mention(
                        entity,
                        words,
                        reading.sentence_at(words.start),
                        lineages.get(entity.type) or [entity.type],
                        self.lexicon.named(reading.words, words),
                        passage.section_at(start),
                    )
                )
        passage.mentions.sort(key=lambda mention: mention.words.start)

    def _renamed(self, schema: Schema) -> dict[str, list[str]]:
        lineages = dict(self.lineages)
        for name in schema.entity_types:
            known = (
                self.lineages[former]
                for ancestor in schema.lineage(name)
                if ancestor in schema.entity_types
                for former in (ancestor, *schema.entity_types[ancestor].former_names)
                if former in self.lineages
            )
            lineages[name] = next(known, [name])
        return lineages
