"""What an endpoint may ask for in its signature."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from fastapi import Depends, Request

from goldnote import limits
from goldnote.errors import Forbidden
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.state.runtime
    return runtime


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def _admin(request: Request) -> Caller:
    caller = await _caller(request)
    if not caller.admin:
        raise Forbidden("Only an administrator may do this.")
    return caller


async def _service(request: Request) -> Caller:
    caller = await _caller(request)
    if not caller.service:
        raise Forbidden("Only another service may do this.")
    return caller


async def _upload(request: Request) -> AsyncIterator[bytes]:
    request.state.body_limit = limits.UPLOAD_BYTES
    return request.stream()


def provide(build: Callable[[Runtime], object]) -> Any:
    """`Layers = Annotated[LayerService, provide(LayerService)]` gives `runtime.part(…)`."""

    async def part(request: Request) -> object:
        return request.state.runtime.part(build)

    return Depends(part)


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]
SignedIn = Annotated[Caller, Depends(_caller)]
Admin = Annotated[Caller, Depends(_admin)]
ServiceCaller = Annotated[Caller, Depends(_service)]
# The raw body as a stream, with the larger limit that files have.
Upload = Annotated[AsyncIterator[bytes], Depends(_upload)]

# Pass as `openapi_extra` on a route that takes an Upload.
UPLOAD_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
