"""One person's suggestions on one document."""

from collections import Counter
from collections.abc import Sequence

from goldnote.api.documents_layers import LABEL
from goldnote.api.suggest import DocumentSuggestions
from goldnote.errors import Conflict, NotReady
from goldnote.graph import Entity, Graph
from goldnote.kit.runtime import Runtime
from goldnote.model.layout import digest
from goldnote.schema import Schema
from goldnote_suggest.access import Access
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.feedback.repository import Refusal, Verdicts
from goldnote_suggest.packs.deriving import Deriving


class Workspace:
    def __init__(self, runtime: Runtime) -> None:
        self._answers, self._verdicts = runtime.part(Answers), runtime.part(Verdicts)
        self._deriving = runtime.part(Deriving)

    async def suggestions(self, access: Access, id: str) -> DocumentSuggestions:
        document = await access.documents.document(access.caller, access.id, id)
        if not document.suggestions:
            return DocumentSuggestions(state="off")
        try:
            serving = await self._answers.serving(access, personal=True)
        except NotReady:
            return DocumentSuggestions(state="training")
        except Conflict:
            return DocumentSuggestions(state="untrained")
        (graph,) = await self._answers.run(serving, [document.text])
        _name(graph, access.schema)
        refusals = await self._verdicts.refusals(access.id, document.id, access.caller.user)
        _drop(graph, refusals, access.schema)
        if rules := serving.model.rules:
            await self._deriving.corrected(access, document, rules, graph)
        _drop_labels(graph, refusals)
        return DocumentSuggestions(**dict(graph), state="ready", model_version=str(serving.version))


def _name(graph: Graph, schema: Schema) -> None:
    """Ids that a new model, or a new name for a type, leaves as they are."""
    keys = {each.name: each.key for each in (*schema.sections, *schema.relations, *schema.entities)}
    seen: Counter[str] = Counter()

    def name(kind: str, *place: object) -> str:
        own = f"{keys[kind]} {place}"
        seen[own] += 1
        return "s" + digest(f"{own} {seen[own]}").hex()

    ids = {entity.id: name(entity.type, entity.spans) for entity in graph.entities}
    for entity in graph.entities:
        entity.id = ids[entity.id]
    for relation in graph.relations:
        relation.source, relation.target = ids[relation.source], ids[relation.target]
        relation.id = name(relation.type, relation.source, relation.target)
    for section in graph.sections:
        section.id = name(section.type, section.span)


def _drop(graph: Graph, refusals: Sequence[Refusal], schema: Schema) -> None:
    ids = {refusal.id for refusal in refusals}

    def returns(entity: Entity) -> bool:
        """A new model may draw the same thing with other ends. A twin has the same ends."""
        key, start, end = schema.entity_types[entity.type].key, entity.start, entity.end
        return any(
            kind == key and (a, b) != (start, end) and a < end and start < b
            for _, kind, (a, b) in refusals
        )

    graph.entities = [e for e in graph.entities if e.id not in ids and not returns(e)]
    kept = {entity.id for entity in graph.entities}
    graph.relations = [
        r for r in graph.relations if r.id not in ids and {r.source, r.target} <= kept
    ]
    graph.sections = [section for section in graph.sections if section.id not in ids]


def _drop_labels(graph: Graph, refusals: Sequence[Refusal]) -> None:
    ids = {refusal.id for refusal in refusals}
    for name in [name for name in graph.labels if LABEL + name in ids]:
        del graph.labels[name]
        graph.label_confidence.pop(name, None)
