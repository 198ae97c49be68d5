from fastapi import APIRouter

from goldnote.api.packs import ContextRequest, Contexts
from goldnote_suggest.context import service

router = APIRouter(tags=["Clinical language"])


@router.post("/v1/context")
def find_context(request: ContextRequest) -> Contexts:
    """Needs no project, and stores no text."""
    return service.find(request)
