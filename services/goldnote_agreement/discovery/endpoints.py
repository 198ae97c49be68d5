from fastapi import APIRouter

from goldnote.api.agreement_discovery import Adopt, Adopted, Discover, Discovery
from goldnote.api.common import Job
from goldnote_agreement.discovery import service
from goldnote_agreement.study import Manager

router = APIRouter(prefix="/v1/projects/{project}/discovery", tags=["Discovery"])


@router.post("", status_code=202)
async def start_discovery(study: Manager, request: Discover) -> Job:
    return await study.submit("discover", request)


@router.get("")
async def get_discovery(study: Manager) -> Discovery:
    """What the last run found."""
    return await service.latest(study)


@router.post("/adopt")
async def adopt_discovery(study: Manager, new: Adopt) -> Adopted:
    return await service.adopt(study, new)
