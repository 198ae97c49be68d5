"""A pack's rules, as one piece of data that travels with the model."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Self

from pydantic import Field, model_validator

from goldnote.clinical import assisting
from goldnote.clinical.context import Polarity
from goldnote.clinical.files import RULE_CONFIDENCE, Items, Written
from goldnote.clinical.labels import Derived, LabelRule
from goldnote.clinical.lexicon import Lexicon, Term
from goldnote.clinical.mentions import Passage
from goldnote.clinical.outline import Outline
from goldnote.clinical.phrases import Phrases, any_of
from goldnote.clinical.reading import Reading, fold_words
from goldnote.clinical.renaming import Renaming
from goldnote.clinical.sections import Sections
from goldnote.clinical.sites import Sites
from goldnote.clinical.slips import corrections
from goldnote.clinical.summary import SummaryRule
from goldnote.graph import Graph
from goldnote.schema import Schema


class Rules(Written):
    pack: str = ""
    definition: Schema = Field(default_factory=Schema, description="The pack's schema.")
    terms: list[Term] = []
    sections: Sections = Field(default_factory=Sections)
    annotate: Items = Field(default=[], description="Entities lie in these sections, if any.")
    unlabelled: Items = Field(default=[], description="A clause with one of these has no entity.")
    certainty: dict[Polarity, str] = Field(default={}, description="A type for each polarity.")
    certainty_follows: str = Field(default="", description="A relation from modifier to head.")
    ending: Items = Field(default=[], description="Modifiers of these types make a head absent.")
    whole_words: bool = Field(default=False, description="A hyphenated word is one entity.")
    misspelt: Items = Field(default=[], description="Words to read through one typing slip.")
    trust: float = Field(default=0, description="The confidence that the model needs to add one.")
    summary: SummaryRule | None = None
    context: Items = Field(default=[], description="Types that take the context attributes.")
    sites: Sites | None = None
    labels: dict[str, LabelRule] = {}
    names: Renaming = Field(default_factory=Renaming, description="What the project calls types.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.lexicon, self.asides
        return self

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.terms)

    @cached_property
    def _corrections(self) -> dict[str, str]:
        forms = (form for term in self.terms for form in term.forms()) if self.misspelt else ()
        return corrections(self.misspelt, set(fold_words(" ".join(forms))))

    @cached_property
    def asides(self) -> Phrases[None]:
        return any_of(self.unlabelled)

    @cached_property
    def lineages(self) -> dict[str, list[str]]:
        return {name: self.definition.lineage(name) for name in self.definition.entity_types}

    @cached_property
    def allows(self) -> Callable[[str, str, str], bool]:
        return lru_cache(maxsize=4096)(self.definition.allows)

    @cached_property
    def polarities(self) -> dict[str, Polarity]:
        return {name: polarity for polarity, name in self.certainty.items()}

    @cached_property
    def _own_names(self) -> Renaming:
        return self.names.reverse(self.definition)

    def fitted(self, schema: Schema) -> "Rules":
        """These rules for a project whose schema has moved on from the pack's."""
        declared = {label.name for label in schema.labels}
        labels = {name: rule for name, rule in self.labels.items() if name in declared}
        names = Renaming.between(self.definition, schema)
        fields = {name: getattr(self, name) for name in Rules.model_fields}
        return Rules(**fields | {"labels": labels, "names": names})

    def outline(self, text: str) -> Outline:
        return Outline(Reading(text, self._corrections), self.sections, self.lexicon)

    def regions(self, outline: Outline) -> list[tuple[int, int]]:
        """The parts of a text that hold entities."""
        return outline.regions(outline.sections, self.annotate)

    def refine(self, outline: Outline, graph: Graph, assist: bool = True) -> Graph:
        """Complete a model's graph, which is used up.

        With `assist`, the lexicon and the cues outrank the model. Without, they only add what the
        model has no answer for: sections, context attributes and concepts.
        """
        graph = self._own_names.apply(graph)
        if assist or not graph.sections:
            graph.sections = outline.sections or graph.sections
        passage = Passage(outline, graph.sections, {})
        passage.add(graph.entities, self.lineages)
        if assist:
            assisting.mark_terms(passage, self, self.regions(outline))
            if self.sites:
                assisting.link_sites(passage, self.sites, graph)
        graph.entities = [mention.entity for mention in passage.mentions]
        assisting.drop_unfit(graph, self)
        if assist and self.certainty:
            assisting.set_certainty(passage, self, graph)
        assisting.describe(passage, self.context, overrule=assist)
        return self.names.apply(graph)

    def label(self, text: str | Outline, graph: Graph, schema: Schema | None = None) -> Graph:
        """The graph with this pack's labels."""
        labels, confidence = dict(graph.labels), dict(graph.label_confidence)
        for name, (value, _) in self.derive(text, graph, schema).items() if self.labels else ():
            labels.pop(name, None)
            confidence.pop(name, None)
            if value is not None or not self.labels[name].only_if_stated:
                labels[name], confidence[name] = value, RULE_CONFIDENCE
        return graph.model_copy(update={"labels": labels, "label_confidence": confidence})

    def annotate_alone(self, text: str) -> Graph:
        """What the rules make of a text with no model."""
        outline = self.outline(text)
        return self.label(outline, self.refine(outline, Graph()))

    def derive(
        self, text: str | Outline, graph: Graph, schema: Schema | None = None
    ) -> dict[str, Derived]:
        """Labels and their evidence, from anyone's entities. A schema tells of changed types."""
        passage = self.read(text, graph, schema)
        return {name: rule.derive(passage) for name, rule in self.labels.items()}

    def read(self, text: str | Outline, graph: Graph, schema: Schema | None = None) -> Passage:
        """A graph as the rules see it, under the pack's own type names."""
        names, lineages = self._own_names, self.lineages
        if schema:
            names = Renaming.between(self.definition, schema).reverse(self.definition)
            lineages = self._extended(schema, names)
        outline, graph = self.outline(text) if isinstance(text, str) else text, names.apply(graph)
        passage = Passage(outline, graph.sections or outline.sections, self.polarities)
        passage.add(graph.entities, lineages)
        if self.sites:
            self.sites.attach(passage, graph.relations)
        return passage

    def _extended(self, schema: Schema, names: Renaming) -> dict[str, list[str]]:
        """A type that a project adds counts as its nearest ancestor in the pack."""
        lineages = dict(self.lineages)
        for name in schema.entity_types.keys() - lineages.keys():
            ancestors = (names.entities.get(each) or each for each in schema.lineage(name))
            lineages[name] = next(
                (self.lineages[a] for a in ancestors if a in self.lineages), [name]
            )
        return lineages
