"""Releases of the gold corpus, and their datasheets."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from goldnote.api.agreement import Agreement
from goldnote.api.agreement_rounds import Round, Seed, Title
from goldnote.api.documents import Split
from goldnote.api.documents_projects import Remark
from goldnote.base import Data
from goldnote.graph import Name


class NewRelease(Data):
    name: Title
    description: Remark = ""
    shares: dict[Split, Annotated[float, Field(ge=0, le=1e6)]] = Field(
        default={"train": 0.8, "dev": 0.1, "test": 0.1},
        description="Documents keep a split that they already have.",
    )
    seed: Seed = 0
    rounds: list[Name] = Field(default_factory=list, description="Only these rounds' documents.")


class SplitCounts(Data):
    documents: int = 0
    patients: int = 0
    words: int = 0
    entities: dict[str, int] = Field(default_factory=dict)
    relations: dict[str, int] = Field(default_factory=dict)
    sections: dict[str, int] = Field(default_factory=dict)
    labels: dict[str, int] = Field(default_factory=dict)


class Decider(Data):
    user: str
    decisions: dict[str, int] = Field(default_factory=dict, description="By kind of difference.")
    reviews: int = 0


class Release(Data):
    id: str
    name: str
    description: str
    version: int = Field(description="Of the schema and guidelines.")
    seed: int
    user: str
    created: datetime
    documents: int
    splits: dict[Split, SplitCounts]


class Datasheet(Release):
    project: str
    without_patient: int = Field(description="Documents that name no patient; each stands alone.")
    moved: int = Field(description="Documents that left their split to join their patient's.")
    unfinished: int = Field(description="Documents left out because their gold is unfinished.")
    agreement: Agreement = Field(description="Exact, before adjudication.")
    agreement_by_kind: dict[str, Agreement]
    rounds: list[Round]
    deciders: list[Decider]
