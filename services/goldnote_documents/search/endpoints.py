from typing import Annotated

from fastapi import APIRouter, Query, Response

from goldnote.api.common import Page
from goldnote.api.documents import DocumentStatus, DocumentSummary
from goldnote.api.documents_search import Hit, Search
from goldnote.kit.deps import provide
from goldnote_documents.answers import raw
from goldnote_documents.deps import PROJECT, Viewer
from goldnote_documents.search.service import SearchService

Searches = Annotated[SearchService, provide(SearchService)]
router = APIRouter(prefix=PROJECT, tags=["documents"])


@router.get("/documents", response_model=Page[DocumentSummary])
async def list_documents(
    access: Viewer,
    searches: Searches,
    status: DocumentStatus | None = None,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Response:
    """In the order added. Filters that may name a patient go in the body of a search."""
    return raw(await searches.search(access, Search(status=status, cursor=cursor, limit=limit)))


@router.post("/search", response_model=Page[Hit])
async def search_documents(access: Viewer, search: Search, searches: Searches) -> Response:
    """Documents that meet every condition, in the order added. Hidden layers never match.

    A page may hold fewer than `limit`: go on until `next` is null.
    """
    return raw(await searches.search(access, search))
