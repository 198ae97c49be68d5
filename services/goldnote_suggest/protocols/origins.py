"""Which of Label Studio's annotations each layer holds. A deletion there names only that id."""

from collections.abc import Sequence
from typing import Literal

from pymongo import IndexModel, ReplaceOne

from goldnote.api.protocols import Learned
from goldnote.errors import Conflict, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_suggest.access import Access
from goldnote_suggest.protocols.keeping import Kept

INDEXES = {"origins": [IndexModel([("project", 1), (id, 1)]) for id in ("task", "annotation")]}


class Origins:
    def __init__(self, runtime: Runtime) -> None:
        self._rows = runtime.db["origins"]

    async def note(self, access: Access, kept: Sequence[Kept]) -> None:
        writes = [
            ReplaceOne(
                {"_id": f"{document}:{work.owner}"},
                {"project": access.id, "document": document, "owner": work.owner}
                | {"revision": revision, **work.origin},
                upsert=True,
            )
            for work, document, revision in kept
        ]
        if writes:
            await self._rows.bulk_write(writes)

    async def delete(
        self, access: Access, theirs: int, kind: Literal["task", "annotation"], ids: list[int]
    ) -> Learned:
        """`theirs` is Label Studio's project. The documents stay, and history keeps the work."""
        learned = Learned(layers=0)
        async for row in self._rows.find(
            {"project": access.id, "theirs": theirs, kind: {"$in": ids}}
        ):
            try:
                await _empty(access, row)
                learned.emptied += 1
            except (Conflict, NotFound) as error:
                learned.refused.append(f"{row['document']}: {error.message}")
            await self._rows.delete_one(row)
        return learned


async def _empty(access: Access, row: Row) -> None:
    place = access.caller, access.id, row["document"], row["owner"]
    if (await access.documents.layer(*place)).revision != row["revision"]:
        raise Conflict(f"{row['owner']}'s layer has been changed here since, so it stays.")
    await access.documents.empty_layer(*place)
