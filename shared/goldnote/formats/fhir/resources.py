"""The elements of FHIR R4 that say what a note is. All others are ignored."""

from pydantic import ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from goldnote.base import Data


class Element(Data):
    model_config = ConfigDict(alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: object) -> object:
        """FHIR forbids null, but some serialisers write it for every empty element."""
        if isinstance(value, dict):
            return {name: each for name, each in value.items() if each is not None}
        return value


class Coding(Element):
    system: str = ""
    code: str = ""
    display: str = ""


class CodeableConcept(Element):
    coding: list[Coding] = Field(default_factory=list)
    text: str = ""

    def names(self) -> list[str]:
        """Most readable first."""
        return [
            self.text,
            *(coding.display for coding in self.coding),
            *(coding.code for coding in self.coding),
        ]


class Identifier(Element):
    system: str = ""
    value: str = ""
    type: CodeableConcept = Field(default_factory=CodeableConcept)


class Reference(Element):
    reference: str = ""
    display: str = ""
    identifier: Identifier = Field(default_factory=Identifier)


class Attachment(Element):
    content_type: str = ""
    data: str = ""
    url: str = ""


class Meta(Element):
    last_updated: str = ""


class Narrative(Element):
    status: str = ""
    div: str = ""


class Period(Element):
    start: str = ""


class Report(Element):
    id: str = ""
    meta: Meta = Field(default_factory=Meta)
    identifier: list[Identifier] = Field(default_factory=list)
    status: str = ""
    category: list[CodeableConcept] = Field(default_factory=list)
    subject: Reference = Field(default_factory=Reference)


class Content(Element):
    attachment: Attachment = Field(default_factory=Attachment)


class RelatesTo(Element):
    code: str = ""
    target: Reference = Field(default_factory=Reference)


class Context(Element):
    encounter: list[Reference] = Field(default_factory=list)
    period: Period = Field(default_factory=Period)
    related: list[Reference] = Field(default_factory=list)


class DocumentReference(Report):
    master_identifier: Identifier = Field(default_factory=Identifier)
    doc_status: str = ""
    type: CodeableConcept = Field(default_factory=CodeableConcept)
    date: str = ""
    author: list[Reference] = Field(default_factory=list)
    relates_to: list[RelatesTo] = Field(default_factory=list)
    content: list[Content] = Field(default_factory=list)
    context: Context = Field(default_factory=Context)


class DiagnosticReport(Report):
    text: Narrative = Field(default_factory=Narrative)
    code: CodeableConcept = Field(default_factory=CodeableConcept)
    encounter: Reference = Field(default_factory=Reference)
    effective_date_time: str = ""
    effective_period: Period = Field(default_factory=Period)
    issued: str = ""
    performer: list[Reference] = Field(default_factory=list)
    results_interpreter: list[Reference] = Field(default_factory=list)
    conclusion: str = ""
    presented_form: list[Attachment] = Field(default_factory=list)


class HumanName(Element):
    text: str = ""
    family: str = ""
    given: list[str | None] = Field(default_factory=list)


class Person(Element):
    """A Patient or a Practitioner."""

    id: str = ""
    name: list[HumanName] = Field(default_factory=list)
    gender: str = ""
    birth_date: str = ""
