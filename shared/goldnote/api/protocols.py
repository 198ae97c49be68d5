"""The bodies of other tools' suggestion protocols, as far as Goldnote reads them.

Label Studio also sends its own access token and passwords. No field here holds them.
"""

from typing import Annotated, Any, TypeAlias

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.graph import Name

Id: TypeAlias = Annotated[int, Field(ge=0, lt=2**63)]


class Health(Data):
    status: str = "UP"


class BackendVersion(Data):
    model_version: str


class Task(Data):
    id: Id = 0
    data: dict[str, Any]


class Predict(Data):
    tasks: list[Task] = Field(max_length=limits.BATCH_ITEMS)
    label_config: str | None = Field(default=None, description="By default, the schema's own.")


class Prediction(BackendVersion):
    score: float | None
    result: list[dict[str, Any]]


class Predictions(BackendVersion):
    results: list[Prediction]


class Submission(Data):
    """What Label Studio calls an annotation: one person's work on one task."""

    id: Id | None = None
    task: int | None = None
    completed_by: int | None = None
    was_cancelled: bool = False
    result: list[dict[str, Any]] | None = None


class Deleted(Data):
    id: Id


class Configured(Data):
    id: Id = 0
    label_config: str | None = None


class LabelStudioEvent(Data):
    action: str
    project: Configured = Field(default_factory=Configured)
    task: Task | list[Task] = Field(default_factory=list)
    annotation: Submission | list[Submission] = Field(default_factory=list)
    tasks: list[Deleted] = Field(default_factory=list)
    annotations: list[Deleted] = Field(default_factory=list)


class Learned(Data):
    layers: int = Field(description="Stored, or already as they were sent.")
    emptied: int = Field(default=0, description="Layers whose work the other tool has deleted.")
    refused: list[str] = Field(default_factory=list, description="Why each other one was not.")


class CasDocument(Data):
    xmi: str
    document_id: int = Field(default=0, alias="documentId")
    user_id: Name = Field(default="annotator", alias="userId")


class Recommender(Data):
    layer: Name
    feature: Name


class CasRequest(Data):
    metadata: Recommender
    type_system: str = Field(alias="typeSystem")


class CasPredict(CasRequest):
    document: CasDocument


class CasTrain(CasRequest):
    documents: list[CasDocument]


class CasPrediction(Data):
    document: str = Field(description="The XMI that was sent, with the suggestions added.")
