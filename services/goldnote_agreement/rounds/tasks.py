"""Closing a round. Every step is safe to repeat."""

from collections import Counter

from goldnote.api.agreement import Agreed, AgreementQuery
from goldnote.api.agreement_adjudication import Merge
from goldnote.api.agreement_rounds import Round
from goldnote.api.documents import CorpusQuery
from goldnote.api.documents_study import Freeze
from goldnote.kit.running import Running
from goldnote.kit.store import now
from goldnote.matching import FACETS
from goldnote.matching.crowding import Crowded
from goldnote.matching.sheet import Columns, Sheet
from goldnote_agreement.adjudication.tasks import merge_all
from goldnote_agreement.rounds import service
from goldnote_agreement.rounds.repository import StoredRound
from goldnote_agreement.scoring.counting import sides_in
from goldnote_agreement.scoring.gate import gate_score, passes
from goldnote_agreement.scoring.measure import Measure
from goldnote_agreement.scoring.report import report
from goldnote_agreement.study import Study


async def close(job: Running) -> Round:
    study = await Study.of(job)
    round = await study.rounds.get(job.params["round"])
    if round.state == "open":
        job.progress(stage="freezing")
        freeze = Freeze(id=round.id, kind="round", name=round.name)
        await study.documents.freeze(study.caller, study.id, freeze)
        await _score(job, study.unblinded(), round)
    if not round.practice:
        await merge_all(job, study, Merge(round=round.id))
    return await service.describe(study, round)


async def _score(job: Running, study: Study, round: StoredRound) -> None:
    placements = {each.document: each for each in await study.rounds.placements(round=round.id)}
    for placement in placements.values():
        placement.open, placement.route = False, "incomplete"
    measure, columns, cells = Measure(study.schema, "exact"), Columns(), []
    finished: set[tuple[str, str]] = set()
    async for page in study.pages(CorpusQuery(snapshot=round.id, text=False)):
        for document in (document for document in page if document.id in placements):
            placement = placements[document.id]
            sides = sides_in(placement, document)
            finished.update((document.id, layer.owner) for layer in sides.values())
            if len(sides) < 2:
                continue
            try:
                counts, score = measure(sides, ""), gate_score(list(sides.values()), study.schema)
            except Crowded:
                # As incomplete it goes by its live layers, which can still be put right.
                continue
            cells.append(columns.encode(counts))
            placement.route = None
            if not round.practice:
                placement.f1 = score[0]
                placement.route = "consensus" if passes(score, round.threshold) else "adjudication"
            job.progress(len(cells), len(placements), "scoring")

    scores = report(Sheet(columns, cells), study.schema, AgreementQuery(), {})
    round.scores = {facet: Agreed(**dict(getattr(scores, facet))) for facet in FACETS}
    if round.practice:
        round.trainees = {pair.sides[1]: pair.f1["entities"] for pair in scores.pairs}
    round.routes = Counter(each.route for each in placements.values() if each.route)
    seated = ((each.document, seat.user) for each in placements.values() for seat in each.seats)
    service.count_queues(round, ((seat[1], seat in finished) for seat in seated))
    round.state, round.closed, round.documents = "closed", now(), len(placements)
    await study.rounds.save(round, list(placements.values()))
