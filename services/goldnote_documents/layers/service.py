from collections.abc import Awaitable, Callable

import orjson

from goldnote.api.common import Page
from goldnote.api.documents_layers import Edit, Finish, HistoryEntry, Saved
from goldnote.errors import Conflict, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.audit.events import record_read
from goldnote_documents.documents.rows import visible
from goldnote_documents.layers import editing, graphs, repository
from goldnote_documents.layers.drafts import Draft, entry_id, layer_id, untouched
from goldnote_documents.storage import find_each, unpack, until_settled


def writable(access: Access, document: Row | None, owner: str) -> Row:
    document = visible(access, document)
    access.check_write(document, owner)
    if document["superseded_by"]:
        raise Conflict(
            "This document has been corrected. Carry on in its new version.",
            superseded_by=document["superseded_by"],
        )
    return document


class LayerService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def _readable(self, access: Access, document: str, owner: str, action: str) -> Row:
        found = await find_each(self._db, documents=document, layers=layer_id(document, owner))
        row, layer = visible(access, found.get("documents")), found.get("layers")
        access.check_read(row, owner)
        if layer:
            await record_read(self._db, access, action, [document], owner)
        return layer or untouched(access, row, owner)

    async def get(
        self, access: Access, document: str, owner: str, decisions: bool
    ) -> orjson.Fragment:
        layer = await self._readable(access, document, access.owner(owner), "layer.read")
        found = await repository.decisions(self._db, [layer]) if decisions else {}
        return repository.shown(layer, access.names, found.get(layer["_id"], []))

    async def history(
        self, access: Access, document: str, owner: str, before: int, limit: int
    ) -> Page[HistoryEntry]:
        layer = await self._readable(access, document, access.owner(owner), "history.read")
        query = {"layer": layer["_id"], "revision": {"$lt": before or layer["revision"] + 1}}
        items = []
        async for entry in self._db["history"].find(query).sort("revision", -1).limit(limit):
            diff = unpack(entry["diff"]) if entry["diff"] else {}
            sides = {
                side: access.names.to_names(graphs.whole(diff.get(side, ())))
                for side in ("before", "after")
            }
            items.append(HistoryEntry.model_validate(entry | repository.grounds(entry) | sides))
        more = items and items[-1].revision > 1
        return Page(items=items, next=str(items[-1].revision) if more else None)

    async def _draft(
        self, access: Access, document: str, owner: str, **more: str
    ) -> tuple[Draft, dict[str, Row]]:
        layer = layer_id(document, owner)
        found = await find_each(self._db, documents=document, layers=layer, **more)
        row = writable(access, found.get("documents"), owner)
        return Draft(access, row, owner, found.get("layers")), found

    async def _step(
        self, access: Access, document: str, owner: str, revise: Callable[[Draft], Awaitable[None]]
    ) -> Saved:
        async def attempt() -> Saved:
            draft, _ = await self._draft(access, document, access.owner(owner))
            await revise(draft)
            await repository.commit(self._runtime, access, [draft])
            return Saved(revision=draft.row["revision"], status=draft.row["status"])

        return await until_settled(attempt)

    async def edit(self, access: Access, document: str, owner: str, edit: Edit) -> Saved:
        owner = access.owner(owner)
        more = {"history": entry_id(layer_id(document, owner), edit.id)}
        more |= {"texts": document} if edit.put.size() else {}

        async def attempt() -> Saved:
            draft, found = await self._draft(access, document, owner, **more)
            text = found.get("texts", {}).get("text", "")
            saved = await editing.apply(self._db, draft, text, edit, found.get("history"))
            await repository.commit(self._runtime, access, [draft])
            return saved

        return await until_settled(attempt)

    async def finish(self, access: Access, document: str, owner: str, finish: Finish) -> Saved:
        async def revise(draft: Draft) -> None:
            await editing.finish(self._db, draft, finish.coverage)
            if draft.row != draft.old:
                draft.record("finish", seconds=finish.seconds)

        return await self._step(access, document, owner, revise)

    async def reopen(self, access: Access, document: str, owner: str) -> Saved:
        async def revise(draft: Draft) -> None:
            if draft.row["status"] == "finished":
                draft.set_status("open")
                draft.record("reopen")

        return await self._step(access, document, owner, revise)

    async def restore(self, access: Access, document: str, owner: str, revision: int) -> Saved:
        """Undo every later entry, as one new entry."""

        async def revise(draft: Draft) -> None:
            last = draft.old["revision"]
            if revision > last:
                raise NotFound(f"There is no revision {revision}; the last is {last}.")
            parts = dict(draft.parts)
            later = {"layer": draft.old["_id"], "revision": {"$gt": revision, "$lte": last}}
            async for entry in self._db["history"].find(later).sort("revision", -1):
                if entry["diff"]:
                    diff = unpack(entry["diff"])
                    before = graphs.parts(graphs.whole(diff["before"]))
                    parts |= before
                    for id in set(diff["ids"]) - before.keys():
                        del parts[id]
            if draft.change(parts):
                # Once emptied, a layer holds no work that an import could destroy.
                draft.row.update({} if parts else {"edited": False, "digest": None})
                draft.record("restore", reason=f"Back to revision {revision}")

        return await self._step(access, document, owner, revise)

    async def copy(self, access: Access, document: str, owner: str, source: str) -> Saved:
        original = await self._readable(access, document, access.owner(source), "layer.read")

        async def revise(draft: Draft) -> None:
            parts = graphs.parts(unpack(original["graph"]))
            if original["kind"] == "system":
                # Taken on trust like an accepted suggestion, which agreement reports count.
                origin = {"kind": "accepted", "model_version": original["model_version"]}
                for group, part in parts.values():
                    part.update({"origin": origin} if group != "labels" else {})
            if draft.parts and draft.parts != parts:
                raise Conflict(f"{draft.owner}'s layer is not empty, so nothing was copied.")
            if draft.change(parts):
                draft.record("copy", basis=[(original["owner"], original["revision"])])

        return await self._step(access, document, owner, revise)
