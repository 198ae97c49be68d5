"""`model.json`: what a model's outputs stand for."""

import math
from typing import Literal

from pydantic import Field

from goldnote.base import Data
from goldnote.graph import Value

# Two names that no schema can use: the relation between the parts of a discontinuous entity,
# and the attribute that says another entity of this type shares the span.
JOINED = ""
TWINNED = ""
TWINS = 3


class Slot(Data):
    """One decision about an entity: a class, or a token to copy from."""

    name: str
    classes: list[Value | None]
    offered: dict[int, list[int]] = Field(description="The classes on offer, by entity type.")
    copies: Literal["number", "word", "first", "last"] | None = None
    numeric: bool = False
    multiple: bool = False
    known: dict[str, str] = Field(default_factory=dict, description="Values by folded spelling.")
    open: bool = Field(default=False, description="A word that is not known is a value too.")


class Link(Data):
    """A relation type or, with `attribute`, one value that such a relation may carry."""

    type: str
    ends: list[tuple[int, int]]
    symmetric: bool = False
    attribute: tuple[str, Value] | None = None


class Label(Data):
    name: str
    classes: list[Value | None]
    multiple: bool = False


class Scale(Data):
    """Platt scaling, from a raw score to the share of such suggestions that were right."""

    slope: float = Field(default=1, gt=0)
    shift: float = 0
    threshold: float = Field(default=0.5, description="The raw score needed by default.")

    def confidence(self, score: float) -> float:
        return round(1 / (1 + math.exp(-self.slope * logit(score) - self.shift)), 3)

    def floor(self, confidence: float | None) -> float:
        """The least raw score that can reach this confidence."""
        if confidence is None:
            return self.threshold
        return 1 / (1 + math.exp(min(50, (self.shift - logit(confidence - 1e-3)) / self.slope)))


class Card(Data):
    format: Literal[1] = 1
    encoder: str | None = Field(default=None, description="Its digest, if the model uses one.")
    types: list[str] = Field(default_factory=list)
    longest: int = Field(default=0, description="Tokens in an entity; 0 with no entity network.")
    overlaps: list[tuple[int, int]] = Field(default_factory=list)
    slots: list[Slot] = Field(default_factory=list)
    links: list[Link] = Field(default_factory=list)
    sections: list[str] = Field(default_factory=list)
    labels: list[Label] = Field(default_factory=list)
    terms: dict[str, list[str]] = Field(
        default_factory=dict, description="Suggested wherever they occur, by type."
    )
    term_scores: dict[str, float] = Field(default_factory=dict)
    assist: bool = Field(default=True, description="The rules' lexicon fills in for the network.")
    entity_scale: Scale = Field(default_factory=Scale)
    relation_scale: Scale = Field(default_factory=Scale)
    section_scale: Scale = Field(default_factory=Scale)
    label_scale: Scale = Field(default_factory=Scale)
    concept_scale: Scale = Field(default_factory=Scale)


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))
