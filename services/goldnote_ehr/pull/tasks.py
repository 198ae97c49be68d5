"""The pull job, and its schedule."""

import asyncio
from datetime import timedelta

from goldnote.api.common import Job
from goldnote.api.ehr import Pull, Pulled
from goldnote.errors import Conflict, GoldnoteError, Invalid
from goldnote.kit.identity import Caller
from goldnote.kit.lease import exclusively
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_ehr.connectors.repository import ConnectorStore, Stored
from goldnote_ehr.pull.bulk import export
from goldnote_ehr.pull.intake import Intake
from goldnote_ehr.pull.search import search
from goldnote_ehr.pull.server import Server


async def start_pull(runtime: Runtime, caller: Caller, connector: Stored, asked: Pull) -> Job:
    _check(connector)
    params = {"connector": connector.name, "restart": asked.restart}
    unique = f"pull:{connector.name}:{asked.restart}"
    return await runtime.jobs.submit("pull", caller, params, unique=unique)


def _check(connector: Stored) -> None:
    if connector.server is None:
        raise Invalid(f"The connector {connector.name} has no FHIR server to pull from.")
    if not connector.enabled:
        raise Conflict(f"The connector {connector.name} is paused.")


async def pull(job: Running) -> Pulled:
    store, name = job.runtime.part(ConnectorStore), job.params["connector"]
    pulled = Pulled(at=now())

    async def work() -> None:
        if job.params["restart"] and not job.state:
            await store.rows.update_one({"_id": name}, {"$set": {"cursors": {}, "resume": {}}})
            await job.checkpoint(restarted=True)
        connector = await store.get(name)
        _check(connector)
        async with Server(job.runtime, connector) as server:
            intake = Intake(job, connector, server)
            pulled.messages, pulled.warnings = intake.counts, intake.warnings
            if server.settings.method == "bulk":
                await export(intake)
            else:
                for kind in server.settings.types:
                    await search(intake, kind)
            await intake.settle()

    try:
        await exclusively(job.runtime.db, f"pull:{name}", work)
    except GoldnoteError as error:
        pulled.error = error.message
        raise
    finally:
        await store.rows.update_one({"_id": name}, {"$set": {"pulled": pulled.model_dump()}})
    return pulled


async def schedule_pulls(runtime: Runtime) -> None:
    store = runtime.part(ConnectorStore)
    while True:
        await asyncio.sleep(10)
        for connector in await store.all():
            if not (connector.enabled and connector.server and connector.server.every_minutes):
                continue
            before = now() - timedelta(minutes=connector.server.every_minutes)
            due = {"_id": connector.name, "scheduled": {"$not": {"$gt": before}}}
            claimed = await store.rows.update_one(due, {"$set": {"scheduled": now()}})
            running = {"status": "running", "params.connector": connector.name, "kind": "pull"}
            if claimed.modified_count and not await runtime.jobs.find(1, **running):
                await start_pull(runtime, runtime.system, connector, Pull())
