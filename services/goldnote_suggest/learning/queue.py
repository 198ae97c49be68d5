"""When a project trains: on request, when first asked for suggestions, and as work accumulates."""

import asyncio
from datetime import timedelta

from goldnote.api.common import Job
from goldnote.api.documents import CorpusQuery
from goldnote.api.suggest import Train
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_suggest.access import Access
from goldnote_suggest.registry.repository import Registry, State
from goldnote_suggest.settings import SuggestSettings

_LIVE = {"$in": ["queued", "running"]}
# An open layer teaches less than a finished one, and changes every few seconds.
_OPEN_WAIT = 20


class TrainingQueue:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._jobs, self._registry = runtime, runtime.jobs, runtime.part(Registry)
        self._wait = timedelta(seconds=SuggestSettings().retrain_after)

    async def request(self, caller: Caller, project: str, train: Train | None = None) -> Job:
        """Somebody waits for this one, so training that started by itself gives way."""
        await self._make_way()
        await self._registry.change(project, {"$set": {"wanted": True, "failure": None}})
        params = (train or Train()).model_dump()
        unique = f"train {project} {caller.user} {params}"
        return await self._jobs.submit(
            "train", caller, params, project=project, queue="train", unique=unique
        )

    async def study(self, kind: str, access: Access) -> Job:
        """A job that trains models in order to measure something."""
        await self._make_way()
        unique = f"{kind} {access.id} {access.caller.user}"
        return await self._jobs.submit(
            kind, access.caller, project=access.id, queue="train", unique=unique
        )

    async def _make_way(self) -> None:
        async for row in self._jobs.rows.find({"status": _LIVE, "params.automatic": True}):
            await self._jobs.cancel(row["_id"])
            await self._registry.change(row["project"], {"$set": {"due": now() + self._wait}})

    async def first(self, access: Access, state: State) -> bool:
        """Start a project's first training if it can have one. Says whether one is under way."""
        if not state.wanted:
            await self._registry.change(access.id, {"$set": {"wanted": True}})
        if await self.under_way(access.id):
            return True
        if (await self._registry.state(access.id)).serving:
            return True
        if state.failure or not await self._has_material(access):
            return False
        await self.request(self._runtime.system, access.id)
        return True

    async def under_way(self, project: str) -> Job | None:
        found = await self._jobs.find(1, project=project, kind="train", status=_LIVE)
        return found[0] if found else None

    async def note(self, project: str, *, finished: bool) -> None:
        """There is new work to learn from. A project that nobody asks for suggestions is left."""
        update: dict[str, object] = {"$set": {"failure": None}}
        if self._wait:
            update["$min"] = {"due": now() + self._wait * (1 if finished else _OPEN_WAIT)}
        used = {"_id": project, "$or": [{"wanted": True}, {"serving": {"$gt": 0}}]}
        await self._registry.states.update_one(used, update)

    async def start_due(self) -> None:
        due = {"due": {"$lte": now()}, "rests_until": {"$not": {"$gt": now()}}}
        async for row in self._registry.states.find(due, {}):
            if not await self.under_way(project := row["_id"]):
                system, params = self._runtime.system, {"automatic": True}
                await self._jobs.submit(
                    "train", system, params, project=project, queue="train", unique=project
                )

    async def _has_material(self, access: Access) -> bool:
        if access.project.settings.pack or await self._runtime.db["templates"].find_one(
            {"_id": access.id}
        ):
            return True
        query = CorpusQuery(training=True, text=False, graphs=False, limit=50)
        found = access.documents.corpus(self._runtime.system, access.id, query)
        return await anext(found, None) is not None


async def schedule(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(1)
        await runtime.part(TrainingQueue).start_due()
