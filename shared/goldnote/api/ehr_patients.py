"""A note's findings, and a patient's timeline."""

from typing import Literal, TypeAlias

from pydantic import Field

from goldnote import limits
from goldnote.api.agreement import Excerpt
from goldnote.base import Data
from goldnote.graph import Name, Span

Course: TypeAlias = Literal[
    "appeared", "worsened", "unchanged", "improved", "moved", "resolved", "mentioned"
]


class PlainNote(Data):
    """A note that is no FHIR resource. The others are references, such as `Patient/12`."""

    text: str = Field(max_length=limits.DOCUMENT_CHARACTERS)
    subject: Name | None = None
    encounter: Name | None = None
    source: Name | None = Field(default=None, description="The resource that holds this text.")
    date: str | None = Field(default=None, max_length=40, description="ISO 8601.")


class TimelineRequest(Data):
    patient: Name
    projects: list[Name] = Field(min_length=1, max_length=50)


class TimelineReport(Data):
    project: str
    document: str
    name: str
    date: str
    owner: str | None = Field(description="Whose layer was read. Null for fresh suggestions.")


class TimelineEvent(Data):
    report: int = Field(description="Its place in `reports`.")
    course: Course = Field(description="`mentioned` means still there, with no comparison.")
    stated: bool = Field(description="The report says so, rather than its place in the series.")
    uncertain: bool = False
    description: str
    entity: str
    span: Span
    sentence: Excerpt


class Track(Data):
    name: str
    kind: Literal["finding", "device"]
    side: Literal["left", "right"] | None = None
    active: bool = Field(description="It has not been said to be gone.")
    events: list[TimelineEvent]


class Timeline(Data):
    reports: list[TimelineReport] = Field(description="Oldest first.")
    tracks: list[Track]
    undated: list[str] = Field(description="Names of reports left out for want of a date.")
