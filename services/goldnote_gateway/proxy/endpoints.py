import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from goldnote.errors import GoldnoteError, NotReady
from goldnote.kit import endpoints
from goldnote.kit.deps import Admin, CurrentRuntime
from goldnote_gateway.proxy import openapi
from goldnote_gateway.proxy.forward import Forward
from goldnote_gateway.proxy.pages import Pages
from goldnote_gateway.proxy.routes import BEHIND

router = APIRouter()
router.add_api_route("/health", endpoints.health, include_in_schema=False)


@router.get("/ready", tags=["operations"])
async def ready(runtime: CurrentRuntime) -> dict[str, str]:
    """200 once every service and worker serves. Needs no key."""
    calls = (
        runtime.peer(service).call("GET", "/internal/ready", runtime.system, timeout=15)
        for service in BEHIND
    )
    answers = await asyncio.gather(*calls, return_exceptions=True)
    if faults := [answer for answer in answers if isinstance(answer, BaseException)]:
        causes = (f.message if isinstance(f, GoldnoteError) else type(f).__name__ for f in faults)
        raise NotReady(" ".join(dict.fromkeys(causes)))
    return await endpoints.ready(runtime)


@router.get("/metrics", include_in_schema=False)
async def metrics(_: Admin, runtime: CurrentRuntime) -> Response:
    return await endpoints.metrics(runtime)


@router.get("/openapi.json", include_in_schema=False)
async def whole_openapi(runtime: CurrentRuntime, request: Request) -> Response:
    calls = (runtime.peer(s).call("GET", "/internal/openapi", runtime.system) for s in BEHIND)
    documents = dict(zip(BEHIND, await asyncio.gather(*calls), strict=True))
    merged = await asyncio.to_thread(openapi.merge, {"gateway": request.app.openapi(), **documents})
    return JSONResponse(merged)


METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]
router.add_route("/v1/{rest:path}", Forward(), METHODS, include_in_schema=False)  # type: ignore[arg-type]
router.add_route("/{rest:path}", Pages(), METHODS[:2], include_in_schema=False)  # type: ignore[arg-type]
