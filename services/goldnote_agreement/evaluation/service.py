"""Scores against gold, and the errors behind them. An annotator may score only themselves."""

from contextlib import suppress
from dataclasses import dataclass

from goldnote.api.agreement import ErrorQuery, Evaluation, EvaluationQuery, Instance
from goldnote.api.common import Page
from goldnote.api.documents_layers import GOLD, ME, MODEL, Layer
from goldnote.errors import Forbidden, Invalid, NotFound
from goldnote.excerpts import extent, instance
from goldnote.http import path
from goldnote.matching.crowding import Crowded
from goldnote.matching.discrepancies import Discrepancy, discrepancies
from goldnote.matching.report import scores_of
from goldnote_agreement.adjudication.records import rulings
from goldnote_agreement.evaluation.counting import compared, graphs
from goldnote_agreement.instances import browse
from goldnote_agreement.ledger import Entry, Ledger, View, scorable
from goldnote_agreement.ledgers import Ledgers
from goldnote_agreement.releases.repository import Releases
from goldnote_agreement.study import Study


@dataclass
class Scored:
    view: View
    ledger: Ledger
    entries: list[Entry]
    without_answer: int
    left_out: list[str]


async def scored(study: Study, query: EvaluationQuery) -> Scored:
    project, me = study.project, study.caller.user
    system = me if query.system == ME else query.system
    if project.role == "annotator" and system != me:
        raise Forbidden("An annotator may score only their own work. Ask for `me`.")
    if system == GOLD:
        raise Invalid("Gold is the reference. Name a system or a person to score against it.")
    if system not in {MODEL, me, *project.systems, *(member.user for member in project.members)}:
        raise NotFound(f"{project.name} has no system or member called {system}.")
    release = (await Releases(study).get(query.release)).id if query.release else None
    view = View(of="evaluation", match=query.match, system=system, release=release)
    ledger = await study.runtime.part(Ledgers).current(study, view)
    entries = [e for e in ledger.shown_to(study) if query.split in (None, e.split)]
    entries, left_out = scorable(entries)
    answered = [entry for entry in entries if entry.facts["answered"]]
    # A person's missing layer would show them gold that they may yet be assigned.
    missed = query.unanswered == "miss" and project.role != "annotator"
    return Scored(
        view, ledger, entries if missed else answered, len(entries) - len(answered), left_out
    )


async def trained_on(study: Study, entries: list[Entry]) -> set[str]:
    """The documents that were answered by a model which had learned from them."""
    numbers = {e.id: e.facts["model"].partition(".")[0] for e in entries if e.facts["model"]}
    trained: set[str] = set()
    for number in filter(str.isdigit, set(numbers.values())):
        address = path("/v1/projects/{}/models/{}", study.id, number)
        try:
            model = await study.runtime.peer("suggest").call("GET", address, study.runtime.system)
        except NotFound:
            continue
        trained.update(d for d in model["training_set"] or () if numbers.get(d) == number)
    return trained


async def evaluation(study: Study, query: EvaluationQuery) -> Evaluation:
    found = await scored(study, query)
    trained = await trained_on(study, found.entries)
    unseen = [entry for entry in found.entries if entry.id not in trained]
    return Evaluation(
        **dict(scores_of(found.ledger.sheet(found.entries))),
        **query.model_dump(include=set(EvaluationQuery.model_fields)),
        documents=len(found.entries),
        without_answer=found.without_answer,
        left_out=found.left_out,
        trained=len(trained),
        unseen=scores_of(found.ledger.sheet(unseen)) if trained else None,
    )


async def errors(study: Study, query: ErrorQuery) -> Page[Instance]:
    found = await scored(study, query)
    entries = [entry for entry in found.entries if query.document in (None, entry.id)]
    entries = [entry for entry in entries if entry.cells[:, 2:].any()]
    if query.type:
        entries = found.ledger.having(entries, lambda key: key[-1] == query.type)
    trained, sides = await trained_on(study, entries), (GOLD, found.view.system or "")

    async def find(ids: list[str]) -> list[Instance]:
        items = []
        async for document, gold, answer in compared(study, found.view, ids, text=True):
            # Telling boundary errors apart can meet a pile that exact scoring did not.
            with suppress(Crowded):
                for error in discrepancies(*graphs(gold, answer), query.match, study.schema):
                    if query.error in (None, error.kind) and query.type in (None, *error.types):
                        item = instance(document.id, document.name, document.text, sides, error)
                        item.trained, item.reason = document.id in trained, _reason(gold, error)
                        items.append(item)
        return items

    return await browse(entries, query, find)


def _reason(gold: Layer, error: Discrepancy) -> str | None:
    span = extent([error.ours, error.theirs])
    for ruling, record in reversed(rulings(gold).values()):
        if ruling.reason and record.subject == error.subject and error.types & set(record.types):
            if span is None or record.span is None:
                return ruling.reason
            if record.span[0] <= span[0] and span[1] <= record.span[1]:
                return ruling.reason
    return None
