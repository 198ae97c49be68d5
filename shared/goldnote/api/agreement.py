"""Agreement and evaluation. The service's other bodies are in `agreement_*`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from goldnote.api.documents import Split
from goldnote.base import Data
from goldnote.graph import Graph, Name
from goldnote.matching.discrepancies import DiscrepancyKind, Subject
from goldnote.matching.matcher import MatchRule
from goldnote.matching.scores import Scores

AgreementRule: TypeAlias = Literal["exact", "overlap", "token"]
AgreementTable: TypeAlias = Literal[
    "types", "pairs", "documents", "confusion", "reliability", "annotators"
]
EvaluationTable: TypeAlias = Literal["types", "documents", "errors"]
LeftOut: TypeAlias = Annotated[
    list[str], Field(description="Documents with too many annotations on one place to score.")
]


class AgreementQuery(Data):
    match: AgreementRule = "exact"
    round: Name | None = Field(default=None, description="Its sides are its teams, if it has any.")
    kind: Name | None = Field(default=None, description="Only documents of this `kind`.")


class Agreed(Data):
    f1: float | None = Field(default=None, description="The mean over pairs.")
    interval: tuple[float, float] | None = Field(default=None, description="95%, by bootstrap.")
    iaa: float | None = Field(default=None, description="matches / (matches + non_matches).")
    matches: int = Field(default=0, description="Counted once for each side.")
    non_matches: int = 0


class FacetAgreement(Agreed):
    types: dict[str, Agreed] = Field(default_factory=dict)


class PairAgreement(Data):
    sides: tuple[str, str]
    documents: int
    f1: dict[str, float | None] = Field(description="By facet.")


class Reliability(Data):
    """On spans that two sides or more marked, so these say nothing of missed spans."""

    subject: Literal["type", "attribute", "label"]
    name: str
    items: int
    observed: float = Field(description="The share of items on which all agree.")
    cohen: float | None = Field(description="The mean over the pairs for which it is defined.")
    fleiss: float | None
    alpha: float | None


class Confusion(Data):
    ours: str | None = Field(description="The first side's type; null if it marked nothing there.")
    theirs: str | None
    count: int


class Work(Data):
    user: str
    documents: int
    seconds_per_document: float | None = Field(description="Over the documents that were timed.")
    annotations: int
    suggested: float | None = Field(description="The share that came from suggestions.")


class Agreement(AgreementQuery):
    documents: int = Field(description="Those that two sides or more have finished.")
    left_out: LeftOut = Field(default_factory=list)
    entities: FacetAgreement
    complete: FacetAgreement = Field(description="Entities together with all their attributes.")
    attributes: FacetAgreement
    relations: FacetAgreement
    concepts: FacetAgreement
    sections: FacetAgreement
    labels: FacetAgreement
    levels: list[FacetAgreement] = Field(description="Entities by level, from the hierarchy's top.")
    kinds: dict[str, float | None] = Field(description="Entity F1 by kind of document.")
    marked: dict[str, dict[str, int]] = Field(description="Entities by side and type.")
    pairs: list[PairAgreement]
    reliability: list[Reliability]
    confusion: list[Confusion]
    annotators: list[Work]


class DocumentScore(Data):
    document: str
    name: str
    f1: float | None = Field(description="Of entities, pooled over pairs.")
    overall: float | None = Field(description="Of entities, attributes and relations together.")
    differences: int = Field(description="Counts that do not match, in all facets.")
    seconds: float | None = Field(default=None, description="The mean over its annotators.")
    trained: bool = False


class EvaluationQuery(Data):
    system: Name = Field(default="model", description="A system, a person, or `me`.")
    match: MatchRule = "exact"
    release: Name | None = Field(default=None, description="Score against its frozen gold.")
    split: Split | None = None
    unanswered: Literal["skip", "miss"] = Field(
        default="skip", description="What to do where the system has no finished layer."
    )


class Evaluation(Scores, EvaluationQuery):
    documents: int
    left_out: LeftOut = Field(default_factory=list)
    without_answer: int = Field(description="Gold documents where it has no finished layer.")
    trained: int = Field(description="Scored documents that the model learned from.")
    unseen: Scores | None = Field(description="The scores without those, if there are any.")


class FolderEvaluation(Scores):
    match: MatchRule
    documents: int
    radgraph: dict[str, dict[str, float | None]] | None = None
    warnings: list[str]
    refused: list[str]


class Paging(Data):
    cursor: str | None = Field(default=None, pattern=r"^\d{1,9}(\.\d{1,9})?$")
    limit: int = Field(default=50, ge=1, le=1000)


class DocumentsQuery(AgreementQuery, Paging):
    pass


class EvaluatedQuery(EvaluationQuery, Paging):
    pass


class ErrorQuery(EvaluatedQuery):
    error: DiscrepancyKind | None = None
    type: Name | None = None
    document: Name | None = None


class CellQuery(AgreementQuery, Paging):
    """A cell of the confusion matrix. A side that is left out marked nothing."""

    ours: Name | None = None
    theirs: Name | None = None


class Excerpt(Data):
    start: int = Field(description="Where it starts in the document.")
    text: str


class Instance(Data):
    """One place in a document, and what two sides made of it."""

    document: str
    name: str
    kind: DiscrepancyKind
    subject: Subject
    sides: tuple[str, str]
    ours: Graph
    theirs: Graph
    excerpt: Excerpt | None
    reason: str | None = Field(default=None, description="The adjudicator's, if one was given.")
    trained: bool = False
