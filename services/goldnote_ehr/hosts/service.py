"""The list of allowed hosts, and the only client that leaves the installation."""

from collections.abc import Iterable
from typing import Any

import httpx

from goldnote import http
from goldnote.api.ehr_webhooks import Host
from goldnote.errors import Forbidden, NotFound
from goldnote.kit.runtime import Runtime
from goldnote_ehr.settings import EhrSettings

_USUAL_PORTS = {"https": 443, "http": 80}


def origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


class Hosts:
    def __init__(self, runtime: Runtime) -> None:
        self._rows = runtime.db["hosts"]
        self._options: dict[str, Any] = {}
        if authority := EhrSettings().outbound_ca:
            self._options["verify"] = trusted = httpx.create_ssl_context()
            trusted.load_verify_locations(authority)

    async def all(self) -> list[Host]:
        return [Host(host=row["_id"]) async for row in self._rows.find().sort("_id")]

    async def allow(self, host: Host) -> Host:
        name = host.host.lower()
        await self._rows.replace_one({"_id": name}, {}, upsert=True)
        return Host(host=name)

    async def remove(self, host: str) -> None:
        if not (await self._rows.delete_one({"_id": host.lower()})).deleted_count:
            raise NotFound("That host is not on the list.")

    async def check(self, url: httpx.URL) -> None:
        name, usual = url.raw_host.decode(), _USUAL_PORTS.get(url.scheme)
        name = f"[{name}]" if ":" in name else name
        entries = [f"{name}:{url.port or usual}", *([] if url.port else [name])]
        if not (usual and await self._rows.find_one({"_id": {"$in": entries}})):
            raise Forbidden(
                f"{origin(url)} is not an allowed host, so it was not called. "
                f"An administrator can run `goldnote host allow {entries[-1]}`."
            )

    def client(self, seconds: float, also: Iterable[str] = ()) -> httpx.AsyncClient:
        """It follows no redirect, and calls only allowed hosts and the origins of `also`."""
        named = {origin(httpx.URL(url)) for url in also}

        async def guard(request: httpx.Request) -> None:
            if origin(request.url) not in named:
                await self.check(request.url)

        timeout = httpx.Timeout(seconds, connect=10)
        return http.async_client(timeout=timeout, event_hooks={"request": [guard]}, **self._options)
