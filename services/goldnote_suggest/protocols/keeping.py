"""Work done in another tool is kept as layers, so it is learned, audited and erased like ours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from goldnote.api.documents import CorpusQuery, Metadata, NewDocument
from goldnote.api.documents_layers import Coverage, LayerWrite, LayerWrites
from goldnote.api.protocols import Learned
from goldnote.graph import Graph, Origin, Value, fold
from goldnote.schema import Schema
from goldnote_suggest.access import Access

_BATCH = 200


@dataclass
class Work:
    """`title` is the name that the document has here, if it was exported from here."""

    owner: str
    place: str
    title: str
    text: str
    graph: Graph
    coverage: Coverage
    metadata: Metadata = field(default_factory=dict)
    # The other tool's ids for it.
    origin: dict[str, int | None] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()


class Kept(NamedTuple):
    work: Work
    document: str
    revision: int | None


class Spelling:
    """The schema's own name for one that differs only as values may: in case and spacing."""

    def __init__(self, schema: Schema, aliases: Mapping[str, str] | None = None) -> None:
        def folded(names: Iterable[str]) -> dict[str, str]:
            known = {fold(name): name for name in names}
            return known | {fold(k): v for k, v in (aliases or {}).items() if fold(v) in known}

        self.entities = folded(schema.entity_types)
        self.relations = folded(schema.relation_types)
        self.sections = folded(section.name for section in schema.sections)
        self.labels = folded(label.name for label in schema.labels)
        self.attributes = folded(
            attribute.name
            for types in (schema.entities, schema.relations)
            for type in types
            for attribute in type.attributes
        )

    def adopt(self, graph: Graph) -> Graph:
        def attributes(values: dict[str, Value]) -> dict[str, Value]:
            return {self.attributes.get(fold(name), name): values[name] for name in values}

        for entity in graph.entities:
            entity.type = self.entities.get(fold(entity.type), entity.type)
            entity.attributes = attributes(entity.attributes)
        for relation in graph.relations:
            relation.type = self.relations.get(fold(relation.type), relation.type)
            relation.attributes = attributes(relation.attributes)
        for section in graph.sections:
            section.type = self.sections.get(fold(section.type), section.type)
        for annotation in graph.annotations():
            annotation.origin, annotation.confidence = Origin(kind="imported"), None
        graph.labels = {self.labels.get(fold(name), name): v for name, v in graph.labels.items()}
        return graph


async def keep(access: Access, works: Sequence[Work]) -> tuple[Learned, list[Kept]]:
    kept: list[Kept] = []
    refused: list[str] = []
    for start in range(0, len(works), _BATCH):
        kept += await _keep(access, works[start : start + _BATCH], refused)
    return Learned(layers=len(kept), refused=refused), kept


async def _keep(access: Access, works: Sequence[Work], refused: list[str]) -> list[Kept]:
    caller, documents = access.caller, access.documents
    # A document that left here must return as itself, or a test document would come to train.
    query = CorpusQuery(names=[work.title for work in works], text=False, layers=False)
    ours = {(found.name, found.digest) async for found in access.corpus(query)}
    new = [
        NewDocument(name=work.title, text=work.text)
        if (work.title, work.digest) in ours
        else NewDocument(
            name=f"{work.place}-{work.digest[:8]}", text=work.text, metadata=work.metadata
        )
        for work in works
    ]
    by_owner: dict[str, dict[str, Work]] = defaultdict(dict)
    for work, added in zip(works, await documents.add_many(caller, access.id, new), strict=True):
        if added.error or not added.id:
            refused.append(f"{work.place}: {added.error.detail if added.error else added.outcome}")
        else:
            by_owner[work.owner][added.id] = work
    kept = []
    for owner, own in by_owner.items():
        items = [
            LayerWrite(document=id, graph=w.graph, coverage=w.coverage) for id, w in own.items()
        ]
        writes = LayerWrites(owner=owner, kind="person", items=items)
        for written in await documents.write_layers(caller, access.id, writes):
            if written.error:
                refused.append(f"{written.document}: {written.error.detail}")
            else:
                kept.append(Kept(own[written.document], written.document, written.revision))
    return kept
