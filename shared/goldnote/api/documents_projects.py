"""Projects, their members, and the versions of their schema and guidelines."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from goldnote.base import Data
from goldnote.graph import Name, Span
from goldnote.schema import Schema

Role: TypeAlias = Literal["viewer", "annotator", "adjudicator", "manager"]
TypeGroup: TypeAlias = Literal["entities", "relations", "sections"]
Remark: TypeAlias = Annotated[str, Field(max_length=10_000)]
Markdown: TypeAlias = Annotated[str, Field(max_length=500_000)]


class ProjectSettings(Data):
    suggestions: bool = True
    sections: list[Name] = Field(
        default_factory=list, description="Confine annotation to these section types."
    )
    pack: Name | None = Field(default=None, description="The pack that the project started from.")


class Member(Data):
    user: Name
    role: Role


class Membership(Data):
    role: Role


class Project(Data):
    id: str = Field(description="Permanent. It stands for the name in any address.")
    name: str
    description: str = ""
    role: Role = Field(description="The caller's. Administrators and services are managers.")
    settings: ProjectSettings
    version: int = Field(description="Of the schema and guidelines, counted from 1.")
    members: list[Member]
    systems: list[str] = Field(description="Layer owners that are programs, `model` included.")
    created: datetime


class Example(Data):
    """A case that the guidelines show beside a type."""

    id: str = Field(default="", max_length=64, description="The server assigns it.")
    type: Name
    text: Remark
    spans: list[Span] = Field(default_factory=list, description="The marked part of `text`.")
    counter: bool = Field(default=False, description="Shows what not to annotate.")
    note: Remark = ""
    document: str | None = Field(default=None, description="Erased with this document.")


class Guidelines(Data):
    text: Markdown = Field(default="", description="Markdown.")
    types: dict[str, Markdown] = Field(default_factory=dict, description="Markdown by type name.")
    examples: list[Example] = Field(default_factory=list)


class NewProject(Data):
    name: Name
    description: Remark = ""
    definition: Schema = Field(default_factory=Schema, description="The schema.")
    guidelines: Guidelines = Field(default_factory=Guidelines)
    settings: ProjectSettings = Field(default_factory=ProjectSettings)


class ProjectUpdate(Data):
    """What is left out stays as it is, within `settings` too."""

    name: Name | None = None
    description: Remark | None = None
    settings: ProjectSettings | None = None


class VersionSummary(Data):
    version: int
    user: str
    created: datetime
    message: str = ""


class Version(VersionSummary):
    definition: Schema = Field(description="The schema.")
    guidelines: Guidelines


class NewVersion(Data):
    """What is left out stays. A type that keeps its `key` under another name is renamed."""

    base: int | None = Field(default=None, description="409 unless this is the current version.")
    definition: Schema | None = None
    guidelines: Guidelines | None = None
    message: Remark = ""


class SchemaDifference(Data):
    group: TypeGroup | Literal["labels"]
    name: str
    change: Literal["added", "removed", "renamed", "merged", "moved", "changed"]
    detail: str = ""


class VersionDiff(Data):
    old: int
    new: int
    types: list[SchemaDifference]
    guidelines: list[str] = Field(description="The lines of a unified diff.")


class TypeChange(Data):
    """Rename `type` to, merge it into, or move it below one name in `to`; or split it in several.

    A move with nothing in `to` takes the type to the top of the hierarchy.
    """

    action: Literal["rename", "merge", "split", "move"]
    group: TypeGroup = "entities"
    type: Name
    to: list[Name] = Field(default_factory=list)
    preview: bool = False
    base: int | None = None
    message: Remark = ""


class DocumentName(Data):
    id: str
    name: str


class TypeChangeReport(Data):
    version: int | None = Field(description="The new version; null for a preview.")
    differences: list[SchemaDifference]
    annotations: int
    layers: int
    documents: int
    estimated: bool = Field(
        default=False, description="The counts are scaled up from the first 1,000 documents."
    )
    revisit: list[DocumentName] = Field(
        description="The first 1,000 documents to look at again. Search for the type to get all."
    )


class Progress(Data):
    documents: int
    statuses: dict[str, int]
