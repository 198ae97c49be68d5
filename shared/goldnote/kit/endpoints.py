"""The routes that every service has: probes, metrics and its jobs."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import iter_route_contexts
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest
from redis import RedisError

from goldnote.api.common import Job
from goldnote.errors import NotReady
from goldnote.kit.deps import CurrentRuntime, ServiceCaller, SignedIn
from goldnote.topology import QUEUES

JOBS = Gauge("goldnote_jobs", "Jobs of the last 30 days", ["queue", "status"])

Wait = Annotated[float, Query(ge=0, le=1, description="Seconds to wait for it to end.")]
probes = APIRouter(include_in_schema=False)


@probes.get("/health")
async def health() -> dict[str, str]:
    return {"status": "alive"}


@probes.get("/ready")
async def ready(runtime: CurrentRuntime) -> dict[str, str]:
    await runtime.db.command("ping")
    return {"status": "ready"}


@probes.get("/metrics")
async def metrics(runtime: CurrentRuntime) -> Response:
    group = {"_id": {"queue": "$queue", "status": "$status"}, "count": {"$sum": 1}}
    rows = await runtime.jobs.rows.aggregate([{"$group": group}]).to_list(None)
    JOBS.clear()
    for row in rows:
        JOBS.labels(**row["_id"]).set(row["count"])
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@probes.get("/internal/ready")
async def ready_with_workers(_: ServiceCaller, runtime: CurrentRuntime) -> dict[str, str]:
    for queue, (service, _concurrency) in QUEUES.items():
        try:
            if service == runtime.name and not await asyncio.to_thread(
                runtime.jobs.broker.has_worker, queue
            ):
                raise NotReady(f"No worker serves the {queue} queue.")
        except RedisError:
            raise NotReady("Redis is not answering.") from None
    return await ready(runtime)


@probes.get("/internal/routes")
async def routes(_: ServiceCaller, request: Request) -> list[str]:
    """The public paths, from which the gateway learns where to send what."""
    paths = (route.path or "" for route in iter_route_contexts(request.app.routes))
    return list(dict.fromkeys(path for path in paths if path.startswith("/v1/")))


@probes.get("/internal/openapi")
def openapi(_: ServiceCaller, request: Request) -> dict[str, Any]:
    document: dict[str, Any] = request.app.openapi()
    return document


def job_routes(service: str) -> APIRouter:
    router = APIRouter(prefix=f"/v1/jobs/{service}", tags=["jobs"])

    @router.get("/{id}", name=f"get_{service}_job")
    async def get(id: str, caller: SignedIn, runtime: CurrentRuntime, wait: Wait = 0) -> Job:
        return await runtime.jobs.wait(id, caller, wait)

    @router.delete("/{id}", name=f"cancel_{service}_job")
    async def cancel(id: str, caller: SignedIn, runtime: CurrentRuntime) -> Job:
        await runtime.jobs.cancel((await runtime.jobs.get(id, caller)).id)
        return await runtime.jobs.get(id, caller)

    return router
