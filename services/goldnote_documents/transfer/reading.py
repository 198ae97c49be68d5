"""Turning what the format readers yield into documents that are ready to store."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pydantic import ValidationError

from goldnote import formats
from goldnote.api.documents import NewDocument
from goldnote.api.documents_layers import GOLD, MODEL, OwnerKind
from goldnote.api.documents_transfer import Import
from goldnote.errors import GoldnoteError
from goldnote.formats.scanning import Found
from goldnote.formats.source import explain
from goldnote.graph import Graph
from goldnote.schema import Schema
from goldnote_documents.documents import metadata
from goldnote_documents.documents.intake import Incoming
from goldnote_documents.layers import graphs
from goldnote_documents.versions.names import GROUPS, Names

_BATCH = 250
_BATCH_CHARACTERS = 4_000_000


@dataclass
class Batch:
    """`sources` counts the files that have been read to their end."""

    sources: int = 0
    last: bool = False
    documents: list[tuple[Incoming, str, int | None]] = field(default_factory=list)
    owners: dict[str, OwnerKind] = field(default_factory=dict)
    problems: list[formats.Problem] = field(default_factory=list)
    warnings: list[formats.Problem] = field(default_factory=list)
    skipped: list[formats.Skipped] = field(default_factory=list)
    departures: Counter[str] = field(default_factory=Counter)


def _owner(written: str) -> str:
    """Other tools allow names that ours do not."""
    return re.sub(r"[^\w.@+-]+", "_", written).strip("._@+-")[:100] or "unnamed"


class Reader:
    def __init__(self, request: Import, schema: Schema, names: Names) -> None:
        self._request, self._names = request, names
        self._check = formats.SchemaCheck(schema)

    def batches(self, sources: Iterable[Found]) -> Iterator[Batch]:
        batch, size = Batch(), 0
        for source in sources:
            for item in formats.read_source(source, self._request.options):
                if isinstance(item, formats.Skipped):
                    batch.skipped.append(item)
                elif isinstance(item, formats.Problem):
                    batch.problems.append(item)
                else:
                    self._take(batch, item)
                    size += len(item.text)
                held = len(batch.documents) + len(batch.problems) + len(batch.skipped)
                if held >= _BATCH or size > _BATCH_CHARACTERS:
                    yield batch
                    batch, size = Batch(), 0
            batch.sources += 1
        batch.last = True
        yield batch

    def _layers(self, document: formats.Document) -> dict[str, tuple[OwnerKind, Graph]]:
        request = self._request
        layers: dict[str, tuple[OwnerKind, Graph]] = {}
        for name, graph in document.systems.items():
            layers[_owner(name)] = "system", graph
        for name, graph in document.layers.items():
            kind: OwnerKind = "gold" if name == GOLD else "system" if name == MODEL else "person"
            layers[_owner(name)] = kind, graph
        if document.graph is not None or (request.finish_empty and not layers):
            layers[request.owner] = request.kind, document.graph or Graph()
        return layers

    def _take(self, batch: Batch, document: formats.Document) -> None:
        layers, request = self._layers(document), self._request
        try:
            new = NewDocument(name=document.name, text="", metadata=document.metadata)
            cleaned = metadata.clean(new.metadata, request.options.date_order)
            incoming = Incoming(new.name, document.text, cleaned, request.supersede)
            for owner, (_, graph) in layers.items():
                stored = graphs.stored(graph, document.text, self._names)
                for group in GROUPS:
                    for annotation in stored[group]:
                        annotation["origin"] = annotation["origin"] or graphs.IMPORTED
                incoming.layers[owner] = graphs.Packed.of(stored)
        except (GoldnoteError, ValidationError) as error:
            cause = explain(error, "document")
            batch.problems.append(formats.Problem(document.file, document.line, cause))
            return
        batch.documents.append((incoming, document.file, document.line))
        batch.warnings += document.warnings
        batch.owners |= {owner: kind for owner, (kind, _) in layers.items()}
        batch.departures.update(
            {w for _, graph in layers.values() for w in self._departures(graph)}
        )

    def _departures(self, graph: Graph) -> list[str]:
        if not self._names.plain:
            for group in GROUPS:
                for annotation in getattr(graph, group):
                    annotation.type = self._names.groups[group].current(annotation.type)
        return self._check(graph)
