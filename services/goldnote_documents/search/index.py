"""An inverted index from terms to documents, built behind the writers.

Indexing each word as it is saved would take most of an import's time. So writers only add to a
backlog; a job indexes many rows as one segment; and a search reads the few that are left. The
index only proposes: every hit is checked against the text or layer, so stale entries do no harm.
"""

import asyncio
import zlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from pymongo.read_concern import ReadConcern

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row

SOURCES = ("texts", "layers")
_BUCKETS = 256

Numbers: TypeAlias = NDArray[np.intp]


def place(source: str, term: str) -> tuple[int, str]:
    """Terms are kept as checksums, many to a row, so that a segment is a few hundred rows."""
    checksum = zlib.crc32(term.encode())
    return SOURCES.index(source) * _BUCKETS + checksum % _BUCKETS, f"{checksum // _BUCKETS:x}"


class Index:
    def __init__(self, runtime: Runtime) -> None:
        # Each read is from one moment, or a segment being replaced could be missed.
        self._db = runtime.db.with_options(read_concern=ReadConcern("snapshot"))

    async def candidates(self, project: str, needs: dict[str, list[set[str]]]) -> Numbers:
        """The documents that may have one term of every set, in each source, in the order added."""
        marks = await asyncio.gather(*(self._marks(project, *need) for need in needs.items()))
        size = min(map(len, marks))
        return np.flatnonzero(np.logical_and.reduce([each[:size] for each in marks]))

    async def _marks(self, project: str, source: str, sets: list[set[str]]) -> NDArray[np.bool_]:
        # Read first: a row that is indexed meanwhile is then in one answer or in both.
        writes = self._db["backlog"].find({"project": project, "source": source}, ["seqs"])
        waiting = [seq for write in await writes.to_list(None) for seq in write["seqs"]]
        places = [{place(source, term) for term in terms} for terms in sets]
        keys: dict[int, set[str]] = {}
        for bucket, key in set().union(*places):
            keys.setdefault(bucket, set()).add(key)
        fields = {f"terms.{key}": 1 for each in keys.values() for key in each}
        query: Row = {"project": project, "bucket": {"$in": list(keys)}}
        found = self._db["postings"].find(query, {"_id": 0, "bucket": 1, **fields})
        packed: dict[tuple[int, str], list[bytes]] = {}
        for row in await found.batch_size(100_000).to_list(None):
            for key, seqs in row["terms"].items():
                packed.setdefault((row["bucket"], key), []).append(seqs)
        lists = [
            np.frombuffer(b"".join(seqs for at in each for seqs in packed.get(at, ())), "<u4")
            for each in places
        ]
        size = 1 + max([0, *waiting, *(int(seqs.max(initial=0)) for seqs in lists)])
        marks = np.ones(size, bool)
        for each in lists:
            has = np.zeros(size, bool)
            has[each] = True
            marks &= has
        marks[waiting] = True
        return marks
