"""An agreement report as tables, for spreadsheets and datasheets."""

from collections.abc import Sequence
from typing import TypeAlias

from goldnote.api.agreement import Agreement
from goldnote.base import Data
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
