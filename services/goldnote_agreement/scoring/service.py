"""Agreement as one caller may see it."""

from collections import defaultdict
from collections.abc import Collection

from goldnote.api.agreement import Agreement, AgreementQuery, CellQuery, DocumentScore, Instance
from goldnote.api.common import Page
from goldnote.excerpts import instance
from goldnote.matching import match
from goldnote.matching.discrepancies import Discrepancy, DiscrepancyKind
from goldnote.matching.scores import f1
from goldnote_agreement.coverage import common
from goldnote_agreement.instances import browse
from goldnote_agreement.ledger import Entry, Ledger, View, scorable
from goldnote_agreement.ledgers import Ledgers
from goldnote_agreement.scoring.counting import compared
from goldnote_agreement.scoring.gate import GATED
from goldnote_agreement.scoring.measure import cells, pairs_of
from goldnote_agreement.scoring.ratings import NOTHING
from goldnote_agreement.scoring.report import report
from goldnote_agreement.study import Study


async def _entries(study: Study, query: AgreementQuery) -> tuple[View, Ledger, list[Entry]]:
    round = (await study.rounds.get(query.round)).id if query.round else None
    view = View(of="scoring", match=query.match, round=round)
    ledger = await study.runtime.part(Ledgers).current(study, view)
    entries = ledger.shown_to(study)
    if query.kind:
        entries = [e for e in entries if (e.kind or "").casefold() == query.kind.casefold()]
    return view, ledger, entries


def by_kind(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Case is ignored, as filters ignore it; a kind is spelled as it first comes."""
    kinds, spelled = defaultdict(list), dict[str, str]()
    for entry in entries:
        if entry.kind:
            kinds[spelled.setdefault(entry.kind.casefold(), entry.kind)].append(entry)
    return kinds if len(kinds) <= 50 else {}


async def agreement(study: Study, query: AgreementQuery) -> Agreement:
    _, ledger, entries = await _entries(study, query)
    entries, left_out = scorable(entries)
    kinds = {kind: ledger.sheet(some) for kind, some in by_kind(entries).items()}
    found = report(ledger.sheet(entries), study.schema, query, kinds)
    return found.model_copy(update={"left_out": left_out})


async def documents(study: Study, query: AgreementQuery) -> list[DocumentScore]:
    _, ledger, entries = await _entries(study, query)
    return document_scores(ledger, scorable(entries)[0])


def document_scores(
    ledger: Ledger, entries: list[Entry], trained: Collection[str] = ()
) -> list[DocumentScore]:
    """The lowest first."""
    sheet = ledger.sheet(entries)

    def counts(*facets: str) -> list[list[int]]:
        keys = (key for key in sheet.totals if key[0] == "score" and key[3] in facets)
        rows: list[list[int]] = sheet.by_document(keys).tolist()
        return rows

    entities, overall = counts("entities"), counts(*GATED)
    rest = counts("concepts", "sections", "labels")
    times = sheet.by_document(key for key in sheet.totals if key[0] == "time").tolist()
    scores = [
        DocumentScore(
            document=entry.id,
            name=entry.name,
            f1=f1(*entities[n]),
            overall=f1(*overall[n]),
            differences=sum(overall[n][1:]) + sum(rest[n][1:]),
            seconds=times[n][1] / times[n][0] if times[n][0] else None,
            trained=entry.id in trained,
        )
        for n, entry in enumerate(entries)
    ]
    return sorted(scores, key=lambda score: 2 if score.overall is None else score.overall)


async def examples(study: Study, query: CellQuery) -> Page[Instance]:
    view, ledger, entries = await _entries(study, query)
    wanted = query.ours or NOTHING, query.theirs or NOTHING
    kind: DiscrepancyKind = "agreed" if query.ours == query.theirs else "type"
    kind = "missing" if not query.theirs else "spurious" if not query.ours else kind

    async def find(ids: list[str]) -> list[Instance]:
        found = []
        async for document, sides in compared(study, view.round, ids, text=True):
            for pair in pairs_of(sides):
                graphs = common(sides[pair[0]], sides[pair[1]])
                pairing = match(*graphs, query.match, study.schema).entities
                found += [
                    instance(
                        document.id, document.name, document.text, pair, Discrepancy.of(kind, a, b)
                    )
                    for a, b in cells(pairing, query.match == "exact")
                    if (a.type if a else NOTHING, b.type if b else NOTHING) == wanted
                ]
        return found

    return await browse(ledger.having(entries, ("confusion", *wanted).__eq__), query, find)
