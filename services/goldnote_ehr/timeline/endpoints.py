from typing import Annotated

from fastapi import APIRouter

from goldnote.api.ehr_patients import Timeline, TimelineRequest
from goldnote.kit.deps import SignedIn, provide
from goldnote_ehr.timeline.service import Timelines

router = APIRouter(prefix="/v1", tags=["timeline"])


@router.post("/timeline")
async def get_timeline(
    caller: SignedIn, asked: TimelineRequest, timelines: Annotated[Timelines, provide(Timelines)]
) -> Timeline:
    """One patient's findings and devices. A POST, so that the patient is in no address."""
    return await timelines.of(caller, asked)
