"""What a pack's rules make of a graph: labels with their evidence, and summaries."""

import asyncio

from goldnote.api.documents import Document
from goldnote.api.documents_layers import ME
from goldnote.api.packs import DerivedLabel, DerivedLabels, Summaries, Summary, SummaryRequest
from goldnote.api.suggest import check_size
from goldnote.clinical.rules import Rules
from goldnote.clinical.summary import summarise
from goldnote.errors import Conflict
from goldnote.graph import Graph
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote_suggest.access import Access, Projects
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.packs.service import Packs


class Deriving:
    def __init__(self, runtime: Runtime) -> None:
        self._packs, self._projects = runtime.part(Packs), runtime.part(Projects)
        self._answers = runtime.part(Answers)

    async def labels(self, access: Access, document: str, owner: str) -> DerivedLabels:
        pack = await self._packs.require(access.project)
        layer = await access.documents.layer(access.caller, access.id, document, owner)
        if layer.status == "untouched":
            return DerivedLabels(labels={})
        text = (await access.documents.document(access.caller, access.id, document)).text
        derived = await asyncio.to_thread(lambda: pack.rules.derive(text, layer, access.schema))
        labels = {name: DerivedLabel(**each._asdict()) for name, each in derived.items()}
        return DerivedLabels(labels=labels)

    async def corrected(
        self, access: Access, document: Document, rules: Rules, graph: Graph
    ) -> None:
        """Make suggested labels follow the caller's entities, and the suggestions beside them."""
        if not rules.labels:
            return
        layer = await access.documents.layer(access.caller, access.id, document.id, ME)
        marked = {at for entity in layer.entities for at in range(entity.start, entity.end)}
        pending = [] if layer.status == "finished" else graph.entities
        pending = [e for e in pending if marked.isdisjoint(range(e.start, e.end))]
        merged = Graph(
            entities=layer.entities + pending,
            relations=layer.relations + graph.relations,
            sections=layer.sections or graph.sections,
            labels=graph.labels,
            label_confidence=graph.label_confidence,
        )
        labelled = await asyncio.to_thread(rules.label, document.text, merged, access.schema)
        declared = {label.name for label in access.schema.labels}
        graph.labels = {k: v for k, v in labelled.labels.items() if k in declared}
        graph.label_confidence = {
            k: v for k, v in labelled.label_confidence.items() if k in declared
        }

    async def summaries(self, caller: Caller, request: SummaryRequest) -> Summaries:
        check_size(request.texts)
        access = await self._projects.open(caller, request.model)
        pack = await self._packs.require(access.project)
        rule = pack.manifest.summary
        if rule is None:
            raise Conflict(f"The pack {pack.name} makes no summaries. Use an imaging pack.")
        serving = await self._answers.serving(access)
        graphs = await self._answers.run(serving, request.texts)

        def each() -> list[Summary]:
            pairs = zip(request.texts, graphs, strict=True)
            return [summarise(pack.rules, rule, *pair, access.schema) for pair in pairs]

        return Summaries(model_version=str(serving.version), results=await asyncio.to_thread(each))
