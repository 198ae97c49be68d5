from typing import Annotated

from fastapi import APIRouter, Query

from goldnote.api.agreement import Paging
from goldnote.api.agreement_rounds import (
    Close,
    NewRound,
    NewVerdict,
    QueueItem,
    Reassign,
    Reviewed,
    Round,
    RoundDocument,
)
from goldnote.api.common import Job, Page
from goldnote.errors import Conflict
from goldnote_agreement import responses
from goldnote_agreement.rounds import planning, service
from goldnote_agreement.study import Adjudicator, Manager, Member, Observer

router = APIRouter(prefix="/v1/projects/{project}", tags=["Rounds"])


@router.post("/rounds", status_code=201)
async def create_round(study: Manager, new: NewRound) -> Round:
    """Draw a sample and assign it blind."""
    return await service.describe(study, await planning.start(study, new))


@router.get("/rounds")
async def list_rounds(study: Member) -> Page[Round]:
    """Oldest first: their frozen scores are the trend. Annotators get no scores."""
    return Page(items=[await service.describe(study, round) for round in await study.rounds.all()])


@router.get("/rounds/{round}")
async def get_round(study: Member, round: str) -> Round:
    return await service.describe(study, await study.rounds.get(round))


@router.delete("/rounds/{round}", status_code=204)
async def cancel_round(study: Manager, round: str) -> None:
    """End an open round without freezing it. The layers made so far stay."""
    found = await service.open_round(study, round)
    await study.documents.unassign(study.caller, study.id, found.id)
    await study.rounds.delete(found.id)


@router.get("/rounds/{round}/documents")
async def list_round_documents(
    study: Observer, round: str, paging: Annotated[Paging, Query()]
) -> Page[RoundDocument]:
    return responses.page(await service.documents(study, await study.rounds.get(round)), paging)


@router.post("/rounds/{round}/reassign")
async def reassign_work(study: Manager, round: str, change: Reassign) -> Round:
    found = await service.open_round(study, round)
    await planning.reassign(study, found, change)
    return await service.describe(study, found)


@router.post("/rounds/{round}/close", status_code=202)
async def close_round(study: Manager, round: str, close: Close) -> Job:
    """Freeze layers and scores, apply the gate, and merge what agrees. The result is a Round."""
    found = await service.describe(study, await service.open_round(study, round))
    owing = [queue for queue in found.queues if queue.finished < queue.assigned]
    if owing and not close.force:
        left = ", ".join(f"{queue.user} has {queue.assigned - queue.finished}" for queue in owing)
        raise Conflict(f"Documents are unfinished: {left}. Wait, reassign them, or force it.")
    return await study.submit("close", {"round": found.id})


@router.post("/rounds/{round}/reviews/{document}")
async def review_document(
    study: Adjudicator, round: str, document: str, verdict: NewVerdict
) -> Reviewed:
    """A document that fails waits for its gold to be corrected and finished."""
    return await service.review(study, await study.rounds.get(round), document, verdict)


@router.get("/queue")
async def list_my_queue(study: Member, paging: Annotated[Paging, Query()]) -> Page[QueueItem]:
    """What the caller is assigned and has not finished."""
    return responses.page(await service.queue(study), paging)
