"""Layers and their history, and the assignments and snapshots of a study."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from goldnote.api.documents import Split
from goldnote.api.documents_layers import (
    BATCH_ANNOTATIONS,
    ME,
    MODEL,
    Coverage,
    DocumentEdit,
    Edit,
    Finish,
    HistoryEntry,
    Layer,
    LayerWrite,
    LayerWrites,
    OwnerKind,
    Saved,
    Written,
)
from goldnote.api.documents_study import Assign, Freeze, Snapshot
from goldnote.batching import batches
from goldnote.client.core import Resource
from goldnote.graph import Graph
from goldnote.http import inside


def _layer(project: str, document: str, owner: str, *more: str) -> str:
    return inside(project, "documents", document, "layers", owner, *more)


class Layers(Resource):
    def get(self, project: str, document: str, owner: str = ME, decisions: bool = False) -> Layer:
        address = _layer(project, document, owner)
        return self._api.call(Layer, "GET", address, params={"decisions": decisions or None})

    def edit(self, project: str, document: str, owner: str, edit: Edit) -> Saved:
        return self._api.call(Saved, "PATCH", _layer(project, document, owner), json=edit)

    def put(
        self, project: str, document: str, graph: Graph, owner: str = ME, *, finish: bool = False
    ) -> Saved:
        """Put annotations on the layer as it is now."""
        revision = self.get(project, document, owner).revision
        edit = Edit(id=uuid.uuid4().hex, revision=revision, put=graph, finish=finish)
        return self.edit(project, document, owner, edit)

    def finish(
        self, project: str, document: str, owner: str = ME, coverage: Coverage | None = None
    ) -> Saved:
        return self._step(_layer(project, document, owner, "finish"), Finish(coverage=coverage))

    def reopen(self, project: str, document: str, owner: str = ME) -> Saved:
        return self._step(_layer(project, document, owner, "reopen"), None)

    def restore(self, project: str, document: str, owner: str, revision: int) -> Saved:
        return self._step(_layer(project, document, owner, "restore"), {"revision": revision})

    def copy(self, project: str, document: str, source: str, owner: str = ME) -> Saved:
        """Fill an empty layer from another, to correct it."""
        return self._step(_layer(project, document, owner, "copy"), {"source": source})

    def history(self, project: str, document: str, owner: str = ME) -> Iterator[HistoryEntry]:
        """Newest first."""
        return self._api.pages(HistoryEntry, "GET", _layer(project, document, owner, "history"))

    def edit_many(self, project: str, edits: Sequence[DocumentEdit]) -> list[Written]:
        return self._in_batches(
            inside(project, "batch", "edits"), {}, edits, lambda each: each.edit.put.size()
        )

    def write(
        self,
        project: str,
        graphs: dict[str, Graph],
        owner: str = MODEL,
        kind: OwnerKind = "system",
        model_version: str | None = None,
    ) -> list[Written]:
        """Write whole, finished layers, by document id."""
        terms = LayerWrites(owner=owner, kind=kind, model_version=model_version, items=[])
        items = [LayerWrite(document=id, graph=graph) for id, graph in graphs.items()]
        return self._in_batches(
            inside(project, "batch", "layers"),
            terms.model_dump(),
            items,
            lambda each: each.graph.size(),
        )

    def assign(self, project: str, round: str, assign: Assign) -> None:
        self._api.send("PATCH", inside(project, "assignments", round), json=assign)

    def unassign(self, project: str, round: str) -> None:
        self._api.send("DELETE", inside(project, "assignments", round))

    def set_splits(self, project: str, splits: dict[str, Split | None]) -> None:
        self._api.send("PATCH", inside(project, "splits"), json={"splits": splits})

    def freeze(self, project: str, freeze: Freeze) -> Snapshot:
        address = inside(project, "snapshots")
        return self._api.call(Snapshot, "POST", address, json=freeze, repeatable=True)

    def snapshots(self, project: str) -> list[Snapshot]:
        return list(self._api.pages(Snapshot, "GET", inside(project, "snapshots")))

    def _step(self, address: str, body: Any) -> Saved:
        return self._api.call(Saved, "POST", address, json=body, repeatable=True)

    def _in_batches(
        self, address: str, terms: dict[str, Any], items: Sequence[Any], size: Callable[[Any], int]
    ) -> list[Written]:
        written: list[Written] = []
        for batch in batches(items, BATCH_ANNOTATIONS, size):
            body = terms | {"items": batch}
            written += self._api.call(list[Written], "POST", address, json=body, repeatable=True)
        return written
