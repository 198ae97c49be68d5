"""Samples, assignments, splits and frozen layers: what a study asks of the documents service."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from goldnote.api.documents import DocumentFilter, Split
from goldnote.base import Data
from goldnote.graph import Name


class Draw(DocumentFilter):
    """A random sample of the documents that pass. With fewer than `size`, all of them."""

    size: int = Field(ge=1, le=1_000_000)
    seed: int = 0
    stratify: list[Name] = Field(default_factory=list, max_length=5, description="Metadata fields.")
    excluded: list[str] = Field(default_factory=list, description="Ids.")
    unassigned: bool = False
    untouched_by: list[Name] = Field(default_factory=list, description="People with no layer.")
    gold: bool | None = Field(default=None, description="Whether its gold is finished.")
    test: bool = Field(default=True, description="False leaves the test split out.")


class Assignment(Data):
    document: str
    user: Name
    team: Name | None = None


class Assign(Data):
    """Change a round's assignments. Repeating it does nothing. Removals come first."""

    add: list[Assignment] = Field(default_factory=list, max_length=100_000)
    remove: list[Assignment] = Field(default_factory=list, max_length=100_000)
    suggestions: bool = True
    practice: bool = Field(default=False, description="The layers made never train a model.")
    version: int | None = Field(
        default=None, ge=1, description="Of the guidelines that the assignees are to follow."
    )
    fresh: bool = Field(
        default=True,
        description="An assignee's layer that an earlier round froze starts empty again.",
    )


class Splits(Data):
    splits: dict[str, Split | None] = Field(description="By document id. Test never trains.")


class Freeze(Data):
    """Repeating it with the same id gives the same snapshot.

    A round's snapshot has the round's id. It copies the assignees' layers and gold, and ends the
    assignments. A release copies the finished gold of the documents in `splits`, and sets these.
    """

    id: Name
    kind: Literal["round", "release"]
    name: Name
    splits: dict[str, Split] = Field(default_factory=dict)
    revisions: dict[str, int] = Field(
        default_factory=dict, description="By document id: 409 if its gold is at another."
    )


class Snapshot(Data):
    id: str
    kind: Literal["round", "release"]
    name: str
    version: int = Field(description="The schema's. A release keeps that version's type names.")
    documents: int
    erased: int = Field(default=0, description="Documents that it has lost to erasure.")
    user: str
    created: datetime
