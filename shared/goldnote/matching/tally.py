"""Hits, false positives and misses on one document."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, get_args

from goldnote.graph import Entity, Graph, Relation, Span
from goldnote.matching.matcher import A, Matching, MatchRule, Pairing, match, pair_entities
from goldnote.matching.polarity import polarity
from goldnote.matching.spans import place, touching
from goldnote.matching.values import Values, choices, codes, statements
from goldnote.schema import Schema

Facet: TypeAlias = Literal[
    "entities", "complete", "attributes", "relations", "concepts", "sections", "labels"
]
FACETS: tuple[Facet, ...] = get_args(Facet)
# [tp, fp, fn] by facet and by type. An attribute's "type" is its name, and so is a label's.
Tally: TypeAlias = dict[tuple[Facet, str], list[int]]
TP, FP, FN = range(3)


def new_tally() -> Tally:
    return defaultdict(lambda: [0, 0, 0])


def compare(
    gold: Graph,
    predicted: Graph,
    rule: MatchRule = "exact",
    schema: Schema | None = None,
    text: str | None = None,
    matching: Matching | None = None,
) -> Tally:
    """Count every facet end to end: what hangs on a missed entity is missed too.

    `complete` counts entities whose attributes are all right. Only `token` needs the text.
    Pass `matching` if you have already made it.
    """
    matching = matching or match(gold, predicted, rule, schema)
    tally = new_tally()
    count_entities(tally, gold, predicted, rule, text, matching.entities)
    _count(tally, "relations", matching.relations)
    _count(tally, "sections", matching.sections)
    _count_details(tally, matching.entities)
    for ours, theirs in matching.relations.pairs:
        _count_values(tally, "attributes", ours.attributes, theirs.attributes)
    _count_unpaired(tally, matching.relations)
    _count_values(tally, "labels", gold.labels, predicted.labels)
    return tally


def count_entities(
    tally: Tally,
    gold: Graph,
    predicted: Graph,
    rule: MatchRule,
    text: str | None,
    pairing: Pairing[Entity] | None = None,
) -> None:
    if rule == "token":
        if text is None:
            raise ValueError("Matching by token needs the document's text.")
        _count_tokens(tally, gold, predicted, text)
    elif rule == "ctakes":
        hits, misses, spurious = ctakes(gold.entities, predicted.entities)
        for outcome, entities in ((TP, hits), (FN, misses), (FP, spurious)):
            for entity in entities:
                tally["entities", entity.type][outcome] += 1
    else:
        pairing = pairing or pair_entities(gold.entities, predicted.entities, rule == "exact")
        _count(tally, "entities", pairing)


def ctakes(
    gold: Sequence[Entity], predicted: Sequence[Entity]
) -> tuple[list[Entity], list[Entity], list[Entity]]:
    """Gold entities hit, gold entities missed, and predictions that touch no gold entity."""
    touches = list(touching([place(e.spans) for e in gold], [place(e.spans) for e in predicted]))
    hit = {i for i, j in touches if polarity(gold[i]) == polarity(predicted[j])}
    touched = {j for _, j in touches}
    return (
        [entity for i, entity in enumerate(gold) if i in hit],
        [entity for i, entity in enumerate(gold) if i not in hit],
        [entity for j, entity in enumerate(predicted) if j not in touched],
    )


def _count(tally: Tally, facet: Facet, pairing: Pairing[A]) -> None:
    for item, _ in pairing.pairs:
        tally[facet, item.type][TP] += 1
    for item in pairing.only_theirs:
        tally[facet, item.type][FP] += 1
    for item in pairing.only_ours:
        tally[facet, item.type][FN] += 1


def _count_details(tally: Tally, pairing: Pairing[Entity]) -> None:
    for ours, theirs in pairing.pairs:
        if _count_values(tally, "attributes", ours.attributes, theirs.attributes):
            tally["complete", ours.type][TP] += 1
        else:
            tally["complete", ours.type][FP] += 1
            tally["complete", ours.type][FN] += 1
        if ours.concepts or theirs.concepts:
            wanted = codes(ours)
            found = wanted if ours.concepts == theirs.concepts else codes(theirs)
            counts, both = tally["concepts", ours.type], len(wanted & found)
            counts[TP] += both
            counts[FP] += len(found) - both
            counts[FN] += len(wanted) - both
    _count_unpaired(tally, pairing)
    for outcome, entities in ((FP, pairing.only_theirs), (FN, pairing.only_ours)):
        for entity in entities:
            tally["complete", entity.type][outcome] += 1
            if entity.concepts:
                tally["concepts", entity.type][outcome] += len(codes(entity))


def _count_unpaired(tally: Tally, pairing: Pairing[Entity] | Pairing[Relation]) -> None:
    for outcome, items in ((FP, pairing.only_theirs), (FN, pairing.only_ours)):
        for item in items:
            for name, value in item.attributes.items():
                tally["attributes", name][outcome] += len(choices(value))


def _count_values(tally: Tally, facet: Facet, ours: Values, theirs: Values) -> bool:
    """Whether both say the same."""
    if ours == theirs:
        for name, value in ours.items():
            tally[facet, name][TP] += len(choices(value))
        return True
    here, there = statements(ours), statements(theirs)
    for outcome, said in ((TP, here & there), (FP, there - here), (FN, here - there)):
        for name, _ in said:
            tally[facet, name][outcome] += 1
    return here == there


def _count_tokens(tally: Tally, gold: Graph, predicted: Graph, text: str) -> None:
    tokens = [token.span() for token in re.finditer(r"\S+", text)]
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]

    def covered(spans: Iterable[Span]) -> set[int]:
        return {n for a, b in spans for n in range(bisect_right(ends, a), bisect_left(starts, b))}

    ours, theirs = (
        Counter((entity.type, n) for entity in graph.entities for n in covered(entity.spans))
        for graph in (gold, predicted)
    )
    for outcome, tagged in ((TP, ours & theirs), (FP, theirs - ours), (FN, ours - theirs)):
        for (name, _), count in tagged.items():
            tally["entities", name][outcome] += count
