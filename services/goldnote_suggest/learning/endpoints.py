from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Job
from goldnote.api.suggest import Curve, Train
from goldnote.kit.deps import CurrentRuntime, provide
from goldnote_suggest.access import Manager, Viewer
from goldnote_suggest.learning import curve
from goldnote_suggest.learning.material import release_id
from goldnote_suggest.learning.queue import TrainingQueue

router = APIRouter(prefix="/v1/projects/{project}/model", tags=["Models"])
Queue = Annotated[TrainingQueue, provide(TrainingQueue)]


@router.post("/train", status_code=202)
async def train_model(access: Manager, queue: Queue, train: Train | None = None) -> Job:
    """The job's result is a `Trained`."""
    if train and train.release:
        await release_id(access, train.release)
    return await queue.request(access.caller, access.id, train)


@router.get("/curve")
async def get_learning_curve(access: Viewer, runtime: CurrentRuntime) -> Curve:
    return await curve.read(runtime, access.id)


@router.post("/curve", status_code=202)
async def measure_learning_curve(access: Manager, queue: Queue) -> Job:
    """Train on an eighth, a quarter and a half of the documents. None of these models is kept."""
    return await queue.study("curve", access)
