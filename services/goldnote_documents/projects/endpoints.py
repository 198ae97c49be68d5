from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Page
from goldnote.api.documents_projects import Member, Membership, NewProject, Project, ProjectUpdate
from goldnote.kit.deps import SignedIn, provide
from goldnote_documents.deps import PROJECT, Manager, Viewer
from goldnote_documents.projects.service import ProjectService, describe

Projects = Annotated[ProjectService, provide(ProjectService)]
router = APIRouter(tags=["projects"])


@router.get("/v1/projects")
async def list_projects(caller: SignedIn, projects: Projects) -> Page[Project]:
    return Page(items=await projects.visible(caller))


@router.post("/v1/projects", status_code=201)
async def create_project(caller: SignedIn, new: NewProject, projects: Projects) -> Project:
    return await projects.create(caller, new)


@router.get(PROJECT)
@router.get("/internal/projects/{project}", include_in_schema=False)
async def get_project(access: Viewer) -> Project:
    return describe(access)


@router.patch(PROJECT)
async def update_project(access: Manager, update: ProjectUpdate, projects: Projects) -> Project:
    return await projects.update(access, update)


@router.get(PROJECT + "/members")
async def list_members(access: Viewer) -> Page[Member]:
    return Page(items=describe(access).members)


@router.put(PROJECT + "/members/{user}")
async def set_member(access: Manager, user: str, body: Membership, projects: Projects) -> Project:
    """The person needs no account yet."""
    return await projects.set_member(access, user, body.role)


@router.delete(PROJECT + "/members/{user}")
async def remove_member(access: Manager, user: str, projects: Projects) -> Project:
    """Their layers stay."""
    return await projects.set_member(access, user, None)
