"""A layer's next revision, with its history entry, before either is written."""

from functools import cached_property
from typing import Any

from goldnote.api.documents_audit import ChangeKind
from goldnote.api.documents_layers import Coverage, LayerStatus
from goldnote.errors import Conflict
from goldnote.graph import check_spans
from goldnote.kit.store import Row, now
from goldnote_documents.access import Access
from goldnote_documents.layers import graphs
from goldnote_documents.storage import pack, to_json, unpack

_EMPTY = pack(to_json(graphs.empty()))
_EVERYTHING: Row = dict.fromkeys(("regions", "entities", "relations", "sections", "labels"))


def layer_id(document: str, owner: str) -> str:
    return f"{document}/{owner}"


def untouched(access: Access, document: Row, owner: str) -> Row:
    return {
        "_id": layer_id(document["_id"], owner),
        "project": access.id,
        "document": document["_id"],
        "seq": document["seq"],
        "owner": owner,
        "kind": access.kind(owner),
        "status": "untouched",
        "revision": 0,
        "graph": _EMPTY,
        "used": [],
        "counts": [],
        "coverage": None,
        "version": None,
        "seconds": 0.0,
        "updated": None,
        "note": "",
        "flagged": False,
        "model_version": None,
        "practice": False,
        # The digest of the last whole graph written, and whether anybody has edited it since.
        "digest": None,
        "edited": False,
        "frozen": None,
    }


class Draft:
    def __init__(self, access: Access, document: Row, owner: str, old: Row | None) -> None:
        self.access, self.document, self.owner = access, document, owner
        self.old = old or untouched(access, document, owner)
        self.row = dict(self.old)
        self.entry: Row | None = None
        self._diff: Row = {}
        self._counts = {"put": 0, "deleted": 0}

    @cached_property
    def parts(self) -> graphs.Parts:
        """The layer as it was read."""
        return graphs.parts(unpack(self.old["graph"]))

    def change(self, new: graphs.Parts) -> list[str]:
        """Make this the graph. A finished layer that changes is open again."""
        ids = graphs.touched(self.parts, new)
        if ids:
            before = [self.parts[id] for id in ids if id in self.parts]
            after = [new[id] for id in ids if id in new]
            self._diff = {"ids": ids, "before": before, "after": after}
            self._counts = {"put": len(after), "deleted": len(ids) - len(after)}
            graph = graphs.whole(new.values())
            self._store(pack(to_json(graph)), graphs.usage(graph))
            self.row["edited"] = True
            self.set_status("open")
        return ids

    def replace(self, graph: graphs.Packed) -> bool:
        """Write a whole graph, unless it was written before. Refuses to lose anybody's edits."""
        if graph.digest == self.old["digest"]:
            return False
        old = self.parts if self.old["revision"] else {}
        ids = graphs.touched(old, graphs.parts(unpack(graph.content))) if old else graph.ids
        if self.old["edited"]:
            if not ids:
                return False
            raise Conflict(
                f"{self.owner}'s layer on this document has been edited, and this would replace "
                "those edits. Import to another layer, or clear this one first."
            )
        self._diff = {"ids": ids, "before": [old[id] for id in ids if id in old], "after": []}
        self._counts = {"put": len(graph.ids), "deleted": len(old.keys() - graph.ids) if old else 0}
        self._store(graph.content, graph.used)
        self.row["digest"] = graph.digest
        return True

    def _store(self, content: bytes, used: dict[str, int]) -> None:
        self.row.update(graph=content, used=list(used), counts=list(used.values()))

    def set_status(self, status: LayerStatus) -> None:
        self.row.update(status=status, coverage=None, version=None)

    def finish(self, coverage: Coverage | None) -> None:
        covered = coverage.model_dump(mode="json") if coverage else _EVERYTHING
        if coverage:
            check_spans(coverage.regions or [], self.document["characters"], "Coverage")
            for group, keys in self.access.names.groups.items():
                covered[group] = covered[group] and [keys.key(name) for name in covered[group]]
        self.row.update(status="finished", coverage=covered, version=self.access.project["version"])

    def record(self, action: str, edit: str | None = None, seconds: float = 0, **more: Any) -> None:
        """Close the draft as the layer's next revision. A draft never recorded writes nothing."""
        row, moment = self.row, now()
        row.update(revision=row["revision"] + 1, updated=moment, seconds=row["seconds"] + seconds)
        assigned = [each for each in self.document["assignments"] if each["user"] == self.owner]
        if assigned:
            row["practice"] = any(each["practice"] for each in assigned)
        self.entry = {
            "_id": entry_id(row["_id"], edit) if edit else f"{row['_id']}#{row['revision']}",
            "layer": row["_id"],
            "revision": row["revision"],
            "status": row["status"],
            "action": action,
            "user": self.access.caller.user,
            "at": moment,
            "seconds": seconds,
            "diff": pack(to_json(self._diff)) if self._diff else None,
            **self._counts,
            **{field: value for field, value in more.items() if value is not None},
        }

    @property
    def is_found_differently(self) -> bool:
        changed = any(self.row[field] != self.old[field] for field in ("graph", "flagged"))
        return changed or not self.old["revision"]

    @property
    def announced(self) -> ChangeKind:
        if self.row["status"] == "finished":
            return "finished"
        return "reopened" if self.entry and self.entry["action"] == "reopen" else "edit"


def entry_id(layer: str, edit: str) -> str:
    return f"{layer}/{edit}"
