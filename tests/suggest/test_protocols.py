"""Label Studio's and INCEpTION's calls, as those tools make them."""

import pytest
from lxml import etree

from goldnote import formats
from goldnote.formats.xmi.cas import Cas, TypeSystem
from goldnote.graph import Entity, Graph, Relation
from tests.support.stack import eventually, unique

SCHEMA = formats.read_schema(
    "[entities]\nDrug\nSymptom\n[relations]\ntreats Arg1:Drug, Arg2:Symptom\n"
    "[attributes]\nRoute Arg:Drug, Value:oral|topical"
)
TEXT = "😷 Takes aspirin for fever.\r\nSleeps well."
CONFIG = """<View><Labels name="ner" toName="body">
  <Label value="Medicine" predicted_values="Drug"/></Labels><Text name="body" value="$note"/>
  <Choices name="route" toName="body" perRegion="true"><Choice value="Oral"/></Choices></View>"""


def feature(name, range="uima.cas.String"):
    about = f"<name>{name}</name><rangeTypeName>{range}</rangeTypeName>"
    return f"<featureDescription>{about}</featureDescription>"


def layer(name, *features):
    listed = "".join([feature("value"), feature("value_score", "uima.cas.Double"), *features])
    about = f"<name>webanno.custom.{name}</name><features>{listed}</features>"
    return f"<typeDescription>{about}</typeDescription>"


TYPES = f"""<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier"><types>
  {layer("Span", feature("route"))}{layer("Link", feature("Governor", "webanno.custom.Span"))}
</types></typeSystemDescription>"""
SPANS = """<custom:Span xmi:id="2" sofa="1" begin="9" end="16" value="drug" route="oral"/>
  <custom:Span xmi:id="3" sofa="1" begin="21" end="26" value="Symptom"/>"""


def xmi(annotations=""):
    text = TEXT.replace("\r\n", "&#13;&#10;")
    return f"""<?xml version="1.0" encoding="UTF-8"?><xmi:XMI xmlns:xmi="http://www.omg.org/XMI"
      xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore">{annotations}
      <cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{text}"/>
      <cas:View sofa="1" members="{"2 3" if annotations else ""}"/></xmi:XMI>"""


def cas_request(name="Span", feature="value", **more):
    metadata = {"layer": f"webanno.custom.{name}", "feature": feature, "projectId": 1}
    return {"metadata": metadata, "typeSystem": TYPES, **more}


def predicted(document):
    root = etree.fromstring(document.encode())
    found = root.findall("*[@inception_internal_predicted='true']")
    members = root.find("{*}View").get("members").split()
    assert all(element.get("{http://www.omg.org/XMI}id") in members for element in found)
    return found


def submitted(data, *results, **annotation):
    return {
        "action": "ANNOTATION_CREATED",
        "project": {"label_config": CONFIG},
        "task": {"id": 5, "data": data},
        "annotation": {"task": 5, "completed_by": 3, "result": results, **annotation},
    }


def region(start, end, **value):
    (kind,) = value
    names = {"from_name": {"labels": "ner", "choices": "route"}[kind], "to_name": "body"}
    return {"id": "a", "type": kind, **names, "value": {"start": start, "end": end, **value}}


@pytest.fixture
def project(stack):
    stack.start("suggest")
    name = stack.client.projects.create(unique(), SCHEMA).name
    yield name
    stack.client.projects.erase(name)


@pytest.fixture(scope="module")
def trained(stack):
    stack.start("suggest")
    client, name = stack.client, unique()
    client.projects.create(name, SCHEMA)
    for drug in ("aspirin", "codeine", "ibuprofen", "naproxen"):
        for symptom in ("fever", "pain", "headache", "cramp"):
            text = f"Takes {drug} for {symptom}.\nSleeps well."
            ends = 6 + len(drug), 11 + len(drug)
            entities = [
                Entity(id="d", type="Drug", spans=[(6, ends[0])], attributes={"Route": "oral"}),
                Entity(id="s", type="Symptom", spans=[(ends[1], ends[1] + len(symptom))]),
            ]
            link = Relation(id="r", type="treats", source="d", target="s")
            id = client.documents.add(name, drug + symptom, text).id
            client.layers.put(
                name, id, Graph(entities=entities, relations=[link]), "gold", finish=True
            )
    client.models.train(name)
    return name


@pytest.fixture(scope="module")
def asker(stack):
    return stack.client.accounts.create_key("tool", scope="suggest").key


def test_no_call_is_open_and_a_suggestion_key_stores_nothing(stack, project, asker):
    nobody, stranger = stack.http_as(None), stack.user().http
    base = "/v1/protocols"
    calls = [("GET", f"label-studio/{project}/{end}") for end in ("health", "config")]
    calls += [("POST", f"label-studio/{project}/{end}") for end in ("setup", "predict", "webhook")]
    calls += [("POST", f"inception/{project}/{end}") for end in ("predict", "train")]
    for method, path in calls:
        assert nobody.request(method, f"{base}/{path}", json={}).status_code == 401
        assert nobody.request(method, f"/key/wrong{base}/{path}", json={}).status_code == 401
        assert stranger.request(method, f"{base}/{path}", json={}).status_code == 404
        if path.endswith(("webhook", "train")):
            assert nobody.post(f"/key/{asker}{base}/{path}", json={}).status_code == 403

    health = f"{base}/label-studio/{project}/health"
    assert nobody.get(health, auth=("anyone", asker)).json() == {"status": "UP"}
    assert nobody.get(f"/key/{asker}{health}").json() == {"status": "UP"}


def test_label_studio_gets_entities_attributes_and_relations(stack, trained, asker):
    http, base = stack.http_as(asker), f"/v1/protocols/label-studio/{trained}"
    body = {"tasks": [{"id": 1, "data": {"text": TEXT}}], "params": {"password": "hunter2"}}
    answer = http.post(
        f"{base}/predict", json=body | {"label_config": http.get(f"{base}/config").text}
    )
    (prediction,) = answer.json()["results"]

    setup = http.post(f"{base}/setup", json={"access_token": "hunter2"}).json()
    assert prediction["model_version"] == setup["model_version"] and 0 < prediction["score"] <= 1
    drug, route, symptom, relation = prediction["result"]
    assert drug["value"] == {"start": 8, "end": 15, "text": "aspirin", "labels": ["Drug"]}
    assert (route["id"], route["value"]["choices"]) == (drug["id"], ["oral"])
    assert (relation["from_id"], relation["to_id"]) == (drug["id"], symptom["id"])
    assert "hunter2" not in stack.logs()


def test_label_studio_gets_only_what_its_own_configuration_can_show(stack, trained):
    body = {"tasks": [{"data": {"note": TEXT}}], "label_config": CONFIG}
    answer = stack.http.post(f"/v1/protocols/label-studio/{trained}/predict", json=body).json()
    drug, route = answer["results"][0]["result"]
    assert (drug["from_name"], drug["to_name"], drug["value"]["labels"]) == (
        "ner",
        "body",
        ["Medicine"],
    )
    assert (route["from_name"], route["value"]["choices"]) == ("route", ["Oral"])


def test_a_new_project_learns_from_label_studio(stack, client, project):
    base = f"/v1/protocols/label-studio/{project}"
    assert stack.http.post(f"{base}/setup").json() == {"model_version": "untrained"}
    results = region(8, 15, labels=["Medicine"]), region(8, 15, choices=["Oral"])
    event = submitted({"note": TEXT, "Patient ID": 7, "other": "x"}, *results)
    for _ in range(2):
        assert stack.http.post(f"{base}/webhook", json=event).json()["layers"] == 1
    skipped = submitted({"note": "Other"}, was_cancelled=True)
    assert stack.http.post(f"{base}/webhook", json=skipped).json()["layers"] == 0

    (document,) = client.documents.corpus(project)
    (work,) = document.layers
    assert (document.text, document.metadata, work.owner) == (
        TEXT,
        {"patient": "7"},
        "label-studio-3",
    )
    assert [(e.type, e.text, e.attributes) for e in work.entities] == [
        ("Drug", "aspirin", {"Route": "Oral"})
    ]
    assert (work.status, work.coverage.entities) == ("finished", ["Drug"])

    stack.http.post(f"{base}/webhook", json={"action": "START_TRAINING"}).raise_for_status()
    eventually(lambda: stack.http.post(f"{base}/setup").json()["model_version"] != "untrained")
    assert "aspirin" in [e.text for e in client.models.suggest(project, [TEXT]).results[0].entities]


def test_work_that_is_deleted_in_label_studio_is_emptied_here(stack, client, project):
    def hear(event):
        address = f"/v1/protocols/label-studio/{project}/webhook"
        return stack.http.post(address, json=event).raise_for_status().json()

    def layers():
        (document,) = client.documents.corpus(project)
        return {each.owner[-1]: (each.status, len(each.entities)) for each in document.layers}

    data, drug = {"note": TEXT, "MRN": 0, "patient": "Jo Doe"}, region(8, 15, labels=["Medicine"])
    for person, results in ((1, [drug]), (2, []), (3, [drug]), (4, [drug])):
        hear(submitted(data, *results, id=10 + person, completed_by=person))
    (document,) = client.documents.corpus(project)
    assert document.metadata == {"patient": "0"}
    client.layers.put(project, document.id, Graph(labels={"seen": True}), "label-studio-4")

    deletion = {"action": "ANNOTATIONS_DELETED", "annotations": [{"id": 11}, {"id": 12}]}
    assert hear(deletion | {"project": {"id": 9}})["emptied"] == 0
    assert hear(deletion)["emptied"] == 2
    assert layers() == {"1": ("open", 0), "2": ("open", 0), "3": ("finished", 1), "4": ("open", 1)}

    answer = hear({"action": "TASKS_DELETED", "tasks": [{"id": 5}]})
    assert answer["emptied"] == 1 and "changed here since" in answer["refused"][0]
    hear(submitted(data, drug, id=15, completed_by=1))
    assert layers() == {"1": ("finished", 1), "2": ("open", 0), "3": ("open", 0), "4": ("open", 1)}


def test_an_exported_document_returns_as_itself(stack, client, project):
    client.documents.add(project, "letter", TEXT)
    for data in ({"note": TEXT, "name": "letter"}, {"note": "Other text", "name": "letter"}):
        stack.http.post(f"/v1/protocols/label-studio/{project}/webhook", json=submitted(data))
    letter, other = client.documents.corpus(project)
    assert (letter.name, letter.text, len(letter.layers)) == ("letter", TEXT, 1)
    assert other.name.startswith("label-studio/5-")


def test_inception_gets_types_attributes_and_relations_in_utf16(stack, trained, asker):
    def ask(annotations="", *target):
        body = cas_request(
            *target, document={"xmi": xmi(annotations), "documentId": 1, "userId": "a"}
        )
        answer = stack.http_as(None).post(
            f"/key/{asker}/v1/protocols/inception/{trained}/predict", json=body
        )
        assert Cas(answer.json()["document"], TypeSystem()).text == TEXT
        return predicted(answer.json()["document"])

    spans = ask()
    assert [(e.get("begin"), e.get("end"), e.get("value")) for e in spans] == [
        ("9", "16", "Drug"),
        ("21", "26", "Symptom"),
    ]
    assert 0 < float(spans[0].get("value_score")) <= 1
    assert [(e.get("begin"), e.get("route")) for e in ask("", "Span", "route")] == [("9", "oral")]
    assert ask("", "Link") == []
    (link,) = ask(SPANS, "Link")
    assert [link.get(name) for name in ("Governor", "Dependent", "value")] == ["2", "3", "treats"]


def test_inception_teaches_only_the_sentences_that_were_annotated(stack, client, project):
    documents = [
        {"xmi": xmi(SPANS), "documentId": 4, "userId": "ann"},
        {"xmi": xmi(), "documentId": 5},
    ]
    for feature in ("value", "route"):
        body = cas_request("Span", feature, documents=documents)
        assert (
            stack.http.post(f"/v1/protocols/inception/{project}/train", json=body).json()["layers"]
            == 1
        )

    (document,) = client.documents.corpus(project)
    (work,) = document.layers
    assert (work.owner, work.revision, work.coverage.regions) == ("inception-ann", 1, [(0, 26)])
    assert [(e.type, e.text, e.attributes) for e in work.entities] == [
        ("Drug", "aspirin", {"Route": "oral"}),
        ("Symptom", "fever", {}),
    ]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("label-studio/{}/predict", {"tasks": [{"id": 2, "data": {}}]}, "Task 2 has no text"),
        ("label-studio/{}/predict", {"tasks": [], "label_config": "<View"}, "not well-formed XML"),
        ("label-studio/{}/predict", {"tasks": [], "label_config": "<View/>"}, "no Text tag"),
        ("label-studio/{}/webhook", submitted({"note": "a"}, {}), "not a valid Label Studio"),
        (
            "label-studio/{}/webhook",
            submitted({"note": "a"}, region(0, 9, labels=["A"])),
            "past the text",
        ),
        ("inception/{}/predict", cas_request(document={"xmi": "<a/>"}), "not a UIMA CAS"),
        ("inception/{}/predict", cas_request("Other", document={"xmi": xmi()}), "has no feature"),
        (
            "inception/{}/train",
            cas_request(documents=[{"xmi": "<!DOCTYPE a [<!ENTITY"}]),
            "entities",
        ),
    ],
    ids=range(8),
)
def test_a_bad_request_is_refused_with_its_cause(stack, trained, path, body, cause):
    answer = stack.http.post(f"/v1/protocols/{path.format(trained)}", json=body)
    assert answer.status_code == 422 and cause in answer.json()["detail"]
