"""Keeping the search index close behind the writers."""

from functools import partial

from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote_documents.search import backlog
from goldnote_documents.search.index import SOURCES
from goldnote_documents.search.segments import Segments
from goldnote_documents.storage import until_settled

_BUSY = {"kind": {"$in": ["import", "index"]}, "status": {"$in": ["queued", "running"]}}


async def index(job: Running) -> None:
    segments, project, done = job.runtime.part(Segments), job.project or "", 0
    for source in SOURCES:
        # What is written meanwhile waits for the next job, or this one might never end.
        waiting = {"project": project, "source": source}
        left = await job.runtime.db["backlog"].count_documents(waiting)
        extend = partial(segments.extend, project, source)
        while left > 0 and (taken := await until_settled(extend)):
            left, done = left - taken, done + taken
            job.progress(done)
        await until_settled(partial(segments.merge, project, source))


async def start_indexing(runtime: Runtime) -> None:
    # An import has the processor first: its documents can be searched meanwhile.
    if not await runtime.jobs.rows.find_one(_BUSY, {}):
        # One at a time, which leaves a worker free for people.
        for project in (await backlog.behind(runtime.db))[:1]:
            await runtime.jobs.submit("index", runtime.system, project=project)
