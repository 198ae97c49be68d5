"""Merging what agrees, across a project or a round."""

from goldnote.api.agreement_adjudication import Merge, Merged
from goldnote.api.documents_layers import GOLD, DocumentEdit
from goldnote.errors import Conflict, from_problem
from goldnote.kit.running import Running
from goldnote.kit.store import new_id
from goldnote_agreement.adjudication.docket import Docket, files
from goldnote_agreement.adjudication.service import ATTEMPTS
from goldnote_agreement.study import Study

BATCH = 200


async def merge(job: Running) -> Merged:
    return await merge_all(job, await Study.of(job), Merge.model_validate(job.params))


async def merge_all(job: Running, study: Study, request: Merge) -> Merged:
    ids, round = request.documents, None
    if request.round:
        round = (await study.rounds.get(request.round)).id
        placed = {each.document for each in await study.rounds.placements(round=round)}
        ids = sorted(placed if ids is None else placed.intersection(ids))
    docket, outcomes = await Docket.of(study), dict[str, Merged]()
    for _ in range(ATTEMPTS):
        edits: list[DocumentEdit] = []
        raced: list[str] = []
        async for document, file in files(study, ids):
            if file is None or (round and not (file.placement and file.placement.round == round)):
                continue
            job.progress(len(outcomes), len(ids or ()) or None, "merging")
            if file.obstacle:
                outcomes[document.id] = Merged(waiting=int(file.waiting))
                continue
            id, bench = new_id(), file.bench
            if request.prefer:
                bench.prefer(id, request.prefer)
            finish, changed = await docket.finishable(file), bench.draft.changed()
            outcome = Merged(documents=1, merged=len(changed), open=len(bench.open()))
            outcomes[document.id] = outcome
            if changed or bench.decided or (finish and file.gold.status != "finished"):
                outcome.finished = int(finish)
                edit = file.edit(id, request.reason, finish=finish)
                edits.append(DocumentEdit(document=document.id, owner=GOLD, edit=edit))
            if len(edits) == BATCH:
                raced += await _write(study, edits)
                edits = []
        if not (ids := raced + await _write(study, edits)):
            fields = Merged.model_fields
            return Merged(**{f: sum(getattr(o, f) for o in outcomes.values()) for f in fields})
    raise Conflict("Some documents keep changing. Merge again in a moment.")


async def _write(study: Study, edits: list[DocumentEdit]) -> list[str]:
    """The documents that somebody else changed first."""
    written = await study.documents.edit_many(study.caller, study.id, edits)
    for each in written:
        if each.error and each.error.status != Conflict.status:
            raise from_problem(each.error.status, each.error.model_dump())
    return [each.document for each in written if each.error]
