"""Layers, edits and their history."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, JsonValue

from goldnote import limits
from goldnote.api.common import Problem
from goldnote.api.documents_projects import Remark
from goldnote.base import Data
from goldnote.graph import Graph, Name, Span

GOLD = "gold"
MODEL = "model"
ME = "me"
LABEL = "label:"
# As many as fit one request with room to spare.
BATCH_ANNOTATIONS = 50_000

OwnerKind: TypeAlias = Literal["person", "gold", "system"]
LayerStatus: TypeAlias = Literal["untouched", "open", "finished"]
Revision: TypeAlias = Annotated[int, Field(ge=0, le=2**31)]
Seconds: TypeAlias = Annotated[float, Field(ge=0, le=86_400)]


class Coverage(Data):
    """What a finished layer answers for. Null means all: the whole text, or every type."""

    regions: list[Span] | None = None
    entities: list[str] | None = None
    relations: list[str] | None = None
    sections: list[str] | None = None
    labels: list[str] | None = None


class LayerSummary(Data):
    owner: str
    kind: OwnerKind
    status: LayerStatus


class Decision(Data):
    """An edit that carried a `decision`."""

    revision: int
    user: str
    at: datetime
    reason: str | None = None
    basis: dict[str, int] = Field(default_factory=dict)
    decision: dict[str, JsonValue]


class Layer(Graph, LayerSummary):
    revision: int = Field(description="0 if untouched.")
    coverage: Coverage | None = Field(default=None, description="Set while it is finished.")
    version: int | None = Field(default=None, description="The schema's, when it was finished.")
    seconds: float = Field(default=0, description="Time spent on it.")
    updated: datetime | None = None
    note: str = ""
    flagged: bool = False
    model_version: str | None = None
    practice: bool = Field(default=False, description="Made in a practice round.")
    decisions: list[Decision] = Field(default_factory=list, description="Only when asked for.")


class Edit(Data):
    """A 409 carries `revision` and `current`: each annotation in conflict, or null if deleted."""

    id: Name = Field(description="Made by the client, so that a retry applies once.")
    revision: Revision = Field(description="The revision that the edit was made on.")
    put: Graph = Field(default_factory=Graph)
    delete: list[str] = Field(default_factory=list, description="Ids; `label:NAME` for a label.")
    note: Remark | None = Field(default=None, description="On the layer as a whole.")
    flagged: bool | None = Field(default=None, description="Ask the adjudicator about it all.")
    seconds: Seconds = Field(default=0, description="Time spent since the last edit.")
    reason: Remark | None = None
    basis: dict[Name, Revision] = Field(
        default_factory=dict, description="Other layers' revisions that the edit was made on."
    )
    decision: dict[str, JsonValue] | None = Field(
        default=None, description="What an adjudicator settled. Kept, and read with the layer."
    )
    strict: bool = Field(
        default=False, description="409 if this layer, or one in `basis`, has moved on at all."
    )
    finish: bool = Field(default=False, description="Finish the layer in the same step.")
    coverage: Coverage | None = Field(default=None, description="Goes with `finish`.")


class Saved(Data):
    revision: int
    status: LayerStatus
    merged: bool = Field(
        default=False, description="Other edits came between. Read the layer before editing on."
    )
    warnings: list[str] = Field(default_factory=list)


class Finish(Data):
    coverage: Coverage | None = Field(
        default=None, description="By default today's types, in the project's sections."
    )
    seconds: Seconds = 0


class Restore(Data):
    revision: Revision


class Copy(Data):
    source: Name = Field(description="The owner whose layer fills this empty one.")


class HistoryEntry(Data):
    revision: int
    action: Literal["edit", "finish", "reopen", "restore", "import", "copy", "carry", "clear"]
    user: str
    at: datetime
    seconds: float = 0
    reason: str | None = None
    basis: dict[str, int] = Field(default_factory=dict)
    decision: dict[str, JsonValue] | None = None
    before: Graph = Field(description="What it replaced or deleted.")
    after: Graph = Field(description="What it put. Left empty when it wrote a whole layer.")
    put: int
    deleted: int


class DocumentEdit(Data):
    document: str
    owner: Name
    edit: Edit


class Edits(Data):
    items: list[DocumentEdit] = Field(max_length=limits.BATCH_ITEMS)


class LayerWrite(Data):
    document: str
    graph: Graph
    coverage: Coverage | None = None


class LayerWrites(Data):
    """Whole, finished layers. A layer that someone has edited since is refused."""

    owner: Name = MODEL
    kind: OwnerKind = "system"
    model_version: Name | None = None
    items: list[LayerWrite] = Field(max_length=limits.BATCH_ITEMS)


class Written(Data):
    document: str
    revision: int | None = None
    error: Problem | None = None
