"""Calls from one service to another, as a signed caller."""

from typing import Any

import httpx
import orjson

from goldnote import http
from goldnote.errors import NotReady
from goldnote.kit import tracing
from goldnote.kit.identity import Caller, Signer


class Peer:
    """Each method raises the error that the other service raised, or NotReady if it is away."""

    def __init__(self, name: str, url: str, signer: Signer) -> None:
        self.name = name
        self.client = http.async_client(url)
        self._signer = signer

    def headers(self, caller: Caller) -> dict[str, str]:
        return {"authorization": f"Bearer {self._signer.sign(caller)}", **tracing.carrier()}

    async def read(
        self,
        method: str,
        path: str,
        caller: Caller,
        *,
        json: Any = None,
        params: dict[str, Any] | None = None,
        **options: Any,
    ) -> bytes:
        """`json` may hold pydantic models. Other options are httpx's."""
        options = http.request_options(json, params, **options)
        options["headers"].update(self.headers(caller))
        try:
            response = await self.client.request(method, path, **options)
        except httpx.TransportError:
            raise NotReady(f"The {self.name} service is not answering. Try again.") from None
        http.raise_problem(response)
        return response.content

    async def call(self, method: str, path: str, caller: Caller, **options: Any) -> Any:
        content = await self.read(method, path, caller, **options)
        return orjson.loads(content) if content else None
