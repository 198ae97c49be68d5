"""Colonoscopy quality indicators."""

from typing import Literal, TypeAlias

from pydantic import Field

from goldnote.api.agreement import Excerpt
from goldnote.base import Data
from goldnote.graph import Name, Value

IndicatorName: TypeAlias = Literal[
    "adenoma_detection",
    "serrated_detection",
    "adequate_preparation",
    "cecal_intubation",
    "withdrawal_time",
]
# Only `yes` and `no` are in a denominator. For a time, they say whether it met the target.
Standing: TypeAlias = Literal["yes", "no", "not_stated", "pending", "doubtful", "excluded"]
DAY = r"^\d{4}-\d\d-\d\d$"


class IndicatorSettings(Data):
    pathology: list[Name] = Field(
        default_factory=list, max_length=20, description="The projects that hold the pathology."
    )
    window_days: int = Field(
        default=30, ge=0, le=3650, description="With no accession, how late pathology may be."
    )


class IndicatorQuery(Data):
    period: Literal["month", "quarter", "year"] = "quarter"
    date_from: str | None = Field(default=None, pattern=DAY, description="Included.")
    date_to: str | None = Field(default=None, pattern=DAY, description="Included.")


class Definition(Data):
    name: IndicatorName
    title: str
    description: str
    unit: Literal["share", "minutes"]
    target: float


class Figure(Data):
    indicator: IndicatorName
    endoscopist: str | None = Field(description="Null for all; empty where none is named.")
    period: str | None = Field(description="Null for all; empty for procedures with no date.")
    numerator: float = Field(description="Procedures, or their minutes added up.")
    denominator: int
    value: float | None
    low: float | None = Field(description="95% interval: Wilson's, or Student's for a mean.")
    high: float | None
    met: bool | None
    not_stated: int
    pending: int = Field(description="A specimen may have been taken; no pathology is linked.")
    doubtful: int = Field(description="Waiting for a person to link its pathology.")
    excluded: dict[str, int] = Field(description="By reason.")


class Indicators(Data):
    definitions: list[Definition]
    figures: list[Figure] = Field(description="For all, by endoscopist, by period, and by both.")
    procedures: int
    doubtful_links: int
    unlinked: int = Field(description="Pathology reports that belong to no procedure.")


class ProcedureQuery(IndicatorQuery):
    indicator: IndicatorName
    endoscopist: str | None = None
    within: str | None = Field(default=None, description="One figure's period, such as 2026-Q1.")
    standing: Standing | None = None
    cursor: int = Field(default=0, ge=0, le=2**31)
    limit: int = Field(default=25, ge=1, le=200)


class Reported(Data):
    project: str
    document: str
    name: str
    date: str
    patient: str
    accession: str
    owner: str | None = Field(description="Whose layer was read. Null for fresh suggestions.")


class Evidence(Reported):
    label: str
    value: Value | None
    sentences: list[Excerpt]


class Procedure(Reported):
    endoscopist: str
    standing: Standing
    reason: str | None = Field(description="Why it is excluded.")
    minutes: float | None = None
    evidence: list[Evidence]


class Link(Data):
    pathology: Reported
    how: Literal["accession", "patient", "person", "doubtful", "unlinked"]
    reason: str = ""
    procedures: list[Reported] = Field(description="The one that it is linked to, or candidates.")


class LinkQuery(Data):
    how: Literal["accession", "patient", "person", "doubtful", "unlinked"] = "doubtful"
    cursor: int = Field(default=0, ge=0, le=2**31)
    limit: int = Field(default=50, ge=1, le=1000)


class LinkDecision(Data):
    procedure: str | None = Field(description="A colonoscopy's id, or null for none of them.")
