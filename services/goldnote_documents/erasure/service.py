"""Deleting for good. A tombstone says that a document was there, and holds nothing of it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, now
from goldnote_documents.access import Access
from goldnote_documents.audit.events import event
from goldnote_documents.documents import tallies
from goldnote_documents.search.segments import Segments
from goldnote_documents.storage import until_settled

_BY_PROJECT = (
    *("documents", "texts", "layers", "frozen", "snapshots", "versions", "postings"),
    *("segments", "backlog", "imported_types", "tallies", "tombstones"),
)


class Eraser:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def releases_with(self, access: Access, ids: Sequence[str]) -> list[str]:
        held = await self._db["frozen"].distinct("snapshot", {"document": {"$in": ids}})
        query = {"_id": {"$in": held}, "project": access.id, "kind": "release"}
        return sorted(await self._db["snapshots"].distinct("name", query))

    async def documents(self, access: Access, ids: Sequence[str], patient: str | None) -> None:
        await self._runtime.transaction(partial(self._delete, access, ids, patient))

    async def _delete(
        self, access: Access, ids: Sequence[str], patient: str | None, session: Session
    ) -> None:
        db, these = self._db, {"_id": {"$in": ids}}
        found = await db["documents"].find(these, session=session).to_list(None)
        if not found:
            return
        seqs = {"$in": [row["seq"] for row in found]}
        theirs = {"project": access.id, "seq": seqs}
        # This also stops a job that is indexing these documents right now.
        await db["backlog"].update_many(
            {"project": access.id, "seqs": seqs}, {"$pull": {"seqs": seqs}}, session=session
        )
        layers = await db["layers"].distinct("_id", theirs, session=session)
        copies = {"document": {"$in": ids}}
        frozen = await db["frozen"].find(copies, ["snapshot"], session=session).to_list(None)
        doomed: dict[str, Row] = {
            "documents": these,
            "texts": these,
            "layers": theirs,
            "history": {"layer": {"$in": layers}},
            "frozen": copies,
        }
        for collection, query in doomed.items():
            await db[collection].delete_many(query, session=session)
        for snapshot, count in Counter(row["snapshot"] for row in frozen).items():
            fewer = {"$inc": {"documents": -count, "erased": count}}
            await db["snapshots"].update_one({"_id": snapshot}, fewer, session=session)
        await db["versions"].update_many(
            {"project": access.id}, {"$pull": {"examples": copies}}, session=session
        )
        await tallies.note(db, access.id, [(row["counted"], None) for row in found], session)
        stone = {"project": access.id, "at": now(), "indexed": True}
        stones = [{"_id": row["_id"], "seq": row["seq"], **stone} for row in found]
        await db["tombstones"].insert_many(stones, session=session)
        entry = event(access, "document.erase", [row["_id"] for row in found], change="erased")
        entry |= {"patient": patient} if patient else {}
        await db["events"].insert_one(entry, session=session)

    async def traces(self, project: str) -> None:
        """Drop what outlives a document's rows: its words in the index, files and job reports."""
        db, waiting = self._db, {"project": project, "indexed": True}
        if seqs := await db["tombstones"].distinct("seq", waiting):
            await until_settled(partial(self._runtime.part(Segments).forget, project, seqs))
            done = waiting | {"seq": {"$in": seqs}}
            await db["tombstones"].update_many(done, {"$set": {"indexed": False}})
        # An export that is still being written sees this count move, and drops its file.
        await db["counters"].update_one({"_id": project}, {"$inc": {"erasures": 1}})
        await self._runtime.blobs.delete_tagged(project=project)
        lists = ("problems", "warnings", "skipped", "unmatched", "metadata")
        await db["jobs"].update_many(
            {"project": project, "kind": {"$in": ["import", "metadata"]}, "status": "done"},
            {"$unset": {f"result.{name}": "" for name in lists}},
        )

    async def close_project(self, access: Access) -> None:
        async def write(session: Session) -> None:
            for collection in ("projects", "counters"):
                await self._db[collection].delete_one({"_id": access.id}, session=session)
            entry = event(access, "project.erase", change="project_erased")
            await self._db["events"].insert_one(entry, session=session)

        await self._runtime.transaction(write)

    async def empty_project(self, project: str) -> None:
        db, its = self._db, {"project": project}
        cursor = db["layers"].find(its, {})
        while layers := await cursor.to_list(5000):
            await db["history"].delete_many({"layer": {"$in": [row["_id"] for row in layers]}})
        for collection in _BY_PROJECT:
            await db[collection].delete_many(its)
        await self._runtime.blobs.delete_tagged(project=project)
        await db["jobs"].delete_many(its | {"kind": {"$ne": "erase_project"}})
