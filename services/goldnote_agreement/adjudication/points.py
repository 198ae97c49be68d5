"""Points: the things on which annotators spoke, each with its readings."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from goldnote.api.agreement_adjudication import DifferenceKind
from goldnote.api.documents_layers import LABEL
from goldnote.graph import Annotation, Entity, Graph, Relation, Section, Span, Value
from goldnote.matching.discrepancies import Subject
from goldnote.matching.spans import place
from goldnote.matching.values import choices, codes, statements
from goldnote.schema import Schema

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


def relation_signature(relation: Relation, source: str, target: str, schema: Schema) -> Signature:
    declared = schema.relation_types.get(relation.type)
    ends = sorted((source, target)) if declared and declared.symmetric else (source, target)
    return signature(relation, tuple(ends))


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
