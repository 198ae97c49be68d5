"""The annotation graph. Offsets count Unicode code points, end excluded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, JsonValue, NonNegativeInt, model_validator

from goldnote import limits
from goldnote.base import Data
from goldnote.errors import Invalid, TooLarge

Span: TypeAlias = tuple[NonNegativeInt, NonNegativeInt]
Name: TypeAlias = Annotated[str, Field(min_length=1, max_length=256)]
# A list holds several values of one attribute or label.
Value: TypeAlias = str | bool | int | float | list[str]


class Concept(Data):
    """A code in an ontology. A file may give only the code, or only the term."""

    ontology: str = ""
    code: str = ""
    term: str = ""
    version: str | None = None
    confidence: float | None = None


class Origin(Data):
    kind: Literal["drawn", "imported", "accepted", "edited"]
    model_version: str | None = None


class Annotation(Data):
    """What entities, relations and sections share. An id is unique within its layer."""

    id: Name
    type: Name
    note: str | None = None
    flagged: bool = Field(default=False, description="Ask the adjudicator about this.")
    origin: Origin | None = None
    confidence: float | None = None
    extras: dict[str, JsonValue] = Field(
        default_factory=dict,
        description="What a file format needs in order to write this back, by format name.",
    )


class Entity(Annotation):
    spans: list[Span] = Field(min_length=1)
    text: str = Field(default="", description="The spans' text, joined by spaces.")
    attributes: dict[str, Value] = Field(default_factory=dict)
    concepts: list[Concept] = Field(default_factory=list)

    @property
    def start(self) -> int:
        return min(start for start, _ in self.spans)

    @property
    def end(self) -> int:
        return max(end for _, end in self.spans)


class Relation(Annotation):
    source: Name
    target: Name
    attributes: dict[str, Value] = Field(default_factory=dict)


class Section(Annotation):
    id: str = Field(default="", max_length=256, description="Made from the span if left out.")
    span: Span

    @model_validator(mode="after")
    def _identify(self) -> Self:
        self.id = self.id or f"s{self.span[0]}-{self.span[1]}"
        return self


class Graph(Data):
    entities: list[Entity] = Field(default_factory=list)
    relations: list[Relation] = Field(default_factory=list)
    sections: list[Section] = Field(default_factory=list)
    labels: dict[str, Value | None] = Field(
        default_factory=dict, description="Document labels; null means not stated."
    )
    label_confidence: dict[str, float] = Field(default_factory=dict)

    def annotations(self) -> Iterator[Entity | Relation | Section]:
        yield from self.entities
        yield from self.relations
        yield from self.sections

    def size(self) -> int:
        return len(self.entities) + len(self.relations) + len(self.sections) + len(self.labels)


def quote(text: str, spans: Iterable[Sequence[int]]) -> str:
    return " ".join([text[start:end] for start, end in spans])


def check_spans(spans: Iterable[Sequence[int]], length: int, place: str) -> None:
    for start, end in spans:
        if start > end:
            raise Invalid(f"{place}: span {start}–{end} ends before it starts.")
        if end > length:
            raise Invalid(f"{place}: span {start}–{end} ends past the text ({length} characters).")


def check_size(size: int) -> None:
    if size > limits.LAYER_ANNOTATIONS:
        raise TooLarge(
            f"The layer would hold {size:,} annotations; "
            f"the limit is {limits.LAYER_ANNOTATIONS:,}. Split the document."
        )


def check_ids(ids: Sequence[str]) -> None:
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        raise Invalid(f"Two annotations have the id {repeated}. Give each its own.")


def check(graph: Graph, length: int) -> None:
    """Refuse a graph that cannot stand on a text of this length."""
    check_size(graph.size())
    check_ids([annotation.id for annotation in graph.annotations()])
    for entity in graph.entities:
        check_spans(entity.spans, length, f"Entity {entity.id}")
    for section in graph.sections:
        check_spans([section.span], length, f"Section {section.id}")
    entities = {entity.id for entity in graph.entities}
    for relation in graph.relations:
        for end in (relation.source, relation.target):
            if end not in entities:
                raise Invalid(f"Relation {relation.id}: there is no entity {end} in this layer.")


def fold(value: Value | None) -> str:
    """The form in which values are compared: no case, spaces, hyphens or underscores.

    A number keeps its sign, and equals itself however it is stored: 75, 75.0 or "75".
    """
    if isinstance(value, list):
        return "|".join(sorted({fold(item) for item in value}))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    written = "".join(str(value).casefold().split()) if value is not None else ""
    sign = "-" if written[:1] == "-" and written[1:2].isdigit() else ""
    return sign + written.replace("-", "").replace("_", "")
