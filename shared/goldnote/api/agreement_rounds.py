"""Rounds, the gate and the review of the consensus set."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from goldnote.api.agreement import Agreed
from goldnote.api.common import Job
from goldnote.api.documents import Metadata
from goldnote.api.documents_projects import Remark
from goldnote.base import Data
from goldnote.graph import Name

# It stands in addresses, beside the ids of snapshots.
Title: TypeAlias = Annotated[str, Field(pattern=r"^\w([\w .-]{0,62}\w)?$")]
Seed: TypeAlias = Annotated[int, Field(ge=0, le=2**31)]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Route: TypeAlias = Literal["consensus", "adjudication", "incomplete"]


class NewRound(Data):
    name: Title
    annotators: list[Name] = Field(default_factory=list, max_length=200)
    teams: dict[Name, list[Name]] = Field(
        default_factory=dict, max_length=200, description="Teammates split their team's share."
    )
    copies: int | None = Field(
        default=None,
        ge=1,
        description="How many sides annotate each document: two, or everyone in practice.",
    )
    size: int | None = Field(default=None, ge=1, description="By default, all that are left.")
    seed: Seed = 0
    stratify: list[Name] = Field(default_factory=list, max_length=5, description="Metadata fields.")
    metadata: Metadata = Field(default_factory=dict, description="Draw only where these are equal.")
    documents: list[str] | None = Field(
        default=None, max_length=100_000, description="Draw only among these names."
    )
    repeat: bool = Field(
        default=False, description="Draw also what has gold or was in an earlier round."
    )
    threshold: Share = 0.85
    review_share: Share = 0.1
    suggestions: bool = True
    practice: bool = Field(default=False, description="Score trainees against hidden gold.")


class Queue(Data):
    user: str
    team: str | None = None
    assigned: int
    finished: int


class Review(Data):
    """The sample grows by its first size for each document that fails."""

    consensus: int
    sample: int
    passed: int
    failed: int
    complete: bool


class Round(Data):
    id: str
    name: str
    state: Literal["open", "closed"]
    version: int = Field(description="Of the schema and guidelines, when the round began.")
    documents: int
    seed: int
    stratify: list[str]
    threshold: float
    review_share: float
    suggestions: bool
    practice: bool
    user: str
    created: datetime
    closed: datetime | None = None
    queues: list[Queue]
    scores: dict[str, Agreed] = Field(
        default_factory=dict, description="Exact, by facet, frozen at closing."
    )
    trainees: dict[str, float | None] = Field(
        default_factory=dict, description="In practice, each one's entity F1 against gold."
    )
    routes: dict[Route, int] = Field(default_factory=dict)
    review: Review | None = None


class Reassign(Data):
    """Hand on what `user` has not finished: to those named, or else to their team or round."""

    user: Name
    to: list[Name] = Field(default_factory=list, max_length=200)


class Close(Data):
    force: bool = Field(
        default=False, description="Close with work unfinished; later rounds may draw it."
    )


class NewVerdict(Data):
    passed: bool
    note: Remark = ""


class Verdict(NewVerdict):
    user: str
    at: datetime


class RoundDocument(Data):
    document: str
    name: str
    annotators: dict[str, str | None] = Field(description="Each with their team.")
    f1: float | None = Field(default=None, description="The gate's.")
    route: Route | None = None
    sampled: bool = Field(default=False, description="It is in the review sample.")
    verdict: Verdict | None = None


class Reviewed(Data):
    review: Review
    job: Job | None = Field(description="Once the review is complete, this finishes the gold.")


class QueueItem(Data):
    document: str
    name: str
    round: str
