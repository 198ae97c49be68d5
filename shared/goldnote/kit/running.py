"""A job as its handler sees it, and the run of one job in a worker."""

import logging
import pkgutil
import threading
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from opentelemetry.trace import SpanKind
from pydantic_core import to_jsonable_python
from pymongo import ReturnDocument
from pymongo.errors import PyMongoError

from goldnote.errors import GoldnoteError
from goldnote.kit import tracing
from goldnote.kit.identity import Caller
from goldnote.kit.jobs import ending
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, is_passing, now

log = logging.getLogger(__name__)

# How often a job waits for another service or for MongoDB, about five seconds each time.
WAITS = 120


class Cancelled(BaseException):
    """Raised by `progress`. Not an Exception, so that no handler swallows it by accident."""


class Running:
    """A handler runs again if its worker dies, so it must be safe to repeat or use `state`."""

    def __init__(self, runtime: Runtime, row: Row) -> None:
        self.runtime = runtime
        self.id: str = row["_id"]
        self.project: str | None = row["project"]
        self.caller = Caller.model_validate(row["caller"])
        self.params: dict[str, Any] = row["params"]
        self.state: dict[str, Any] = row.get("state", {})
        self.claim = {"_id": self.id, "status": "running", "run": row["run"]}
        self.shown: Row = {}
        self._stop = False

    def progress(
        self, done: int | None = None, total: int | None = None, stage: str | None = None
    ) -> None:
        """Cheap, and safe from any thread. Call it often: it is where a cancel takes effect."""
        changes = {"done": done, "total": total, "stage": stage}
        self.shown = self.shown | {k: v for k, v in changes.items() if v is not None}
        if self._stop:
            raise Cancelled

    async def checkpoint(self, **state: Any) -> None:
        """Keep `state` for the next attempt."""
        self.state.update(state)
        saved = await self.runtime.jobs.rows.update_one(self.claim, {"$set": {"state": self.state}})
        if not saved.matched_count:
            raise Cancelled

    def beat(self, ended: threading.Event) -> None:
        """Runs on a thread of its own, because a handler may hold the event loop for minutes."""
        rows = self.runtime.jobs.rows.delegate
        while not ended.wait(0.5):
            with suppress(PyMongoError):
                update = {"$set": {**self.shown, "seen": now()}}
                row = rows.find_one_and_update(self.claim, update, {"cancel": 1})
                self._stop = row is None or "cancel" in row


Handler: TypeAlias = Callable[[Running], Awaitable[Any]]


async def execute(runtime: Runtime, handlers: Mapping[str, str], job_id: str) -> None:
    """Claim a job and run it. A second message for the same job finds nothing to claim."""
    row = await runtime.jobs.rows.find_one_and_update(
        {"_id": job_id, "status": "queued"},
        {
            "$set": {"status": "running", "seen": now()},
            "$inc": {"attempts": 1, "run": 1},
            "$unset": {"unique": ""},
        },
        return_document=ReturnDocument.AFTER,
    )
    if row is None:
        return
    job, ended = Running(runtime, row), threading.Event()
    threading.Thread(target=job.beat, args=[ended], daemon=True).start()
    try:
        with tracing.span(f"job {row['kind']}", row["trace"], SpanKind.CONSUMER):
            update = await _outcome(job, handlers[row["kind"]], row.get("waits", 0))
    finally:
        ended.set()
    update["$set"].update(job.shown)
    await runtime.jobs.rows.update_one(job.claim, update)
    status = update["$set"]["status"]
    log.info("job", extra={"job": job_id, "kind": row["kind"], "status": status})


async def _outcome(job: Running, handler_name: str, waits: int) -> Row:
    try:
        handler: Handler = pkgutil.resolve_name(handler_name)
        return ending("done", result=to_jsonable_python(await handler(job) or {}))
    except Cancelled:
        return ending("cancelled")
    except Exception as error:
        if is_passing(error) and waits < WAITS:
            again = {"status": "queued", "seen": now()}
            return {"$set": again, "$inc": {"attempts": -1, "waits": 1}}
        if not isinstance(error, GoldnoteError):
            log.exception("A job failed", extra={"job": job.id})
            error = GoldnoteError(f"The job failed ({type(error).__name__}). See the worker's log.")
        problem = {"title": error.title, "status": error.status, "detail": error.message}
        return ending("failed", error=problem)
