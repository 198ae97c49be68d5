"""Adjudication of one document. A write that races another is made again on the new gold."""

from collections import Counter
from collections.abc import Callable

from goldnote.api.agreement_adjudication import (
    Case,
    CaseFilter,
    Cases,
    CaseSummary,
    Decide,
    NewExample,
)
from goldnote.api.documents_projects import Example, Version
from goldnote.errors import Conflict, Forbidden, NotFound
from goldnote.excerpts import excerpt
from goldnote.kit.store import new_id
from goldnote_agreement import responses
from goldnote_agreement.adjudication.docket import Docket, File, files
from goldnote_agreement.adjudication.draft import graph_of
from goldnote_agreement.adjudication.records import records
from goldnote_agreement.ledger import View
from goldnote_agreement.ledgers import Ledgers
from goldnote_agreement.rounds.repository import latest
from goldnote_agreement.study import Study

ATTEMPTS = 50


async def cases(study: Study, query: CaseFilter) -> Cases:
    round = (await study.rounds.get(query.round)).name if query.round else None
    ledger = await study.runtime.part(Ledgers).current(study, View(of="adjudication"))
    docket, placed = await Docket.of(study), await study.rounds.placements_of(None)
    found = [
        await docket.summary(e.id, e.name, latest(placed.get(e.id, [])), e.facts)
        for e in sorted(ledger.entries.values(), key=lambda entry: entry.name)
        if e.facts["obstacle"] == "waiting" or e.shown_to(study)
    ]
    found = [c for c in found if round in (None, c.round) and query.route in (None, c.route)]
    page = responses.page([case for case in found if query.state in (None, case.state)], query)
    return Cases(
        **dict(page),
        states=Counter(case.state for case in found),
        open=sum(case.open for case in found),
        next_due=_next_due(found, query.after),
    )


def _next_due(cases: list[CaseSummary], after: str | None) -> str | None:
    """Going round the list, so that nothing that was skipped is forgotten."""
    at = next((n for n, case in enumerate(cases) if case.document == after), None)
    for case in cases if at is None else cases[at + 1 :] + cases[:at]:
        if case.state in ("open", "ready") or (case.sampled and not case.verdict):
            return case.document
    return None


async def _file(study: Study, id: str) -> File:
    for document, file in [each async for each in files(study, [id], text=True)]:
        if document.hidden:
            raise Forbidden(f"{document.name} is blind until everyone assigned has finished it.")
        if file is None:
            raise Conflict(f"{document.name} needs two finished layers before it is adjudicated.")
        if file.waiting:
            raise Conflict(
                f"An annotator is at work on {document.name}. The decisions made so far are kept; "
                "go on when they have finished.",
                waiting=True,
            )
        return file
    raise NotFound("There is no such document.")


async def case(study: Study, document: str) -> Case:
    file, docket = await _file(study, document), await Docket.of(study)
    placement, draft = file.placement, file.bench.draft
    summary = await docket.summary(document, file.document.name, placement, file.facts())
    gold = graph_of(draft.items.values())
    return Case(
        **dict(summary),
        text=file.document.text,
        revisions={layer.owner: layer.revision for layer in file.layers},
        notes={
            layer.owner: layer.note or "Asks you to look at this document."
            for layer in file.layers
            if layer.note or layer.flagged
        },
        gold=gold,
        gold_status=file.gold.status,
        unmerged=len(draft.changed()),
        differences=file.bench.differences(),
    )


async def write(
    study: Study,
    document: str,
    change: Callable[[File], bool],
    id: str,
    reason: str | None = None,
    *,
    finish: bool = False,
) -> File:
    """`change` works on the file's bench, and says whether there is anything to write."""
    docket = await Docket.of(study)
    for _ in range(ATTEMPTS):
        file = await _file(study, document)
        if not change(file):
            return file
        if finish and await docket.held(file.placement, file.facts()):
            raise Conflict(
                f"{file.document.name} is in a consensus set. Close its round and review the "
                "sample, which finishes it."
            )
        edit = file.edit(id, reason, finish=finish or await docket.finishable(file))
        try:
            await study.documents.edit(study.caller, study.id, document, file.gold.owner, edit)
        except Conflict:
            continue
        return file
    raise Conflict("The document keeps changing. Try again in a moment.")


async def decide(study: Study, document: str, decision: Decide) -> Case:
    def change(file: File) -> bool:
        if any(d.id == decision.id for _, record in records(file.gold) for d in record.decided):
            return False
        bench = file.bench
        point = bench.point(decision.difference)
        ruling = bench.rulings.get(point.key) if point.key in bench.draft.settled else None
        if ruling and ruling[0].id != decision.replaces:
            raise Conflict(
                f"{ruling[0].user} has settled this difference meanwhile. Look at their decision; "
                "to overturn it, decide again.",
                ruling=ruling[0].model_dump(mode="json"),
            )
        bench.decide(decision.id, point, decision.option or decision.own or "")
        return True

    await write(study, document, change, decision.id, decision.reason)
    return await case(study, document)


async def save(study: Study, document: str, *, finish: bool) -> Case:
    """Save what agrees."""

    def change(file: File) -> bool:
        if finish and (left := len(file.bench.open())):
            raise Conflict(f"{file.document.name} has {left} open differences. Settle them first.")
        return file.gold.status != "finished" or bool(file.bench.draft.changed())

    await write(study, document, change, new_id(), finish=finish)
    return await case(study, document)


async def add_example(study: Study, document: str, new: NewExample) -> Version:
    file = await _file(study, document)
    difference = next((d for d in file.bench.differences() if d.id == new.difference), None)
    if difference is None or difference.ruling is None or difference.span is None:
        raise Conflict("Only a settled difference on a span of the text can become an example.")
    counter = not difference.gold.size()
    graph = difference.options[0].graph if counter else difference.gold
    if not graph.size():
        raise Conflict("Nothing is left of this difference to show as an example.")
    spans = [s for e in graph.entities for s in e.spans] or [s.span for s in graph.sections]
    around = excerpt(file.document.text, difference.span)
    end = around.start + len(around.text)
    example = Example(
        type=[*graph.relations, *graph.entities, *graph.sections][0].type,
        text=around.text,
        spans=[(a - around.start, min(b, end) - around.start) for a, b in sorted(spans) if a < end],
        counter=counter,
        note=new.note or difference.ruling.reason or "",
        document=document,
    )
    return await study.documents.add_example(study.caller, study.id, example)
