from typing import Annotated

from fastapi import APIRouter, Query, Response

from goldnote.api.agreement import (
    Agreement,
    AgreementQuery,
    AgreementTable,
    CellQuery,
    Confusion,
    DocumentScore,
    DocumentsQuery,
    Instance,
    Reliability,
    Work,
)
from goldnote.api.common import Page
from goldnote_agreement import responses
from goldnote_agreement.scoring import service, tables
from goldnote_agreement.study import Observer

router = APIRouter(prefix="/v1/projects/{project}/agreement", tags=["Agreement"])


@router.get("")
async def get_agreement(study: Observer, query: Annotated[AgreementQuery, Query()]) -> Agreement:
    """Between people's finished layers. Blind documents count only for a manager outside them."""
    return await service.agreement(study, query)


@router.get("/documents")
async def list_agreement_by_document(
    study: Observer, query: Annotated[DocumentsQuery, Query()]
) -> Page[DocumentScore]:
    """The lowest first."""
    return responses.page(await service.documents(study, query), query)


@router.get("/examples")
async def list_confusion_examples(
    study: Observer, query: Annotated[CellQuery, Query()]
) -> Page[Instance]:
    return await service.examples(study, query)


@router.get("/tables/{table}", response_class=Response, responses=responses.CSV)
async def export_agreement_table(
    study: Observer, table: AgreementTable, query: Annotated[AgreementQuery, Query()]
) -> Response:
    if table == "documents":
        return responses.csv(*tables.records(DocumentScore, await service.documents(study, query)))
    report = await service.agreement(study, query)
    made = {
        "types": tables.types(report),
        "pairs": tables.pairs(report),
        "confusion": tables.records(Confusion, report.confusion),
        "reliability": tables.records(Reliability, report.reliability),
        "annotators": tables.records(Work, report.annotators),
    }
    return responses.csv(*made[table])
