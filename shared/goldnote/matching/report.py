"""Scores with intervals, from a sheet whose keys are ("score", side, side, facet, type)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from goldnote.matching.scores import Scores, summarise
from goldnote.matching.sheet import Columns, Key, Sheet
from goldnote.matching.tally import FACETS, Tally

Pair: TypeAlias = tuple[str, str]
# By facet and type, where None is all types, and then by pair of sides.
Measures: TypeAlias = dict[tuple[str, str | None], dict[Pair, list[Key]]]


def score_keys(tally: Tally, pair: Pair = ("", "")) -> dict[Key, list[int]]:
    prefix = ("score", *pair)
    return {prefix + key: three for key, three in tally.items()}


def measures(sheet: Sheet) -> Measures:
    found: Measures = defaultdict(lambda: defaultdict(list))
    for key in sorted(key for key in sheet.totals if key[0] == "score"):
        _, ours, theirs, facet, name = key
        found[facet, None][ours, theirs].append(key)
        found[facet, name][ours, theirs].append(key)
    return dict(found)


def pooled(sheet: Sheet, keys: Iterable[Key]) -> list[int]:
    return [sum(each) for each in zip((0, 0, 0), *map(sheet.totals.__getitem__, keys), strict=True)]


def scores_of(sheet: Sheet) -> Scores:
    """Scores against gold, with intervals."""
    pools = {
        (facet, name): [key for keys in pairs.values() for key in keys]
        for (facet, name), pairs in measures(sheet).items()
        if facet in FACETS
    }
    scores = summarise(
        {(facet, name): pooled(sheet, keys)}
        for (facet, name), keys in pools.items()
        if name is not None
    )
    for (facet, name), interval in sheet.intervals({k: [v] for k, v in pools.items()}).items():
        whole = getattr(scores, facet)
        (whole if name is None else whole.types[name]).interval = interval
    return scores


def with_intervals(tallies: Iterable[Tally]) -> Scores:
    columns = Columns()
    documents = [columns.encode(score_keys(tally)) for tally in tallies]
    return scores_of(Sheet(columns, documents))


def score_table(scores: Scores) -> tuple[Sequence[str], list[Sequence[object]]]:
    header = ("facet", "type", "tp", "fp", "fn", "precision", "recall", "f1", "low", "high")
    return header, [
        (facet, name, s.tp, s.fp, s.fn, s.precision, s.recall, s.f1, *(s.interval or (None, None)))
        for facet in FACETS
        if (whole := getattr(scores, facet)).types
        for name, s in [("(all)", whole), *whole.types.items()]
    ]
