"""Stand-ins for the wire models, with only what counting reads, which decode far faster."""

from typing import Any, Self, TypedDict

import msgspec

from goldnote.graph import Value


class _Lean(msgspec.Struct, gc=False):
    def model_copy(self, *, update: dict[str, Any]) -> Self:
        return msgspec.structs.replace(self, **update)


class Origin(_Lean):
    kind: str


class Concept(_Lean):
    code: str
    term: str


class Annotation(_Lean):
    id: str
    type: str
    origin: Origin | None


class Entity(Annotation):
    spans: list[tuple[int, int]]
    attributes: dict[str, Value]
    concepts: list[Concept]


class Relation(Annotation):
    source: str
    target: str
    attributes: dict[str, Value]


class Section(Annotation):
    span: tuple[int, int]


class Coverage(_Lean):
    regions: list[tuple[int, int]] | None
    entities: list[str] | None
    relations: list[str] | None
    sections: list[str] | None
    labels: list[str] | None


class Layer(_Lean):
    owner: str
    kind: str
    status: str
    practice: bool
    seconds: float
    coverage: Coverage | None
    entities: list[Entity]
    relations: list[Relation]
    sections: list[Section]
    labels: dict[str, Value | None]


class Assigned(_Lean):
    user: str


class Document(_Lean):
    id: str
    name: str
    text: str
    metadata: dict[str, Any]
    split: str | None
    blind: bool
    assignments: list[Assigned]
    layers: list[Layer]


class Page(TypedDict):
    items: list[Document]
    next: str | None


decode = msgspec.json.Decoder(Page).decode
