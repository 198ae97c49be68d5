from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Page
from goldnote.api.documents_projects import (
    Example,
    NewVersion,
    TypeChange,
    TypeChangeReport,
    Version,
    VersionDiff,
    VersionSummary,
)
from goldnote.kit.deps import provide
from goldnote_documents.deps import PROJECT, Adjudicator, Manager, Viewer
from goldnote_documents.versions.service import VersionService

Versions = Annotated[VersionService, provide(VersionService)]
router = APIRouter(prefix=PROJECT, tags=["schema and guidelines"])


@router.get("/versions")
async def list_versions(access: Viewer, versions: Versions) -> Page[VersionSummary]:
    return Page(items=await versions.summaries(access))


@router.post("/versions")
async def add_version(access: Manager, new: NewVersion, versions: Versions) -> Version:
    return await versions.add(access, new)


@router.get("/versions/current")
async def get_current_version(access: Viewer, versions: Versions) -> Version:
    return await versions.get(access)


@router.get("/versions/{version}")
async def get_version(access: Viewer, version: int, versions: Versions) -> Version:
    return await versions.get(access, version)


@router.get("/versions/{version}/diff")
async def diff_versions(
    access: Viewer, version: int, versions: Versions, old: int | None = None
) -> VersionDiff:
    """Against the version before, unless `old` says otherwise."""
    return await versions.diff(access, max(version - 1, 1) if old is None else old, version)


@router.post("/examples")
async def add_example(access: Adjudicator, example: Example, versions: Versions) -> Version:
    message = f"Add an example of {example.type}"
    return await versions.add(access, NewVersion(message=message), example)


@router.post("/type-changes")
async def change_type(access: Manager, change: TypeChange, versions: Versions) -> TypeChangeReport:
    return await versions.change(access, change)
