"""What readers yield and writers take."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from pydantic import Field

from goldnote.base import Data
from goldnote.graph import Graph


@dataclass(frozen=True, slots=True)
class Problem:
    """A place and a cause, which never quotes the text.

    From a reader it stands for something that could not be read; on a document it is a warning.
    """

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f' line {self.line}' if self.line else ''}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that holds no document, which is no failure."""

    file: str
    cause: str


@dataclass(slots=True)
class Document:
    """`graph` is None for a text with no annotations, and empty for one known to have none.

    A format that names who annotated gives `layers` by person and `systems` by program.
    """

    name: str
    text: str
    graph: Graph | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    layers: dict[str, Graph] = field(default_factory=dict)
    systems: dict[str, Graph] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    file: str = ""
    line: int | None = None

    def graphs(self) -> list[Graph]:
        own = [] if self.graph is None else [self.graph]
        return [*own, *self.layers.values(), *self.systems.values()]


def first_name(*names: object) -> str:
    """A record may give null, or nothing, where it has no name."""
    return next((str(name) for name in names if name not in (None, "")), "")


Item: TypeAlias = Document | Problem | Skipped


class Options(Data):
    """How to read files that do not say it themselves."""

    format: str | None = Field(default=None, description="Left out, each file's own is found.")
    encoding: str = Field(default="utf-8-sig", description="Of text files and tables.")
    text_columns: list[str] = Field(
        default_factory=list, description="In a table of notes; several are joined as paragraphs."
    )
    name_column: str | None = None
    metadata_columns: dict[str, str] | None = Field(
        default=None, description="Metadata field to column. Left out, every other column is kept."
    )
    date_order: Literal["dmy", "mdy"] | None = None
    types: dict[str, str] = Field(
        default_factory=dict, description="Type names in the files, to the names to store."
    )
