"""Templates and their word lists, as stored and sent."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from goldnote.base import Data
from goldnote.graph import Concept, Name, Value

LIST_ITEMS = 200_000
Marked = Annotated[str, Field(max_length=4_000)]


class Item(Data):
    text: Marked
    value: Value | None = Field(default=None, description="As an attribute; by default, the text.")
    attributes: dict[str, Value] = Field(
        default_factory=dict, description="Set on the entity around the item."
    )
    concept: Concept | None = None
    weight: float = Field(default=1, gt=0, le=1e6)


class NumberRange(Data):
    low: float = Field(ge=-1e12, le=1e12)
    high: float = Field(ge=-1e12, le=1e12)
    step: float = Field(default=1, ge=1e-6)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.low > self.high:
            raise ValueError("low is above high")
        return self


class Subset(Data):
    """The terms of an ontology, or of the part of it below `root`."""

    ontology: Name
    root: str | None = None
    semantic_types: list[str] = Field(default_factory=list)


class WordList(Data):
    """What fills a slot: items, the terms of a subset, numbers, or all of these."""

    items: list[Marked | Item] = Field(default_factory=list, max_length=LIST_ITEMS)
    range: NumberRange | None = None
    subset: Subset | None = None

    def entries(self) -> list[Item]:
        return [Item(text=item) if isinstance(item, str) else item for item in self.items]


class Templates(Data):
    """All that a project can suggest from before it has annotations."""

    templates: list[Marked] = Field(
        default_factory=list,
        max_length=2_000,
        description="One that marks no entity teaches what to leave alone.",
    )
    lists: dict[Name, WordList] = Field(default_factory=dict, max_length=1_000)
    terms: dict[Name, WordList] = Field(
        default_factory=dict, max_length=1_000, description="Plain terms, by entity type."
    )
