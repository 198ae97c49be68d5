"""Jobs as a service sees them: submitted, watched, cancelled, and sent again when lost."""

import asyncio
import logging
import time
from datetime import timedelta
from typing import Any

from pydantic_core import to_jsonable_python
from pymongo import IndexModel
from pymongo.errors import DuplicateKeyError

from goldnote.api.common import Job
from goldnote.errors import NotFound
from goldnote.kit import tracing
from goldnote.kit.broker import Broker
from goldnote.kit.identity import Caller
from goldnote.kit.settings import Settings
from goldnote.kit.store import Database, Row, new_id, now

log = logging.getLogger(__name__)

ATTEMPTS = 4
LEASE = timedelta(seconds=30)
INDEXES = [
    IndexModel("unique", unique=True, sparse=True),
    IndexModel([("status", 1), ("seen", 1)]),
    IndexModel([("project", 1), ("created", -1)]),
    IndexModel("finished", expireAfterSeconds=30 * 86_400),
]


def ending(status: str, **fields: Any) -> Row:
    """The update that ends a job. Its parameters and checkpoint are of no more use."""
    return {
        "$set": {"status": status, "finished": now(), **fields},
        "$unset": {"unique": "", "params": "", "state": ""},
    }


class Jobs:
    def __init__(self, service: str, db: Database, settings: Settings) -> None:
        self.service = service
        self.rows = db["jobs"]
        self.broker = Broker(settings)

    async def submit(
        self,
        kind: str,
        caller: Caller,
        params: Any = None,
        *,
        project: str | None = None,
        queue: str | None = None,
        unique: str | None = None,
    ) -> Job:
        """Start a job. While one with the same `unique` is still queued, give that one."""
        row: Row = {
            "_id": new_id(),
            "kind": kind,
            "queue": queue or self.service,
            "project": project,
            "user": caller.user,
            "caller": caller.model_dump(),
            "params": to_jsonable_python(params or {}),
            "trace": tracing.carrier(),
            "status": "queued",
            "attempts": 0,
            "created": now(),
            "seen": now(),
            **({"unique": unique} if unique else {}),
        }
        while True:
            try:
                await self.rows.insert_one(row)
                break
            except DuplicateKeyError:
                if waiting := await self.rows.find_one({"unique": unique}):
                    return self._job(waiting)
        await self._send(row)
        return self._job(row)

    async def get(self, job: str, caller: Caller) -> Job:
        """A job, for the person who started it or an administrator."""
        row = await self.rows.find_one({"_id": job}, {"params": 0, "state": 0})
        if row is None or not _may_see(caller, row):
            raise NotFound("There is no such job, or somebody else started it.")
        return self._job(row)

    async def wait(self, job: str, caller: Caller, seconds: float) -> Job:
        """The job as soon as it ends, or else after this long."""
        deadline = time.monotonic() + seconds
        while not (found := await self.get(job, caller)).finished and time.monotonic() < deadline:
            # Looking less often as it ages makes no job seem more than a few percent longer.
            await asyncio.sleep(min(max((now() - found.created).total_seconds() / 40, 0.01), 0.25))
        return found

    async def find(self, limit: int = 50, **fields: Any) -> list[Job]:
        """The newest jobs with these fields. Check the caller's rights first."""
        rows = self.rows.find(fields, {"params": 0, "state": 0}).sort("created", -1).limit(limit)
        return [self._job(row) async for row in rows]

    async def cancel(self, job: str) -> None:
        await self.rows.update_one({"_id": job, "status": "queued"}, ending("cancelled"))
        await self.rows.update_one({"_id": job, "status": "running"}, {"$set": {"cancel": True}})

    async def sweep(self) -> None:
        """Queue again the jobs whose worker died, and resend those whose message was lost."""
        lost = {"status": "running", "seen": {"$lt": now() - LEASE}}
        error = {
            "title": "Job failed",
            "status": 500,
            "detail": f"The worker stopped {ATTEMPTS} times during this job. Is it out of memory?",
        }
        await self.rows.update_many({**lost, "cancel": True}, ending("cancelled"))
        await self.rows.update_many(
            {**lost, "attempts": {"$gte": ATTEMPTS}}, ending("failed", error=error)
        )
        await self.rows.update_many(lost, {"$set": {"status": "queued"}})

        stale = {"status": "queued", "seen": {"$lt": now() - timedelta(seconds=5)}}
        for queue in await self.rows.distinct("queue", stale):
            if await asyncio.to_thread(self.broker.waiting, queue):
                continue
            async for row in self.rows.find({**stale, "queue": queue}, {"queue": 1}):
                await self.rows.update_one({"_id": row["_id"]}, {"$set": {"seen": now()}})
                await self._send(row)

    async def _send(self, row: Row) -> None:
        try:
            await asyncio.to_thread(self.broker.send, row["queue"], row["_id"])
        except Exception:
            log.warning("Redis is away; the job will be sent again", extra={"job": row["_id"]})

    def _job(self, row: Row) -> Job:
        return Job.model_validate({**row, "id": row["_id"], "service": self.service})


def _may_see(caller: Caller, row: Row) -> bool:
    if caller.projects is not None and row["project"] not in caller.projects:
        return False
    return caller.admin or caller.user == row["user"]
