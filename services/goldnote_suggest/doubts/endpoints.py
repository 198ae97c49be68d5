from fastapi import APIRouter

from goldnote.api.common import Job
from goldnote.api.suggest import Doubts
from goldnote.kit.deps import CurrentRuntime
from goldnote_suggest.access import Adjudicator
from goldnote_suggest.doubts import service
from goldnote_suggest.learning.endpoints import Queue

router = APIRouter(prefix="/v1/projects/{project}/model/doubts", tags=["Models"])


@router.get("")
async def get_doubts(access: Adjudicator, runtime: CurrentRuntime) -> Doubts:
    """What the error finder last found."""
    return await service.read(runtime, access)


@router.post("", status_code=202)
async def find_doubts(access: Adjudicator, queue: Queue) -> Job:
    """Look for errors in the finished annotations, with cross-validated models."""
    return await queue.study("doubts", access)
