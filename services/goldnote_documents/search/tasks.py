"""Keeping the search index close behind the writers."""

from functools import partial

from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.search.index import SOURCES
from goldnote_documents.search.segments import Segments
from goldnote_documents.storage import until_settled

# A search reads this many unindexed rows in a few milliseconds.
BACKLOG = 100
_BUSY = {"kind": {"$in": ["import", "index"]}, "status": {"$in": ["queued", "running"]}}


async def index(job: Running) -> None:
    segments, project, done = job.runtime.part(Segments), job.project or "", 0
    for source in SOURCES:
        waiting = {"project": project, "indexed": False}
        count = await job.runtime.db[source].count_documents(waiting)
        while count > 0 and (
            taken := await until_settled(partial(segments.extend, project, source))
        ):
            count, done = count - taken, done + taken
            job.progress(done)
        await until_settled(partial(segments.merge, project, source))


async def start_indexing(runtime: Runtime) -> None:
    # An import has the processor first: its documents can be searched meanwhile.
    if await runtime.jobs.rows.find_one(_BUSY, {}):
        return
    steps: list[Row] = [
        {"$match": {"indexed": False}},
        {"$group": {"_id": "$project", "rows": {"$sum": 1}}},
        {"$match": {"rows": {"$gte": BACKLOG}}},
    ]
    behind = {
        row["_id"]
        for source in SOURCES
        for row in await runtime.db[source].aggregate(steps, hint="unindexed").to_list(None)
    }
    if behind:
        await runtime.jobs.submit("index", runtime.system, project=min(behind))
