"""A FHIR CodeSystem in JSON, read one top-level concept at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import ijson
from pydantic import Field, ValidationError

from goldnote import limits
from goldnote.base import Data
from goldnote.errors import Invalid
from goldnote_ontology.loaders.draft import PREFERRED, SYNONYM, Draft
from goldnote_ontology.loaders.languages import language_filter
from goldnote_ontology.loaders.source import Member

_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class _Designation(Data):
    language: str | None = None
    value: str


class _Concept(Data):
    code: str = Field(min_length=1)
    display: str = ""
    definition: str = ""
    designation: list[_Designation] = Field(default_factory=list)
    property: list[dict[str, Any]] = Field(default_factory=list)
    concept: list["_Concept"] = Field(default_factory=list)


def read(files: list[Member], draft: Draft) -> None:
    for member in files:
        try:
            _read(member, draft)
        except ijson.JSONError as error:
            cause = str(error).partition("\n")[0]
            raise Invalid(f"{member.name} is not valid JSON ({cause}).") from None


def _events(member: Member) -> Iterator[tuple[str, Any]]:
    with member.open() as stream:
        if member.head().startswith(b"\xef\xbb\xbf"):
            stream.read(3)
        depth = 0
        for event in ijson.basic_parse(stream):
            depth += _STEPS.get(event[0], 0)
            # Each level makes every path below it longer, so the cost grows with the square.
            if depth > limits.JSON_DEPTH:
                raise Invalid(f"{member.name} is nested more than {limits.JSON_DEPTH} levels deep.")
            yield event


def _read(member: Member, draft: Draft) -> None:
    # The resource's own fields may follow its concepts, and decide how those are read.
    fields = ("resourceType", "url", "version", "language", "content")
    head = {path: str(value) for path, _, value in ijson.parse(_events(member)) if path in fields}
    if head.get("resourceType") != "CodeSystem":
        raise Invalid(f"{member.name} is not a FHIR CodeSystem resource.")
    if head.get("content") == "not-present":
        raise Invalid(f"{member.name} describes a code system, but holds none of its codes.")
    draft.url, draft.release = head.get("url"), head.get("version")
    spoken = language_filter(draft.options, head.get("language", "en"))
    for number, item in enumerate(ijson.items(ijson.parse(_events(member)), "concept.item"), 1):
        try:
            _add(_Concept.model_validate(item), spoken, draft)
        except ValidationError as error:
            first = error.errors()[0]
            path = ".".join(map(str, first["loc"]))
            draft.fault(f"{member.name} concept {number}", f"{path}: {first['msg']}.")


def _add(concept: _Concept, spoken: Callable[[str | None], bool], draft: Draft) -> None:
    code = concept.code
    designations = [d.value for d in concept.designation if spoken(d.language)]
    draft.term(code, concept.display or ("" if designations else code), PREFERRED)
    for designation in designations:
        draft.term(code, designation, SYNONYM)
    if concept.definition:
        draft.definitions[code] = concept.definition
    for fact in concept.property:
        name = fact.get("code")
        value = next((value for key, value in fact.items() if key.startswith("value")), "")
        value = value.get("code", "") if isinstance(value, dict) else value
        if name in ("parent", "subsumedBy"):
            draft.parent(code, str(value))
        elif name == "child":
            draft.parent(str(value), code)
        elif name in ("replacedBy", "replaced-by"):
            draft.replace(code, str(value))
        elif (name == "status" and value in ("retired", "deprecated", "inactive")) or (
            name in ("inactive", "deprecated", "retirementDate") and value
        ):
            draft.obsolete.add(code)
    for child in concept.concept:
        draft.parent(child.code, code)
        _add(child, spoken, draft)
