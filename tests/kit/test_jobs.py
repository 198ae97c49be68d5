"""Jobs and migrations on the real stores, with this process as the worker."""

import asyncio
from datetime import timedelta

import pytest

from goldnote.errors import GoldnoteError, Invalid, NotFound, NotReady
from goldnote.kit import jobs, storage
from goldnote.kit.identity import Caller
from goldnote.kit.running import execute
from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Settings
from goldnote.kit.store import now
from tests.support.stack import unique

ANN = Caller(user="ann")
HANDLERS = {
    name: f"{__name__}:{name}" for name in ("count", "crash", "refuse", "resume", "endless")
}


async def count(job):
    await job.runtime.db["runs"].insert_one({})
    job.progress(3, total=3)
    return {"twice": job.params["n"] * 2}


async def crash(job):
    raise ValueError("Mrs Example has epilepsy")


async def refuse(job):
    raise Invalid("letters/1.ann line 2: no such type.")


async def resume(job):
    if not job.state:
        await job.checkpoint(after=7)
        raise NotReady("away")
    return job.state


async def endless(job):
    await job.runtime.jobs.cancel(job.id)
    while True:
        job.progress()
        await asyncio.sleep(0.05)


@pytest.fixture
def run(stack):
    """Runs `scenario(runtime)` on a database and queue of its own."""
    stores = stack.supervisor.environment
    settings = Settings(
        secret=stores["GOLDNOTE_SECRET"],
        mongo_url=stores["GOLDNOTE_MONGO_URL"],
        redis_url=stores["GOLDNOTE_REDIS_URL"],
        database_prefix=unique(),
    )

    async def within(scenario):
        runtime = Runtime("documents", settings)
        await runtime.jobs.rows.create_indexes(jobs.INDEXES)
        try:
            return await scenario(runtime)
        finally:
            await runtime.close()

    return lambda scenario: asyncio.run(within(scenario))


async def worked(runtime, kind, times=1):
    job = await runtime.jobs.submit(kind, ANN, {"n": 21})
    for _ in range(times):
        await execute(runtime, HANDLERS, job.id)
    return await runtime.jobs.get(job.id, ANN)


def test_a_message_that_comes_twice_runs_once(run):
    async def scenario(runtime):
        job = await worked(runtime, "count", times=2)
        assert (job.status, job.result, job.done) == ("done", {"twice": 42}, 3)
        assert await runtime.db["runs"].count_documents({}) == 1
        with pytest.raises(NotFound):
            await runtime.jobs.get(job.id, Caller(user="bob"))

    run(scenario)


def test_a_refusal_is_passed_on_and_a_crash_quotes_nothing(run):
    assert "line 2" in run(lambda runtime: worked(runtime, "refuse")).error.detail
    error = run(lambda runtime: worked(runtime, "crash")).error
    assert "ValueError" in error.detail
    assert "epilepsy" not in error.detail


def test_a_job_that_had_to_wait_goes_on_from_its_checkpoint(run):
    assert run(lambda runtime: worked(runtime, "resume")).status == "queued"
    assert run(lambda runtime: worked(runtime, "resume", times=2)).result == {"after": 7}


def test_a_running_job_can_be_cancelled(run):
    assert run(lambda runtime: worked(runtime, "endless")).status == "cancelled"


@pytest.mark.parametrize(("attempts", "status"), [(1, "queued"), (jobs.ATTEMPTS, "failed")])
def test_a_job_whose_worker_died_runs_again_but_not_for_ever(run, attempts, status):
    async def scenario(runtime):
        job = await runtime.jobs.submit("count", ANN)
        dead = {"status": "running", "attempts": attempts, "seen": now() - timedelta(minutes=1)}
        await runtime.jobs.rows.update_one({"_id": job.id}, {"$set": dead})
        await runtime.jobs.sweep()
        return (await runtime.jobs.get(job.id, ANN)).status

    assert run(scenario) == status


def test_migrations_run_once_in_order_and_newer_storage_is_refused(run):
    ran = []

    def step(name):
        async def migration(db):
            ran.append(name)

        return migration

    async def scenario(runtime):
        await storage.migrate(runtime.db, [step("before this database was made")], {})
        steps = [step("old"), step("second"), step("third")]
        await asyncio.gather(*(storage.migrate(runtime.db, steps, {}) for _replica in range(2)))
        assert ran == ["second", "third"]
        with pytest.raises(GoldnoteError, match="newer Goldnote"):
            await storage.migrate(runtime.db, steps[:2], {})

    run(scenario)
