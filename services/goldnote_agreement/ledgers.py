"""Keeping ledgers current from the feed, so that a report recounts only what changed.

A large project is counted by a worker, and its ledger is kept in GridFS for every replica.
"""

import asyncio
import hashlib
import pkgutil
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from goldnote.errors import NotFound, NotReady, from_problem
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote_agreement.ledger import Counted, Ledger, View
from goldnote_agreement.study import Study

# More documents than this are counted by a worker.
INLINE = 300
KEPT = 16
PATIENCE_SECONDS = 20


class Ledgers:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._kept: OrderedDict[str, Ledger] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def current(self, study: Study, view: View) -> Ledger:
        """It has every edit that was acknowledged before this call."""
        key, study = _key(study, view), study.unblinded()
        async with self._locks.setdefault(key, asyncio.Lock()):
            stamp, ledger = await _stamp(study), self._kept.pop(key, None)
            if not await _caught_up(ledger, study, view, stamp):
                ledger = await self._stored(key)
                if not await _caught_up(ledger, study, view, stamp):
                    ledger = await self._counted_anew(study, view, stamp)
            assert ledger is not None
            self._kept[key] = ledger
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)
            return ledger

    async def store(self, study: Study, view: View, ledger: Ledger) -> None:
        key = _key(study, view)
        blob = await self._runtime.blobs.put(ledger.dump(), project=study.id)
        update = {"$set": {"blob": blob, "project": study.id}}
        rows = self._runtime.db["ledgers"]
        if before := await rows.find_one_and_update({"_id": key}, update, upsert=True):
            await self._runtime.blobs.delete(before["blob"])

    async def drop(self, project: str) -> None:
        await self._runtime.db["ledgers"].delete_many({"project": project})
        await self._runtime.blobs.delete_tagged(project=project)

    async def _stored(self, key: str) -> Ledger | None:
        if row := await self._runtime.db["ledgers"].find_one({"_id": key}):
            with suppress(NotFound):
                return Ledger.load(await self._runtime.blobs.read(row["blob"]))
        return None

    async def _counted_anew(self, study: Study, view: View, stamp: str) -> Ledger:
        if await _size(study, view) <= INLINE:
            return await _count_all(study, view, stamp)
        key, jobs = _key(study, view), self._runtime.jobs
        going = {"kind": "score", "params.key": key, "status": {"$in": ["queued", "running"]}}
        found = await jobs.find(1, project=study.id, **going)
        job = found[0] if found else await study.submit("score", {"key": key, "view": view})
        job = await jobs.wait(job.id, study.caller, PATIENCE_SECONDS)
        if job.error:
            raise from_problem(job.error.status, job.error.model_dump())
        ledger = await self._stored(key) if job.finished else None
        if ledger and await _caught_up(ledger, study, view, stamp):
            return ledger
        raise NotReady(
            f"{study.project.name} is being scored ({job.done:,} documents so far). Try again.",
            retry_after=1,
            scoring=True,
        )


async def rebuild(job: Running) -> None:
    study, view = await Study.of(job), View.model_validate(job.params["view"])
    job.progress(0, await _size(study, view), "scoring")
    ledger = await _count_all(study, view, await _stamp(study), job.progress)
    await job.runtime.part(Ledgers).store(study, view, ledger)


def _key(study: Study, view: View) -> str:
    return f"{study.id}:{view.model_dump_json()}"


async def _stamp(study: Study) -> str:
    """What every count rests on, besides its own document."""
    rounds = [(row.id, row.revision) for row in await study.rounds.all()]
    return hashlib.sha256(f"{rounds}{study.schema.model_dump_json()}".encode()).hexdigest()


async def _size(study: Study, view: View) -> int:
    if view.round:
        return (await study.rounds.get(view.round)).documents
    return await study.documents.count_annotated(study.caller, study.id)


def _count(study: Study, view: View, ids: list[str] | None) -> AsyncIterator[Counted]:
    count = pkgutil.resolve_name(f"goldnote_agreement.{view.of}.counting:count")
    counted: AsyncIterator[Counted] = count(study, view, ids)
    return counted


async def _count_all(
    study: Study, view: View, stamp: str, progress: Callable[[int], None] = lambda _: None
) -> Ledger:
    latest = await study.documents.changes(study.caller, "latest", study.id)
    ledger = Ledger(stamp, latest["cursor"])
    async for counted in _count(study, view, None):
        ledger.add(counted)
        progress(len(ledger.entries))
        await asyncio.sleep(0)
    return ledger


async def _caught_up(ledger: Ledger | None, study: Study, view: View, stamp: str) -> bool:
    """Recount what changed, unless that is too much to do during a request."""
    if ledger is None or ledger.stamp != stamp:
        return False
    changed: set[str] = set()
    cursor, changes = ledger.cursor, study.documents.changes
    while (page := await changes(study.caller, cursor, study.id))["cursor"] != cursor:
        cursor = page["cursor"]
        changed.update(change["document"] for change in page["items"] if change.get("document"))
        if len(changed) > INLINE:
            return False
    recounted = [counted async for counted in _count(study, view, sorted(changed))]
    for document in changed:
        ledger.entries.pop(document, None)
    for counted in recounted:
        ledger.add(counted)
    ledger.cursor = cursor
    return True
