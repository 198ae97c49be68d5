import asyncio
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query

from goldnote.api.common import Page
from goldnote.api.ontology import (
    TAG_CHARACTERS,
    ConceptDetail,
    ConceptHit,
    ConceptHits,
    ConceptSearch,
    ConceptSummary,
    ConceptTerms,
    SubsetRequest,
    TagRequest,
    Tags,
)
from goldnote.errors import TooLarge
from goldnote.kit.deps import SignedIn, provide
from goldnote_ontology.browse import concepts
from goldnote_ontology.browse.search import search
from goldnote_ontology.ontologies.shelf import Shelf

router = APIRouter(prefix="/v1/ontologies/{name}", tags=["ontologies"])
TheShelf = Annotated[Shelf, provide(Shelf)]


@router.post("/search")
async def search_concepts(
    caller: SignedIn, name: str, request: ConceptSearch, shelf: TheShelf
) -> ConceptHits:
    """For a search box: a code, the starts of words, and then near misses."""
    opened = await shelf.open(caller, name, request.version)
    scope = opened.index.terminology.scope(request.root)
    hits = await asyncio.to_thread(
        search, request.text, opened.index, opened.encoder, request.limit, scope
    )
    results = [ConceptHit(**asdict(hit)) for hit in hits]
    return ConceptHits(results=results, version=opened.version, meaning=bool(opened.encoder))


@router.get("/concept")
async def get_concept(
    caller: SignedIn, name: str, code: str, shelf: TheShelf, version: str | None = None
) -> ConceptDetail:
    opened = await shelf.open(caller, name, version)
    return concepts.detail(opened.index.terminology, code, opened.version)


@router.get("/children")
async def list_children(
    caller: SignedIn,
    name: str,
    shelf: TheShelf,
    code: str | None = None,
    version: str | None = None,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Page[ConceptSummary]:
    """With no code, the concepts that have no parent."""
    opened = await shelf.open(caller, name, version)
    return concepts.children(opened.index.terminology, code, cursor, limit)


@router.post("/subset")
async def get_subset(
    caller: SignedIn, name: str, request: SubsetRequest, shelf: TheShelf
) -> Page[ConceptTerms]:
    opened = await shelf.open(caller, name, request.version)
    return await asyncio.to_thread(concepts.subset, opened.index.terminology, request)


@router.post("/tag")
async def tag_texts(caller: SignedIn, name: str, request: TagRequest, shelf: TheShelf) -> Tags:
    """The ontology's terms in running text, longest match first. No text is stored."""
    if sum(map(len, request.texts)) > TAG_CHARACTERS:
        raise TooLarge(f"The texts pass {TAG_CHARACTERS:,} characters in all. Send them in parts.")
    opened = await shelf.open(caller, name, request.version)
    results = await asyncio.to_thread(concepts.tags, opened.index, request)
    return Tags(results=results, version=opened.version)
