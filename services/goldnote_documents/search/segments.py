"""Writing the index. A segment is never changed: it is built again from its documents."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id
from goldnote_documents.search.index import place
from goldnote_documents.search.terms import layer_terms, text_terms
from goldnote_documents.storage import Moved, unpack

_ROWS = 4000
_SIZE = 8_000_000
_LOOSE = 8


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
        """Make one segment of unindexed rows, and say how many that was."""
        rows, filled = [], 0.0
        waiting = self._db[source].find({"project": project, "indexed": False})
        async for row in waiting.sort("seq").limit(_ROWS):
            rows.append(row)
            if (filled := filled + _share(row)) >= 1:
                await waiting.close()
                break
        if rows:
            await self._build(project, source, rows, [])
        return len(rows)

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
        seqs = list({seq for segment in old for seq in segment["seqs"]})
        rows = await self._db[source].find({"project": project, "seq": {"$in": seqs}}).to_list(None)
        await self._build(project, source, rows, [segment["_id"] for segment in old])

    async def _build(self, project: str, source: str, rows: list[Row], old: list[str]) -> None:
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
        await self._runtime.transaction(partial(self._write, segment, postings, rows, old))

    async def _write(
        self, segment: Row, postings: list[Row], rows: list[Row], old: list[str], session: Session
    ) -> None:
        db, source = self._db, self._db[segment["source"]]
        these = {"_id": {"$in": [row["_id"] for row in rows]}}
        found = await source.find(these, ["revision"], session=session).to_list(None)
        revisions = {row["_id"]: row.get("revision") for row in found}
        gone = await db["segments"].delete_many({"_id": {"$in": old}}, session=session)
        # A row that was erased meanwhile must not leave its words behind.
        if len(revisions) < len(rows) or gone.deleted_count < len(old):
            raise Moved
        await db["postings"].delete_many({"segment": {"$in": old}}, session=session)
        if postings:
            await db["segments"].insert_one(segment, session=session)
            await db["postings"].insert_many(postings, session=session)
        if not old:
            same = [row["_id"] for row in rows if revisions[row["_id"]] == row.get("revision")]
            indexed = {"$set": {"indexed": True}}
            await source.update_many({"_id": {"$in": same}}, indexed, session=session)
