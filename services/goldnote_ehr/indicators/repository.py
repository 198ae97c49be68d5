"""Each report's facts, kept up to date from the feed of changes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from pymongo import IndexModel, ReplaceOne

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_projects import Project
from goldnote.errors import NotReady, from_problem
from goldnote.graph import Graph
from goldnote.kit.lease import exclusively
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, new_id, now
from goldnote_ehr.indicators.facts import Facts, read_facts
from goldnote_ehr.reading import Reader

INDEXES = [IndexModel("project")]
# More reports than this are read by a job, and not while a request waits.
AT_ONCE = 300
_PAGE = 200
# How long a failed job's error is the answer, before another job is tried.
_FAILED_FOR = timedelta(seconds=15)
_IGNORED = ("split", "snapshot", "project", "schema")


class FactStore:
    def __init__(self, runtime: Runtime) -> None:
        self.rows, self._states = runtime.db["facts"], runtime.db["fact_states"]
        self._runtime, self._reader = runtime, runtime.part(Reader)
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def current(self, project: Project) -> str:
        """Catch up, and give a mark that changes whenever the facts do."""
        async with self._locks[project.id]:
            state = await self._state(project)
            if state is None:
                behind = await self._reader.documents.count(self._runtime.system, project.id)
            else:
                changed, _ = await self._changed(project, state["cursor"], AT_ONCE)
                if not changed:
                    return str(state["mark"])
                behind = len(changed)
            jobs = self._runtime.jobs
            for last in await jobs.find(1, kind="facts", project=project.id):
                if last.error and last.finished and now() - last.finished < _FAILED_FOR:
                    raise from_problem(last.error.status, last.error.model_dump())
            busy = {"kind": "facts", "params.projects": project.id}
            if not await jobs.find(1, **busy, status={"$in": ["queued", "running"]}):
                if behind <= AT_ONCE:
                    return await self.update(project)
                params = {"projects": [project.id], "everything": False}
                await jobs.submit("facts", self._runtime.system, params, project=project.id)
        raise NotReady(f"The reports of {project.name} are being read.", retry_after=2)

    async def update(
        self, project: Project, progress: Callable[[int], None] = lambda count: None
    ) -> str:
        mark = new_id()

        async def work() -> None:
            state = await self._state(project)
            changed, cursor = await self._changed(project, state["cursor"] if state else "latest")
            if state is None:
                await self.rows.delete_many({"project": project.id})
                await self._read(project, None, progress)
            for start in range(0, len(changed), 10_000):
                await self._read(project, changed[start : start + 10_000], progress)
            saved = {"cursor": cursor, "version": project.version, "mark": mark}
            await self._states.replace_one({"_id": project.id}, saved, upsert=True)

        await exclusively(self._runtime.db, f"facts:{project.id}", work)
        return mark

    async def forget(self, project: str) -> None:
        await self._states.delete_one({"_id": project})

    async def load(self, project: str) -> list[Facts]:
        found = self.rows.find({"project": project}, {"evidence": 0}).batch_size(5000)
        return [Facts.of(row) for row in await found.to_list(None)]

    async def _state(self, project: Project) -> Row | None:
        return await self._states.find_one({"_id": project.id, "version": project.version})

    async def _changed(
        self, project: Project, cursor: str, enough: float = float("inf")
    ) -> tuple[list[str], str]:
        changed: set[str] = set()
        while len(changed) <= enough:
            page = await self._reader.documents.changes(self._runtime.system, cursor, project.id)
            changed.update(c["document"] for c in page["items"] if c["kind"] not in _IGNORED)
            cursor = page["cursor"]
            if not page["items"]:
                break
        return sorted(filter(None, changed)), cursor

    async def _read(
        self, project: Project, ids: list[str] | None, progress: Callable[[int], None]
    ) -> None:
        known, gone = await self._reader.vocabulary(project), set(ids or ())
        query = CorpusQuery(ids=ids, finished=True, limit=_PAGE)

        def derive(
            documents: list[CorpusDocument], graphs: list[tuple[str | None, Graph]]
        ) -> list[Row]:
            pairs = zip(documents, graphs, strict=True)
            return [read_facts(project.id, it, owner, graph, known) for it, (owner, graph) in pairs]

        pages = self._reader.documents.pages(self._runtime.system, project.id, query)
        async for items, _ in pages:
            documents = [CorpusDocument.model_validate(item) for item in items]
            graphs = await self._reader.graphs(project, documents)
            if rows := await asyncio.to_thread(derive, documents, graphs):
                writes = [ReplaceOne({"_id": row["_id"]}, row, upsert=True) for row in rows]
                await self.rows.bulk_write(writes, ordered=False)
            gone -= {document.id for document in documents}
            progress(len(documents))
        await self.rows.delete_many({"_id": {"$in": list(gone)}})


async def read_reports(job: Running) -> None:
    store, documents = job.runtime.part(FactStore), job.runtime.part(Reader).documents
    done = 0

    def progress(count: int) -> None:
        nonlocal done
        done += count
        job.progress(done, stage="reading reports")

    for id in job.params["projects"]:
        if job.params["everything"]:
            await store.forget(id)
        await store.update(await documents.project(job.runtime.system, id), progress)
