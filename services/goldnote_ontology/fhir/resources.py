"""The little of FHIR R4 that the operations read."""

from typing import Any, Literal

from pydantic import Field

from goldnote.base import Data


class Coding(Data):
    system: str | None = None
    version: str | None = None
    code: str | None = None
    display: str | None = None


class CodeableConcept(Data):
    coding: list[Coding] = Field(default_factory=list, max_length=100)


class Filter(Data):
    property: Literal["concept"]
    op: Literal["is-a", "descendent-of", "is-not-a"]
    value: str


class Part(Data):
    system: str
    version: str | None = None
    concept: list[Coding] = Field(default_factory=list, max_length=10_000)
    filter: list[Filter] = Field(default_factory=list, max_length=20)


class Compose(Data):
    include: list[Part] = Field(min_length=1, max_length=20)
    exclude: list[Part] = Field(default_factory=list, max_length=20)


class ValueSet(Data):
    url: str | None = None
    compose: Compose


class Query(Data):
    """An operation's inputs, as the query of a GET gives them."""

    url: str | None = None
    system: str | None = None
    version: str | None = None
    systemVersion: str | None = None
    code: str | None = None
    display: str | None = None
    filter: str | None = Field(default=None, max_length=2_000)
    offset: int = Field(default=0, ge=0, lt=2**31)
    count: int = Field(default=1_000, ge=0, le=10_000)
    activeOnly: bool = True
    includeDesignations: bool = False


class Inputs(Query):
    coding: Coding | None = None
    codeableConcept: CodeableConcept | None = None
    valueSet: ValueSet | None = None

    def codings(self, system: str | None) -> list[Coding]:
        if self.codeableConcept:
            return self.codeableConcept.coding
        version = self.systemVersion or self.version
        plain = Coding(system=system, version=version, code=self.code, display=self.display)
        return [self.coding or plain]


class Parameters(Data):
    resourceType: Literal["Parameters"]
    parameter: list[dict[str, Any]] = Field(default_factory=list, max_length=100)

    def values(self) -> dict[str, Any]:
        return {
            str(each.get("name")): value
            for each in self.parameter
            for key, value in each.items()
            if key.startswith("value") or key == "resource"
        }
