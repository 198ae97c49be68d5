"""Answers that arrive after the person has moved on."""

import pytest
from playwright.sync_api import expect

from goldnote.api.suggest import DocumentSuggestions
from goldnote.graph import Relation
from tests.web.workspace import LETTER, Workspace, entity, new_project


@pytest.fixture
def desk(visit, client):
    """Its requests for suggestions wait in `asked` until the test answers them."""
    project, [first, second] = new_project(client, LETTER, "No complaints.", suggestions=True)
    desk = Workspace(visit(client, "/keys"), client, project, first)
    desk.asked, desk.following = [], second
    desk.page.route(f"**/{first}/suggestions", lambda route: desk.asked.append(route))
    desk.page.route("**/feedback", lambda route: route.fulfill(json={}))
    desk.page.route("**/model", lambda route: route.fulfill(json={"state": "ready", "number": 1}))
    desk.page.goto(f"/projects/{project}/documents/{first}")
    return desk.shows(first)


def answer(desk, *entities, relations=()):
    graph = DocumentSuggestions(
        entities=list(entities), relations=list(relations), state="ready", model_version="1.1"
    )
    body = graph.model_dump(mode="json")
    while not desk.asked:
        desk.page.wait_for_timeout(20)
    desk.asked.pop().fulfill(json=body)


@pytest.mark.parametrize("change", ["Control+Shift+ArrowRight", "2", "Delete"])
def test_what_was_drawn_and_then_changed_does_not_return_as_a_suggestion(desk, change):
    desk.select("focal seizures")
    desk.press(f"1 {change}")
    answer(desk, entity("focal seizures", "Symptom", confidence=0.9))
    expect(desk.right).to_contain_text("No suggestion is left")
    desk.press("Control+Enter")
    desk.shows(desk.following)


def test_a_suggested_relation_takes_an_end_that_was_drawn_meanwhile(desk):
    desk.select("pain")
    desk.press("1 Escape")
    ends = entity("pain", "Symptom", confidence=0.9), entity("arm", "Anatomy", confidence=0.9)
    link = Relation(id="r", type="located_at", source="pain", target="arm", confidence=0.9)
    answer(desk, *ends, relations=[link])
    expect(desk.right).to_contain_text("2 suggestions")
    desk.tag("located_at").click()
    desk.press("a")
    layer = desk.layer()
    words = {one.id: one.text for one in layer.entities}
    assert len(words) == 2
    assert [(words[one.source], words[one.target]) for one in layer.relations] == [("pain", "arm")]
    expect(desk.right).to_contain_text("No suggestion is left")


def test_a_first_answer_that_is_slow_is_asked_for_again_after_an_edit(desk):
    desk.select("pain")
    desk.press("1")
    desk.layer()
    # Long enough that the page wants the next answer before it has had the first.
    desk.page.wait_for_timeout(600)
    with desk.page.expect_request(f"**/{desk.document}/suggestions"):
        answer(desk)


def test_a_list_that_was_still_loading_shows_what_was_added_meanwhile(visit, stack):
    page, held = visit(stack.user(), "/account"), []
    page.route("**/v1/keys", lambda route: held.append(route), times=1)
    page.goto("/keys")
    while not held:
        page.wait_for_timeout(20)
    page.get_by_role("button", name="New key").click()
    page.get_by_label("Name").fill("nightly")
    page.get_by_role("button", name="Create key").click()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("cell", name="nightly", exact=True)).to_be_visible()
