"""Keeping the search index close behind the writers."""

from functools import partial

from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote_documents.search.index import SOURCES, Index
from goldnote_documents.storage import until_settled

# A search reads this many unindexed rows in a few milliseconds.
_BACKLOG = 100
_BUSY = {"kind": {"$in": ["import", "index"]}, "status": {"$in": ["queued", "running"]}}


async def index(job: Running) -> None:
    done = 0
    for source in SOURCES:
        extend = partial(job.runtime.part(Index).extend, job.project or "", source)
        while count := await until_settled(extend):
            done += count
            job.progress(done)
            if count < _BACKLOG and source == "layers":
                break


async def start_indexing(runtime: Runtime) -> None:
    # An import has the processor first: its documents can be searched meanwhile.
    if await runtime.jobs.rows.find_one(_BUSY, {}):
        return
    for source in SOURCES:
        rows = runtime.db[source].aggregate(
            [
                {"$match": {"indexed": False}},
                {"$group": {"_id": "$project", "rows": {"$sum": 1}}},
                {"$match": {"rows": {"$gte": _BACKLOG}}},
            ],
            hint="project_1_seq_1_indexed_1",
        )
        async for row in rows:
            await runtime.jobs.submit("index", runtime.system, project=row["_id"])
            return
