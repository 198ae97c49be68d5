"""Suggestions and concepts in the workspace, on the demo project."""

import re

import pytest
from playwright.sync_api import expect

from goldnote.api.documents_projects import ProjectSettings, ProjectUpdate
from goldnote.api.documents_study import Assign, Assignment
from goldnote.local.demo_project import FOLDER, ONTOLOGY, PROJECT, load_demo
from tests.support.stack import eventually, unique
from tests.web.fixtures import check_accessible
from tests.web.workspace import Workspace

TEXT = "She takes lamotrigine 100 mg twice a day.\nShe has noticed dizziness.\nHer EEG was normal."


@pytest.fixture(scope="module")
def demo(stack):
    stack.start("ontology", "suggest")
    load_demo(stack.url, stack.key)
    eventually(lambda: stack.client.models.status(PROJECT).number, 300)
    return stack.client


@pytest.fixture
def ann(stack, demo):
    user = stack.user()
    demo.projects.set_member(PROJECT, user.username)
    return user


@pytest.fixture
def letter(demo):
    """Kept out of training, so that one test teaches the model nothing about the next."""
    document = demo.documents.add(PROJECT, unique(), TEXT).id
    demo.layers.set_splits(PROJECT, {document: "test"})
    return document


def suggested(desk, kind=""):
    return desk.page.locator(".mark[data-suggested]", has_text=kind)


def test_the_demo_loads_once_and_has_suggestions_for_its_new_letters(stack, demo):
    before = demo.projects.progress(PROJECT)
    load_demo(stack.url, stack.key)
    assert demo.projects.progress(PROJECT) == before
    assert before.statuses["gold"] == 10
    assert len(demo.ontologies.versions(ONTOLOGY)) == 1
    graph = demo.models.for_document(PROJECT, demo.documents.named(PROJECT, "letter-01").id)
    found = {(one.type, one.text) for one in graph.entities}
    assert {("Diagnosis", "anxiety"), ("Investigation", "MRI")} <= found
    assert graph.relations


def test_one_key_accepts_edits_or_rejects_and_a_new_model_moves_nothing(
    visit, demo, ann, letter, tmp_path
):
    desk = Workspace.open(visit, ann, PROJECT, letter)
    expect(suggested(desk)).to_have_count(3)
    suggested(desk, "Prescription").locator(".tag").click()
    check_accessible(desk.page)
    desk.press("a")
    [drug] = desk.layer().entities
    assert (drug.text, drug.origin.kind) == ("lamotrigine 100 mg twice a day", "accepted")
    assert drug.origin.model_version
    assert (drug.attributes["Dose"], drug.concepts[0].term) == (100, "Lamotrigine")

    expect(desk.left).to_contain_text("Suggested")
    suggested(desk, "Symptom").locator(".tag").click()
    desk.press("e ArrowRight Escape")
    suggested(desk, "Investigation").locator(".tag").click()
    with desk.page.expect_response(lambda one: '"reject"' in (one.request.post_data or "")):
        desk.press("r")
    expect(suggested(desk, "Investigation")).to_have_count(0)
    done = desk.layer()
    [symptom] = (one for one in done.entities if one.type == "Symptom")
    assert (symptom.origin.kind, symptom.attributes) == ("edited", {"Status": "Absent"})

    number = demo.models.status(PROJECT).number

    def from_a_newer_model(answer):
        suggests = answer.url.endswith("/suggestions") and answer.ok
        return suggests and int(answer.json()["model_version"].split(".")[0]) > number

    # Training on the same documents would give no new version, and on others, other answers.
    demo.models.download(PROJECT, tmp_path / "model")
    with desk.page.expect_response(from_a_newer_model):
        demo.models.upload(PROJECT, tmp_path / "model")
    assert desk.layer() == done
    desk.page.reload()
    expect(desk.right).to_contain_text(re.compile(r"No suggestion is left|\d suggestion"))
    expect(suggested(desk, "Investigation")).to_have_count(0)


def test_all_above_a_confidence_are_accepted_and_undone_at_once(visit, ann, letter):
    desk = Workspace.open(visit, ann, PROJECT, letter)
    expect(suggested(desk)).to_have_count(3)
    desk.press("Control+Enter")
    desk.dialog.get_by_role("button", name="Review them").click()
    desk.press("Shift+A")
    desk.dialog.get_by_role("slider").press("Home")
    desk.dialog.get_by_role("button", name="Accept").click()
    assert [kind for kind, _ in desk.marked()] == ["Investigation", "Prescription", "Symptom"]
    desk.press("Control+z")
    assert desk.marked() == []
    expect(suggested(desk)).to_have_count(3)
    desk.press("h")
    expect(suggested(desk)).to_have_count(0)
    desk.press("i")
    expect(desk.page.locator(".workspace")).not_to_have_attribute("data-document", letter)


def test_a_project_or_a_round_switches_suggestions_off(visit, demo, ann, letter):
    def switch(on):
        demo.projects.update(PROJECT, ProjectUpdate(settings=ProjectSettings(suggestions=on)))

    switch(False)
    try:
        desk = Workspace.open(visit, ann, PROJECT, letter)
    finally:
        switch(True)
    expect(desk.right.get_by_label("Show suggestions")).to_have_count(0)
    desk.page.reload()
    expect(suggested(desk)).to_have_count(3)
    add = [Assignment(document=letter, user=ann.username)]
    demo.layers.assign(PROJECT, unique(), Assign(add=add, suggestions=False))
    desk.page.reload()
    expect(desk.shows(letter).right.get_by_label("Show suggestions")).to_have_count(0)


def test_concepts_are_ranked_on_selection_and_can_be_searched(visit, demo, ann, letter):
    demo.ontologies.load(unique("second"), FOLDER / "terms.tsv")
    desk = Workspace.open(visit, ann, PROJECT, letter)
    desk.press("h")
    desk.select("dizziness")
    options = desk.left.get_by_role("listbox", name="Concepts").get_by_role("option")
    expect(options.first).to_contain_text("Dizziness")
    desk.press("c Enter 3")
    [concept] = desk.layer().entities[0].concepts
    assert (concept.ontology, concept.term, concept.version) == (ONTOLOGY, "Dizziness", "1")

    desk.press("c")
    desk.page.keyboard.type("atax")
    expect(options.first).to_contain_text("Unsteadiness")
    desk.press("Enter")
    assert [one.term for one in desk.layer().entities[0].concepts] == ["Unsteadiness"]


def test_work_goes_on_while_suggestions_and_concepts_are_down(visit, stack, ann, letter):
    try:
        stack.kill("suggest")
        stack.kill("ontology")
        desk = Workspace.open(visit, ann, PROJECT, letter)
        desk.select("dizziness")
        desk.press("3")
        assert desk.marked() == [("Symptom", "dizziness")]
        expect(desk.right).to_contain_text("Suggestions are unavailable")
        expect(desk.left).to_contain_text("Concepts are unavailable")
    finally:
        stack.start("ontology", "suggest")
    expect(suggested(desk, "Prescription")).to_have_count(1)
    expect(desk.left.get_by_role("option", name="Dizziness")).to_be_visible()
