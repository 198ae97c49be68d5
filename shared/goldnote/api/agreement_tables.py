"""An agreement report as tables, for spreadsheets and datasheets."""

from collections.abc import Sequence
from typing import TypeAlias

from goldnote.api.agreement import Agreement, AgreementTable, Confusion, Instance, Reliability, Work
from goldnote.base import Data
from goldnote.graph import Graph
from goldnote.matching import FACETS

Table: TypeAlias = tuple[Sequence[str], list[Sequence[object]]]


def records(model: type[Data], items: Sequence[Data]) -> Table:
    header = list(model.model_fields)
    return header, [[getattr(item, name) for name in header] for item in items]


def types(report: Agreement) -> Table:
    facets = [(str(facet), getattr(report, facet)) for facet in FACETS]
    facets += [(f"level {n}", level) for n, level in enumerate(report.levels, 1)]
    return ("facet", "type", "f1", "low", "high", "iaa", "matches", "non_matches"), [
        (facet, name, a.f1, *(a.interval or (None, None)), a.iaa, a.matches, a.non_matches)
        for facet, whole in facets
        if whole.types
        for name, a in [("(all)", whole), *whole.types.items()]
    ]


def pairs(report: Agreement) -> Table:
    return ("first", "second", "documents", *FACETS), [
        (*pair.sides, pair.documents, *(pair.f1[facet] for facet in FACETS))
        for pair in report.pairs
    ]


def by_side(report: Agreement) -> Table:
    """TAX-Corpus's layout: how many each side marked, and their IAA."""
    return ("Entity", *report.marked, "IAA"), [
        *(
            (name, *(marked.get(name, 0) for marked in report.marked.values()), agreed.iaa)
            for name, agreed in report.entities.types.items()
        ),
        ("All", *(sum(marked.values()) for marked in report.marked.values()), report.entities.iaa),
    ]


def named(report: Agreement, table: AgreementTable) -> Table:
    return {
        "types": types(report),
        "pairs": pairs(report),
        "confusion": records(Confusion, report.confusion),
        "reliability": records(Reliability, report.reliability),
        "annotators": records(Work, report.annotators),
    }[table]


def describe(graph: Graph) -> str:
    """One side of a difference, on a line."""
    entities = {
        e.id: " ".join(
            [
                f"{e.type} [{';'.join(f'{start}–{end}' for start, end in e.spans)}] “{e.text}”",
                *(f"{name}={value}" for name, value in e.attributes.items()),
                *(concept.code or concept.term for concept in e.concepts),
            ]
        )
        for e in graph.entities
    }
    relations = [f"{r.type}: {entities[r.source]} → {entities[r.target]}" for r in graph.relations]
    sections = [f"{s.type} [{s.span[0]}–{s.span[1]}]" for s in graph.sections]
    labels = [f"{name}={value}" for name, value in graph.labels.items() if value is not None]
    return " + ".join(relations or [*entities.values(), *sections, *labels]) or "nothing"


def instances(found: Sequence[Instance]) -> Table:
    return ("document", "subject", "error", "gold", "predicted", "trained"), [
        (
            each.name,
            each.subject,
            each.kind,
            describe(each.ours),
            describe(each.theirs),
            each.trained,
        )
        for each in found
    ]
