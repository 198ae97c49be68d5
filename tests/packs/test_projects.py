"""Packs through a running installation."""

import json

import pytest

from goldnote.errors import Conflict, NotFound
from goldnote.packs import builtin
from tests.packs.marks import OWN
from tests.support.stack import unique


@pytest.fixture(scope="module", autouse=True)
def suggest(stack):
    stack.start("suggest")


def folder_of(files, folder):
    for name, content in files.items():
        (folder / name).write_text(content)
    return folder


@pytest.fixture(scope="module")
def pathology(stack):
    name = unique()
    stack.cli("project", "create", name, "--pack", "colon-pathology")
    return name


@pytest.fixture(scope="module")
def chest(stack, tmp_path_factory):
    """The chest pack with a tenth of its sentences, which trains in a tenth of the time."""
    files = dict(builtin("chest-radiology").files)
    files["pack.yaml"] = files["pack.yaml"].replace("generated: 14000", "generated: 1500")
    folder = folder_of(files, tmp_path_factory.mktemp("chest"))
    return stack.client.packs.create_project(unique(), folder).name


def test_a_pack_suggests_before_anything_is_annotated(stack, pathology):
    texts = ["A. Stomach: adenoma.\nB. Cecum: sessile serrated adenoma.", ""]
    answer = stack.http.post("/v1/suggest", json={"model": pathology, "texts": texts})
    graph, empty = answer.json()["results"]
    assert (graph["labels"]["adenoma"], graph["labels"]["sessile_serrated"]) == (False, True)
    assert len(graph["relations"]) == 2
    assert empty["entities"] == []
    assert stack.client.packs.of_project(pathology) == stack.client.packs.files("colon-pathology")


@pytest.mark.parametrize("gap", ["", " "])
def test_the_chest_graph_is_the_same_on_text_spaced_by_token(client, chest, gap):
    text = f"FINDINGS{gap}: Small left pleural effusion{gap}. No pneumothorax{gap}."
    (graph,) = client.models.suggest(chest, [text]).results
    words = {entity.id: entity.text for entity in graph.entities}
    assert {(words[r.source], r.type, words[r.target]) for r in graph.relations} == {
        ("Small", "modify", "effusion"),
        ("left", "modify", "pleural"),
        ("effusion", "located_at", "pleural"),
    }
    assert graph.labels == {"Effusion": "present", "Pneumothorax": "absent"}
    assert [section.type for section in graph.sections] == ["Findings"]


def test_where_how_and_what(client, chest, pathology):
    text = "EXAM: Portable chest.\nFINDINGS: Small pleural effusion. No pneumothorax."
    (summary,) = client.packs.summarise(chest, [text])
    assert [[tag.name for tag in tags] for _, tags in summary] == [
        ["Thorax", "Pleura"],
        ["Radiography"],
        ["Effusion"],
    ]
    assert summary.what[0].concepts[0].code == "D010996"
    with pytest.raises(Conflict, match="makes no summaries"):
        client.packs.summarise(pathology, [text])


def test_your_own_pack_and_labels_that_follow_a_correction(stack, client, tmp_path):
    name = unique()
    stack.cli("project", "create", name, "--pack", folder_of(OWN, tmp_path))
    documents = f"/v1/projects/{name}/documents"
    id = stack.http.post(documents, json={"name": "a", "text": "Itch. No rash."}).json()["id"]
    assert client.models.for_document(name, id).labels == {"rash": False}
    assert client.packs.labels(name, id, "me") == {}

    entity = {"id": "e", "type": "Rash", "spans": [[0, 4]], "attributes": {"Polarity": "present"}}
    edit = {"id": "1", "revision": 0, "put": {"entities": [entity]}}
    stack.http.patch(f"{documents}/{id}/layers/me", json=edit).raise_for_status()
    assert client.models.for_document(name, id).labels == {"rash": True}
    assert dict(client.packs.labels(name, id, "me")["rash"]) == {
        "value": True,
        "evidence": [(0, 5)],
    }

    stranger = stack.user()
    for ask in (lambda: stranger.packs.labels(name, id), lambda: stranger.packs.of_project(name)):
        with pytest.raises(NotFound):
            ask()


def test_a_faulty_pack_makes_no_project(stack):
    name = unique()
    body = {"name": name, "pack": {"files": {**OWN, "labels.yaml": "itch: {cases: []}"}}}
    answer = stack.http.post("/v1/packs/projects", json=body)
    assert answer.status_code == 422
    assert "no label itch" in answer.json()["detail"]
    assert stack.http.get(f"/v1/projects/{name}").status_code == 404
    unknown = stack.http.post("/v1/packs/projects", json={"name": name, "pack": "chest"})
    assert "chest-radiology" in unknown.json()["detail"]


def test_context_and_sections_need_no_project(stack, client):
    items = [{"text": "😷 No fever. Her aunt had gout.", "spans": [[5, 10], [25, 29]]}]
    assert stack.user().http.post("/v1/context", json={"items": items}).json()["results"] == [
        [
            {"polarity": "absent", "temporality": "current", "experiencer": "patient"},
            {"polarity": "present", "temporality": "current", "experiencer": "other"},
        ]
    ]
    (sections,) = client.packs.sections(["History: Cough.\nImpression: Normal."])
    assert [section.type for section in sections] == ["History", "Impression"]


def test_a_span_past_the_text_is_refused_without_quoting_it(stack):
    body = {"items": [{"text": "a", "spans": []}, {"text": "secret", "spans": [[2, 9]]}]}
    answer = stack.http.post("/v1/context", json=body)
    assert answer.status_code == 422
    assert "items[1]: span 2–9 ends past the text" in answer.json()["detail"]
    assert "secret" not in json.dumps(answer.json())
