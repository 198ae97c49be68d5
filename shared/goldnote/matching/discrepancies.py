"""Where two graphs differ, and in what way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from goldnote.graph import Entity, Graph
from goldnote.matching.matcher import MatchRule, Pairing, match, pair_entities
from goldnote.matching.tally import ctakes
from goldnote.matching.values import choices, codes, statements
from goldnote.schema import Schema

DiscrepancyKind: TypeAlias = Literal[
    "agreed", "missing", "spurious", "boundary", "type", "attribute", "concept", "polarity"
]
Subject: TypeAlias = Literal["entity", "relation", "section", "label"]


@dataclass(slots=True)
class Discrepancy:
    """Each side holds the one annotation in question, if it has one; a relation with its ends."""

    kind: DiscrepancyKind
    subject: Subject
    types: set[str]
    ours: Graph
    theirs: Graph

    @classmethod
    def of(cls, kind: DiscrepancyKind, ours: Entity | None, theirs: Entity | None) -> "Discrepancy":
        sides = [Graph(entities=[entity] if entity else []) for entity in (ours, theirs)]
        return cls(kind, "entity", {e.type for e in (ours, theirs) if e}, *sides)


def confusions(pairing: Pairing[Entity], exact: bool) -> Pairing[Entity]:
    """What a matching left over, paired again whatever the type."""
    return pair_entities(pairing.only_ours, pairing.only_theirs, exact, typed=False)


def discrepancies(
    ours: Graph, theirs: Graph, rule: MatchRule = "exact", schema: Schema | None = None
) -> Iterator[Discrepancy]:
    """`missing` is what only we have, and `spurious` what only they have."""
    matching = match(ours, theirs, rule, schema)
    for a, b in matching.entities.pairs:
        if statements(a.attributes) != statements(b.attributes):
            yield Discrepancy.of("attribute", a, b)
        if codes(a) != codes(b):
            yield Discrepancy.of("concept", a, b)
    yield from _ctakes(ours, theirs) if rule == "ctakes" else _unmatched(matching.entities, rule)

    kind: DiscrepancyKind
    for side, kind, graph in ((0, "missing", ours), (1, "spurious", theirs)):
        entities = {entity.id: entity for entity in graph.entities}
        relations, sections = matching.relations, matching.sections
        for r in (relations.only_ours, relations.only_theirs)[side]:
            ends = [entities[end] for end in dict.fromkeys((r.source, r.target))]
            yield _one_sided(kind, "relation", r.type, Graph(entities=ends, relations=[r]))
        for section in (sections.only_ours, sections.only_theirs)[side]:
            yield _one_sided(kind, "section", section.type, Graph(sections=[section]))
    for name in sorted(ours.labels.keys() | theirs.labels.keys()):
        here, there = (choices(graph.labels.get(name)) for graph in (ours, theirs))
        if here != there:
            kind = "attribute" if here and there else "missing" if here else "spurious"
            sides = [Graph(labels={name: graph.labels.get(name)}) for graph in (ours, theirs)]
            yield Discrepancy(kind, "label", {name}, *sides)


def _one_sided(kind: DiscrepancyKind, subject: Subject, name: str, graph: Graph) -> Discrepancy:
    sides = (graph, Graph()) if kind == "missing" else (Graph(), graph)
    return Discrepancy(kind, subject, {name}, *sides)


def _unmatched(pairing: Pairing[Entity], rule: MatchRule) -> Iterator[Discrepancy]:
    retyped = confusions(pairing, rule == "exact")
    shifted = pair_entities(retyped.only_ours, retyped.only_theirs, exact=False)
    yield from (Discrepancy.of("type", a, b) for a, b in retyped.pairs)
    yield from (Discrepancy.of("boundary", a, b) for a, b in shifted.pairs)
    if rule == "token":
        for a, b in pairing.pairs:
            if a.spans != b.spans:
                yield Discrepancy.of("boundary", a, b)
    yield from (Discrepancy.of("missing", a, None) for a in shifted.only_ours)
    yield from (Discrepancy.of("spurious", None, b) for b in shifted.only_theirs)


def _ctakes(gold: Graph, predicted: Graph) -> Iterator[Discrepancy]:
    _, misses, spurious = ctakes(gold.entities, predicted.entities)
    touched = pair_entities(misses, predicted.entities, exact=False, typed=False)
    yield from (Discrepancy.of("polarity", a, b) for a, b in touched.pairs)
    yield from (Discrepancy.of("missing", a, None) for a in touched.only_ours)
    yield from (Discrepancy.of("spurious", None, b) for b in spurious)
