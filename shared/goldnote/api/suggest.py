"""Suggestions. `P` is `/v1/projects/{project}`; long work answers 202 with a `Job`.

POST /v1/suggest                          SuggestRequest -> Suggested
GET  P/documents/{id}/suggestions         -> DocumentSuggestions
POST P/documents/{id}/feedback            Feedback -> ModelStatus
GET  P/next-document                      -> Page[Informative], best first
GET  P/model                              -> ModelStatus (cheap; poll it for a new version)
PUT  P/model/pin, DELETE P/model/pin      Pin -> ModelStatus
POST P/model/rollback                     -> ModelStatus
POST P/model/train                        Train -> Job, with result Trained
POST P/model/annotate                     Annotate -> Job, which fills the `model` layer
GET  P/model/curve, POST P/model/curve    -> Curve; the POST is a Job that measures more points
GET  P/model/doubts, POST P/model/doubts  -> Doubts; the POST is the Job that finds them
GET  P/models, P/models/{number}          -> Page[ModelVersion], newest first; ModelVersion
DELETE P/models/{number}
GET  P/models/{number}/archive            -> a zip of the model's folder
POST P/models                             such a zip -> ModelVersion
GET  P/templates, PUT P/templates         goldnote.templates.Templates; saving starts training
POST P/templates/preview                  Preview -> Page[Generated]; 422 names the place
PUT  P/terms/{type}                       goldnote.templates.WordList -> the same
GET  /internal/models?after=ISO           -> Page[ModelReady], oldest first
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.errors import TooLarge
from goldnote.graph import Entity, Graph, Name, Span
from goldnote.templates.model import Templates

REQUEST_CHARACTERS = 5_000_000
Confidence = Annotated[float, Field(ge=0, le=1)]


def check_size(texts: Sequence[str]) -> None:
    for index, text in enumerate(texts):
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise TooLarge(
                f"texts[{index}] has {len(text):,} characters; "
                f"the limit is {limits.DOCUMENT_CHARACTERS:,}. Split it."
            )
    if sum(map(len, texts)) > REQUEST_CHARACTERS:
        raise TooLarge(f"A request holds at most {REQUEST_CHARACTERS:,} characters. Send several.")


class SuggestRequest(Data):
    model: Name = Field(description="The project's name.")
    texts: list[str] = Field(max_length=limits.BATCH_ITEMS)
    version: str | None = Field(default=None, description="An earlier answer's `model_version`.")
    min_confidence: Confidence | None = Field(
        default=None, description="By default, the model's own threshold."
    )


class Suggested(Data):
    model_version: str
    results: list[Graph]


class DocumentSuggestions(Graph):
    """The caller's feedback is applied. What their layer already holds is not taken out.

    An id stands for its type and span, so it stays the same under a new model.
    """

    state: Literal["ready", "off", "training", "untrained"]
    model_version: str | None = None


class Verdict(Data):
    """What a person did with one suggestion."""

    action: Literal["accept", "edit", "reject", "draw", "undo"] = Field(
        description="`draw` reports an entity that was not suggested; `undo` takes a verdict back."
    )
    entity: Entity | None = Field(default=None, description="As suggested, or as drawn.")
    edited: Entity | None = Field(default=None, description="For `edit`: as it was saved.")
    id: str | None = Field(
        default=None,
        max_length=600,
        description="In place of `entity`: a suggested relation or section, or `label:NAME`.",
    )


class Feedback(Data):
    """The last verdict on a suggestion stands, so sending one again changes nothing."""

    verdicts: list[Verdict] = Field(max_length=limits.BATCH_ITEMS)
    model_version: Name | None = None


class Informative(Data):
    id: str
    name: str
    score: float = Field(description="How unsure the model is of this document.")


class TypeScore(Data):
    gold: int
    precision: float | None
    recall: float | None
    f1: float | None


class PartScore(TypeScore):
    types: dict[str, TypeScore] = Field(default_factory=dict)


class HeldOut(Data):
    """Scores on documents that were kept out while the model learned from the others."""

    documents: int
    overall: float | None = Field(description="F1 over every part; this decides what serves.")
    parts: dict[str, PartScore] = Field(
        description="entities (by overlap), exact, attributes, relations, concepts, sections and "
        "labels, where there are any."
    )


class ModelVersion(Data):
    number: int
    created: datetime
    kind: Literal["quick", "full", "loaded"]
    serving: bool = False
    note: str = Field(default="", description="Why it did not start serving, if it did not.")
    schema_version: int | None = None
    release: str | None = None
    documents: int = Field(default=0, description="How many it learned from.")
    training_set: list[str] | None = Field(default=None, description="Their ids; not in lists.")
    annotations: int = 0
    generated: int = Field(default=0, description="Examples from templates and the pack.")
    ontologies: dict[str, str] = Field(default_factory=dict, description="Versions, by name.")
    seconds: float = 0
    held_out: HeldOut | None = None
    erased: bool = Field(default=False, description="It learned from text that is now erased.")


class ModelStatus(Data):
    state: Literal["ready", "training", "untrained"]
    model_version: str | None = Field(default=None, description="MODEL.FEEDBACK, such as `7.12`.")
    number: int | None = None
    pinned: bool = False
    job: str | None = Field(default=None, description="The training under way.")
    failure: str | None = Field(default=None, description="Why the last training failed.")
    retrain: list[int] = Field(default_factory=list, description="Learned from erased text.")
    verdicts: dict[str, int] = Field(default_factory=dict, description="Counts, by action.")


class Pin(Data):
    version: str = Field(description="A model's number, or a whole `model_version`.")


class Train(Data):
    full: bool = Field(default=False, description="Tune the encoder too.")
    release: Name | None = Field(default=None, description="Learn from its train split.")
    force: bool = Field(default=False, description="Serve it even if it scores worse.")


class Trained(Data):
    model: ModelVersion
    model_version: str = Field(description="What serves now.")


class Annotate(Data):
    min_confidence: Confidence | None = None
    again: bool = Field(default=False, description="Also what this version has annotated.")


class Refused(Data):
    document: str
    cause: str


class CorpusAnnotated(Data):
    model_version: str
    documents: int = 0
    skipped: int = Field(default=0, description="This version had annotated them already.")
    refused: int = 0
    problems: list[Refused] = Field(default_factory=list, description="The first hundred.")


class CurvePoint(Data):
    documents: int
    f1: float | None = Field(description="Held-out entities, by overlap.")
    overall: float | None
    number: int | None = Field(default=None, description="Null if trained only for the curve.")


class Curve(Data):
    points: list[CurvePoint]


class Mention(Data):
    document: str
    name: str = ""
    id: str | None = Field(default=None, description="The entity's id in its layer.")
    span: Span
    type: str | None = Field(description="Null where the phrase was left unlabelled.")
    text: str = ""
    before: str = ""
    after: str = ""


class Doubt(Mention):
    score: float
    suggested: str | None = Field(description="The type that the model prefers, if any.")


class Inconsistency(Data):
    """One phrase that was labelled in different ways."""

    text: str = ""
    counts: dict[str, int] = Field(description="By type; `A + B` for both, empty for none.")
    mentions: list[Mention] = Field(description="Those that differ from the commonest way.")


class Doubts(Data):
    created: datetime | None = Field(default=None, description="Null until the job has run.")
    doubts: list[Doubt] = Field(default_factory=list)
    inconsistencies: list[Inconsistency] = Field(default_factory=list)


class Preview(Templates):
    count: int = Field(default=10, ge=1, le=200)
    seed: int = 0


class Generated(Graph):
    text: str


class ModelReady(Data):
    project: str = Field(description="The project's id.")
    number: int
    ready_at: datetime
