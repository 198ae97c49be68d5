"""Precision, recall and F1 over a corpus. A score with nothing to count is None, never 0 or 1."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from goldnote.base import Data
from goldnote.graph import Graph
from goldnote.matching.matcher import MatchRule
from goldnote.matching.tally import FACETS, Tally, compare, new_tally
from goldnote.schema import Schema


def f1(tp: float, fp: float, fn: float) -> float | None:
    return 2 * tp / (2 * tp + fp + fn) if tp or fp or fn else None


def mean(scores: Iterable[float | None]) -> float | None:
    """Of those that are defined."""
    defined = [each for each in scores if each is not None]
    return sum(defined) / len(defined) if defined else None


class Score(Data):
    tp: int = 0
    fp: int = 0
    fn: int = 0
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    interval: tuple[float, float] | None = Field(
        default=None, description="95% bootstrap interval of F1 over documents, where computed."
    )

    @classmethod
    def of(cls, tp: int, fp: int, fn: int) -> Self:
        return cls(
            tp=tp,
            fp=fp,
            fn=fn,
            precision=tp / (tp + fp) if tp + fp else None,
            recall=tp / (tp + fn) if tp + fn else None,
            f1=f1(tp, fp, fn),
        )


class FacetScore(Score):
    """Micro-averaged, with each type's own score."""

    macro_f1: float | None = None
    types: dict[str, Score] = Field(default_factory=dict)


class Scores(Data):
    entities: FacetScore
    complete: FacetScore = Field(description="Entities whose attributes are all right too.")
    attributes: FacetScore
    relations: FacetScore
    concepts: FacetScore
    sections: FacetScore
    labels: FacetScore


def score(
    documents: Iterable[tuple[Graph, Graph] | tuple[Graph, Graph, str]],
    rule: MatchRule = "exact",
    schema: Schema | None = None,
) -> Scores:
    """Score `(gold, predicted)` pairs; for `token`, `(gold, predicted, text)`."""
    return summarise(
        compare(gold, predicted, rule, schema, text[0] if text else None)
        for gold, predicted, *text in documents
    )


def summarise(tallies: Iterable[Tally]) -> Scores:
    total = new_tally()
    for tally in tallies:
        for key, (tp, fp, fn) in tally.items():
            counts = total[key]
            counts[0] += tp
            counts[1] += fp
            counts[2] += fn
    facets = {}
    for facet in FACETS:
        rows = {name: row for (of, name), row in sorted(total.items()) if of == facet and any(row)}
        found = FacetScore.of(*(sum(row[n] for row in rows.values()) for n in range(3)))
        found.types = {name: Score.of(*row) for name, row in rows.items()}
        if rows:
            found.macro_f1 = sum(each.f1 or 0 for each in found.types.values()) / len(rows)
        facets[facet] = found
    return Scores.model_validate(facets)
