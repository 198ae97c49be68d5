"""Reading documents in bulk, each with the layers that the caller may see."""

from dataclasses import dataclass, field

from goldnote.api.documents import CorpusQuery
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.answers import position
from goldnote_documents.audit.events import record_read
from goldnote_documents.documents import filters, plans, rows
from goldnote_documents.layers import repository
from goldnote_documents.study.snapshots import SnapshotService
from goldnote_documents.versions.names import Names, names_of

_PAGE_CHARACTERS = 8_000_000


@dataclass
class Item:
    document: Row
    text: str = ""
    assigned: list[Row] | None = None
    """In a closed round, who was assigned. Blindness goes by the document's own list."""
    layers: list[Row] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)


@dataclass
class CorpusPage:
    items: list[Item]
    names: Names
    next: str | None


class Corpus:
    def __init__(self, runtime: Runtime) -> None:
        self._db = runtime.db
        self._snapshots = runtime.part(SnapshotService)

    async def read(self, access: Access, query: CorpusQuery, action: str) -> CorpusPage:
        if query.state == "withdrawn":
            # Their text is hidden from everybody; a manager can only list and reinstate them.
            query = query.model_copy(update={"text": False, "layers": False})
        page = await (self._frozen if query.snapshot else self._live)(access, query)
        owners = query.owners and {access.owner(owner) for owner in query.owners}
        for item in page.items:
            offered, item.layers = item.layers, []
            for layer in offered:
                if _wanted(query, layer) and (owners is None or layer["owner"] in owners):
                    if access.sees(item.document, layer["owner"]):
                        item.layers.append(layer)
                    else:
                        item.hidden.append(layer["owner"])
        if query.training:
            page.items = [item for item in page.items if item.layers and _trains(item.document)]
        ids = [item.document["_id"] for item in page.items]
        if query.text and ids:
            texts = await rows.texts(self._db, ids)
            page.items = [item for item in page.items if item.document["_id"] in texts]
            for item in page.items:
                item.text = texts[item.document["_id"]]
        await record_read(self._db, access, action, ids)
        return page

    async def answer(self, access: Access, query: CorpusQuery) -> Row:
        page = await self.read(access, query, "corpus.read")
        layers = [layer for item in page.items for layer in item.layers]
        decided = await repository.decisions(self._db, layers) if query.decisions else {}
        items = [
            rows.summary(access, item.document)
            | ({} if item.assigned is None else {"assignments": item.assigned})
            | {
                "text": item.text,
                "hidden": item.hidden,
                "layers": [
                    repository.shown(layer, page.names, decided.get(layer["_id"], []))
                    if query.graphs
                    else repository.head(layer, page.names)
                    for layer in item.layers
                ],
            }
            for item in page.items
        ]
        return {"items": items, "next": page.next}

    async def _live(self, access: Access, query: CorpusQuery) -> CorpusPage:
        if query.training:
            query = query.model_copy(update={"annotated": True, "state": "active"})
        wanted = filters.query(access, query) | {"seq": {"$gt": position(query.cursor)}}
        plan = await plans.plan(self._db, wanted)
        cursor = self._db["documents"].find(plan.query, hint=plan.index)
        cursor = cursor.sort("seq").limit(query.limit + 1)
        documents, after = _cut(await cursor.to_list(None), query.limit)
        items = {row["seq"]: Item(row) for row in documents}
        worked = [row["seq"] for row in documents if row["owners"]]
        if query.layers and worked:
            theirs: Row = {"project": access.id, "seq": {"$in": worked}}
            theirs |= {"kind": {"$in": query.kinds}} if query.kinds is not None else {}
            left_out = {"used": 0, "counts": 0} | ({} if query.graphs else {"graph": 0})
            layers = await self._db["layers"].find(theirs, left_out).to_list(None)
            for layer in sorted(layers, key=lambda layer: layer["owner"]):
                items[layer["seq"]].layers.append(layer)
        return CorpusPage(list(items.values()), access.names, after)

    async def _frozen(self, access: Access, query: CorpusQuery) -> CorpusPage:
        snapshot = await self._snapshots.find(access, query.snapshot or "")
        wanted: Row = {"snapshot": snapshot["_id"], "seq": {"$gt": position(query.cursor)}}
        wanted |= {"split": query.split} if query.split else {}
        wanted |= {"document": {"$in": query.ids}} if query.ids is not None else {}
        cursor = self._db["frozen"].find(wanted).sort("seq").limit(query.limit + 1)
        frozen, after = _cut(await cursor.to_list(None), query.limit)
        live = await rows.by_id(self._db, access, [row["document"] for row in frozen])
        items = []
        for row in frozen:
            document = live.get(row["document"])
            if document and document["state"] != "withdrawn":
                if snapshot["kind"] == "release":
                    # Only a test split set since then outranks the release's own.
                    held = query.training and document["split"] == "test"
                    document.update(
                        metadata=row["metadata"], split="test" if held else row["split"]
                    )
                item = Item(document, layers=row["layers"] if query.layers else [])
                if snapshot["kind"] == "round":
                    done = {each["owner"] for each in row["layers"] if each["status"] == "finished"}
                    item.assigned = [
                        {**each, "finished": each["user"] in done}
                        for each in row["assignments"]
                        if each["round"] == snapshot["id"]
                    ]
                items.append(item)
        # Training follows renames; a release otherwise reads as it did when it was made.
        kept = snapshot["kind"] == "release" and not query.training
        return CorpusPage(items, names_of(snapshot["names"]) if kept else access.names, after)


def _cut(found: list[Row], limit: int) -> tuple[list[Row], str | None]:
    size = 0
    for at, row in enumerate(found):
        if at == limit or size > _PAGE_CHARACTERS:
            return found[:at], str(found[at - 1]["seq"])
        size += row["characters"]
    return found, None


def _wanted(query: CorpusQuery, layer: Row) -> bool:
    if query.training and (layer["kind"] == "system" or layer["practice"]):
        return False
    if query.kinds is not None and layer["kind"] not in query.kinds:
        return False
    return bool(layer["status"] == "finished" if query.finished else layer["status"] != "untouched")


def _trains(document: Row) -> bool:
    return not document["blind"] and document["split"] != "test"
