import base64
import json

import pytest
from fhir.resources.R4B.bundle import Bundle

from goldnote import Client
from goldnote.errors import Invalid, NotFound
from goldnote.graph import Concept, Entity, Graph
from goldnote.schema import EntityType, Schema
from goldnote.templates import read_marked
from tests.ehr.messages import attachment, document_reference
from tests.ehr.patients import chest_project
from tests.support.stack import unique

NOTE = (
    "😷 She has asthma. No pneumonia. Her mother has epilepsy. Return if gout develops. "
    "She takes aspirin. She is not on warfarin."
)


def resources(bundle, *kinds):
    Bundle.model_validate(bundle)
    written = json.dumps(bundle)
    assert not any(empty in written for empty in ('""', "[]", "{}", "null"))
    found = [entry["resource"] for entry in bundle["entry"]]
    return [each for each in found if each["resourceType"] in kinds]


def place(resource):
    """The source that it points to, and the span in it."""
    source, offset, length = resource["extension"][0]["extension"]
    start = offset["valueInteger"]
    return source["valueReference"]["reference"], slice(start, start + length["valueInteger"])


def test_a_note_gives_only_the_patients_own_conditions(ehr, clinic, client):
    bundle = ehr.extract(clinic, document_reference("d1", NOTE))
    [asthma] = resources(bundle, "Condition")
    source, span = place(asthma)
    assert (source, NOTE[span]) == ("DocumentReference/d1", "asthma")
    assert asthma["verificationStatus"]["coding"][0]["code"] == "unconfirmed"
    assert asthma["subject"] == {"reference": "Patient/p1"}
    assert asthma["encounter"] == {"reference": "Encounter/v9"}

    [denied] = resources(bundle, "Observation")
    assert (denied["code"]["text"], denied["status"]) == ("pneumonia", "preliminary")
    assert denied["valueCodeableConcept"]["coding"][0]["display"] == "Absent"
    assert denied["modifierExtension"][1]["valueBoolean"] is False
    drugs = resources(bundle, "MedicationStatement")
    assert [(NOTE[place(each)[1]], each["status"]) for each in drugs] == [
        ("aspirin", "unknown"),
        ("warfarin", "not-taken"),
    ]
    [provenance] = resources(bundle, "Provenance")
    assert provenance["target"] == [{"reference": e["fullUrl"]} for e in bundle["entry"][:-1]]
    assert client.projects.progress(clinic).documents == 0


def test_text_taken_from_a_file_comes_back_so_that_offsets_hold(ehr, clinic):
    html = [{"attachment": attachment("<h1>Clinic</h1><p>She has <b>asthma</b>.</p>", "text/html")}]
    bundle = ehr.extract(clinic, document_reference("d1", content=html))
    copy, asthma = resources(bundle, "DocumentReference", "Condition")
    source, span = place(asthma)
    text = base64.b64decode(copy["content"][0]["attachment"]["data"]).decode()
    assert (source, text[span]) == (f"urn:uuid:{copy['id']}", "asthma")


def test_plain_text_a_narrow_key_and_the_command_line(clinic, stack, tmp_path):
    key = stack.client.accounts.create_key("fhir", scope="suggest").key
    assert resources(Client(stack.url, key).ehr.extract(clinic, "Nothing."), "Provenance")
    (tmp_path / "note.txt").write_text(NOTE)
    printed = stack.cli("findings", clinic, tmp_path / "note.txt", "--subject", "Patient/9").stdout
    [asthma] = resources(json.loads(printed), "Condition")
    assert asthma["subject"] == {"reference": "Patient/9"}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"txt": "a"}, "text: Field required"),
        ({"text": "a", "date": "1 May"}, "YYYY-MM-DD"),
        ({"resourceType": "Patient"}, "this holds 0"),
        (document_reference("d1", status="entered-in-error"), "entered-in-error"),
    ],
)
def test_what_is_no_note_is_refused(ehr, clinic, body, cause):
    with pytest.raises(Invalid, match=cause):
        ehr.extract(clinic, body)


def test_a_stranger_is_refused(clinic, stack):
    with pytest.raises(NotFound):
        stack.user().ehr.extract(clinic, NOTE)


def test_finished_gold_is_confirmed_with_its_codes_and_doses(ehr, client):
    name, text = unique(), "Fits. Lamotrigine 75 mg twice a day. Monday."
    types = {"Problem_Seen": "Condition", "Day": "none"}
    schema = Schema(entities=[EntityType(name=n, extras={"fhir": r}) for n, r in types.items()])
    client.projects.create(name, schema)
    id = client.documents.add(name, "letter", text, {"patient": "MRN 4", "date": "2026-03-01"}).id
    concept = Concept(ontology="SNOMED-CT", code="91175000", term="Seizure")
    dose = {"DrugName": "lamotrigine", "DrugDose": 75, "DoseUnit": "mg", "Frequency": "2"}
    entities = [
        Entity(id="a", type="Problem_Seen", spans=[(0, 4)], concepts=[concept]),
        Entity(id="b", type="Prescription", spans=[(6, 35)], attributes=dose),
        Entity(id="c", type="Day", spans=[(37, 43)]),
    ]
    client.layers.put(name, id, Graph(entities=entities), "gold", finish=True)

    fits, drug = resources(
        ehr.findings(name, id), "Condition", "MedicationStatement", "Observation"
    )
    assert fits["verificationStatus"]["coding"][0]["code"] == "confirmed"
    assert fits["code"]["coding"][0]["system"] == "http://snomed.info/sct"
    assert fits["subject"]["identifier"] == {"value": "MRN 4"}
    assert drug["status"] == "active"
    [dosage] = drug["dosage"]
    assert dosage["doseAndRate"][0]["doseQuantity"]["value"] == 75
    assert dosage["timing"]["repeat"] == {"frequency": 2, "period": 1, "periodUnit": "d"}


def test_a_chest_graph_gives_one_resource_for_each_finding(ehr, clinic, client):
    project = chest_project(client)
    id = client.documents.named(project, "x-ray 2026-01-05").id
    found = resources(ehr.findings(project, id, "model"), "Condition", "Observation")
    assert [(each["code"]["text"], each.get("bodySite")) for each in found] == [
        ("small effusion", {"text": "left"}),
        ("pneumothorax", None),
        ("enlarged", {"text": "heart"}),
    ]

    text, graph = read_marked(
        "Pleural [effusion](OBS-DP). No [large](OBS-DA modify>e) right [effusion](OBS-DA #e).",
        "test",
    )
    for entity in graph.entities:
        entity.concepts = [Concept(ontology="mesh", code="D010996")] * (
            entity.end - entity.start > 5
        )
    id = client.documents.add(project, "effusions", text).id
    client.layers.write(project, {id: graph})
    found = resources(ehr.findings(project, id, "model"), "Condition", "Observation")
    assert [(each["resourceType"], "coding" in each["code"]) for each in found] == [
        ("Condition", True),
        ("Observation", False),
    ]
