"""Topics and phrases from which to build a taxonomy."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from goldnote.api.agreement_rounds import Seed
from goldnote.api.documents import Metadata
from goldnote.base import Data
from goldnote.graph import Name


class Discover(Data):
    topics: int = Field(default=12, ge=1, le=100)
    phrases: int = Field(default=100, ge=1, le=1000)
    sample: int = Field(default=2000, ge=2, le=20_000, description="The most documents to read.")
    seed: Seed = 0
    metadata: Metadata = Field(default_factory=dict, description="Only where these are equal.")


class Topic(Data):
    words: list[str]
    share: float


class Phrase(Data):
    text: str
    count: int
    documents: int


class Discovery(Data):
    created: datetime
    documents: int
    topics: list[Topic]
    phrases: list[Phrase]


class Adopt(Data):
    """Add terms to a type's word list, or make a new type that starts with these terms."""

    to: Literal["type", "term"]
    type: Name
    terms: list[Name] = Field(default_factory=list, max_length=1000)
    parent: Name | None = None


class Adopted(Data):
    version: int = Field(description="Of the schema.")
    terms: int = Field(description="How many the type has now.")
