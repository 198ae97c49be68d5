from typing import Annotated

from fastapi import APIRouter, Response

from goldnote.api.common import Page
from goldnote.api.documents import (
    Added,
    Affected,
    CorpusDocument,
    CorpusQuery,
    Document,
    DocumentSummary,
    MetadataUpdate,
    NewDocument,
    NewDocuments,
    Selection,
)
from goldnote.api.documents_projects import Progress
from goldnote.kit.deps import provide
from goldnote_documents.answers import raw
from goldnote_documents.deps import PROJECT, Manager, Viewer
from goldnote_documents.documents.corpus import Corpus
from goldnote_documents.documents.service import DocumentService

Documents = Annotated[DocumentService, provide(DocumentService)]
router = APIRouter(prefix=PROJECT, tags=["documents"])


@router.post("/documents")
async def add_document(access: Manager, new: NewDocument, documents: Documents) -> Added:
    """A name that is there gives its id if the text is equal, or else 409."""
    return await documents.add(access, new)


@router.post("/batch/documents")
async def add_documents(access: Manager, new: NewDocuments, documents: Documents) -> list[Added]:
    """One answer each, in order. A refused document carries its error and stops no other."""
    return await documents.add_many(access, new.items)


@router.get("/documents/{document}", response_model=Document)
async def get_document(access: Viewer, document: str, documents: Documents) -> Response:
    return raw(await documents.get(access, document))


@router.patch("/documents/{document}", response_model=DocumentSummary)
async def set_metadata(
    access: Manager, document: str, update: MetadataUpdate, documents: Documents
) -> Response:
    return raw(await documents.correct(access, document, update.metadata))


@router.post("/withdrawals")
async def withdraw_documents(access: Manager, which: Selection, documents: Documents) -> Affected:
    """Hide documents from lists, queues, exports and training. Nothing is deleted."""
    return Affected(documents=await documents.withdraw(access, which))


@router.post("/reinstatements")
async def reinstate_documents(access: Manager, which: Selection, documents: Documents) -> Affected:
    return Affected(documents=await documents.withdraw(access, which, undo=True))


@router.get("/progress")
async def get_progress(access: Viewer, documents: Documents) -> Progress:
    return await documents.progress(access)


@router.post("/corpus", response_model=Page[CorpusDocument])
async def read_corpus(
    access: Viewer, query: CorpusQuery, corpus: Annotated[Corpus, provide(Corpus)]
) -> Response:
    """A page may hold fewer than `limit`, or none: go on until `next` is null."""
    return raw(await corpus.answer(access, query))
