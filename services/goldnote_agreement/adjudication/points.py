"""Layers aligned into points: the things on which annotators spoke, each with its readings."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from typing import Any, TypeAlias

from goldnote.api.agreement_adjudication import DifferenceKind
from goldnote.api.documents_layers import LABEL, Layer
from goldnote.graph import Annotation, Entity, Graph, Relation, Section, Span, Value
from goldnote.matching.alignment import group
from goldnote.matching.discrepancies import Subject
from goldnote.matching.matcher import Pairing, pair_entities, pair_sections
from goldnote.matching.spans import place
from goldnote.matching.values import choices, codes, statements
from goldnote.schema import Schema
from goldnote_agreement.coverage import Scope

GROUPS: dict[Subject, str] = {
    "entity": "entities",
    "relation": "relations",
    "section": "sections",
    "label": "labels",
}
# Type, place, attributes and concepts. A relation's place is the keys of its ends' points.
Signature: TypeAlias = tuple[str, tuple[Any, ...], tuple[Any, ...], tuple[str, ...]]


class Label(Annotation):
    """A document label, in the shape of the other annotations."""

    id: str
    value: Value | None


Item: TypeAlias = Entity | Relation | Section | Label


def labels_of(graph: Graph) -> list[Label]:
    return [
        Label(id=LABEL + name, type=name, value=value, confidence=graph.label_confidence.get(name))
        for name, value in graph.labels.items()
        if value is not None
    ]


def spans_of(item: Item) -> Sequence[Span]:
    if isinstance(item, Entity):
        return item.spans
    return [item.span] if isinstance(item, Section) else ()


def signature(item: Item, ends: tuple[str, ...] = ()) -> Signature:
    if isinstance(item, Label):
        return item.type, (), choices(item.value), ()
    said = () if isinstance(item, Section) else tuple(sorted(statements(item.attributes)))
    coded = tuple(sorted(codes(item))) if isinstance(item, Entity) else ()
    return item.type, ends or place(spans_of(item)), said, coded


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


@dataclass
class Reading:
    signature: Signature
    by: dict[str, Item]
    ends: tuple["Point", ...] = ()

    @property
    def item(self) -> Item:
        return next(iter(self.by.values()))


@dataclass(eq=False)
class Point:
    subject: Subject
    readings: list[Reading]
    lacking: list[str] = field(default_factory=list)
    """Those who could have marked it, and did not."""
    alone: bool = False
    """Nobody else answers for this type or region, so nobody confirms it."""
    key: str = ""
    ends: tuple["Point", ...] = ()

    @property
    def owners(self) -> set[str]:
        return {owner for reading in self.readings for owner in reading.by}

    def kinds(self) -> list[DifferenceKind]:
        """Empty if all agree."""
        types, places, said, coded = (
            len({reading.signature[n] for reading in self.readings}) > 1 for n in range(4)
        )
        missing = bool(self.lacking) or self.alone or not self.readings
        found: dict[DifferenceKind, bool] = {"relation": missing or types or places}
        if self.subject != "relation":
            found = {"missing": missing, "boundary": places, "type": types}
        flagged = any(item.flagged for reading in self.readings for item in reading.by.values())
        found |= {"attribute": said, "concept": coded, "flagged": flagged}
        return [kind for kind, holds in found.items() if holds]


def staged_pairs(
    ours: Sequence[Any], theirs: Sequence[Any], graphs: tuple[Graph, Graph] | None = None
) -> Iterator[tuple[int, Any, Any]]:
    """Entities or sections: equal ones first, then those on one span, then overlaps of a type."""
    for stage, (exact, typed) in enumerate([(True, True), (True, False), (False, True)]):
        if not ours or not theirs:
            return
        pairing: Pairing[Any] = (
            pair_entities(ours, theirs, exact, typed=typed, graphs=graphs)
            if isinstance(ours[0], Entity)
            else pair_sections(ours, theirs, exact, typed=typed)
        )
        yield from ((stage, a, b) for a, b in pairing.pairs)
        ours, theirs = pairing.only_ours, pairing.only_theirs


class Aligner:
    """`known` holds the keys that earlier decisions used, which a renamed type must find again."""

    def __init__(self, layers: Sequence[Layer], schema: Schema, known: Container[str]) -> None:
        self.layers = {layer.owner: layer for layer in sorted(layers, key=lambda a: a.owner)}
        self.scopes = {owner: Scope(layer) for owner, layer in self.layers.items()}
        self.schema, self.known = schema, known
        self._taken: set[str] = set()

    def points(self) -> list[Point]:
        entities = self._spanned("entity")
        labels: dict[str, dict[str, Item]] = defaultdict(dict)
        for owner, layer in self.layers.items():
            for label in labels_of(layer):
                labels[label.type][owner] = label
        stated = [self._point("label", _readings(labels[name])) for name in sorted(labels)]
        return [*entities, *self._relations(entities), *self._spanned("section"), *stated]

    def _spanned(self, subject: Subject) -> list[Point]:
        items = {owner: getattr(layer, GROUPS[subject]) for owner, layer in self.layers.items()}
        links = [
            (stage, (a, ours, b, theirs))
            for a, b in combinations(items, 2)
            for stage, ours, theirs in staged_pairs(
                items[a], items[b], (self.layers[a], self.layers[b])
            )
        ]
        groups = group(link for _, link in sorted(links, key=lambda link: link[0]))
        joined = {(owner, item.id) for each in groups for owner, item in each.items()}
        groups += [{o: item} for o in items for item in items[o] if (o, item.id) not in joined]
        found = sorted(
            map(_readings, groups),
            key=lambda readings: (
                sorted(reading.signature for reading in readings),
                sorted((o, item.id) for reading in readings for o, item in reading.by.items()),
            ),
        )
        return [self._point(subject, readings) for readings in found]

    def _relations(self, entities: list[Point]) -> list[Point]:
        homes = {(o, e.id): p for p in entities for r in p.readings for o, e in r.by.items()}
        between: dict[frozenset[Point], list[Reading]] = defaultdict(list)
        for owner, layer in self.layers.items():
            for relation in layer.relations:
                ends = homes[owner, relation.source], homes[owner, relation.target]
                found = relation_signature(relation, ends[0].key, ends[1].key, self.schema)
                readings = between[frozenset(ends)]
                same = next(
                    (r for r in readings if r.signature == found and owner not in r.by), None
                )
                if same:
                    same.by[owner] = relation
                else:
                    readings.append(Reading(found, {owner: relation}, ends))
        points = []
        for readings in between.values():
            rivals: list[list[Reading]] = []
            for reading in sorted(readings, key=lambda reading: reading.signature):
                apart = (
                    each for each in rivals if all(r.by.keys().isdisjoint(reading.by) for r in each)
                )
                if (home := next(apart, None)) is None:
                    rivals.append([reading])
                else:
                    home.append(reading)
            points += [self._point("relation", each) for each in rivals]
        return points

    def _point(self, subject: Subject, readings: list[Reading]) -> Point:
        readings.sort(key=lambda reading: min(reading.by))
        point = Point(subject, readings, ends=readings[0].ends)
        # Someone without both ends had no chance to draw the relation, so it follows its entities.
        silent = self.layers.keys() - point.owners
        point.lacking = [
            owner
            for owner in sorted(silent.intersection(*(end.owners for end in point.ends)))
            if any(
                self.scopes[owner].covers(GROUPS[subject], r.item.type, spans_of(r.item))
                for r in readings
            )
        ]
        point.alone = subject != "relation" and len(point.owners) == 1 and not point.lacking
        point.key = self._key(point)
        return point

    def _key(self, point: Point) -> str:
        declared = getattr(self.schema, GROUPS[point.subject]) if self.known else ()
        former: Mapping[str, list[str]] = {
            each.name: getattr(each, "former_names", []) for each in declared
        }
        spellings = [
            [(name, *reading.signature[1:]) for name in (kind, *former.get(kind, ()))]
            for reading in point.readings
            for kind in [reading.signature[0]]
        ]
        kinds = point.kinds()
        keys = []
        for signatures in islice(product(*spellings), 100):
            key = digest(point.subject, sorted(signatures), kinds)
            while key in self._taken:
                key = digest(key)
            keys.append(key)
        key = next((key for key in keys if key in self.known), keys[0])
        self._taken.add(key)
        return key


def relation_signature(relation: Relation, source: str, target: str, schema: Schema) -> Signature:
    declared = schema.relation_types.get(relation.type)
    ends = sorted((source, target)) if declared and declared.symmetric else (source, target)
    return signature(relation, tuple(ends))


def _readings(items: Mapping[str, Item]) -> list[Reading]:
    readings: dict[Signature, Reading] = {}
    for owner in sorted(items):
        found = signature(items[owner])
        readings.setdefault(found, Reading(found, {})).by[owner] = items[owner]
    return list(readings.values())
