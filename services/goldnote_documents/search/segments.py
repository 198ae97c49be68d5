"""Writing the index. A segment is never changed: it is built again from its documents."""

import struct
from collections import defaultdict
from collections.abc import Sequence

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id
from goldnote_documents.search.index import place
from goldnote_documents.search.terms import layer_terms, text_terms
from goldnote_documents.storage import Moved, unpack

_ROWS = 4000
_SIZE = 8_000_000
_LOOSE = 8
_AT_ONCE = 100


def _postings(source: str, rows: list[Row]) -> dict[int, dict[str, bytes]]:
    found: defaultdict[str, list[bytes]] = defaultdict(list)
    for row in rows:
        seq = struct.pack("<I", row["seq"])
        terms = text_terms(row["text"]) if "text" in row else layer_terms(row, unpack(row["graph"]))
        for term in terms:
            found[term].append(seq)
    buckets: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
    for term, seqs in found.items():
        bucket, key = place(source, term)
        buckets[bucket][key] = buckets[bucket].get(key, b"") + b"".join(seqs)
    return buckets


def _share(row: Row) -> float:
    """How much of a segment a row fills."""
    size = len(row["text"]) if "text" in row else 2 * len(row["graph"])
    return max(size / _SIZE, 1 / _ROWS)


class Segments:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def extend(self, project: str, source: str) -> int:
        """Make one segment from the backlog, and say how many of its writes that took in."""
        waiting = self._db["backlog"].find({"project": project, "source": source}).limit(_ROWS)
        writes = await waiting.to_list(None)
        rows: dict[str, Row] = {}
        taken, filled = 0, 0.0
        while taken < len(writes) and filled < 1:
            seqs: set[int] = set()
            while taken < len(writes) and len(seqs) < _AT_ONCE:
                seqs.update(writes[taken]["seqs"])
                taken += 1
            rows |= {row["_id"]: row for row in await self._read(project, source, seqs)}
            filled = sum(map(_share, rows.values()))
        if taken:
            await self._build(project, source, list(rows.values()), "backlog", writes[:taken])
        return taken

    async def merge(self, project: str, source: str) -> None:
        """Documents that trickle in make small segments, and each one slows every search."""
        query = {"project": project, "source": source, "filled": {"$lt": 0.5}}
        small = await self._db["segments"].find(query).sort("filled").to_list(None)
        if len(small) >= _LOOSE:
            while sum(segment["filled"] for segment in small) > 1:
                small.pop()
            await self._rebuild(small)

    async def forget(self, project: str, seqs: Sequence[int]) -> None:
        """Take the words of erased documents out."""
        query = {"project": project, "seqs": {"$in": seqs}}
        while segment := await self._db["segments"].find_one(query):
            await self._rebuild([segment])

    async def _rebuild(self, old: list[Row]) -> None:
        project, source = old[0]["project"], old[0]["source"]
        rows = await self._read(project, source, {seq for each in old for seq in each["seqs"]})
        await self._build(project, source, rows, "segments", old)

    async def _read(self, project: str, source: str, seqs: set[int]) -> list[Row]:
        query = {"project": project, "seq": {"$in": list(seqs)}}
        fields = ["seq", "text", "owner", "flagged", "graph"]
        return await self._db[source].find(query, fields).to_list(None)

    async def _build(
        self, project: str, source: str, rows: list[Row], collection: str, replaced: list[Row]
    ) -> None:
        """Write a segment in place of some segments, or of some of the backlog."""
        segment = {
            "_id": new_id(),
            "project": project,
            "source": source,
            "seqs": sorted({row["seq"] for row in rows}),
            "filled": sum(map(_share, rows)),
        }
        postings = [
            {"project": project, "segment": segment["_id"], "bucket": bucket, "terms": terms}
            for bucket, terms in _postings(source, rows).items()
        ]
        db, old = self._db, [row["_id"] for row in replaced]
        these = {"_id": {"$in": [row["_id"] for row in rows]}}

        async def write(session: Session) -> None:
            gone = await db[collection].delete_many({"_id": {"$in": old}}, session=session)
            # A row that was erased meanwhile must not leave its words behind.
            there = await db[source].count_documents(these, session=session)
            if there < len(rows) or gone.deleted_count < len(old):
                raise Moved
            await db["postings"].delete_many({"segment": {"$in": old}}, session=session)
            if postings:
                await db["segments"].insert_one(segment, session=session)
                await db["postings"].insert_many(postings, session=session)

        await self._runtime.transaction(write)
