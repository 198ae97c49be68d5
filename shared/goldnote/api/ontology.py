"""Bodies of the ontology service. Text travels in bodies, never in a URL.

GET    /v1/ontologies                             Page[Ontology]
GET    /v1/ontologies/{name}                      Ontology
PATCH  /v1/ontologies/{name}                      OntologyChange -> Ontology
DELETE /v1/ontologies/{name}
POST   /v1/ontologies/{name}/versions             a file, Load in the query -> Job
GET    /v1/ontologies/{name}/versions             Page[OntologyVersion]
DELETE /v1/ontologies/{name}/versions/{version}
POST   /v1/ontologies/{name}/map                  MapRequest -> Mappings
POST   /v1/ontologies/{name}/search               ConceptSearch -> ConceptHits
GET    /v1/ontologies/{name}/concept?code=        ConceptDetail
GET    /v1/ontologies/{name}/children?code=       Page[ConceptSummary]; no code gives the roots
POST   /v1/ontologies/{name}/subset               SubsetRequest -> Page[ConceptTerms]
POST   /v1/ontologies/{name}/tag                  TagRequest -> Tags
GET    /v1/projects/{project}/gone-codes          Page[GoneCode]
GET    /v1/licences/umls                          Licence (PUT a LicenceKey; DELETE)
"""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.graph import Span

OntologyFormat: TypeAlias = Literal["table", "rrf", "rf2", "obo", "owl", "fhir"]
Reason: TypeAlias = Literal[
    "confirmed", "exact", "abbreviation", "spelling", "meaning", "part", "code", "prefix"
]
DocumentText: TypeAlias = Annotated[str, Field(max_length=limits.DOCUMENT_CHARACTERS)]
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"
MENTION_CHARACTERS = 2_000
TAG_CHARACTERS = 5_000_000
VERSIONS = 100


class LoadOptions(Data):
    format: OntologyFormat | None = Field(default=None, description="Told from the file if unset.")
    version: str | None = Field(
        default=None, pattern=NAME_PATTERN, description="A name for this release; else 1, 2, 3…"
    )
    term_column: str | None = Field(default=None, description="A header, or a number from 1.")
    code_column: str | None = Field(default=None, description="A header, or a number from 1.")
    encoding: str = Field(default="utf-8-sig", max_length=40, description="Not for XML or JSON.")
    sources: list[str] = Field(default_factory=list, description="UMLS sources to keep (SAB).")
    languages: list[str] = Field(
        default_factory=list, description="Languages to keep, such as ENG or en; else English."
    )
    semantic_types: list[str] = Field(
        default_factory=list, description="Semantic types to keep, by name or by TUI."
    )
    licence: Literal["umls"] | None = Field(
        default=None, description="Serve only users whose UMLS licence was checked."
    )
    skip_bad_rows: bool = Field(
        default=False, description="List malformed rows and load the rest, instead of failing."
    )


class Load(LoadOptions):
    filename: str = Field(default="terms", max_length=500, description="Tells an archive's kind.")


class OntologyVersion(Data):
    version: str
    status: Literal["loading", "spelling", "ready"] = Field(
        description="`spelling` serves, but its search by meaning is still being built."
    )
    format: OntologyFormat | None = None
    file: str = ""
    release: str | None = Field(default=None, description="What the file calls its release.")
    concepts: int = 0
    terms: int = 0
    obsolete: int = 0
    hierarchy: bool = False
    semantic_types: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    job: str | None = None
    created: datetime


class Ontology(Data):
    name: str
    description: str = ""
    url: str = Field(default="", description="Its FHIR system.")
    licence: Literal["umls"] | None = None
    serving: OntologyVersion | None = None
    loading: OntologyVersion | None = None
    editable: bool = Field(default=False, description="The caller may load, change and delete it.")


class OntologyChange(Data):
    """Fields that are left out stay as they are."""

    version: str | None = Field(default=None, description="Serve this version.")
    description: str | None = Field(default=None, max_length=2_000)
    url: str | None = Field(default=None, max_length=500)
    licence: Literal["umls"] | None = None


class Scope(Data):
    version: str | None = Field(default=None, description="The serving version if unset.")
    root: str | None = Field(default=None, description="Only this code and those below it.")


class Mention(Data):
    text: str = Field(max_length=MENTION_CHARACTERS)
    context: DocumentText | None = Field(default=None, description="The text of its document.")


class MapRequest(Scope):
    mentions: list[Mention] = Field(max_length=limits.BATCH_ITEMS)
    limit: int = Field(default=5, ge=1, le=100)
    project: str | None = Field(default=None, description="Use the mappings confirmed there.")
    type: str | None = Field(
        default=None, description="An entity type of `project`, whose subtree is then the root."
    )


class ConceptHit(Data):
    code: str
    term: str = Field(description="The concept's preferred term.")
    score: float = Field(description="From 0 to 1.")
    matched: str = Field(description="The term that came closest.")
    reason: Reason
    expansion: str | None = Field(
        default=None, description="The mention with its abbreviations spelt out."
    )


class Mappings(Data):
    results: list[list[ConceptHit]] = Field(description="Per mention, best first.")
    version: str
    meaning: bool = Field(description="False while only spelling search serves.")


class ConceptSearch(Scope):
    text: str = Field(max_length=MENTION_CHARACTERS, description="A code, or the starts of words.")
    limit: int = Field(default=20, ge=1, le=100)


class ConceptHits(Data):
    results: list[ConceptHit]
    version: str
    meaning: bool = Field(description="False while only spelling search serves.")


class ConceptSummary(Data):
    code: str
    term: str
    obsolete: bool = False
    children: int = 0


class ConceptDetail(Data):
    code: str
    term: str
    version: str
    synonyms: list[str] = Field(default_factory=list)
    definition: str = ""
    semantic_types: list[str] = Field(default_factory=list)
    obsolete: bool = False
    replaced_by: list[str] = Field(default_factory=list)
    parents: list[ConceptSummary] = Field(default_factory=list)
    children: int = 0


class SubsetRequest(Scope):
    """Current concepts that meet every condition given."""

    semantic_types: list[str] = Field(default_factory=list, max_length=limits.BATCH_ITEMS)
    codes: list[str] = Field(default_factory=list, max_length=10_000)
    limit: int = Field(default=1_000, ge=1, le=10_000)
    cursor: str | None = None


class ConceptTerms(Data):
    code: str
    term: str
    synonyms: list[str] = Field(default_factory=list)


class TagRequest(Scope):
    texts: list[DocumentText] = Field(max_length=limits.BATCH_ITEMS)
    semantic_types: list[str] = Field(default_factory=list, max_length=limits.BATCH_ITEMS)


class Tag(Data):
    span: Span
    code: str
    term: str
    semantic_types: list[str] = Field(default_factory=list)


class Tags(Data):
    results: list[list[Tag]] = Field(description="Per text, in order; no two overlap.")
    version: str


class GoneUse(Data):
    document: str
    owner: str
    entity: str


class GoneCode(Data):
    """A code that annotations carry, and that the serving version dropped or made obsolete."""

    ontology: str
    code: str
    term: str
    status: Literal["removed", "obsolete"]
    versions: list[str] = Field(description="The versions that it was mapped with.")
    replaced_by: list[ConceptSummary] = Field(default_factory=list)
    count: int
    uses: list[GoneUse] = Field(description="The first thousand.")


class LicenceKey(Data):
    api_key: str = Field(min_length=1, max_length=200, description="Checked, and never stored.")


class Licence(Data):
    configured: bool = Field(description="An administrator has switched the check on.")
    valid_until: datetime | None = None
