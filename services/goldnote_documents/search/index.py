"""An inverted index from terms to documents, built behind the writers.

Indexing each word as it is saved would take most of an import's time. So writers only mark a row
as unindexed; a job indexes a thousand rows at once; and a search reads the few that are left. The
index only proposes: every hit is checked against the text or layer, so stale entries do no harm.
"""

import asyncio
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from pymongo import UpdateOne

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session
from goldnote_documents.search.terms import layer_terms, words
from goldnote_documents.storage import Moved, unpack

SOURCES = ("texts", "layers")
_BUCKETS = 256
_SEGMENT_ROWS = 2000
_SEGMENT_SIZE = 8_000_000

Numbers = NDArray[np.uint32]


def _place(source: str, term: str) -> tuple[int, str]:
    """Terms are kept as checksums, many to a row, so that a segment is a few hundred rows."""
    checksum = zlib.crc32(term.encode())
    return SOURCES.index(source) * _BUCKETS + checksum % _BUCKETS, f"{checksum // _BUCKETS:x}"


def _segment(project: str, source: str, rows: list[Row]) -> list[Row]:
    found: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows:
        terms = set(words(row["text"])) if "text" in row else layer_terms(row, unpack(row["graph"]))
        for term in terms:
            found[term].append(row["seq"])
    buckets: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
    for term, seqs in found.items():
        bucket, key = _place(source, term)
        buckets[bucket][key] = buckets[bucket].get(key, b"") + array("I", seqs).tobytes()
    span = {"project": project, "first": rows[0]["seq"], "last": rows[-1]["seq"]}
    return [{**span, "bucket": bucket, "terms": terms} for bucket, terms in buckets.items()]


class Index:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def candidates(
        self, project: str, needs: dict[str, list[set[str]]], after: int
    ) -> list[Numbers]:
        """For each source, the documents that may have one term of every set, in order."""
        return await asyncio.gather(
            *(self._matching(project, source, sets, after) for source, sets in needs.items())
        )

    async def _matching(
        self, project: str, source: str, sets: list[set[str]], after: int
    ) -> Numbers:
        # Read first: a row that is indexed meanwhile is then in one answer or in both.
        waiting = {"project": project, "seq": {"$gt": after}, "indexed": False}
        rows = await self._db[source].find(waiting, {"seq": 1, "_id": 0}).to_list(None)
        found = await asyncio.gather(*(self._any(project, source, terms, after) for terms in sets))
        size = 1 + max([after, *(r["seq"] for r in rows), *(int(f.max(initial=0)) for f in found)])
        chosen = np.ones(size, bool)
        for seqs in found:
            has = np.zeros(size, bool)
            has[seqs] = True
            chosen &= has
        chosen[[row["seq"] for row in rows]] = True
        chosen[: after + 1] = False
        return np.flatnonzero(chosen).astype(np.uint32)

    async def _any(self, project: str, source: str, terms: set[str], after: int) -> Numbers:
        places = {_place(source, term) for term in terms}
        buckets = list({bucket for bucket, _ in places})
        query = {"project": project, "bucket": {"$in": buckets}, "last": {"$gt": after}}
        fields = {"_id": 0, **{f"terms.{key}": 1 for _, key in places}}
        rows = await self._db["postings"].find(query, fields).to_list(None)
        return np.frombuffer(b"".join(s for row in rows for s in row["terms"].values()), np.uint32)

    async def extend(self, project: str, source: str) -> int:
        """Index one segment of unindexed rows, and say how many that was."""
        rows, size = [], 0
        waiting = {"project": project, "indexed": False}
        async for row in self._db[source].find(waiting).sort("seq").limit(_SEGMENT_ROWS):
            rows.append(row)
            size += len(row["text"]) if "text" in row else 4 * len(row["graph"])
            if size > _SEGMENT_SIZE:
                break
        if rows:
            postings = _segment(project, source, rows)
            await self._runtime.transaction(partial(self._write, source, rows, postings))
        return len(rows)

    async def _write(
        self, source: str, rows: list[Row], postings: list[Row], session: Session
    ) -> None:
        ids = [row["_id"] for row in rows]
        found = self._db[source].find({"_id": {"$in": ids}}, ["revision"], session=session)
        revisions = {row["_id"]: row.get("revision") for row in await found.to_list(None)}
        if len(revisions) < len(rows):
            raise Moved  # Erased meanwhile, so its words must not be written.
        if postings:
            await self._db["postings"].insert_many(postings, session=session)
        same = [row["_id"] for row in rows if revisions[row["_id"]] == row.get("revision")]
        await self._db[source].update_many(
            {"_id": {"$in": same}}, {"$set": {"indexed": True}}, session=session
        )

    async def forget(self, project: str, seqs: Sequence[int]) -> None:
        query = {"project": project, "last": {"$gte": min(seqs)}, "first": {"$lte": max(seqs)}}
        gone = set(seqs)
        cursor = self._db["postings"].find(query)
        while rows := await cursor.to_list(200):
            writes = [write for row in rows if (write := _without(row, gone))]
            if writes and (await self._db["postings"].bulk_write(writes)).matched_count < len(
                writes
            ):
                raise Moved


def _without(row: Row, gone: set[int]) -> UpdateOne | None:
    def kept(seqs: Iterable[int]) -> bytes:
        return array("I", [seq for seq in seqs if seq not in gone]).tobytes()

    terms = row["terms"]
    touched = {k: kept(seqs) for k in terms if not gone.isdisjoint(seqs := array("I", terms[k]))}
    if not touched:
        return None
    left = {key: seqs for key, seqs in (terms | touched).items() if seqs}
    unchanged = {"_id": row["_id"], "stamp": row.get("stamp")}
    return UpdateOne(unchanged, {"$set": {"terms": left, "stamp": row.get("stamp", 0) + 1}})


def intersection(ours: Numbers, theirs: Numbers | list[int]) -> Numbers:
    return ours[np.isin(ours, theirs)]
