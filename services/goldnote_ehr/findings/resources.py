"""One finding as a Condition, an Observation or a MedicationStatement."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from goldnote.formats.fhir.index import Resource
from goldnote.graph import Concept, Entity, Value, fold
from goldnote_ehr.findings.finder import Finding, roles, written

TERMINOLOGY = "http://terminology.hl7.org/CodeSystem/"
_NUMBER = re.compile(r"\d{1,9}(\.\d{1,9})?")


def coded(system: str, code: object, display: str = "") -> Resource:
    return {"coding": [{"system": system, "code": str(code), "display": display}]}


def verification(confirmed: bool) -> Resource:
    return coded(f"{TERMINOLOGY}condition-ver-status", "confirmed" if confirmed else "unconfirmed")


def resource_for(finding: Finding, text: str, confirmed: bool, date: str) -> Resource | None:
    """None for what is not about the patient, or has not happened."""
    polarity, temporality, experiencer = finding.context
    if experiencer != "patient" or temporality == "hypothetical":
        return None
    entity = finding.mention.entity
    # With its code, "no large effusion" would read as "no effusion".
    own = [] if finding.denies_only_some(text) else entity.concepts
    code = _concept(written(text, [finding.mention, *finding.qualifiers]), own)
    concepts = [concept for site in finding.sites for concept in site.entity.concepts]
    site = _concept(written(text, finding.sites), concepts)
    notes = [{"text": "Stated as history."}] if temporality == "historical" else []
    if finding.role == "medication":
        return {**_medication(finding, code), "dateAsserted": date, "note": notes}
    if finding.role == "condition" and polarity == "present":
        return {
            "resourceType": "Condition",
            "verificationStatus": verification(confirmed),
            "code": code,
            "bodySite": [site],
            "recordedDate": date,
            "note": notes + [{"text": f"{name}: {value}"} for name, value in _said(finding, text)],
        }
    return {
        "resourceType": "Observation",
        "status": "final" if confirmed else "preliminary",
        "code": code,
        "effectiveDateTime": "" if notes else date,
        "valueCodeableConcept": coded(roles().systems["snomed"], *roles().polarities[polarity]),
        "bodySite": site,
        "note": notes,
        "component": [{"code": {"text": name}, **_value(it)} for name, it in _said(finding, text)],
    }


def _said(finding: Finding, text: str) -> list[tuple[str, Value]]:
    attributes = finding.mention.entity.attributes.items()
    changes = [
        ("Change", "not " * (context.polarity == "absent") + written(text, [mention]))
        for mention, context in finding.changes
    ]
    context = ("polarity", "temporality", "experiencer")
    return [(name, value) for name, value in attributes if name.lower() not in context] + [*changes]


def _value(value: Value) -> Resource:
    if isinstance(value, bool):
        return {"valueBoolean": value}
    if isinstance(value, int | float):
        return {"valueQuantity": {"value": value}}
    return {"valueString": value if isinstance(value, str) else ", ".join(value)}


def _concept(words: str, concepts: Iterable[Concept]) -> Resource:
    codings = {
        (concept.ontology, concept.code): {
            "system": _system(concept.ontology),
            "code": " ".join(concept.code.split()),
            "display": concept.term,
        }
        for concept in concepts
        if concept.code.strip()
    }
    return {"coding": list(codings.values()), "text": words}


def _system(ontology: str) -> str:
    own = ontology and f"urn:goldnote:ontology:{quote(ontology, safe='')}"
    return roles().systems.get(fold(ontology), own)


def _attribute(entity: Entity, meaning: str) -> str:
    names = [fold(name) for name in roles().medication[meaning]]
    return next((str(it) for name, it in entity.attributes.items() if fold(name) in names), "")


def _medication(finding: Finding, code: Resource) -> Resource:
    entity = finding.mention.entity
    dose, unit, often = (_attribute(entity, each) for each in ("dose", "unit", "frequency"))
    dosage: dict[str, Any] = {"text": _attribute(entity, "directions")}
    if _NUMBER.fullmatch(dose):
        quantity = {"value": float(dose) if "." in dose else int(dose), "unit": unit}
        if ucum := roles().units.get(unit.lower()):
            quantity |= {"system": "http://unitsofmeasure.org", "code": ucum}
        dosage["doseAndRate"] = [{"doseQuantity": quantity}]
    if re.fullmatch(r"[1-9][0-9]?", often):
        dosage["timing"] = {"repeat": {"frequency": int(often), "period": 1, "periodUnit": "d"}}
    elif fold(often) in map(fold, roles().medication["as_needed"]):
        dosage["asNeededBoolean"] = True
    polarity, temporality, _ = finding.context
    # A drug that is only named may have been given once.
    sure = bool(often) and (polarity, temporality) == ("present", "current")
    return {
        "resourceType": "MedicationStatement",
        "status": "not-taken" if polarity == "absent" else "active" if sure else "unknown",
        "medicationCodeableConcept": {**code, "text": _attribute(entity, "name") or code["text"]},
        "dosage": [dosage],
    }
