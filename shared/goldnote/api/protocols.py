"""The bodies of other tools' suggestion protocols, as far as Goldnote reads them.

Label Studio also sends its own access token and passwords. No field here holds them.
"""

from typing import Any

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.graph import Name


class Health(Data):
    status: str = "UP"


class BackendVersion(Data):
    model_version: str


class Task(Data):
    id: int = 0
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

    task: int | None = None
    completed_by: int | None = None
    was_cancelled: bool = False
    result: list[dict[str, Any]] | None = None


class Configured(Data):
    label_config: str | None = None


class LabelStudioEvent(Data):
    action: str
    project: Configured = Field(default_factory=Configured)
    task: Task | list[Task] = Field(default_factory=list)
    annotation: Submission | list[Submission] = Field(default_factory=list)


class Learned(Data):
    layers: int = Field(description="Stored, or already as they were sent.")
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
