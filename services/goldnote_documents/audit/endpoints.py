from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from goldnote.api.common import Page
from goldnote.api.documents_audit import (
    AuditCheck,
    AuditEntry,
    AuditEvents,
    AuditFilter,
    AuditSearch,
    Changes,
)
from goldnote.kit.deps import Admin, ServiceCaller, SignedIn, provide
from goldnote_documents.answers import position, raw
from goldnote_documents.audit.chain import Chain
from goldnote_documents.audit.feed import Feed
from goldnote_documents.audit.service import AuditService

Audit = Annotated[AuditService, provide(AuditService)]
router = APIRouter(tags=["audit"])


@router.get("/v1/audit")
async def search_audit(
    caller: SignedIn, search: Annotated[AuditSearch, Query()], audit: Audit
) -> Page[AuditEntry]:
    """Newest first."""
    return await audit.page(await audit.query(caller, search), search.cursor, search.limit)


@router.get("/v1/audit/export", response_class=StreamingResponse)
async def export_audit(
    caller: SignedIn, wanted: Annotated[AuditFilter, Query()], audit: Audit
) -> Response:
    """JSON Lines, oldest first."""
    lines = audit.export(caller, await audit.query(caller, wanted))
    headers = {"content-disposition": 'attachment; filename="audit.jsonl"'}
    return StreamingResponse(lines, media_type="application/jsonl", headers=headers)


@router.get("/v1/audit/check")
async def check_audit(
    _: Admin, chain: Annotated[Chain, provide(Chain)], head: str | None = None
) -> AuditCheck:
    """Recompute the hash chain. Pass the `head` of an earlier check to show that it still holds."""
    return await chain.verify(head)


@router.post("/internal/audit", status_code=204, include_in_schema=False)
async def record(_: ServiceCaller, body: AuditEvents, audit: Audit) -> None:
    await audit.record(body.events)


@router.get("/internal/changes", response_model=Changes, include_in_schema=False)
async def changes(
    _: ServiceCaller,
    feed: Annotated[Feed, provide(Feed)],
    cursor: str | None = None,
    wait: Annotated[float, Query(ge=0, le=60)] = 0,
    project: str | None = None,
) -> Response:
    """The cursor `latest` gives no items, and the cursor of this moment."""
    items, after = await feed.read(None if cursor == "latest" else position(cursor), wait, project)
    return raw({"items": items, "cursor": str(after)})
