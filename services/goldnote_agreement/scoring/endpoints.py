from typing import Annotated

from fastapi import APIRouter, Query, Response

from goldnote.api import agreement_tables as tables
from goldnote.api.agreement import (
    Agreement,
    AgreementQuery,
    AgreementTable,
    CellQuery,
    DocumentScore,
    DocumentsQuery,
    Instance,
)
from goldnote.api.common import Page
from goldnote_agreement import responses
from goldnote_agreement.scoring import service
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
    return responses.csv(*tables.named(await service.agreement(study, query), table))
