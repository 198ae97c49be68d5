"""No work is lost, and no patient text is left behind."""

import re

import pytest
from playwright.sync_api import expect

from goldnote.graph import Graph
from tests.support.stack import PASSWORD, eventually
from tests.web.fixtures import check_accessible, sign_in
from tests.web.workspace import LETTER, Workspace, entity, new_project

LAYERS = re.compile("/layers/[^/]+$")


@pytest.fixture
def letter(client):
    project, [document] = new_project(client)
    return client, project, document


@pytest.fixture
def with_password(visit, stack, letter):
    """An annotator's workspace, signed in to as a person does."""
    client, project, document = letter
    ann = stack.user()
    client.projects.set_member(project, ann.username)
    page = visit(None, f"/projects/{project}/documents/{document}")
    sign_in(page, ann.username)
    return Workspace(page, ann, project, document).shows(document)


def add(desk, words, key="1"):
    desk.select(words)
    desk.press(key)


def cut_saves(desk):
    def answer(route):
        return route.abort() if route.request.method == "PATCH" else route.continue_()

    desk.page.route(LAYERS, answer)


def test_two_tabs_merge_and_ask_only_about_the_same_entity(visit, letter):
    client, project, document = letter
    client.layers.put(project, document, Graph(entities=[entity("pain", "Symptom")]))
    one, other = (Workspace.open(visit, *letter) for _ in range(2))
    add(one, "focal")
    one.layer()
    add(other, "lamotrigine", "2")
    expect(other.right).to_contain_text("3 annotations")
    assert len(other.marked()) == 3

    for first, second, choice, kept in (
        ("mild", "severe", "Keep your version", "severe"),
        ("mild", "severe", "Keep the saved version", "mild"),
    ):
        client.layers.put(project, document, Graph(entities=[entity("pain", "Symptom")]))
        for desk in (one, other):
            desk.page.reload()
            desk.right.get_by_role("button", name="pain").click()
        one.left.get_by_role("radio", name=first).click()
        one.layer()
        other.left.get_by_role("radio", name=second).click()
        expect(other.dialog.get_by_role("group", name="Saved version")).to_contain_text(first)
        expect(other.dialog.get_by_role("group", name="Your version")).to_contain_text(second)
        other.dialog.get_by_role("button", name=choice).click()
        [pain] = (each for each in other.layer().entities if each.id == "pain")
        assert pain.attributes == {"Severity": kept}
        expect(other.left.get_by_role("radio", name=kept)).to_be_checked()


def test_a_save_whose_reply_is_lost_applies_once(visit, letter):
    client, project, document = letter
    desk = Workspace.open(visit, *letter)
    desk.page.route(LAYERS, lambda route: (route.fetch(), route.abort()), times=1)
    add(desk, "pain")
    assert desk.marked() == [("Symptom", "pain")]
    assert len(list(client.layers.history(project, document))) == 1


def test_edits_made_offline_land_after_reconnecting(visit, letter):
    desk = Workspace.open(visit, *letter)
    desk.page.context.set_offline(True)
    add(desk, "pain")
    add(desk, "lamotrigine", "2")
    expect(desk.mark).to_contain_text("Unsaved")
    desk.page.context.set_offline(False)
    assert desk.marked() == [("Drug", "lamotrigine"), ("Symptom", "pain")]


def test_unsaved_edits_outlast_a_reload_and_leaving_the_document(visit, client):
    project, [first, second] = new_project(client, LETTER, "Well.")
    desk = Workspace.open(visit, client, project, first)
    cut_saves(desk)
    add(desk, "pain")
    desk.page.on("dialog", lambda dialog: dialog.accept())
    desk.page.reload()
    expect(desk.tag("Symptom")).to_be_visible()
    desk.press("]")
    warning = desk.shows(second).page.get_by_role("link", name="Unsaved edits in another document")
    expect(warning).to_be_visible()
    desk.page.unroute(LAYERS)
    expect(warning).to_be_hidden()
    assert eventually(lambda: client.layers.get(project, first).entities)[0].text == "pain"


def test_edits_land_after_the_sign_in_is_renewed(with_password):
    desk = with_password
    cut_saves(desk)
    add(desk, "pain")
    desk.page.context.clear_cookies()
    desk.page.unroute(LAYERS)
    expect(desk.dialog).to_contain_text("Your sign-in ran out")
    expect(desk.mark).to_contain_text("Unsaved")
    desk.dialog.get_by_label("Password").fill(PASSWORD)
    desk.press("Enter")
    assert desk.marked() == [("Symptom", "pain")]


def test_signing_out_leaves_no_patient_text_in_any_tab(with_password):
    desk = with_password
    page, second = desk.page, desk.page.context.new_page()
    second.goto(page.url)
    expect(second.get_by_text("lamotrigine")).to_be_visible()
    cut_saves(desk)
    add(desk, "lamotrigine")
    expect(desk.mark).to_contain_text("Unsaved")
    held = "JSON.stringify([{ ...sessionStorage }, { ...localStorage }, document.title])"
    assert "lamotrigine" not in page.evaluate(held)

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Account:").click()
    page.get_by_role("menuitem", name="Sign out").click()
    for tab in (page, second):
        expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
        assert "lamotrigine" not in tab.content()
        assert tab.evaluate("sessionStorage.length") == 0
    assert asked == ["Some edits are not saved yet. Sign out and lose them?"]
    assert page.evaluate("Promise.all([indexedDB.databases(), caches.keys()])") == [[], []]


def test_history_restores_an_earlier_state(visit, letter):
    desk = Workspace.open(visit, *letter)
    add(desk, "pain")
    desk.press("Delete")
    add(desk, "lamotrigine", "2")
    desk.layer()
    desk.press("Shift+H")
    expect(desk.dialog).to_contain_text("Deleted Symptom “pain”")
    check_accessible(desk.page)
    desk.dialog.get_by_role("button", name="Restore revision 1").click()
    expect(desk.tag("Symptom")).to_be_visible()
    assert desk.marked() == [("Symptom", "pain")]


def test_reading_a_colleagues_layer_writes_nothing_and_it_can_be_copied(visit, stack, letter):
    client, project, document = letter
    ann, judge = stack.user(), stack.user()
    client.projects.set_member(project, ann.username)
    client.projects.set_member(project, judge.username, "adjudicator")
    ann.layers.put(project, document, Graph(entities=[entity("pain", "Symptom")]), finish=True)
    before = ann.layers.get(project, document)

    desk = Workspace.open(visit, judge, project, document, f"?layer={ann.username}")
    expect(desk.page.get_by_text("Read only")).to_be_visible()
    desk.press("j Delete 2 f Control+Enter")
    expect(desk.left).to_contain_text("pain")
    desk.page.get_by_role("button", name="Copy to my layer").click()
    assert desk.marked() == [("Symptom", "pain")]
    assert ann.layers.get(project, document) == before
