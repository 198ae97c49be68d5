"""Turning a service's routers, storage and background tasks into an application."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pymongo.errors import PyMongoError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

import goldnote
from goldnote.api.common import Problem
from goldnote.errors import GoldnoteError
from goldnote.kit import endpoints, jobs, problems, storage
from goldnote.kit.edge import Authenticate, Edge, signed_caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Settings
from goldnote.kit.store import is_passing
from goldnote.topology import QUEUES

log = logging.getLogger(__name__)

Task: TypeAlias = Callable[[Runtime], Awaitable[None]]


@dataclass(frozen=True)
class Service:
    name: str
    routers: Sequence[APIRouter]
    indexes: storage.Indexes = field(default_factory=dict)
    migrations: Sequence[storage.Migration] = ()
    startup: Sequence[Task] = ()
    """Awaited before the service answers."""
    background: Sequence[Task] = ()
    """Run beside the service on every replica, and started again if they raise."""
    authenticate: Authenticate = signed_caller
    middleware: Sequence[Callable[[ASGIApp], ASGIApp]] = ()

    @property
    def has_jobs(self) -> bool:
        return self.name in QUEUES

    async def migrate(self, runtime: Runtime) -> None:
        indexes = {**self.indexes, **({"jobs": jobs.INDEXES} if self.has_jobs else {})}
        while True:
            try:
                return await storage.migrate(runtime.db, self.migrations, indexes)
            except PyMongoError as error:
                if not is_passing(error):
                    raise
                log.warning("Waiting for MongoDB")
                await asyncio.sleep(0.2)

    @asynccontextmanager
    async def _lifespan(self, _: FastAPI) -> AsyncIterator[dict[str, Any]]:
        runtime = Runtime(self.name, Settings())
        await self.migrate(runtime)
        for task in self.startup:
            await task(runtime)
        background = [*self.background, *([_sweep] if self.has_jobs else [])]
        tasks = [asyncio.create_task(_keep_running(task, runtime)) for task in background]
        # What was imported lives for good, and walking it would pause requests.
        gc.freeze()
        yield {"runtime": runtime}
        for running in tasks:
            running.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=3)
        await runtime.close()

    def app(self) -> FastAPI:
        refusal = {"model": Problem, "description": "An RFC 9457 problem"}
        app = FastAPI(
            title="Goldnote",
            version=goldnote.__version__,
            lifespan=self._lifespan,
            openapi_url=None,
            redirect_slashes=False,
            strict_content_type=False,
            generate_unique_id_function=lambda route: route.name,
            responses={"4XX": refusal, "5XX": refusal},
            # FastAPI's own telemetry would record paths, queries and exception messages.
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        )
        for router in [endpoints.probes, *self.routers] if self.has_jobs else self.routers:
            app.include_router(router)
        if self.has_jobs:
            app.include_router(endpoints.job_routes(self.name))
        for kind in (GoldnoteError, HTTPException, RequestValidationError):
            app.add_exception_handler(kind, _answer)
        app.add_middleware(Edge, authenticate=self.authenticate)
        for outer in self.middleware:
            app.add_middleware(outer)
        return app


async def _answer(_: Request, error: Exception) -> Response:
    return problems.answer(error)


async def _sweep(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(3)
        await runtime.jobs.sweep()


async def _keep_running(task: Task, runtime: Runtime) -> None:
    while True:
        try:
            return await task(runtime)
        except Exception as error:
            if not is_passing(error):
                log.exception("A background task failed, and starts again")
            await asyncio.sleep(0.5 if is_passing(error) else 3)
