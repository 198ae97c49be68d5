"""A note's findings as a FHIR Bundle. Each points to the characters that it came from."""

import base64
import re
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import goldnote
from goldnote.formats.ehr_notes import timestamp
from goldnote.formats.fhir.index import Resource
from goldnote.graph import Graph
from goldnote_ehr.findings.finder import Finding, find
from goldnote_ehr.findings.resources import TERMINOLOGY, coded, resource_for, verification
from goldnote_ehr.reading import Vocabulary

HL7 = "http://hl7.org/fhir/StructureDefinition/"
SMART = "http://fhir-registry.smarthealthit.org/StructureDefinition/"
_UNKNOWN = {"extension": [{"url": f"{HL7}data-absent-reason", "valueCode": "unknown"}]}
_INSTANT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")


@dataclass
class Source:
    """The note. `subject` and `encounter` are FHIR References."""

    text: str
    subject: Resource = field(default_factory=dict)
    encounter: Resource = field(default_factory=dict)
    date: str = ""
    reference: str = ""
    verbatim: bool = False
    """The resource at `reference` holds this very text, so offsets count in it."""


@dataclass
class Author:
    algorithm: str
    version: str
    confirmed: bool = False


def bundle(source: Source, graph: Graph, vocabulary: Vocabulary, author: Author) -> Resource:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    entries: list[Resource] = []

    def add(resource: Resource) -> Resource:
        id = str(uuid.uuid4())
        entries.append({"fullUrl": f"urn:uuid:{id}", "resource": {**resource, "id": id}})
        return {"reference": f"urn:uuid:{id}"}

    subject, date = _pruned(source.subject) or _UNKNOWN, _date(source.date)
    origin = {"reference": source.reference}
    note = origin if source.reference and source.verbatim else add(_copy(source, subject))
    targets = []
    for finding in find(source.text, graph, vocabulary):
        if resource := resource_for(finding, source.text, author.confirmed, date):
            visit = "context" if finding.role == "medication" else "encounter"
            whose = {"subject": subject, visit: source.encounter}
            targets.append(add(resource | whose | _marks(finding, note, author)))
    agent = {
        "type": coded(f"{TERMINOLOGY}provenance-participant-type", "assembler"),
        "who": {"display": f"Goldnote {goldnote.__version__}, {author.algorithm} {author.version}"},
    }
    add(
        {
            "resourceType": "Provenance",
            "target": targets or [note],
            "recorded": now,
            "agent": [agent],
            "entity": [{"role": "source", "what": origin if source.reference else note}],
        }
    )
    whole = {"resourceType": "Bundle", "type": "collection", "timestamp": now, "entry": entries}
    pruned: Resource = _pruned(whole)
    return pruned


def _copy(source: Source, subject: Resource) -> Resource:
    data = base64.b64encode(source.text.encode()).decode()
    return {
        "resourceType": "DocumentReference",
        "status": "current",
        "subject": subject,
        "content": [{"attachment": {"contentType": "text/plain; charset=utf-8", "data": data}}],
        "context": {"encounter": [source.encounter], "related": [{"reference": source.reference}]},
    }


def _marks(finding: Finding, note: Resource, author: Author) -> Resource:
    derivations = [
        {
            "url": f"{HL7}derivation-reference",
            "extension": [
                {"url": "reference", "valueReference": note},
                {"url": "offset", "valueInteger": start},
                {"url": "length", "valueInteger": end - start},
            ],
        }
        for start, end in finding.mention.entity.spans
    ]
    made_by = [
        {"url": "algorithm", "valueString": f"Goldnote {author.algorithm}"},
        {"url": "version", "valueString": author.version},
    ]
    return {
        "meta": {"tag": verification(author.confirmed)["coding"]},
        "extension": derivations,
        "modifierExtension": [
            {"url": f"{SMART}nlp-source", "extension": made_by},
            {"url": f"{SMART}nlp-polarity", "valueBoolean": finding.context.polarity != "absent"},
        ],
    }


def _date(written: str) -> str:
    """FHIR takes a time only with its zone."""
    if timestamp(written) is None:
        return ""
    whole = _INSTANT.fullmatch(written)
    return written if whole else datetime.fromisoformat(written).date().isoformat()


def _pruned(value: Any) -> Any:
    """FHIR forbids empty strings, lists and objects."""
    if isinstance(value, dict):
        pairs = ((name, _pruned(each)) for name, each in value.items())
        return {name: each for name, each in pairs if each is not None} or None
    if isinstance(value, list):
        return [each for each in map(_pruned, value) if each is not None] or None
    return None if isinstance(value, str) and not value.strip() else value
