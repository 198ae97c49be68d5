"""Documents, and reading them in bulk. The service's other bodies are in `documents_*`."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from goldnote import limits
from goldnote.api.common import Problem
from goldnote.api.documents_layers import Layer, LayerSummary, OwnerKind
from goldnote.base import Data
from goldnote.graph import Name

Split: TypeAlias = Literal["train", "dev", "test"]
DocumentState: TypeAlias = Literal["active", "superseded", "withdrawn"]
# The furthest that people have got: nobody began, some are at work, all finished, gold finished.
DocumentStatus: TypeAlias = Literal["untouched", "open", "finished", "gold"]
Cell: TypeAlias = Annotated[str, Field(max_length=10_000)]
# Well-known fields: patient, date (ISO 8601), kind, accession, author, age (a number), sex, split.
Metadata: TypeAlias = dict[Name, Cell | bool | int | float | list[Cell] | None]
# A character can take six bytes as JSON.
BATCH_CHARACTERS = limits.REQUEST_BYTES // 8


class NewDocument(Data):
    name: str = Field(min_length=1, max_length=1024)
    text: str
    metadata: Metadata = Field(default_factory=dict, max_length=200)
    supersede: bool = Field(
        default=False,
        description="If the name holds other text, this corrects it: it takes the name, and "
        "annotations whose text is unchanged carry over for review. If the text is equal, "
        "the metadata given is set.",
    )


class NewDocuments(Data):
    items: list[NewDocument] = Field(max_length=limits.BATCH_ITEMS)


class Added(Data):
    id: str | None = None
    name: str
    outcome: Literal["created", "existing", "superseded", "withdrawn", "refused"]
    supersedes: str | None = None
    error: Problem | None = None


class Assigned(Data):
    round: str
    user: str
    team: str | None = None
    suggestions: bool = True
    practice: bool = False
    version: int | None = None
    finished: bool = False


class DocumentSummary(Data):
    id: str
    name: str
    metadata: Metadata = Field(default_factory=dict)
    characters: int
    digest: str = Field(description="SHA-256 of the text as UTF-8.")
    state: DocumentState = "active"
    status: DocumentStatus = "untouched"
    split: Split | None = None
    blind: bool = Field(default=False, description="Someone assigned to it has not finished.")
    suggestions: bool = Field(default=True, description="Whether the caller gets any on it.")
    guidelines: int | None = Field(
        default=None, description="The version that the caller's round on it is tied to, if any."
    )
    assignments: list[Assigned] = Field(default_factory=list)
    owners: list[LayerSummary] = Field(default_factory=list, description="Who has a layer on it.")
    supersedes: str | None = None
    superseded_by: str | None = None
    created: datetime


class Document(DocumentSummary):
    text: str


class CorpusDocument(Document):
    """`text` is empty unless asked for."""

    layers: list[Layer] = Field(default_factory=list)
    hidden: list[str] = Field(
        default_factory=list, description="Owners asked for whose layers the caller may not see."
    )


class DocumentFilter(Data):
    ids: list[str] | None = Field(default=None, max_length=100_000)
    names: list[str] | None = Field(default=None, max_length=100_000)
    metadata: Metadata = Field(
        default_factory=dict, description="Equal, ignoring case. A list means any of these."
    )
    date_from: str | None = Field(default=None, description="ISO 8601, included.")
    date_to: str | None = Field(default=None, description="ISO 8601, included.")
    status: DocumentStatus | None = None
    split: Split | None = None
    round: str | None = Field(default=None, description="Assigned in this open round.")
    queue: str | None = Field(default=None, description="Assigned to this user, and unfinished.")
    unfinished_by: str | None = Field(default=None, description="This owner has not finished it.")
    annotated: bool = Field(default=False, description="A person or gold has a layer on it.")
    state: DocumentState = "active"


class CorpusQuery(DocumentFilter):
    """Documents in the order added, each with the layers that the caller may see."""

    text: bool = True
    layers: bool = True
    graphs: bool = Field(default=True, description="False gives each layer without its graph.")
    owners: list[str] | None = None
    kinds: list[OwnerKind] | None = None
    finished: bool = Field(default=False, description="Only finished layers.")
    decisions: bool = False
    training: bool = Field(
        default=False,
        description="Only what may feed a shared model: no blind or test document, and no "
        "system's or trainee's layer. Documents left with no layer are left out.",
    )
    snapshot: str | None = Field(
        default=None,
        description="Read this snapshot's frozen layers, by id or name. Of the filters, only "
        "`ids` and `split` then apply.",
    )
    cursor: str | None = None
    limit: int = Field(default=500, ge=1, le=limits.BATCH_ITEMS)


class MetadataUpdate(Data):
    metadata: Metadata = Field(max_length=200, description="Null removes a field; others stay.")


class Selection(Data):
    """Documents by id, by name, or by the `patient` of their metadata."""

    ids: list[str] = Field(default_factory=list, max_length=100_000)
    names: list[str] = Field(default_factory=list, max_length=100_000)
    patient: Cell | None = None


class Affected(Data):
    documents: list[str]
