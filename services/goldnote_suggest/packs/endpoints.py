from typing import Annotated

from fastapi import APIRouter

from goldnote import packs
from goldnote.api.common import Page
from goldnote.api.documents_layers import GOLD
from goldnote.api.documents_projects import Project
from goldnote.api.packs import (
    DerivedLabels,
    PackFiles,
    PackProject,
    PackSummary,
    Summaries,
    SummaryRequest,
)
from goldnote.kit.deps import SignedIn, provide
from goldnote_suggest.access import Viewer
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.packs.deriving import Deriving
from goldnote_suggest.packs.service import Packs

router = APIRouter(tags=["Packs"])
ProjectPacks = Annotated[Packs, provide(Packs)]
Derives = Annotated[Deriving, provide(Deriving)]


@router.get("/v1/packs")
def list_packs() -> Page[PackSummary]:
    return Page(items=[packs.builtin(name).summary() for name in packs.builtin_names()])


@router.get("/v1/packs/{pack}")
def get_pack(pack: str) -> PackFiles:
    return PackFiles(files=packs.builtin(pack).files)


@router.post("/v1/packs/projects", status_code=201)
async def create_pack_project(
    request: PackProject,
    caller: SignedIn,
    service: ProjectPacks,
    queue: Annotated[TrainingQueue, provide(TrainingQueue)],
) -> Project:
    """Its first model starts training at once."""
    project = await service.create_project(caller, request)
    await queue.request(caller, project.id)
    return project


@router.get("/v1/projects/{project}/pack")
async def get_project_pack(access: Viewer, service: ProjectPacks) -> PackFiles:
    return PackFiles(files=(await service.require(access.project)).files)


@router.get("/v1/projects/{project}/documents/{id}/labels")
async def derive_labels(
    access: Viewer, id: str, deriving: Derives, owner: str = GOLD
) -> DerivedLabels:
    """The labels that follow from a layer's entities as they stand now."""
    return await deriving.labels(access, id, owner)


@router.post("/v1/summary")
async def summarise(request: SummaryRequest, caller: SignedIn, deriving: Derives) -> Summaries:
    """Each report's anatomy, modality and findings, for tagging its images. Stores no text."""
    return await deriving.summaries(caller, request)
