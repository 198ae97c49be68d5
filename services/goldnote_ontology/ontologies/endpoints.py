from typing import Annotated

from fastapi import APIRouter, Query

from goldnote.api.common import Job, Page
from goldnote.api.ontology import Load, Ontology, OntologyChange, OntologyVersion
from goldnote.kit.deps import UPLOAD_BODY, SignedIn, Upload, provide
from goldnote_ontology.ontologies.service import Library

router = APIRouter(prefix="/v1/ontologies", tags=["ontologies"])
TheLibrary = Annotated[Library, provide(Library)]


@router.get("")
async def list_ontologies(caller: SignedIn, library: TheLibrary) -> Page[Ontology]:
    return Page(items=await library.all(caller))


@router.get("/{name}")
async def get_ontology(caller: SignedIn, name: str, library: TheLibrary) -> Ontology:
    return await library.get(caller, name)


@router.patch("/{name}")
async def change_ontology(
    caller: SignedIn, name: str, change: OntologyChange, library: TheLibrary
) -> Ontology:
    return await library.change(caller, name, change)


@router.delete("/{name}", status_code=204)
async def delete_ontology(caller: SignedIn, name: str, library: TheLibrary) -> None:
    await library.delete(caller, name)


@router.post("/{name}/versions", status_code=202, openapi_extra=UPLOAD_BODY)
async def load_ontology(
    caller: SignedIn, name: str, load: Annotated[Load, Query()], file: Upload, library: TheLibrary
) -> Job:
    """Load a file as a new version. The job's result is that version."""
    return await library.load(caller, name, load, file)


@router.get("/{name}/versions")
async def list_ontology_versions(
    _: SignedIn, name: str, library: TheLibrary
) -> Page[OntologyVersion]:
    """Newest first."""
    return Page(items=await library.versions(name))


@router.delete("/{name}/versions/{version}", status_code=204)
async def delete_ontology_version(
    caller: SignedIn, name: str, version: str, library: TheLibrary
) -> None:
    await library.delete_version(caller, name, version)
