"""Corrections, withdrawal, erasure, the audit log and the feed."""

import json
from datetime import UTC, datetime, timedelta

import bson
import pytest

from goldnote.api.common import Job
from goldnote.api.documents import Selection
from goldnote.api.documents_audit import AuditFilter
from goldnote.api.documents_projects import Example
from goldnote.api.documents_study import Freeze
from goldnote.errors import Conflict, Forbidden, NotFound
from tests.support.stack import unique


@pytest.fixture
def feed(stack):
    """What has changed in a project since this fixture was made."""
    direct = stack.direct("documents")
    cursor = direct.get("/internal/changes", params={"cursor": "latest"}).json()["cursor"]

    def read(project):
        params = {"cursor": cursor, "project": project}
        items = direct.get("/internal/changes", params=params).json()["items"]
        return [(item["kind"], item["document"]) for item in items]

    return read


def holding(stack, *marks):
    """The collections in which any of these occurs."""
    db = stack.database("documents")
    queries = {"texts": {"text": {"$regex": marks[0]}}}
    return {
        name
        for name in db.list_collection_names()
        if name not in ("postings", "seals")
        for row in db[name].find(queries.get(name, {}))
        if any(mark.encode() in bson.encode(row) for mark in marks)
    }


def test_a_name_gives_its_id_only_for_equal_text(study):
    document = study.add(name="a")
    assert study.add(name="a") == document
    with pytest.raises(Conflict, match="other text"):
        study.add("Other", name="a")


def test_a_correction_takes_the_name_and_what_is_unchanged_for_review(study, feed):
    old = study.add(name="a", patient="P1")
    words = {"e1": "effusion", "e2": "left base", "e3": "fever"}
    relations = [{"id": f"r{n}", "type": "t", "source": "e1", "target": f"e{n}"} for n in (2, 3)]
    entities = [study.entity(id, "Finding", each) for id, each in words.items()]
    study.put(old, *entities, put={"relations": relations}, finish=True)
    text = "CORRECTED 😷\r\nMild effusion at the right base. No fever. Takes lamotrigine."
    new = study.client.documents.add(study.name, "a", text, supersede=True).id
    layer = study.layer(new)
    assert [text[slice(*e["spans"][0])] for e in layer["entities"]] == ["effusion", "fever"]
    assert ([r["id"] for r in layer["relations"]], layer["status"]) == (["r3"], "open")
    assert study.search(metadata={"patient": "P1"}) == [new]
    assert study.patch(old, 1, delete=["e1"]).json()["superseded_by"] == new
    assert {("superseded", old), ("document", new)} <= set(feed(study.id))


def test_a_withdrawn_document_is_hidden_until_reinstated(study, feed, tmp_path):
    documents, document = study.client.documents, study.add(name="a")
    study.put(document, owner="gold", finish=True)
    assert documents.withdraw(study.name, Selection(names=["a"])) == [document]
    assert (study.search(words="fever"), study.corpus(training=True)) == ([], {})
    assert documents.export(study.name, "jsonl", tmp_path).documents == 0
    assert study.send("GET", f"/documents/{document}").status_code == 404
    assert study.corpus(state="withdrawn")[document]["text"] == ""
    assert ("withdrawn", document) in feed(study.id)
    documents.reinstate(study.name, Selection(ids=[document]))
    assert study.search(status="gold") == [document]


def test_erasing_a_patient_leaves_only_a_tombstone(stack, study, new_study, feed):
    marker, patient, other = unique("word"), unique("P"), new_study()
    first = study.add(f"{marker} fever", f"{marker}-name", patient="mistyped")
    study.put(first, study.entity("e1", "Finding", marker, marker), owner="gold", finish=True)
    kept = study.add(patient=patient.lower())
    study.put(kept, owner="gold", finish=True)
    release = Freeze(id="v1", kind="release", name="v1", splits={first: "dev", kept: "dev"})
    study.client.layers.freeze(study.name, release)
    example = Example(type="Finding", text=marker, document=first)
    study.client.projects.add_example(study.name, example)
    second = study.client.documents.add(
        study.name, f"{marker}-name", marker, {"patient": patient}, supersede=True
    ).id
    elsewhere = other.add(marker, patient=patient)
    stack.client.jobs.wait(Job(**study.call("POST", "/exports", {})))
    assert {"texts", "layers", "frozen", "versions"} <= holding(stack, marker, first)

    erased = stack.client.documents.erase_patient(patient)
    assert sorted(erased.documents) == sorted([first, second, elsewhere])
    assert (erased.releases, set(erased.projects)) == (
        [f"{study.name}/v1"],
        {study.name, other.name},
    )
    assert holding(stack, marker, patient) == set()
    assert holding(stack, first, second) == {"events", "tombstones", "jobs"}
    assert not stack.database("documents")["blobs.files"].find_one({"metadata.project": study.id})
    assert list(study.corpus(snapshot="v1")) == study.search() == [kept]
    assert study.call("GET", "/progress")["documents"] == 1
    assert {("erased", first), ("erased", second)} <= set(feed(study.id))
    with pytest.raises(NotFound, match="was erased on"):
        study.client.documents.get(study.name, first)


def test_erasing_a_project_leaves_only_its_audit_entries(stack, study, feed):
    document = study.add()
    study.put(document, study.entity("e1", "Finding", "fever"))
    study.client.projects.erase(study.name)
    assert holding(stack, study.id, document) == {"events", "jobs"}
    assert feed(study.id)[-1] == ("project_erased", None)
    assert (
        next(stack.client.projects.audit(AuditFilter(project=study.id))).action == "project.erase"
    )
    assert stack.client.projects.create(study.name).id != study.id


def test_reads_and_writes_are_in_the_audit_log_by_id(study, team, tmp_path):
    ann, projects, document = team[0], study.client.projects, study.add()
    ann.call("GET", f"/documents/{document}")
    ann.put(document, study.entity("e1", "Finding", "fever"))
    ann.search(words="fever")
    wanted = AuditFilter(project=study.name, user=ann.client.username, document=document)
    actions = [entry.action for entry in projects.audit(wanted)]
    assert actions == ["document.search", "layer.edit", "document.read"]
    projects.export_audit(tmp_path / "audit.jsonl", wanted)
    exported = (tmp_path / "audit.jsonl").read_text()
    assert [json.loads(line)["action"] for line in exported.splitlines()] == actions[::-1]
    assert "fever" not in exported
    earlier = datetime.now(UTC) - timedelta(hours=1)
    assert list(projects.audit(AuditFilter(project=study.name, until=earlier))) == []
    assert next(projects.audit(AuditFilter(project=study.name, since=earlier))).action
    with pytest.raises(Forbidden):
        next(ann.client.projects.audit(wanted))


def test_a_changed_or_missing_audit_entry_is_found(stack, study):
    projects, events = stack.client.projects, stack.database("documents")["events"]
    check = projects.check_audit()
    assert check.intact and projects.check_audit(check.head).intact
    assert "earlier head" in projects.check_audit("0" * 64).problem
    entry = events.find_one({"project": study.id})
    try:
        events.update_one({"_id": entry["_id"]}, {"$set": {"user": "somebody"}})
        assert f"Seal {entry['seal']}" in projects.check_audit().problem
        events.delete_one({"_id": entry["_id"]})
        assert not projects.check_audit().intact
    finally:
        events.replace_one({"_id": entry["_id"]}, entry, upsert=True)
    assert projects.check_audit().intact


def test_a_refused_change_to_a_withdrawn_document_changes_nothing(study):
    document = study.add(kind="letter")
    study.call("POST", "/withdrawals", {"ids": [document]})
    refused = study.send("PATCH", f"/documents/{document}", {"metadata": {"kind": "note"}})
    study.call("POST", "/reinstatements", {"ids": [document]})
    assert refused.status_code == 404
    assert study.call("GET", f"/documents/{document}")["metadata"] == {"kind": "letter"}
