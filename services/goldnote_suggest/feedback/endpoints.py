from typing import Annotated

from fastapi import APIRouter

from goldnote.api.suggest import Feedback, ModelStatus
from goldnote.kit.deps import provide
from goldnote_suggest.access import Annotator
from goldnote_suggest.feedback.service import FeedbackService
from goldnote_suggest.registry.endpoints import Models

router = APIRouter(tags=["Suggestions"])


@router.post("/v1/projects/{project}/documents/{id}/feedback")
async def give_feedback(
    access: Annotator,
    id: str,
    feedback: Feedback,
    service: Annotated[FeedbackService, provide(FeedbackService)],
    models: Models,
) -> ModelStatus:
    """Changes the caller's next suggestions, and everybody's unless the document is blind."""
    await service.record(access, id, feedback)
    return await models.status(access)
