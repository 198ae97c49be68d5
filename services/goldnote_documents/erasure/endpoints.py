from fastapi import APIRouter

from goldnote.api.common import Job
from goldnote.api.documents import Selection
from goldnote.api.documents_transfer import ErasureJob, Patient
from goldnote.kit.deps import Admin, CurrentRuntime
from goldnote_documents.deps import PROJECT, Manager
from goldnote_documents.documents.selections import check_selection

router = APIRouter(tags=["erasure"])


@router.post(PROJECT + "/erasures", status_code=202, response_model=ErasureJob)
async def erase_documents(access: Manager, which: Selection, runtime: CurrentRuntime) -> Job:
    """Delete documents for good, with their earlier versions, history and copies in releases."""
    check_selection(which)
    return await runtime.jobs.submit("erase", access.caller, which, project=access.id)


@router.post("/v1/erasures", status_code=202, response_model=ErasureJob)
async def erase_patient(caller: Admin, body: Patient, runtime: CurrentRuntime) -> Job:
    """Erase a patient's documents in every project."""
    check_selection(which := Selection(patient=body.patient))
    return await runtime.jobs.submit("erase", caller, which)


@router.delete(PROJECT, status_code=202)
async def erase_project(access: Manager, runtime: CurrentRuntime) -> Job:
    """Delete the project and all that is in it, for good. Its audit entries stay."""
    return await runtime.jobs.submit("erase_project", access.caller, project=access.id)
