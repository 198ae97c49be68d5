from typing import Annotated

from fastapi import APIRouter, Path

from goldnote.api.common import Page
from goldnote.api.documents_projects import DocumentName
from goldnote.api.documents_study import Assign, Draw, Freeze, Snapshot, Splits
from goldnote.kit.deps import CurrentRuntime, provide
from goldnote_documents.deps import PROJECT, Manager, Viewer
from goldnote_documents.study import sampling
from goldnote_documents.study.service import StudyService
from goldnote_documents.study.snapshots import SnapshotService

Study = Annotated[StudyService, provide(StudyService)]
Snapshots = Annotated[SnapshotService, provide(SnapshotService)]
Round = Annotated[str, Path(max_length=256)]
router = APIRouter(prefix=PROJECT, tags=["assignments and snapshots"])


@router.post("/sample")
async def draw_sample(access: Manager, draw: Draw, runtime: CurrentRuntime) -> list[DocumentName]:
    """The same seed draws the same sample from the same documents."""
    return await sampling.draw(runtime.db, access, draw)


@router.patch("/assignments/{round}", status_code=204)
async def assign_documents(access: Manager, round: Round, assign: Assign, study: Study) -> None:
    await study.assign(access, round, assign)


@router.delete("/assignments/{round}", status_code=204)
async def end_assignments(access: Manager, round: Round, study: Study) -> None:
    await study.end(access, round)


@router.patch("/splits", status_code=204)
async def set_splits(access: Manager, body: Splits, study: Study) -> None:
    await study.set_splits(access, body.splits)


@router.get("/snapshots")
async def list_snapshots(access: Viewer, snapshots: Snapshots) -> Page[Snapshot]:
    return Page(items=await snapshots.every(access))


@router.post("/snapshots")
async def freeze_layers(access: Manager, freeze: Freeze, snapshots: Snapshots) -> Snapshot:
    return await snapshots.freeze(access, freeze)
