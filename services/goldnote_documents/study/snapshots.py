"""Frozen layers: what a closed round scored, and what a release holds."""

from collections.abc import Sequence
from functools import partial

from goldnote.api.documents_layers import GOLD
from goldnote.api.documents_study import Freeze, Snapshot
from goldnote.errors import Conflict, Invalid, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id, now
from goldnote_documents.access import Access
from goldnote_documents.audit.events import event
from goldnote_documents.documents import rows
from goldnote_documents.layers import repository
from goldnote_documents.layers.drafts import layer_id
from goldnote_documents.storage import batches, until_settled
from goldnote_documents.study.service import StudyService

_KEPT = ("project", "seq", "characters", "metadata", "assignments")


class SnapshotService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db
        self._study = runtime.part(StudyService)

    async def every(self, access: Access) -> list[Snapshot]:
        found = self._db["snapshots"].find({"project": access.id}).sort("created")
        return [Snapshot.model_validate(row) async for row in found]

    async def find(self, access: Access, id_or_name: str) -> Row:
        # "release" sorts before "round", so a name that both have means the release.
        query = {"project": access.id, "$or": [{"id": id_or_name}, {"name": id_or_name}]}
        row = await self._db["snapshots"].find_one(query, sort=[("kind", 1), ("created", -1)])
        if row is None:
            raise NotFound(f"This project has no release or closed round {id_or_name[:256]}.")
        return row

    async def freeze(self, access: Access, freeze: Freeze) -> Snapshot:
        """Rows are copied first and the snapshot is named last, so none is ever seen half made."""
        row = await self._existing(access, freeze)
        if row is None:
            key = new_id()
            try:
                row = await self._make(access, freeze, key)
            finally:
                if not await self._db["snapshots"].find_one({"_id": key}, {}):
                    await self._db["frozen"].delete_many({"snapshot": key})
        if freeze.kind == "round":
            await self._study.end(access, freeze.id)
        return Snapshot.model_validate(row)

    async def _existing(
        self, access: Access, freeze: Freeze, session: Session | None = None
    ) -> Row | None:
        snapshots, mine = self._db["snapshots"], {"project": access.id, "kind": freeze.kind}
        if row := await snapshots.find_one(mine | {"id": freeze.id}, session=session):
            return row
        named = mine | {"name": freeze.name}
        if freeze.kind == "release" and await snapshots.find_one(named, session=session):
            raise Conflict(f"The release {freeze.name} exists and cannot change. Name a new one.")
        return None

    async def _make(self, access: Access, freeze: Freeze, key: str) -> Row:
        ids = list(freeze.splits)
        if freeze.kind == "round":
            ids = await self._study.assigned(access, freeze.id)
        elif not ids:
            raise Invalid("A release needs documents. Give each one's split.")
        await self._study.check_known(access, ids)
        count = 0
        for batch in batches(ids, 250):
            count += await until_settled(partial(self._copy, access, freeze, key, batch))
        if freeze.kind == "release":
            await self._study.set_splits(access, dict(freeze.splits))
        row = {
            "_id": key,
            "project": access.id,
            **freeze.model_dump(include={"id", "kind", "name"}),
            **{field: access.project[field] for field in ("version", "names")},
            "documents": count,
            "user": access.caller.user,
            "created": now(),
        }

        async def publish(session: Session) -> Row:
            # Writing to the project makes two freezes at once take turns.
            turn = {"$inc": {"snapshots": 1}}
            await self._db["projects"].update_one({"_id": access.id}, turn, session=session)
            if first := await self._existing(access, freeze, session):
                return first
            await self._db["snapshots"].insert_one(row, session=session)
            entry = event(access, f"{freeze.kind}.freeze", change="snapshot")
            await self._db["events"].insert_one(entry, session=session)
            return row

        return await self._runtime.transaction(publish)

    async def _copy(self, access: Access, freeze: Freeze, key: str, ids: Sequence[str]) -> int:
        found = await rows.by_id(self._db, access, ids)
        if freeze.kind == "round":
            found = {id: row for id, row in found.items() if row["state"] == "active"}
        owners = {
            id: [GOLD, *sorted(e["user"] for e in row["assignments"] if e["round"] == freeze.id)]
            for id, row in found.items()
        }
        wanted = [layer_id(id, owner) for id, names in owners.items() for owner in names]
        layers = await repository.by_id(self._db, wanted)
        frozen = []
        for id, row in found.items():
            held = [layers[name] for o in owners[id] if (name := layer_id(id, o)) in layers]
            if freeze.kind == "release":
                _check_gold(row, held, freeze.revisions.get(id))
            kept = {field: row[field] for field in _KEPT}
            split = freeze.splits.get(id, row["split"])
            frozen.append({**kept, "snapshot": key, "document": id, "split": split, "layers": held})
        people = [name for name, layer in layers.items() if layer["kind"] == "person"]

        async def write(session: Session) -> None:
            # Saving the documents makes a copy and an erasure take turns.
            await rows.save(self._db, list(found.values()), session)
            await self._db["frozen"].insert_many(frozen, session=session)
            await self._db["layers"].update_many(
                {"_id": {"$in": people}}, {"$set": {"frozen": key}}, session=session
            )

        if frozen:
            await self._runtime.transaction(write)
        return len(frozen)


def _check_gold(document: Row, layers: list[Row], revision: int | None) -> None:
    if document["state"] != "active":
        raise Conflict(f"Document {document['_id']} is {document['state']}. Leave it out.")
    if not layers or layers[0]["status"] != "finished":
        raise Conflict(f"Document {document['_id']} has no finished gold. Finish or leave it out.")
    if revision not in (None, layers[0]["revision"]):
        raise Conflict(f"The gold of document {document['_id']} changed meanwhile. Try again.")
