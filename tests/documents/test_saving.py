from concurrent.futures import ThreadPoolExecutor

import pytest

from goldnote import limits

RELATION = {"id": "r1", "type": "located_at", "source": "e1", "target": "e2"}


@pytest.fixture
def pair(study):
    return [study.entity("e1", "Finding", "effusion"), study.entity("e2", "Anatomy", "base")]


def history(study, document, owner="me"):
    return list(study.client.layers.history(study.name, document, owner))


@pytest.mark.parametrize(
    ("text", "span", "words"),
    [
        ("😷 fever", [2, 7], "fever"),
        ("Pain.\r\nNo fever.", [10, 15], "fever"),
        ("Me\u0301nie\u0300re vertigo", [10, 17], "vertigo"),
        ("\ufeffa\0b <img src=x onerror=1>", [5, 9], "<img"),
    ],
)
def test_offsets_count_code_points_and_text_never_changes(study, text, span, words):
    document = study.add(text)
    study.put(document, {"id": "e1", "type": "Finding", "spans": [span], "text": "ignored"})
    assert study.call("GET", f"/documents/{document}")["text"] == text
    assert study.layer(document)["entities"][0]["text"] == words


def test_an_untouched_layer_has_revision_zero(study):
    layer = study.layer(study.add())
    assert (layer["revision"], layer["status"], layer["entities"]) == (0, "untouched", [])


def test_two_tabs_each_add_an_entity(study, pair):
    document = study.add()
    assert study.patch(document, 0, pair[0]).json()["merged"] is False
    assert study.patch(document, 0, pair[1]).json()["merged"] is True
    assert [entity["text"] for entity in study.layer(document)["entities"]] == ["effusion", "base"]


def test_edits_at_the_same_moment_all_survive(study):
    document = study.add()
    entities = [{"id": f"e{n}", "type": "Finding", "spans": [[n, n + 1]]} for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        saved = list(pool.map(lambda entity: study.patch(document, 0, entity).json(), entities))
    assert sorted(each["revision"] for each in saved) == list(range(1, 13))
    assert len(study.layer(document)["entities"]) == len(history(study, document)) == 12


def test_two_tabs_change_the_same_entity(study, pair):
    document = study.add()
    study.put(document, *pair)
    study.patch(document, 1, {**pair[0], "attributes": {"Severity": "mild"}})
    refused = study.patch(document, 1, {**pair[0], "type": "Symptom"}, {**pair[1], "note": "x"})
    assert refused.status_code == 409
    assert refused.json()["revision"] == 2
    assert list(refused.json()["current"]) == ["e1"]
    assert refused.json()["current"]["e1"]["attributes"] == {"Severity": "mild"}
    assert study.layer(document)["entities"][1]["note"] is None


def test_a_stale_edit_neither_takes_nor_dangles_a_relation(study, pair):
    document = study.add()
    study.put(document, *pair)
    study.patch(document, 1, put={"relations": [RELATION]})
    assert list(study.patch(document, 1, delete=["e2"]).json()["current"]) == ["r1"]
    study.patch(document, 2, delete=["e2"])
    late = study.patch(document, 2, put={"relations": [{**RELATION, "id": "r2"}]})
    assert (late.status_code, late.json()["current"]) == (409, {"e2": None})


def test_a_retry_applies_once(study, pair):
    document = study.add()
    first = study.patch(document, 0, pair[0], id="same").json()
    assert study.patch(document, 0, pair[0], id="same").json() == first
    study.put(document, delete=["e1"])
    assert study.patch(document, 0, pair[0], id="same").json()["revision"] == 1
    assert study.layer(document)["entities"] == []
    assert len(history(study, document)) == 2


def test_deleting_an_entity_takes_its_relations_and_restoring_brings_them_back(study, pair):
    document = study.add()
    study.put(document, *pair, put={"relations": [RELATION], "labels": {"urgent": True}})
    before = study.layer(document)
    study.put(document, delete=["e2", "label:urgent"])
    assert (study.layer(document)["relations"], study.layer(document)["labels"]) == ([], {})
    assert history(study, document)[0].before.relations[0].id == "r1"
    assert study.client.layers.restore(study.name, document, "me", 1).revision == 3
    after = study.layer(document)
    assert all(after[part] == before[part] for part in ("entities", "relations", "labels"))


def test_finishing_and_a_later_edit(study, pair):
    document = study.add()
    study.put(document, pair[0], seconds=4)
    study.call("POST", f"/documents/{document}/layers/me/finish", {"seconds": 2})
    assert study.put(document, seconds=1, note="Unsure", flagged=True)["status"] == "finished"
    layer = study.layer(document)
    assert (layer["seconds"], layer["note"], layer["coverage"]["regions"]) == (7, "Unsure", None)
    assert study.search(flagged=True) == study.search(status="finished") == [document]
    assert study.put(document, pair[1])["status"] == "open"
    assert study.layer(document)["coverage"] is None


def test_a_project_confined_to_sections_covers_only_those(study):
    study.call("PATCH", "", {"settings": {"sections": ["Findings"]}})
    document = study.add()
    sections = [{"type": "Findings", "span": [0, 31]}, {"type": "History", "span": [32, 60]}]
    study.put(document, put={"sections": sections}, finish=True)
    assert study.layer(document)["coverage"]["regions"] == [[0, 31]]


def test_a_decision_is_kept_with_what_it_was_made_on(study, team, pair):
    ann, _, judge, _ = team
    document, name = study.add(), ann.client.username
    ann.put(document, *pair, finish=True)
    before = ann.layer(document)
    assert judge.layer(document, name) == before == ann.layer(document)
    terms = {"owner": "gold", "strict": True, "basis": {name: 1}, "decision": {"key": "a"}}
    judge.put(document, reason="Neither", **terms)
    assert judge.patch(document, 0, pair[0], **terms).status_code == 409
    ann.put(document, delete=["e1"])
    assert judge.patch(document, 1, pair[0], **terms).status_code == 409
    [decision] = study.client.layers.get(study.name, document, "gold", decisions=True).decisions
    assert (decision.reason, decision.basis, decision.decision) == (
        "Neither",
        {name: 1},
        {"key": "a"},
    )


@pytest.mark.parametrize(
    ("put", "cause"),
    [
        ({"entities": [{"id": "e", "type": "T", "spans": [[50, 99]]}]}, "ends past the text"),
        ({"entities": [{"id": "e", "type": "T", "spans": [[5, 2]]}]}, "ends before it starts"),
        ({"entities": [{"id": "e", "type": "T", "spans": [[0, 1]]}] * 2}, "Two annotations"),
        ({"entities": [{"id": "label:x", "type": "T", "spans": [[0, 1]]}]}, "cannot start"),
        ({"relations": [RELATION]}, "there is no entity e1"),
    ],
)
def test_a_bad_edit_stores_nothing(study, put, cause):
    document = study.add()
    refused = study.patch(document, 0, put=put)
    assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    assert study.layer(document)["revision"] == 0


def test_a_lone_surrogate_is_refused_by_field(study):
    refused = study.send("POST", "/documents", content=b'{"name": "a", "text": "x\\ud800"}')
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "text")


def test_the_largest_document_and_layer_fit(study):
    too_long = {"name": "a", "text": "x" * (limits.DOCUMENT_CHARACTERS + 1)}
    assert study.send("POST", "/documents", too_long).status_code == 413
    document = study.add("😷" * limits.DOCUMENT_CHARACTERS)
    entities = [
        {"id": f"e{n}", "type": "Finding", "spans": [[n * 9, n * 9 + 5]]}
        for n in range(limits.LAYER_ANNOTATIONS + 1)
    ]
    assert study.patch(document, 0, *entities[1:]).status_code == 200
    assert study.patch(document, 1, entities[0]).status_code == 413


def test_a_system_layer_is_copied_for_correction(study, team, pair):
    ann, document = team[0], study.add()
    items = [{"document": id, "graph": {"entities": pair}} for id in (document, "missing")]
    written = study.call("POST", "/batch/layers", {"items": items, "model_version": "v1"})
    assert (written[0]["revision"], written[1]["error"]["status"]) == (1, 404)
    assert study.call("POST", "/batch/layers", {"items": items, "model_version": "v1"}) == written
    ann.client.layers.copy(study.name, document, "model")
    assert ann.layer(document)["entities"][0]["origin"] == {
        "kind": "accepted",
        "model_version": "v1",
    }
    assert ann.patch(document, 1, pair[0], owner="model").status_code == 403
