"""Which annotation of one graph stands for which of another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, TypeAlias, TypeVar

from goldnote.graph import Annotation, Entity, Graph, Relation, Section
from goldnote.matching.assignment import assign
from goldnote.matching.crowding import check_candidates
from goldnote.matching.spans import Place, overlap_ratio, place, touching
from goldnote.matching.values import codes, statements
from goldnote.schema import Schema

MatchRule: TypeAlias = Literal["exact", "overlap", "token", "ctakes"]
A = TypeVar("A", bound=Annotation)


@dataclass(slots=True)
class Pairing(Generic[A]):
    pairs: list[tuple[A, A]]
    only_ours: list[A]
    only_theirs: list[A]

    @classmethod
    def of(
        cls, ours: Sequence[A], theirs: Sequence[A], chosen: list[tuple[int, int]]
    ) -> "Pairing[A]":
        left, right = {i for i, _ in chosen}, {j for _, j in chosen}
        return cls(
            [(ours[i], theirs[j]) for i, j in chosen],
            [item for i, item in enumerate(ours) if i not in left],
            [item for j, item in enumerate(theirs) if j not in right],
        )


@dataclass(slots=True)
class Matching:
    entities: Pairing[Entity]
    relations: Pairing[Relation]
    sections: Pairing[Section]


def match(
    ours: Graph, theirs: Graph, rule: MatchRule = "exact", schema: Schema | None = None
) -> Matching:
    """Pair annotations of equal type one to one: by equal spans, or else by any overlap.

    `token` and `ctakes` count entities in their own ways (see `compare`), and pair as `overlap`
    does. Relations pair when their ends do; `schema` says which of them are symmetric.
    """
    exact = rule == "exact"
    entities = pair_entities(ours.entities, theirs.entities, exact, graphs=(ours, theirs))
    twins = {b.id: a.id for a, b in entities.pairs} if theirs.relations else {}
    return Matching(
        entities,
        pair_relations(ours.relations, theirs.relations, twins, schema),
        pair_sections(ours.sections, theirs.sections, exact),
    )


def pair_entities(
    ours: Sequence[Entity],
    theirs: Sequence[Entity],
    exact: bool,
    *,
    typed: bool = True,
    graphs: tuple[Graph, Graph] | None = None,
) -> Pairing[Entity]:
    """With `graphs`, entities that are otherwise alike are told apart by their relations."""
    if not ours or not theirs:
        return Pairing([], list(ours), list(theirs))
    here, there = [place(e.spans) for e in ours], [place(e.spans) for e in theirs]
    around = [_Surroundings(graph) for graph in graphs or ()]

    def likeness(i: int, j: int) -> int:
        a, b = ours[i], theirs[j]
        alike = 4 * _jaccard(statements(a.attributes), statements(b.attributes))
        alike += 2 * _jaccard(codes(a), codes(b)) + overlap_ratio(here[i], there[j])
        if around:
            alike += _jaccard(around[0].links[a.id], around[1].links[b.id])
        return round(1000 * (alike + 8 * (here[i] == there[j])))

    return _pair(ours, theirs, here, there, exact, typed, likeness)


def pair_sections(
    ours: Sequence[Section], theirs: Sequence[Section], exact: bool, *, typed: bool = True
) -> Pairing[Section]:
    here: list[Place] = [(section.span,) for section in ours]
    there: list[Place] = [(section.span,) for section in theirs]

    def likeness(i: int, j: int) -> int:
        return round(1000 * overlap_ratio(here[i], there[j]))

    return _pair(ours, theirs, here, there, exact, typed, likeness)


def pair_relations(
    ours: Sequence[Relation],
    theirs: Sequence[Relation],
    twins: Mapping[str, str],
    schema: Schema | None,
) -> Pairing[Relation]:
    """`twins` gives our entity's id for each of theirs that has one."""
    if not ours or not theirs:
        return Pairing([], list(ours), list(theirs))
    here = [relation_key(r.type, r.source, r.target, schema) for r in ours]
    there = [
        relation_key(r.type, twins.get(r.source, ""), twins.get(r.target, ""), schema)
        for r in theirs
    ]

    def likeness(i: int, j: int) -> int:
        said = statements(ours[i].attributes), statements(theirs[j].attributes)
        return round(1000 * _jaccard(*said))

    return Pairing.of(ours, theirs, assign(_equal(here, there), likeness))


def relation_key(
    kind: str, source: str, target: str, schema: Schema | None
) -> tuple[str, str, str]:
    declared = schema.relation_types.get(kind) if schema else None
    if declared and declared.symmetric and target < source:
        return kind, target, source
    return kind, source, target


def _pair(
    ours: Sequence[A],
    theirs: Sequence[A],
    here: list[Place],
    there: list[Place],
    exact: bool,
    typed: bool,
    likeness: Callable[[int, int], int],
) -> Pairing[A]:
    if not ours or not theirs:
        return Pairing([], list(ours), list(theirs))
    if exact and typed:
        candidates = _equal(
            [(a.type, p) for a, p in zip(ours, here, strict=True)],
            [(b.type, p) for b, p in zip(theirs, there, strict=True)],
        )
    elif exact:
        candidates = _equal(here, there)
    else:
        candidates = (
            (i, j) for i, j in touching(here, there) if not typed or ours[i].type == theirs[j].type
        )
    return Pairing.of(ours, theirs, assign(candidates, likeness))


def _equal(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    positions: dict[Hashable, list[int]] = {}
    for j, key in enumerate(theirs):
        positions.setdefault(key, []).append(j)
    if len(positions) < len(theirs):
        check_candidates(sum(len(positions.get(key, ())) for key in ours))
    return ((i, j) for i, key in enumerate(ours) for j in positions.get(key, ()))


T = TypeVar("T")


def _jaccard(ours: set[T], theirs: set[T]) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1.0


class _Surroundings:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    @cached_property
    def links(self) -> defaultdict[str, set[tuple[str, bool, Place]]]:
        places = {entity.id: place(entity.spans) for entity in self.graph.entities}
        links: defaultdict[str, set[tuple[str, bool, Place]]] = defaultdict(set)
        for relation in self.graph.relations:
            links[relation.source].add((relation.type, True, places.get(relation.target, ())))
            links[relation.target].add((relation.type, False, places.get(relation.source, ())))
        return links
