from typing import Annotated

from fastapi import APIRouter, Response

from goldnote.api.suggest import DocumentSuggestions, Suggested, SuggestRequest
from goldnote.kit.deps import SignedIn, provide
from goldnote_suggest.access import Viewer
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.answers.workspace import Workspace

router = APIRouter(tags=["Suggestions"])


@router.post("/v1/suggest", response_model=Suggested)
async def suggest(
    request: SuggestRequest, caller: SignedIn, answers: Annotated[Answers, provide(Answers)]
) -> Response:
    """Stores no text. 503 while the first model trains; 409 if there is nothing to train on."""
    suggested = await answers.suggest(caller, request)
    return Response(suggested.model_dump_json(), media_type="application/json")


@router.get("/v1/projects/{project}/documents/{id}/suggestions")
async def get_suggestions(
    access: Viewer, id: str, workspace: Annotated[Workspace, provide(Workspace)]
) -> DocumentSuggestions:
    return await workspace.suggestions(access, id)
