import json

import pytest
from fhir.resources.R4B import get_fhir_model_class

from tests.ehr.messages import REPORT, attachment, bundle, diagnostic_report, document_reference


@pytest.fixture
def pushed(feed):
    return feed("fhir")


def valid(response):
    resource = response.json()
    get_fhir_model_class(resource["resourceType"]).model_validate(resource)
    return resource


def test_a_fhir_client_creates_and_is_told_where(pushed, stack):
    base = f"/v1/connectors/{pushed.name}/fhir"
    assert valid(stack.http.get(f"{base}/metadata"))["fhirVersion"] == "4.0.1"
    created = stack.http.post(f"{base}/DocumentReference", json=document_reference("d1"))
    assert (created.status_code, valid(created)["resourceType"]) == (201, "OperationOutcome")
    document = stack.http.get(created.headers["location"]).json()
    assert (document["name"], document["text"]) == ("DocumentReference/d1", REPORT)
    assert document["metadata"] == {
        "patient": "p1",
        "encounter": "v9",
        "date": "2026-03-01T10:30:00+00:00",
        "kind": "Imaging",
        "author": "Ada Grey",
    }
    again = stack.http.put(f"{base}/DocumentReference/d1", json=document_reference("d1"))
    assert again.status_code == 200

    broken = document_reference("d3", content=[{"attachment": {"data": "!"}}])
    batch = stack.http.post(base, json=bundle(document_reference("d2", "Other."), broken))
    assert [entry["response"]["status"] for entry in valid(batch)["entry"]] == ["201", "422"]


def test_one_report_in_two_forms_is_one_document_with_the_fuller_text(pushed):
    shared = [{"system": "urn:hospital", "value": "R7"}]
    summary = diagnostic_report("r1", None, conclusion="Effusion.", identifier=shared)
    assert pushed.send(summary) == ["created"]
    assert pushed.send(document_reference("d1", identifier=shared)) == ["superseded"]
    assert pushed.send(diagnostic_report("r1", identifier=shared)) == ["duplicate"]
    assert list(pushed.texts().values()) == [REPORT]


def test_the_same_words_on_another_day_or_of_another_patient_are_another_report(pushed):
    later = diagnostic_report("r1", effectiveDateTime="2026-09-01")
    other = diagnostic_report("r2", subject={"reference": "Patient/p2"})
    reports = bundle(document_reference("d1"), document_reference("d2"), later, other)
    assert pushed.send(reports) == ["created"] * 4


def test_replacement_and_retraction(pushed):
    replaces = [{"code": "replaces", "target": {"reference": "DocumentReference/d1"}}]
    pushed.send(document_reference("d1"))
    assert pushed.send(document_reference("d2", "Clear.", relatesTo=replaces)) == ["superseded"]
    assert list(pushed.texts().values()) == ["Clear."]
    assert pushed.send(document_reference("d2", status="entered-in-error")) == ["withdrawn"]
    assert pushed.texts() == {}


def test_a_binary_and_a_patient_in_the_same_bundle_are_read(pushed):
    html = attachment("<p>One.</p><p hidden>No.</p><p>Two.</p>", "text/html")
    binary = {"resourceType": "Binary", "id": "b1", **html}
    person = {"resourceType": "Patient", "id": "p1", "gender": "male", "birthDate": "1970-01-01"}
    pointer = document_reference("d1", content=[{"attachment": {"url": "Binary/b1"}}])
    assert pushed.send(pointer) == ["passed_over"]
    assert pushed.send(bundle(pointer, binary, person)) == ["created"]
    [document] = pushed.documents().values()
    assert (document.text.split(), document.metadata["age"]) == (["One.", "Two."], 56)


def nested(depth):
    resource = document_reference("d1")
    for _ in range(depth):
        resource = bundle(resource)
    return json.dumps(resource)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not JSON"),
        ("<Bundle/>", "This is XML"),
        ("[1]", "no resourceType"),
        (nested(12), "nested more than 8 deep"),
        ("[" * 100_000, "not JSON"),
    ],
    ids=range(5),
)
def test_a_malformed_body_is_refused_by_cause_and_kept(pushed, stack, body, cause):
    answer = stack.http.post(f"/v1/connectors/{pushed.name}/fhir", content=body)
    assert answer.status_code in (413, 422)
    assert cause in valid(answer)["issue"][0]["diagnostics"]
    assert len(pushed.messages("refused")) == 1


def test_a_saved_bulk_file_passes_through_a_connector(feed, stack, tmp_path):
    letters, file = feed("fhir"), tmp_path / "DocumentReference.ndjson"
    lines = [json.dumps(document_reference(id, f"Note {id}.")) for id in "ab"]
    file.write_text("\n".join([*lines, "", "{"]))
    sent = stack.cli("connector", "send", letters.name, file, check=False)
    assert sent.returncode and "ndjson line 4" in sent.stderr
    assert sorted(letters.texts().values()) == ["Note a.", "Note b."]
