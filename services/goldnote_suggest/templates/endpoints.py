from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Page
from goldnote.api.suggest import Generated, Preview
from goldnote.kit.deps import provide
from goldnote.templates import Templates, WordList
from goldnote_suggest.access import Manager, Viewer
from goldnote_suggest.templates.service import TemplateService

router = APIRouter(prefix="/v1/projects/{project}", tags=["Templates"])
Service = Annotated[TemplateService, provide(TemplateService)]


@router.get("/templates")
async def get_templates(access: Viewer, service: Service) -> Templates:
    """The project's own. A pack's templates are used beside these."""
    return await service.get(access)


@router.put("/templates")
async def put_templates(access: Manager, templates: Templates, service: Service) -> Templates:
    """Saving starts training."""
    return await service.put(access, templates)


@router.post("/templates/preview")
async def preview_templates(access: Manager, preview: Preview, service: Service) -> Page[Generated]:
    """Sentences drawn from templates that need not be saved."""
    return Page(items=await service.preview(access, preview))


@router.put("/terms/{type}")
async def put_terms(access: Manager, type: str, terms: WordList, service: Service) -> WordList:
    """One entity type's term list. Saving starts training."""
    return await service.put_terms(access, type, terms)
