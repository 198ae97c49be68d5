from typing import Annotated

from fastapi import APIRouter, Query

from goldnote.api.agreement_adjudication import Case, CaseFilter, Cases, Decide, Merge, NewExample
from goldnote.api.common import Job
from goldnote.api.documents_layers import GOLD
from goldnote.api.documents_projects import Version
from goldnote.errors import NotFound
from goldnote_agreement.adjudication import service
from goldnote_agreement.study import Adjudicator

router = APIRouter(prefix="/v1/projects/{project}/adjudication", tags=["Adjudication"])


@router.get("")
async def list_cases(study: Adjudicator, query: Annotated[CaseFilter, Query()]) -> Cases:
    """Documents that two people or more annotate, by name."""
    return await service.cases(study, query)


@router.post("/merge", status_code=202)
async def merge_agreed(study: Adjudicator, merge: Merge) -> Job:
    """The result is a Merged."""
    if merge.round:
        await study.rounds.get(merge.round)
    if merge.prefer not in {None, GOLD, *(member.user for member in study.project.members)}:
        raise NotFound(f"{study.project.name} has no member called {merge.prefer}.")
    return await study.submit("merge", merge)


@router.get("/{document}")
async def get_case(study: Adjudicator, document: str) -> Case:
    """Reading writes nothing."""
    return await service.case(study, document)


@router.post("/{document}/decisions")
async def decide_difference(study: Adjudicator, document: str, decision: Decide) -> Case:
    """One edit to gold. The last decision finishes it, unless it awaits a review."""
    return await service.decide(study, document, decision)


@router.post("/{document}/merge")
async def merge_case(study: Adjudicator, document: str) -> Case:
    return await service.save(study, document, finish=False)


@router.post("/{document}/finish")
async def finish_case(study: Adjudicator, document: str) -> Case:
    """Finish gold that has no open difference, as after correcting a failed review."""
    return await service.save(study, document, finish=True)


@router.post("/{document}/examples", status_code=201)
async def add_case_to_guidelines(study: Adjudicator, document: str, new: NewExample) -> Version:
    """Make a settled difference an example, in a new version of the guidelines."""
    return await service.add_example(study, document, new)
