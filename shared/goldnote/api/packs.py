"""Packs, context and sections. `P` is `/v1/projects/{project}`.

POST /v1/context                      ContextRequest -> Contexts
POST /v1/sections                     SectionsRequest -> FoundSections
GET  /v1/packs                        -> Page[PackSummary]
GET  /v1/packs/{pack}                 -> PackFiles
POST /v1/packs/projects               PackProject -> Project; its first training starts
GET  P/pack                           -> PackFiles
POST /v1/summary                      SummaryRequest -> Summaries
GET  P/documents/{id}/labels?owner=   -> DerivedLabels, from that layer's entities
"""

from typing import Annotated, Literal

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.graph import Concept, Name, Section, Span, Value

PACK_CHARACTERS = 3_000_000
REQUEST_SPANS = 100_000
Text = Annotated[str, Field(max_length=limits.DOCUMENT_CHARACTERS)]


class ContextItem(Data):
    text: Text
    spans: list[Span] = Field(max_length=limits.LAYER_ANNOTATIONS)


class ContextRequest(Data):
    items: list[ContextItem] = Field(max_length=10 * limits.BATCH_ITEMS)


class SpanContext(Data):
    polarity: Literal["present", "absent", "uncertain"]
    temporality: Literal["current", "historical", "hypothetical"]
    experiencer: Literal["patient", "other"]


class Contexts(Data):
    results: list[list[SpanContext]] = Field(description="For each item, one for each span.")


class SectionsRequest(Data):
    texts: list[Text] = Field(max_length=limits.BATCH_ITEMS)


class FoundSections(Data):
    results: list[list[Section]]


class PackSummary(Data):
    name: str
    title: str
    description: str
    entities: int = Field(description="How many entity types can be annotated.")
    relations: list[str]
    sections: list[str]
    labels: list[str]


class PackFiles(Data):
    files: dict[Name, str] = Field(max_length=20, description="The folder's files, by name.")


class PackProject(Data):
    name: Name
    description: str = Field(default="", max_length=10_000)
    pack: Name | PackFiles = Field(description="A built-in pack's name, or a pack of your own.")


class Tag(Data):
    name: str
    concepts: list[Concept] = Field(default_factory=list)
    spans: list[Span] = Field(default_factory=list, description="None if the pack implies it.")
    uncertain: bool = False


class Summary(Data):
    where: list[Tag]
    how: list[Tag]
    what: list[Tag]


class SummaryRequest(Data):
    model: Name = Field(description="A project that started from an imaging pack.")
    texts: list[Text] = Field(max_length=limits.BATCH_ITEMS)


class Summaries(Data):
    model_version: str
    results: list[Summary]


class DerivedLabel(Data):
    value: Value | None
    evidence: list[Span] = Field(description="The sentences that the value rests on.")


class DerivedLabels(Data):
    labels: dict[str, DerivedLabel]
