"""Adjudication: the differences on a document, and decisions on them."""

from datetime import datetime
from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from goldnote.api.agreement import Paging
from goldnote.api.agreement_rounds import Route, Verdict
from goldnote.api.documents_layers import LayerStatus
from goldnote.api.documents_projects import Remark
from goldnote.base import Data
from goldnote.graph import Graph, Name, Span
from goldnote.matching.discrepancies import Subject

DifferenceKind: TypeAlias = Literal[
    "missing", "boundary", "type", "attribute", "concept", "relation", "flagged"
]
# open: differences or a merge are left. review: it awaits its round's review. ready: nothing is
# left but to finish its gold. waiting: an annotator is at work on it. crowded: its layers
# pile too many annotations on one place to be aligned.
CaseState: TypeAlias = Literal["open", "review", "ready", "done", "waiting", "crowded"]


class Option(Data):
    id: str = Field(description="`1`, `2`… for a reading, `none`, `all`, or `gold` to leave it.")
    owners: list[str] = Field(description="Whose reading this is.")
    graph: Graph = Field(description="What it puts in gold. A relation comes with its ends.")


class Ruling(Data):
    id: str
    option: str = Field(description="`own` if the adjudicator wrote their own.")
    user: str
    at: datetime
    reason: str | None = None


class Difference(Data):
    id: str = Field(description="Made from the readings, so it changes when they do.")
    subject: Subject
    kinds: list[DifferenceKind]
    span: Span | None
    options: list[Option]
    gold: Graph = Field(description="What gold holds here now.")
    waiting: bool = Field(default=False, description="A relation whose ends are not settled.")
    ruling: Ruling | None = None


class CaseSummary(Data):
    document: str
    name: str
    state: CaseState
    open: int
    settled: int
    f1: float | None = Field(description="Exact, with attributes and relations.")
    round: str | None = None
    route: Route | None = None
    sampled: bool = Field(default=False, description="It is in its round's review sample.")
    verdict: Verdict | None = None


class Case(CaseSummary):
    text: str
    revisions: dict[str, int] = Field(description="Of each layer that is compared.")
    notes: dict[str, str] = Field(description="What annotators wrote on their layer as a whole.")
    gold: Graph = Field(description="With what agrees merged, whether or not that is saved yet.")
    gold_status: LayerStatus
    unmerged: int = Field(description="Agreed annotations that the next write will save.")
    differences: list[Difference]


class CaseFilter(Paging):
    round: Name | None = None
    state: CaseState | None = None
    route: Route | None = None
    after: Name | None = Field(default=None, description="The document that `next_due` follows.")


class Cases(Data):
    items: list[CaseSummary]
    next: str | None = None
    states: dict[CaseState, int] = Field(description="How many there are in each state.")
    open: int = Field(description="Open differences, in all.")
    next_due: str | None = Field(description="A document to decide, review or finish.")


class Decide(Data):
    """409 if the readings have changed, or if somebody else's ruling is not the one replaced."""

    id: Name = Field(description="Made by the client, so that a retry applies once.")
    difference: Name
    option: Name | None = None
    own: Graph | None = Field(default=None, description="An annotation of your own instead.")
    reason: Remark | None = None
    replaces: Name | None = Field(default=None, description="The id of the ruling to overturn.")

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if (self.option is None) == (self.own is None):
            raise ValueError("give either `option` or `own`")
        return self


class Merge(Data):
    """Save what agrees into gold, and finish the gold that needs nothing more."""

    round: Name | None = None
    documents: list[Name] | None = Field(
        default=None, max_length=100_000, description="Ids; by default all."
    )
    prefer: Name | None = Field(
        default=None, description="Settle every open difference this owner's way; may be `gold`."
    )
    reason: Remark | None = None


class Merged(Data):
    documents: int = 0
    merged: int = 0
    finished: int = 0
    open: int = Field(default=0, description="Differences that are left.")
    waiting: int = Field(default=0, description="Documents that someone is still annotating.")


class NewExample(Data):
    difference: Name
    note: Remark | None = Field(default=None, description="By default, the ruling's reason.")
