"""What lies behind a figure: its procedures with their sentences, and tables for a spreadsheet."""

from collections.abc import Iterator, Sequence

from goldnote.api.agreement import Excerpt
from goldnote.api.common import Page
from goldnote.api.documents import CorpusQuery
from goldnote.api.ehr_indicators import (
    Evidence,
    IndicatorQuery,
    Indicators,
    Procedure,
    ProcedureQuery,
)
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote_ehr.indicators.facts import Facts
from goldnote_ehr.indicators.figures import Indicator, between, indicators, judge, period_of
from goldnote_ehr.indicators.linking import Case
from goldnote_ehr.indicators.repository import FactStore
from goldnote_ehr.indicators.service import Quality, Register
from goldnote_ehr.reading import Reader


class Details:
    def __init__(self, runtime: Runtime) -> None:
        self._quality, self._facts = runtime.part(Quality), runtime.part(FactStore)
        self._documents = runtime.part(Reader).documents

    async def procedures(self, caller: Caller, name: str, query: ProcedureQuery) -> Page[Procedure]:
        register, indicator = (
            await self._quality.register(caller, name),
            indicators()[query.indicator],
        )
        end, found = query.cursor + query.limit, []
        for case in between(register.cases, query):
            if (
                query.endoscopist in (None, case.procedure.endoscopist)
                and query.within in (None, period_of(case.procedure.date, query.period))
                and query.standing in (None, (verdict := judge(case, indicator)).standing)
            ):
                found.append((case, verdict, _grounds(case, indicator, verdict.reason)))
                if len(found) > end:
                    break
        page = found[query.cursor : end]
        reports = [report for *_, grounds in page for report, _ in grounds]
        sentences = await self._sentences(caller, reports)
        items = [
            Procedure(
                **case.procedure.shown(register.names),
                **verdict._asdict(),
                endoscopist=case.procedure.endoscopist,
                evidence=[
                    Evidence(
                        **report.shown(register.names),
                        label=label,
                        value=report.labels.get(label),
                        sentences=sentences.get((report.id, label), []),
                    )
                    for report, label in grounds
                ],
            )
            for case, verdict, grounds in page
        ]
        return Page(items=items, next=str(end) if len(found) > end else None)

    async def _sentences(
        self, caller: Caller, reports: Sequence[Facts]
    ) -> dict[tuple[str, str], list[Excerpt]]:
        texts: dict[str, str] = {}
        for project in {report.project for report in reports}:
            query = CorpusQuery(ids=[r.id for r in reports if r.project == project], layers=False)
            texts |= {d.id: d.text async for d in self._documents.corpus(caller, project, query)}
        return {
            (row["_id"], label): [Excerpt(start=a, text=texts[row["_id"]][a:b]) for a, b in spans]
            async for row in self._facts.rows.find({"_id": {"$in": list(texts)}}, {"evidence": 1})
            for label, spans in row["evidence"].items()
        }


def _grounds(case: Case, indicator: Indicator, reason: str | None) -> list[tuple[Facts, str]]:
    """The labels that a verdict rests on, each with its report."""
    own = case.procedure
    if reason:
        return [(own, each.label) for each in indicator.exclusions if each.reason == reason]
    if not indicator.in_pathology:
        return [(own, indicator.label)]
    reports = case.pathology + case.doubtful
    return [(own, "specimen_taken"), *((report, indicator.label) for report in reports[:20])]


def figure_rows(report: Indicators) -> Iterator[Sequence[object]]:
    reasons = sorted({reason for figure in report.figures for reason in figure.excluded})
    columns = ["numerator", "denominator", "value", "low", "high", "met"]
    columns += ["not_stated", "pending", "doubtful"]
    excluded = [f"excluded: {reason}" for reason in reasons]
    yield ["indicator", "endoscopist", "period", "target", *columns, *excluded]
    for figure in report.figures:
        yield [
            figure.indicator,
            "(all)" if figure.endoscopist is None else figure.endoscopist,
            "(all)" if figure.period is None else figure.period,
            indicators()[figure.indicator].target,
            *(_plain(getattr(figure, column)) for column in columns),
            *(figure.excluded.get(reason, 0) for reason in reasons),
        ]


def _plain(value: object) -> object:
    return f"{round(value, 4):.12g}" if isinstance(value, float) else value


def procedure_rows(register: Register, query: IndicatorQuery) -> Iterator[Sequence[object]]:
    columns = ("name", "patient", "accession", "date", "endoscopist", "age")
    yield [*columns, "period", "layer", "pathology", *indicators(), "withdrawal_minutes"]
    for case in between(register.cases, query):
        own, verdicts = case.procedure, [judge(case, each) for each in indicators().values()]
        yield [
            *(_plain(getattr(own, column)) for column in columns),
            period_of(own.date, query.period),
            own.owner or "suggestions",
            "; ".join(report.name for report in case.pathology),
            *(f"excluded: {each.reason}" if each.reason else each.standing for each in verdicts),
            own.labels.get("withdrawal_time"),
        ]
