"""Rounds as they stand: progress, the gate's routes, and reviews."""

from collections import Counter
from collections.abc import Iterable

from goldnote.api.agreement_rounds import (
    NewVerdict,
    QueueItem,
    Reviewed,
    Round,
    RoundDocument,
    Verdict,
)
from goldnote.api.documents import CorpusQuery
from goldnote.errors import Conflict, NotFound
from goldnote.kit.store import now
from goldnote_agreement.adjudication import service as adjudication
from goldnote_agreement.rounds.repository import StoredRound
from goldnote_agreement.rounds.review import sample
from goldnote_agreement.study import Study


async def open_round(study: Study, name: str) -> StoredRound:
    round = await study.rounds.get(name)
    if round.state == "closed":
        raise Conflict(f"Round {round.name} is closed, and can no longer change.")
    return round


def count_queues(round: Round, work: Iterable[tuple[str, bool]]) -> None:
    counts = Counter(work)
    for queue in round.queues:
        queue.finished = counts[queue.user, True]
        queue.assigned = queue.finished + counts[queue.user, False]


async def describe(study: Study, stored: StoredRound) -> Round:
    round = Round(**dict(stored))
    if round.state == "open":
        query = CorpusQuery(round=round.id, text=False, layers=False, limit=1000)
        documents = await study.unblinded().read(query)
        assigned = (a for d in documents for a in d.assignments if a.round == round.id)
        round.documents = len(documents)
        count_queues(round, ((a.user, a.finished) for a in assigned))
    elif not round.practice:
        placements = await study.rounds.placements(round=round.id, route="consensus")
        round.review = sample(placements, round.review_share).review
    if study.project.role == "annotator":
        round.scores, round.routes, round.review = {}, {}, None
        round.trainees = {k: v for k, v in round.trainees.items() if k == study.caller.user}
    return round


async def documents(study: Study, round: StoredRound) -> list[RoundDocument]:
    placements = await study.rounds.placements(round=round.id)
    drawn = sample(placements, round.review_share).documents
    return [
        RoundDocument(
            **dict(each),
            annotators={seat.user: seat.team for seat in each.seats},
            sampled=each.document in drawn,
        )
        for each in sorted(placements, key=lambda each: each.name)
    ]


async def queue(study: Study) -> list[QueueItem]:
    user = study.caller.user
    names = {round.id: round.name for round in await study.rounds.all()}
    return [
        QueueItem(document=document.id, name=document.name, round=names.get(a.round, a.round))
        for document in await study.read(CorpusQuery(queue=user, text=False, layers=False))
        for a in document.assignments
        if a.user == user and not a.finished
    ]


async def review(study: Study, round: StoredRound, document: str, new: NewVerdict) -> Reviewed:
    placements = await study.rounds.placements(round=round.id, route="consensus")
    if document not in sample(placements, round.review_share).documents:
        raise NotFound(f"That document is not in the review sample of round {round.name}.")
    placement = next(each for each in placements if each.document == document)
    case = await adjudication.case(study, document)
    if new.passed and case.open:
        raise Conflict(f"{case.name} has {case.open} open differences. Settle them, then pass it.")
    await study.rounds.judge(placement, Verdict(**dict(new), user=study.caller.user, at=now()))

    placements = await study.rounds.placements(round=round.id, route="consensus")
    standing = sample(placements, round.review_share).review
    job = await study.submit("merge", {"round": round.id}) if standing.complete else None
    return Reviewed(review=standing, job=job)
