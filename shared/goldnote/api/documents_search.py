"""Search by words and by graph pattern."""

from pydantic import Field

from goldnote.api.documents import Cell, DocumentFilter, DocumentSummary
from goldnote.base import Data
from goldnote.graph import Name, Span, Value


class EntityPattern(Data):
    """What is left out matches anything."""

    type: Name | None = Field(default=None, description="Its descendants match too.")
    text: Cell | None = Field(default=None, description="Whole words that the entity contains.")
    attributes: dict[Name, Value] = Field(default_factory=dict, max_length=20)
    concept: Name | None = Field(default=None, description="A code.")
    flagged: bool = False


class Link(Data):
    type: Name | None = None
    target: EntityPattern = Field(default_factory=EntityPattern)


class Pattern(EntityPattern):
    relations: list[Link] = Field(default_factory=list, max_length=10)


class Search(DocumentFilter):
    words: str = Field(
        default="", max_length=1000, description='All must occur. Put a "phrase" in quotes.'
    )
    name: str = Field(
        default="",
        max_length=1024,
        description="The start of a name. A list is then in order of name.",
    )
    pattern: Pattern | None = None
    labels: dict[Name, Value] = Field(default_factory=dict, max_length=20)
    owner: Name | None = Field(default=None, description="By default, any layer that you may see.")
    flagged: bool = Field(default=False, description="A layer or an annotation is flagged.")
    reverse: bool = Field(default=False, description="The last added come first.")
    after: str | None = Field(default=None, description="Start after this document.")
    before: str | None = Field(default=None, description="Go back from this document.")
    cursor: str | None = None
    limit: int = Field(default=50, ge=1, le=1000)


class Match(Data):
    span: Span
    before: str
    text: str
    after: str
    owner: str | None = None
    entity: str | None = None
    type: str | None = None


class Hit(DocumentSummary):
    matches: list[Match] = Field(default_factory=list, description="The first few.")
