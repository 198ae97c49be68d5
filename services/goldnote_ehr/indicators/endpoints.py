import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from goldnote.api.common import Job, Page
from goldnote.api.ehr_indicators import (
    IndicatorQuery,
    Indicators,
    IndicatorSettings,
    Link,
    LinkDecision,
    LinkQuery,
    Procedure,
    ProcedureQuery,
)
from goldnote.kit.deps import SignedIn, provide
from goldnote.tables import write_csv
from goldnote_ehr.indicators.details import Details, figure_rows, procedure_rows
from goldnote_ehr.indicators.service import Quality

router = APIRouter(prefix="/v1/projects/{project}/indicators", tags=["indicators"])

Service = Annotated[Quality, provide(Quality)]
Asked = Annotated[IndicatorQuery, Query()]
CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}


@router.get("")
async def get_indicators(
    caller: SignedIn, project: str, query: Asked, quality: Service
) -> Indicators:
    """`project` holds the colonoscopies. It answers 503 while many new reports are being read."""
    return await quality.report(caller, project, query)


@router.get("/figures.csv", responses=CSV)
async def export_figures(
    caller: SignedIn, project: str, query: Asked, quality: Service
) -> Response:
    rows = figure_rows(await quality.report(caller, project, query))
    return Response(b"".join(write_csv(rows)), media_type="text/csv")


@router.get("/procedures.csv", responses=CSV)
async def export_procedures(
    caller: SignedIn, project: str, query: Asked, quality: Service
) -> Response:
    register = await quality.register(caller, project)
    await quality.audit(caller, "indicators.export", register.project)
    content = await asyncio.to_thread(b"".join, write_csv(procedure_rows(register, query)))
    return Response(content, media_type="text/csv")


@router.get("/procedures")
async def list_procedures(
    caller: SignedIn,
    project: str,
    query: Annotated[ProcedureQuery, Query()],
    details: Annotated[Details, provide(Details)],
) -> Page[Procedure]:
    """The procedures behind a figure, each with the sentences that decided it."""
    return await details.procedures(caller, project, query)


@router.get("/settings")
async def get_indicator_settings(
    caller: SignedIn, project: str, quality: Service
) -> IndicatorSettings:
    return await quality.settings(caller, project)


@router.put("/settings")
async def set_indicator_settings(
    caller: SignedIn, project: str, new: IndicatorSettings, quality: Service
) -> IndicatorSettings:
    return await quality.set_up(caller, project, new)


@router.post("/refresh", status_code=202)
async def refresh_indicators(
    caller: SignedIn, project: str, quality: Service, everything: bool = False
) -> Job:
    """Read what has changed; with `everything`, read all reports again with today's model."""
    return await quality.refresh(caller, project, everything)


@router.get("/links")
async def list_links(
    caller: SignedIn, project: str, query: Annotated[LinkQuery, Query()], quality: Service
) -> Page[Link]:
    return await quality.links(caller, project, query)


@router.put("/links/{pathology}", status_code=204)
async def decide_link(
    caller: SignedIn, project: str, pathology: str, decision: LinkDecision, quality: Service
) -> None:
    await quality.decide(caller, project, pathology, decision.procedure)


@router.delete("/links/{pathology}", status_code=204)
async def undo_link(caller: SignedIn, project: str, pathology: str, quality: Service) -> None:
    await quality.decide(caller, project, pathology, None, keep=False)
