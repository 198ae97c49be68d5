"""What happens around every request: who calls, how much they send, and what is recorded."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from opentelemetry.trace import SpanKind, StatusCode
from prometheus_client import Histogram
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goldnote import limits
from goldnote.errors import Forbidden, TooLarge, Unauthorized
from goldnote.kit import problems, tracing
from goldnote.kit.identity import Caller

log = logging.getLogger(__name__)

Authenticate: TypeAlias = Callable[[Request], Awaitable[Caller | None]]

PROBES = ("/health", "/ready", "/metrics")
SUGGESTION_PATHS = ("/v1/suggest", "/v1/context", "/v1/fhir/$extract", "/v1/session")
SECONDS = Histogram(
    "goldnote_request_seconds", "Time to answer a request", ["method", "route", "status"]
)


async def signed_caller(request: Request) -> Caller | None:
    """Only the probes are open, so a route that forgets to ask who calls is still guarded."""
    if request.scope["path"] in PROBES:
        return None
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme != "Bearer":
        raise Unauthorized("This call carries no signed identity. Call the gateway.")
    caller: Caller = request.state.runtime.signer.verify(token)
    return caller


def _admit(caller: Caller, path: str) -> None:
    if path.startswith("/internal/"):
        # Only a service can sign a caller, and the gateway passes none of these paths on.
        return
    if caller.suggest_only and not (path in SUGGESTION_PATHS or path.startswith("/v1/protocols/")):
        raise Forbidden("This key may only ask for suggestions.")


class Edge:
    def __init__(self, app: ASGIApp, authenticate: Authenticate) -> None:
        self._app = app
        self._authenticate = authenticate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, started, status = Request(scope), time.perf_counter(), 0

        async def watched(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        with tracing.span("request", request.headers, SpanKind.SERVER) as span:
            try:
                if caller := await self._authenticate(request):
                    request.state.caller = caller
                    _admit(caller, scope["path"])
                await self._app(scope, _limited(request, receive), watched)
            except Exception as error:
                response = problems.answer(error)
                # Once an answer has begun, leaving it unfinished is what tells the caller.
                if not status:
                    await response(scope, receive, watched)
            # The route's template, never the path or query, which may name a patient.
            route = scope.get("template") or getattr(scope.get("route"), "path", "other")
            span.update_name(f"{request.method} {route}")
            span.set_attribute("http.response.status_code", status)
            if status >= 500:
                span.set_status(StatusCode.ERROR)
        if route not in PROBES:
            seconds = time.perf_counter() - started
            SECONDS.labels(request.method, route, status).observe(seconds)
            fields = {"method": request.method, "route": route, "status": status}
            level = logging.DEBUG if route.startswith("/internal/") else logging.INFO
            log.log(level, "request", extra={**fields, "ms": round(seconds * 1000, 1)})


def _limited(request: Request, receive: Receive) -> Receive:
    size, declared = 0, int(request.headers.get("content-length", 0))

    def check() -> None:
        limit = request.scope.get("state", {}).get("body_limit", limits.REQUEST_BYTES)
        if max(size, declared) > limit:
            raise TooLarge(f"The request is larger than {limit // 2**20:,} MiB. Send it in parts.")

    async def limited() -> Message:
        nonlocal size
        check()
        message = await receive()
        size += len(message.get("body", b""))
        check()
        return message

    return limited
