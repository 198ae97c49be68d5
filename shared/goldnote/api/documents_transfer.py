"""Import, export and metadata tables. Each is a job, and its report is the job's `result`."""

from typing import Literal

from pydantic import Field

from goldnote.api.common import Job
from goldnote.api.documents import DocumentFilter
from goldnote.api.documents_layers import GOLD, OwnerKind
from goldnote.api.documents_projects import TypeGroup
from goldnote.base import Data
from goldnote.formats.model import Options
from goldnote.graph import Name

# The content type of an upload that is one Zstandard frame, with its size, around the file.
PACKED = "application/zstd"


class Uploaded(Data):
    id: str = Field(description="Kept for a day, or until it has been imported.")


class FileNote(Data):
    file: str
    line: int | None = None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f' line {self.line}' if self.line else ''}: {self.cause}"


class MetadataTable(Data):
    upload: str
    column: str | None = Field(
        default=None, description="The column that says which document a row is about."
    )
    field: str = Field(
        default="name", description="What that column holds: names, or a field such as patient."
    )
    date_order: Literal["dmy", "mdy"] | None = None
    encoding: str = "utf-8-sig"


class MetadataReport(Data):
    rows: int = 0
    updated: int = Field(default=0, description="Documents that changed.")
    missed: int = Field(default=0, description="Rows that match no document.")
    unmatched: list[FileNote] = Field(default_factory=list)
    warnings: list[FileNote] = Field(default_factory=list)
    problems: list[FileNote] = Field(default_factory=list)


class Import(Data):
    uploads: list[str] = Field(min_length=1, max_length=10_000)
    owner: Name = Field(default=GOLD, description="Whose layer the annotations become.")
    kind: OwnerKind = "gold"
    options: Options = Field(default_factory=Options)
    metadata: MetadataTable | None = None
    finish_empty: bool = Field(
        default=False, description="A text with no annotations is known to have none."
    )
    supersede: bool = Field(default=False, description="Other text under a name is a correction.")
    preview: bool = Field(default=False, description="Read the files and store nothing.")


class TypeUse(Data):
    group: TypeGroup
    name: str = Field(description="As it would be stored, after `options.types`.")
    count: int
    declared: bool
    suggestion: str | None = Field(default=None, description="The schema's closest type.")


class ImportReport(Data):
    """Each list keeps its first 10,000 entries; the counts are whole."""

    documents: int = Field(default=0, description="Read without a problem.")
    created: int = 0
    existing: int = 0
    superseded: int = 0
    withdrawn: int = 0
    layers: int = Field(default=0, description="Written by this import.")
    unannotated: int = Field(default=0, description="Texts that came with no annotations.")
    failed: int = 0
    problems: list[FileNote] = Field(default_factory=list)
    warnings: list[FileNote] = Field(default_factory=list)
    departures: dict[str, int] = Field(
        default_factory=dict, description="Where kept annotations break the schema, by document."
    )
    skipped: list[FileNote] = Field(default_factory=list)
    types: list[TypeUse] = Field(default_factory=list)
    metadata: MetadataReport | None = None


class Export(Data):
    format: str = "jsonl"
    owner: Name = GOLD
    others: bool = Field(default=False, description="Every other layer too, if the format can.")
    snapshot: str | None = Field(default=None, description="A release or a closed round.")
    documents: DocumentFilter = Field(default_factory=DocumentFilter)


class ExportReport(Data):
    file: str = Field(description="The id of a zip archive, kept for a day.")
    documents: int
    unannotated: int
    unfinished: int
    losses: dict[str, int] = Field(description="What the format could not hold.")


class Erased(Data):
    documents: list[str] = Field(default_factory=list)
    projects: list[str] = Field(default_factory=list, description="Retrain the models of these.")
    releases: list[str] = Field(
        default_factory=list, description="Those that lost documents, as PROJECT/RELEASE."
    )


class ImportJob(Job):
    result: ImportReport | None = None  # type: ignore[assignment]


class ExportJob(Job):
    result: ExportReport | None = None  # type: ignore[assignment]


class MetadataJob(Job):
    result: MetadataReport | None = None  # type: ignore[assignment]


class ErasureJob(Job):
    result: Erased | None = None  # type: ignore[assignment]


class FormatInfo(Data):
    name: str
    title: str
    writes: bool


class SchemaFile(Data):
    name: str = Field(default="The schema", max_length=1024)
    content: str


class Patient(Data):
    patient: str = Field(min_length=1, max_length=10_000)
