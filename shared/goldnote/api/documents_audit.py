"""The audit log and the feed of changes. Both hold ids, and never text."""

from datetime import datetime
from typing import Literal, TypeAlias

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.graph import Name

ChangeKind: TypeAlias = Literal[
    "project",  # created, or its name, settings or members changed
    "schema",  # a new version of the schema and guidelines
    "document",  # added, or no longer withdrawn
    "metadata",
    "edit",  # a layer changed, and is open
    "finished",  # a layer was finished, or written whole
    "reopened",
    "assignment",  # blind status may have changed; `finished` and `edit` can change it too
    "split",
    "snapshot",
    "superseded",
    "withdrawn",
    "erased",
    "patient_erased",  # in every project; it comes after their `erased`, and names no project
    "project_erased",
]


class Change(Data):
    kind: ChangeKind
    project: str = Field(description="The project's id.")
    document: str | None = None
    owner: str | None = None
    patient_digest: str | None = Field(
        default=None, description="SHA-256 of the patient's id, when a patient was erased."
    )


class Changes(Data):
    items: list[Change]
    cursor: str


class AuditEvent(Data):
    user: Name
    action: Name
    project: Name | None = Field(default=None, description="The project's id.")
    document: Name | None = None


class AuditEvents(Data):
    events: list[AuditEvent] = Field(max_length=10 * limits.BATCH_ITEMS)


class AuditEntry(Data):
    id: str
    at: datetime
    user: str
    action: str
    project: str | None = None
    documents: list[str] = Field(default_factory=list)
    owner: str | None = None
    seal: int | None = Field(default=None, description="Its link in the hash chain.")


class AuditFilter(Data):
    project: str | None = Field(default=None, description="A name, or an erased project's id.")
    user: str | None = None
    action: str | None = None
    document: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class AuditSearch(AuditFilter):
    cursor: str | None = None
    limit: int = Field(default=100, ge=1, le=1000)


class AuditCheck(Data):
    intact: bool
    entries: int
    seals: int
    head: str = Field(description="Keep this elsewhere: a later check can then show a cut tail.")
    problem: str | None = None
