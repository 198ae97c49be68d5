"""The feed of changes: sealed events, in the order of their seals."""

import asyncio
import time

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.audit.chain import Chain

_PAGE = 2000
_POLL = 0.25


class Feed:
    def __init__(self, runtime: Runtime) -> None:
        self._events = runtime.db["events"]
        self._chain = runtime.part(Chain)

    async def read(
        self, after: int | None, wait: float, project: str | None
    ) -> tuple[list[Row], int]:
        """Changes after a seal, and the seal to go on from. With no wait, all that is committed."""
        if after is None:
            return [], await self._chain.head()
        deadline = time.monotonic() + wait
        while True:
            head = await self._chain.head(max_age=_POLL if wait else 0)
            items: list[Row] = []
            if head > after:
                items, after = await self._between(after, head, project)
            if items or time.monotonic() >= deadline:
                return items, after
            await asyncio.sleep(_POLL)

    async def _between(self, after: int, head: int, project: str | None) -> tuple[list[Row], int]:
        query: Row = {"seal": {"$gt": after, "$lte": head}, "change": {"$type": "string"}}
        query |= {"project": project} if project else {}
        items: list[Row] = []
        cursor = self._events.find(query).sort("seal").hint([("seal", 1), ("change", 1)])
        rows: list[Row] = []
        size = 0
        async for row in cursor.batch_size(200):
            if size >= _PAGE and row["seal"] != rows[-1]["seal"]:
                head = rows[-1]["seal"]
                await cursor.close()
                break
            rows.append(row)
            size += len(row["documents"]) or 1
        for row in sorted(rows, key=lambda row: (row["seal"], row["at"])):
            change = {"kind": row["change"], "project": row["project"] or "", "owner": row["owner"]}
            change |= {"patient_digest": row["patient"]} if "patient" in row else {}
            items += [{**change, "document": each} for each in row["documents"] or [None]]
        return items, head
