"""Which service answers which path. Each service says so itself."""

import asyncio
import re
import time
from typing import NamedTuple

from starlette.routing import compile_path

from goldnote.errors import NotFound, NotReady
from goldnote.kit.runtime import Runtime
from goldnote.topology import SERVICES

BEHIND = SERVICES[1:]


class Route(NamedTuple):
    service: str
    template: str
    pattern: re.Pattern[str]


class Routes:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._templates: dict[str, list[str]] = {}
        self._routes: list[Route] = []
        self._asking = asyncio.Lock()
        self._asked = 0.0

    async def find(self, path: str) -> Route:
        if route := self._match(path):
            return route
        await self.refresh()
        if route := self._match(path):
            return route
        if silent := [service for service in BEHIND if service not in self._templates]:
            raise NotReady(f"Not answering yet: {', '.join(silent)}. Try again.")
        raise NotFound("There is nothing at this address. /docs lists every call.")

    async def refresh(self) -> None:
        wanted = time.monotonic()
        async with self._asking:
            if self._asked > wanted:
                return
            self._asked = time.monotonic()
            await asyncio.gather(*map(self._ask, BEHIND))
            routes = [
                Route(service, template, compile_path(template)[0])
                for service, templates in self._templates.items()
                for template in templates
            ]
            # A fixed segment wins over a parameter in its place.
            self._routes = sorted(routes, key=lambda r: ["{" in s for s in r.template.split("/")])

    async def _ask(self, service: str) -> None:
        try:
            self._templates[service] = await self._runtime.peer(service).call(
                "GET", "/internal/routes", self._runtime.system, timeout=10
            )
        except NotReady:
            return

    def _match(self, path: str) -> Route | None:
        return next((route for route in self._routes if route.pattern.match(path)), None)
