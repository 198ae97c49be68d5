import sys
from typing import Annotated

from fastapi import APIRouter, Query, Response

from goldnote.api.agreement import (
    DocumentScore,
    ErrorQuery,
    EvaluatedQuery,
    Evaluation,
    EvaluationQuery,
    EvaluationTable,
    Instance,
)
from goldnote.api.agreement_tables import instances, records
from goldnote.api.common import Page
from goldnote.matching.report import score_table
from goldnote_agreement import responses
from goldnote_agreement.evaluation import service
from goldnote_agreement.scoring.service import document_scores
from goldnote_agreement.study import Member, Study

router = APIRouter(prefix="/v1/projects/{project}/evaluation", tags=["Evaluation"])


async def _by_document(study: Study, query: EvaluationQuery) -> list[DocumentScore]:
    found = await service.scored(study, query)
    trained = await service.trained_on(study, found.entries)
    return document_scores(found.ledger, found.entries, trained)


@router.get("")
async def get_evaluation(study: Member, query: Annotated[EvaluationQuery, Query()]) -> Evaluation:
    """Against finished gold. An annotator may ask only for `me`."""
    return await service.evaluation(study, query)


@router.get("/documents")
async def list_evaluation_by_document(
    study: Member, query: Annotated[EvaluatedQuery, Query()]
) -> Page[DocumentScore]:
    """The lowest first."""
    return responses.page(await _by_document(study, query), query)


@router.get("/errors")
async def list_errors(study: Member, query: Annotated[ErrorQuery, Query()]) -> Page[Instance]:
    """`ours` is gold. With `system=me`, this is where the caller differed from it."""
    return await service.errors(study, query)


@router.get("/tables/{table}", response_class=Response, responses=responses.CSV)
async def export_evaluation_table(
    study: Member, table: EvaluationTable, query: Annotated[EvaluationQuery, Query()]
) -> Response:
    if table == "errors":
        # Every error, which is more than a caller may ask for in a page.
        every = ErrorQuery.model_construct(**dict(query), limit=sys.maxsize)
        return responses.csv(*instances((await service.errors(study, every)).items))
    if table == "documents":
        return responses.csv(*records(DocumentScore, await _by_document(study, query)))
    return responses.csv(*score_table(await service.evaluation(study, query)))
