from typing import Annotated

from fastapi import APIRouter, Query

from goldnote.api.common import Job, Page
from goldnote.api.suggest import Annotate, Informative
from goldnote.kit.deps import CurrentRuntime, provide
from goldnote_suggest.access import Annotator, Manager
from goldnote_suggest.corpus.choosing import Chooser

router = APIRouter(prefix="/v1/projects/{project}", tags=["Suggestions"])


@router.get("/next-document")
async def next_document(
    access: Annotator,
    chooser: Annotated[Chooser, provide(Chooser)],
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Page[Informative]:
    """The documents that would teach the model most, best first."""
    return Page(items=await chooser.best(access, limit))


@router.post("/model/annotate", status_code=202)
async def annotate_corpus(
    access: Manager, runtime: CurrentRuntime, annotate: Annotate | None = None
) -> Job:
    """Fill every document's `model` layer. The job's result is a `CorpusAnnotated`."""
    return await runtime.jobs.submit(
        "annotate", access.caller, annotate or Annotate(), project=access.id
    )
