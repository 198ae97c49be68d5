"""Calls from one service to another, as a signed caller."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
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

    @contextmanager
    def reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.TransportError:
            raise NotReady(f"The {self.name} service is not answering. Try again.") from None

    @asynccontextmanager
    async def stream(
        self,
        method: str,
        path: str,
        caller: Caller,
        *,
        json: Any = None,
        params: dict[str, Any] | None = None,
        **options: Any,
    ) -> AsyncIterator[httpx.Response]:
        """`json` may hold pydantic models. Other options are httpx's."""
        options = http.request_options(json, params, **options)
        options["headers"].update(self.headers(caller))
        with self.reaching():
            async with self.client.stream(method, path, **options) as response:
                if response.is_error:
                    await response.aread()
                    http.raise_problem(response)
                yield response

    async def read(self, method: str, path: str, caller: Caller, **options: Any) -> bytes:
        async with self.stream(method, path, caller, **options) as response:
            return await response.aread()

    async def call(self, method: str, path: str, caller: Caller, **options: Any) -> Any:
        content = await self.read(method, path, caller, **options)
        return orjson.loads(content) if content else None

    async def lines(
        self, method: str, path: str, caller: Caller, **options: Any
    ) -> AsyncIterator[bytes]:
        """The lines of a JSON Lines answer. httpx's own reader also splits at U+2028."""
        async with self.stream(method, path, caller, **options) as response:
            rest = b""
            async for chunk in response.aiter_bytes():
                *whole, rest = (rest + chunk).split(b"\n")
                for line in whole:
                    yield line
            if rest:
                yield rest
