"""Aligning several layers of one text into points."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Any

from goldnote.api.documents_layers import Layer
from goldnote.graph import Entity, Graph
from goldnote.matching.alignment import group
from goldnote.matching.discrepancies import Subject
from goldnote.matching.matcher import Pairing, pair_entities, pair_sections
from goldnote.schema import Schema
from goldnote_agreement.adjudication.points import (
    Item,
    Point,
    Reading,
    Signature,
    digest,
    labels_of,
    relation_signature,
    signature,
    spans_of,
)
from goldnote_agreement.coverage import Scope

GROUPS: dict[Subject, str] = {
    "entity": "entities",
    "relation": "relations",
    "section": "sections",
    "label": "labels",
}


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


def _readings(items: Mapping[str, Item]) -> list[Reading]:
    readings: dict[Signature, Reading] = {}
    for owner in sorted(items):
        found = signature(items[owner])
        readings.setdefault(found, Reading(found, {})).by[owner] = items[owner]
    return list(readings.values())
