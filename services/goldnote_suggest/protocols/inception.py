"""INCEpTION's external recommender protocol. A recommender fills one feature of one layer."""

import asyncio
import re
from bisect import bisect_left, bisect_right

from goldnote.api.documents_layers import Coverage
from goldnote.api.protocols import CasPredict, CasRequest, CasTrain, Learned
from goldnote.api.suggest import SuggestRequest
from goldnote.errors import Invalid
from goldnote.formats.building import reference, spell_value
from goldnote.formats.source import refusing
from goldnote.formats.xmi.cas import ID, PREDICTED, SECTION, Cas, TypeSystem
from goldnote.graph import Entity, Graph, Relation, Section, Span, fold
from goldnote.kit.runtime import Runtime
from goldnote.schema import Schema
from goldnote.text import sentences
from goldnote_suggest.access import Access
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.protocols.keeping import Spelling, Work, keep

_KIND = "INCEpTION request"


class Inception:
    def __init__(self, runtime: Runtime) -> None:
        self._answers = runtime.part(Answers)

    async def predict(self, access: Access, request: CasPredict) -> str:
        with refusing(_KIND):
            target = await asyncio.to_thread(_Target, request, access.schema)
            cas = await asyncio.to_thread(Cas, request.document.xmi, target.types)
        asked = SuggestRequest(model=access.id, texts=[cas.text])
        (graph,) = (await self._answers.suggest(access.caller, asked)).results
        with refusing(_KIND):
            await asyncio.to_thread(target.suggest, cas, graph)
        return cas.to_xml().decode()

    async def train(self, access: Access, request: CasTrain) -> Learned:
        with refusing(_KIND):
            works = await asyncio.to_thread(_works, request, access.schema)
        return (await keep(access, works))[0]


class _Target:
    """The feature holds an attribute if it is named as one, or a concept, or else the type."""

    def __init__(self, request: CasRequest, schema: Schema) -> None:
        self.types, self.spelling = TypeSystem(request.type_system), Spelling(schema)
        self.layer, self.feature = request.metadata.layer, request.metadata.feature
        self._schema, self._features = schema, self.types.features.get(self.layer, {})
        if self.feature not in self._features:
            raise Invalid(f"The type system's layer {self.layer} has no feature {self.feature}.")
        named = self._features[self.feature].attribute or self.feature
        self._attribute = self.spelling.attributes.get(fold(named))
        self.holds_type = not self._attribute and self.feature != "identifier"

    def _values(self, item: Entity | Relation | Section) -> list[str]:
        if self.holds_type:
            return [item.type]
        if self._attribute and not isinstance(item, Section):
            value = item.attributes.get(self._attribute)
            return [] if value is None else spell_value(value)
        return [reference(c) for c in item.concepts if c.code] if isinstance(item, Entity) else []

    def suggest(self, cas: Cas, graph: Graph) -> None:
        def add(item: Entity | Relation | Section, span: Span, **features: str) -> None:
            score = f"{self.feature}_score"
            if item.confidence is not None and score in self._features:
                features[score] = f"{item.confidence:.4f}"
            for value in self._values(item):
                cas.add(self.layer, span, features | {self.feature: value, PREDICTED: "true"})

        if self.layer == SECTION:
            for section in graph.sections:
                add(section, section.span)
        elif ends := self._features.get("Governor"):
            # A relation can only be offered between spans that the annotator has accepted.
            spans = (e for e in cas.annotations(ends.range) if "Governor" not in e.attrib)
            accepted = {cas.span(element): element.get(ID, "") for element in spans}
            places = {entity.id: (entity.start, entity.end) for entity in graph.entities}
            for relation in graph.relations:
                source, target = places[relation.source], places[relation.target]
                if source in accepted and target in accepted:
                    add(relation, target, Governor=accepted[source], Dependent=accepted[target])
        else:
            # A layer that is named as a type holds only that type.
            only = self.spelling.entities.get(fold(self.layer.rpartition(".")[2]))
            for entity in graph.entities:
                if only is None or only in self._schema.lineage(entity.type):
                    add(entity, (entity.start, entity.end))


def _visited(text: str, graph: Graph) -> list[Span]:
    """INCEpTION sends documents half done, so only sentences with an entity count as read."""
    found = list(sentences(text))
    starts, ends = [start for start, _ in found], [end for _, end in found]
    touched = {
        index
        for entity in graph.entities
        for index in range(bisect_right(ends, entity.start), bisect_left(starts, entity.end))
    }
    return [found[index] for index in sorted(touched)]


def _works(request: CasTrain, schema: Schema) -> list[Work]:
    target, works = _Target(request, schema), []
    for document in request.documents:
        cas = Cas(document.xmi, target.types)
        built = cas.read("", target.layer, target.feature if target.holds_type else "")
        if (graph := target.spelling.adopt(built.graph())).entities:
            user = re.sub(r"[^A-Za-z0-9.@+-]+", "_", document.user_id)[:60]
            title = (cas.title() or "").removesuffix(".txt")
            place, coverage = f"inception/{document.document_id}", Coverage()
            coverage.regions = _visited(cas.text, graph)
            works.append(Work(f"inception-{user}", place, title, cas.text, graph, coverage))
    # The request does not say which types were on offer, so those in use stand for them.
    used = {
        group: sorted({item.type for work in works for item in getattr(work.graph, group)})
        for group in ("entities", "relations", "sections")
    }
    for work in works:
        work.coverage = work.coverage.model_copy(update=used | {"labels": [*work.graph.labels]})
    return works
