"""Passing a request on to its service, as the signed caller."""

from collections.abc import AsyncIterator

import httpx
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from goldnote import limits
from goldnote.errors import GoldnoteError, Invalid, NotReady
from goldnote.kit.runtime import Runtime
from goldnote_gateway.proxy.routes import Routes

# Credentials, cookies and hop-by-hop headers are not among these.
ASKED = {
    *(b"accept", b"content-type", b"content-length", b"if-none-match", b"if-match"),
    *(b"prefer", b"x-filename"),
}
DROPPED = {b"connection", b"date", b"keep-alive", b"transfer-encoding", b"set-cookie"}
SMALL = 2**20


class Unanswered(GoldnoteError):
    status = 502
    title = "No answer"


class Forward:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        runtime: Runtime = request.state.runtime
        # httpx would resolve these, and reach a path that the gateway never matched.
        if {b".", b".."} & set(scope["raw_path"].split(b"/")):
            raise Invalid("A path may not hold . or .. as a segment.")
        route = await runtime.part(Routes).find(scope["path"])
        scope["template"] = route.template
        # The service applies the limit of the particular route.
        request.state.body_limit = limits.UPLOAD_BYTES

        peer = runtime.peer(route.service)
        query = b"?" + scope["query_string"] if scope["query_string"] else b""
        headers = [(name, value) for name, value in scope["headers"] if name in ASKED]
        headers += [(k.encode(), v.encode()) for k, v in peer.headers(request.state.caller).items()]
        streamed = (
            "transfer-encoding" in request.headers
            or int(request.headers.get("content-length", 0)) > SMALL
        )
        try:
            onward = httpx.Request(
                request.method,
                peer.client.base_url.copy_with(raw_path=scope["raw_path"] + query),
                headers=headers,
                content=request.stream() if streamed else await request.body(),
                extensions={"timeout": peer.client.timeout.as_dict()},
            )
            response = await _relay(await peer.client.send(onward, stream=True))
        except (httpx.InvalidURL, UnicodeDecodeError):
            raise Invalid("The address holds characters that must be percent-encoded.") from None
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise NotReady(f"The {route.service} service is not answering. Try again.") from None
        except httpx.TransportError:
            raise Unanswered(
                f"The {route.service} service stopped before it answered, "
                "so the call may or may not have taken effect."
            ) from None
        await response(scope, receive, send)


async def _relay(answer: httpx.Response) -> Response:
    async def chunks() -> AsyncIterator[bytes]:
        try:
            async for chunk in answer.aiter_raw():
                yield chunk
        finally:
            await answer.aclose()

    response: Response
    if int(answer.headers.get("content-length", SMALL + 1)) <= SMALL:
        response = Response(b"".join([chunk async for chunk in chunks()]), answer.status_code)
    else:
        response = StreamingResponse(chunks(), answer.status_code)
    response.raw_headers = [
        (k.lower(), v) for k, v in answer.headers.raw if k.lower() not in DROPPED
    ]
    return response
