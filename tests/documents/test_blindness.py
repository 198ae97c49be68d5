import pytest

from goldnote.api.documents_projects import Example
from goldnote.api.documents_study import Freeze
from goldnote.errors import Conflict, Forbidden
from goldnote.graph import Graph

SECRET = "odd-annotation"


@pytest.fixture
def blind(study, team):
    """A document on which Bob has finished and Ann has not, with gold and an example of it."""
    ann, bob, judge, _ = team
    document = study.add()
    study.assign("r1", [document], ann.client, bob.client)
    odd = study.entity("e1", "Drug", "fever", note=SECRET, flagged=True)
    bob.put(document, odd, finish=True)
    judge.put(document, odd, owner="gold", finish=True)
    example = Example(type="Drug", text=SECRET, document=document)
    judge.client.projects.add_example(study.name, example)
    return document


def freeze(study, kind, name, **more):
    return study.client.layers.freeze(study.name, Freeze(id=name, kind=kind, name=name, **more))


@pytest.mark.parametrize("role", ["annotator", "manager", "viewer"])
def test_no_route_shows_a_blind_layer(study, team, blind, role, tmp_path):
    ann, bob, _, guest = team
    if role == "manager":
        study.client.projects.set_member(study.name, ann.client.username, role)
    asker, at = guest if role == "viewer" else ann, f"/documents/{blind}/layers"
    freeze(study, "release", "v1", splits={blind: "train"})
    for owner in (bob.client.username, "gold"):
        edit = {"id": "x", "revision": 0, "delete": ["e1"]}
        probe = {"id": "y", "revision": 0, "strict": True, "basis": {owner: 1}}
        for method, path, body in (
            ("GET", f"{at}/{owner}", None),
            ("GET", f"{at}/{owner}/history", None),
            ("PATCH", f"{at}/{owner}", edit),
            ("PATCH", f"{at}/me", probe),
            ("POST", f"{at}/me/copy", {"source": owner}),
            ("POST", f"{at}/{owner}/restore", {"revision": 0}),
            ("POST", f"{at}/{owner}/reopen", None),
            ("POST", "/exports", {"owner": owner}),
        ):
            assert asker.send(method, path, body).status_code == 403, (method, path)
        batch = {"items": [{"document": blind, "owner": owner, "edit": edit}]}
        assert "403" in asker.send("POST", "/batch/edits", batch).text
        assert asker.search(owner=owner) == []
    with pytest.raises(Forbidden):
        asker.client.documents.export(study.name, "jsonl", tmp_path, snapshot="v1")
    asker.client.documents.export(study.name, "label-studio", tmp_path, "me", others=True)
    assert not any(SECRET in file.read_text() for file in tmp_path.iterdir())
    assert asker.search(pattern={"type": "Drug"}) == asker.search(flagged=True) == []
    for method, path, body in (
        ("POST", "/corpus", {}),
        ("POST", "/corpus", {"snapshot": "v1"}),
        ("GET", f"/documents/{blind}", None),
        ("GET", "/versions/current", None),
        ("GET", "/versions/2/diff", None),
    ):
        assert SECRET not in str(asker.call(method, path, body)), path
    if role == "manager":
        preview = {"action": "move", "type": "Drug", "preview": True}
        assert asker.call("POST", "/type-changes", preview)["annotations"] == 0


def test_a_document_opens_and_trains_once_everybody_has_finished(study, team, blind):
    ann, bob, judge, _ = team
    assert judge.layer(blind, bob.client.username)["entities"][0]["note"] == SECRET
    assert (ann.search(queue="me"), bob.search(queue="me")) == ([blind], [])
    assert study.corpus(training=True) == {}
    ann.put(blind, finish=True)
    assert ann.layer(blind, bob.client.username)["entities"][0]["note"] == SECRET
    assert list(study.corpus(training=True)) == [blind]
    study.client.layers.set_splits(study.name, {blind: "test"})
    assert study.corpus(training=True) == {}


def test_colleagues_stay_independent_outside_a_round(study, team):
    ann, bob, _, _ = team
    document = study.add()
    bob.put(document, finish=True)
    address = f"/documents/{document}/layers/{bob.client.username}"
    assert ann.send("GET", address).status_code == 403
    ann.put(document, finish=True)
    assert ann.send("GET", address).status_code == 200


def test_a_round_without_suggestions_hides_the_models_layer(study, team):
    ann, document = team[0], study.add()
    study.client.layers.write(study.name, {document: Graph()})
    study.assign("r1", [document], ann.client, suggestions=False)
    assert ann.send("GET", f"/documents/{document}/layers/model").status_code == 403
    assert ann.call("GET", f"/documents/{document}")["suggestions"] is False


def test_a_correction_stays_blind_in_both_versions(study, team, blind):
    ann, name = team[0], study.call("GET", f"/documents/{blind}")["name"]
    new = study.client.documents.add(study.name, name, "No fever.", supersede=True).id
    assert ann.search(queue="me") == [new]
    study.client.layers.unassign(study.name, "r1")
    study.assign("r2", [new], ann.client)
    for document in (blind, new):
        assert ann.send("GET", f"/documents/{document}/layers/gold").status_code == 403


def test_closing_a_round_freezes_its_layers_and_the_next_starts_afresh(study, team, blind):
    bob, name = team[1], team[1].client.username
    assert freeze(study, "round", "r1").documents == freeze(study, "round", "r1").documents == 1
    assert study.search(round="r1") == []
    study.assign("r2", [blind], bob.client)
    assert (bob.layer(blind)["status"], bob.layer(blind)["entities"]) == ("untouched", [])
    frozen = study.corpus(snapshot="r1", owners=[name])[blind]
    assert frozen["layers"][0]["entities"][0]["note"] == SECRET
    assert sorted(each["finished"] for each in frozen["assignments"]) == [False, True]


def test_a_release_never_changes(study, tmp_path):
    document, unfinished = study.add(), study.add()
    study.put(document, study.entity("e1", "Drug", "lamotrigine"), owner="gold", finish=True)
    with pytest.raises(Conflict, match="no finished gold"):
        freeze(study, "release", "v1", splits={document: "test", unfinished: "dev"})
    freeze(study, "release", "v1", splits={document: "test"})
    study.put(document, delete=["e1"], owner="gold")
    study.call("POST", "/type-changes", {"action": "rename", "type": "Drug", "to": ["Medicine"]})
    study.client.documents.export(study.name, "jsonl", tmp_path, snapshot="v1")
    [line] = (tmp_path / "documents.jsonl").read_text().splitlines()
    assert '"type":"Drug"' in line and '"split":"test"' in line
    assert "Medicine" not in (tmp_path / "schema.json").read_text()


def test_roles_bound_what_a_member_may_do(study, team, people):
    ann, _, judge, guest = team
    document = study.add()
    assert study.as_(people["stranger"]).send("GET", f"/documents/{document}").status_code == 404
    assert guest.patch(document, 0).status_code == 403
    assert ann.patch(document, 0, owner="gold").status_code == 403
    assert judge.patch(document, 0, owner=ann.client.username).status_code == 403
    assert judge.send("POST", "/erasures", {"ids": [document]}).status_code == 403
