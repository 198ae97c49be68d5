from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from goldnote.api.documents import Added, DocumentStatus, Metadata, NewDocument, Selection
from goldnote.api.documents_audit import ChangeKind
from goldnote.api.documents_projects import Progress
from goldnote.errors import Invalid, NotFound, from_problem
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session
from goldnote_documents.access import Access
from goldnote_documents.answers import problem
from goldnote_documents.audit.events import event, record_read
from goldnote_documents.documents import metadata, rows, selections, tallies
from goldnote_documents.documents.intake import Incoming, Intake
from goldnote_documents.storage import batches, find_each, to_json, until_settled


class DocumentService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def add(self, access: Access, new: NewDocument) -> Added:
        [added] = await self.add_many(access, [new])
        if added.error:
            raise from_problem(added.error.status, added.error.model_dump())
        return added

    async def add_many(self, access: Access, items: Sequence[NewDocument]) -> list[Added]:
        incoming, refused = [], {}
        for at, new in enumerate(items):
            try:
                cleaned = metadata.clean(new.metadata)
                incoming.append(Incoming(new.name, new.text, cleaned, new.supersede))
            except Invalid as error:
                refused[at] = Added(name=new.name, outcome="refused", error=problem(error))
        added = iter(await self._runtime.part(Intake).add(access, incoming))
        return [refused.get(at) or next(added) for at in range(len(items))]

    async def get(self, access: Access, id: str) -> Row:
        found = await find_each(self._db, documents=id, texts=id)
        if "texts" not in found:
            if stone := await self._db["tombstones"].find_one({"_id": id, "project": access.id}):
                raise NotFound(f"This document was erased on {stone['at']:%Y-%m-%d}.", erased=True)
            found.clear()
        row = rows.visible(access, found.get("documents"))
        await record_read(self._db, access, "document.read", [id])
        return rows.summary(access, row) | {"text": found["texts"]["text"]}

    async def progress(self, access: Access) -> Progress:
        counts = await tallies.read(self._db, access.id)
        statuses = {status: counts[status] for status in get_args(DocumentStatus)}
        return Progress(documents=counts.total(), statuses=statuses)

    async def set_metadata(self, access: Access, changes: dict[str, Metadata]) -> list[str]:
        """`changes` are cleaned, by document id."""

        def change(row: Row) -> None:
            row["metadata"] = to_json(metadata.merge(rows.metadata_of(row), changes[row["_id"]]))

        return await self.update(access, list(changes), change, "document.update", "metadata")

    async def correct(self, access: Access, id: str, given: Metadata) -> Row:
        await self._visible(access, id)
        await self.set_metadata(access, {id: metadata.clean(given)})
        return rows.summary(access, await self._visible(access, id))

    async def _visible(self, access: Access, id: str) -> Row:
        return rows.visible(access, await self._db["documents"].find_one({"_id": id}))

    async def withdraw(self, access: Access, selection: Selection, undo: bool = False) -> list[str]:
        """A document's earlier versions go and come back with it."""
        chosen = await selections.with_earlier_versions(self._db, access, selection)

        def change(row: Row) -> None:
            restored = "superseded" if row["superseded_by"] else "active"
            row["state"] = restored if undo else "withdrawn"

        if undo:
            return await self.update(access, chosen, change, "document.reinstate", "document")
        return await self.update(access, chosen, change, "document.withdraw", "withdrawn")

    async def update(
        self,
        access: Access,
        ids: Sequence[str],
        change: Callable[[Row], None],
        action: str,
        kind: ChangeKind,
    ) -> list[str]:
        """Change documents' rows, and give the ids of those that then differ."""

        async def write(changed: list[Row], session: Session) -> None:
            await rows.save(self._db, changed, session)
            entry = event(access, action, [row["_id"] for row in changed], change=kind)
            await self._db["events"].insert_one(entry, session=session)

        async def attempt(batch: Sequence[str]) -> list[str]:
            changed = []
            for row in (await rows.by_id(self._db, access, batch)).values():
                before = dict(row)
                change(row)
                changed += [row] if row != before else []
            if changed:
                await self._runtime.transaction(partial(write, changed))
            return [row["_id"] for row in changed]

        return [id for batch in batches(ids) for id in await until_settled(partial(attempt, batch))]
