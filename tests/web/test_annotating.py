"""Annotating with the mouse and with the keyboard."""

import pytest
from playwright.sync_api import expect

from goldnote.api.documents_projects import Guidelines, ProjectSettings, ProjectUpdate, TypeChange
from goldnote.api.documents_study import Assign, Assignment
from goldnote.graph import Graph, Relation, Section
from goldnote.schema import Schema
from tests.web.fixtures import check_accessible
from tests.web.workspace import LETTER, Workspace, entity, long_letter, new_project


@pytest.fixture
def open_letter(visit, client):
    def open_letter(*entities, text=LETTER, **options):
        project, [document] = new_project(client, text, **options)
        if entities:
            client.layers.put(project, document, Graph(entities=list(entities)))
        return Workspace.open(visit, client, project, document)

    return open_letter


def test_a_selection_snaps_to_words_and_shows_only_what_applies(open_letter):
    desk = open_letter()
    desk.select("cal seiz")
    desk.page.get_by_role("toolbar").get_by_role("button", name="Symptom").click()
    expect(desk.left.get_by_role("region", name="Guideline")).to_contain_text("A dull headache")
    expect(desk.left.get_by_label("Dose")).to_be_hidden()
    desk.left.get_by_role("radio", name="mild").click()
    desk.left.get_by_label("Negated").check()
    [first] = desk.layer().entities
    assert (first.text, first.origin.kind) == ("focal seizures", "drawn")
    assert first.attributes == {"Severity": "mild", "Negated": True}
    check_accessible(desk.page)

    desk.left.get_by_role("button", name="Type another value for Severity").click()
    desk.page.keyboard.press("ControlOrMeta+a")
    desk.page.keyboard.type("comes and goes\n")
    assert desk.layer().entities[0].attributes["Severity"] == "comes and goes"

    desk.page.keyboard.down("Alt")
    desk.select("lamo")
    desk.page.keyboard.up("Alt")
    desk.left.get_by_role("option", name="Drug").click()
    assert ("Drug", "lamo") in desk.marked()
    desk.tag("Symptom").hover()
    expect(desk.page.get_by_role("tooltip")).to_contain_text("comes and goes")


def test_offsets_count_code_points(visit, client):
    cases = [
        ("😷 fever", "fever", (2, 7)),
        ("Pain.\r\nNo fever.", "fever", (10, 15)),
        ("Me\u0301nie\u0300re vertigo", "vertigo", (10, 17)),
        ("Me\u0301nie\u0300re vertigo", "nie", (0, 9)),
        (" chest\npain", "chestpain", (1, 11)),
    ]
    project, documents = new_project(client, *(text for text, _, _ in cases))
    desk = Workspace.open(visit, client, project, documents[0])
    for document, (text, words, span) in zip(documents, cases, strict=True):
        desk.shows(document).select(words)
        desk.press("1")
        assert desk.layer().entities[0].spans == [span]
        assert client.documents.get(project, document).text == text
        desk.press("]")


def test_a_round_shows_its_own_guidelines(stack, visit, client):
    project, [document] = new_project(
        client, LETTER, guidelines=Guidelines(types={"Symptom": "Old"})
    )
    ann = stack.user()
    client.projects.set_member(project, ann.username)
    seat = Assignment(document=document, user=ann.username)
    client.layers.assign(project, "one", Assign(add=[seat], version=1))
    ann.layers.put(project, document, Graph(entities=[entity("pain", "Symptom")]))
    client.projects.change_type(project, TypeChange(action="rename", type="Symptom", to=["Ill"]))
    client.projects.add_version(project, guidelines=Guidelines(types={"Ill": "New"}))
    desk = Workspace.open(visit, ann, project, document)
    desk.tag("Ill").click()
    expect(desk.left.get_by_role("region", name="Guideline")).to_contain_text("version 1Old")
    desk.page.goto(f"/projects/{project}/guidelines")
    expect(desk.page.get_by_text("Version 1, which your round follows")).to_be_visible()


def test_markup_is_shown_as_text(open_letter):
    markup = "<img src=x onerror=alert(1)>"
    desk = open_letter(
        entity(markup, markup, markup, id="e", note=markup),
        text=markup,
        schema=Schema.model_validate({"entities": [{"name": markup}]}),
        guidelines=Guidelines(types={markup: markup}),
    )
    desk.tag(markup).click()
    expect(desk.page.locator(".words")).to_have_text(markup)
    expect(desk.left.get_by_label("Note")).to_have_value(markup)
    expect(desk.left.get_by_role("region", name="Guideline").get_by_text(markup)).to_have_count(2)
    expect(desk.page.locator("img[src=x]")).to_have_count(0)


def test_boundaries_and_parts_are_dragged(open_letter):
    desk = open_letter(entity("pain", "Symptom"))
    desk.tag("Symptom").click()
    desk.move_boundary(0, desk.ends("rm")[0])
    assert desk.marked() == [("Symptom", "arm pain")]

    desk.page.keyboard.down("Control")
    desk.select("focal")
    desk.page.keyboard.up("Control")
    assert desk.layer().entities[0].spans == [(8, 13), (32, 40)]
    desk.left.get_by_role("button", name="Remove part 2").click()
    desk.press("w 3")
    assert desk.marked() == [("Anatomy", "focal"), ("Symptom", "focal")]


def test_one_of_many_attributes_is_set_by_typing(open_letter):
    attributes = [{"name": f"Count{letter}", "kind": "number"} for letter in "ABCDEFGH"]
    attributes.append({"name": "TimePeriod", "values": ["Week", "Month"]})
    schema = Schema.model_validate({"entities": [{"name": "Symptom", "attributes": attributes}]})
    desk = open_letter(entity("seizures", "Symptom"), schema=schema)
    desk.press("j e")
    for typed, offered in (("mon", "TimePeriod: Month"), ("counth 3", "CountH: 3")):
        desk.page.keyboard.type(typed)
        expect(desk.page.get_by_role("option", name=offered)).to_be_visible()
        desk.press("Enter")
        expect(desk.left.get_by_label("Set an attribute")).to_be_empty()
    assert desk.layer().entities[0].attributes == {"TimePeriod": "Month", "CountH": 3}


def test_entities_that_share_words_stay_apart(open_letter):
    desk = open_letter(
        entity("left arm pain", "Symptom"),
        entity("left arm", "Anatomy"),
        entity("arm", "Anatomy"),
        entity("arm", "Drug", id="twin"),
        entity("and left", "Drug"),
        entity("focal", "Symptom", spans=[(8, 13), (36, 40)]),
    )
    boxes = [tag.bounding_box() for tag in desk.page.locator(".sheet .tag").all()]
    assert len(boxes) == 6
    for index, one in enumerate(boxes):
        for other in boxes[:index]:
            assert any(
                one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at]
                for at, size in (("x", "width"), ("y", "height"))
            )


def test_relations_are_offered_only_where_the_schema_allows(open_letter):
    desk = open_letter(
        entity("pain", "Symptom"), entity("left", "Anatomy"), entity("lamotrigine", "Drug")
    )

    def join(source, target):
        desk.drag(desk.centre(desk.tag(source)), desk.centre(desk.tag(target)))

    join("Symptom", "Drug")
    expect(desk.page.get_by_text("The schema allows no relation between those two")).to_be_visible()
    join("Symptom", "Anatomy")
    expect(desk.tag("located_at")).to_be_visible()
    join("Drug", "Symptom")
    expect(desk.dialog.get_by_role("option")).to_have_text(["treats", "causes"])
    desk.dialog.get_by_role("option", name="causes").click()
    assert {(one.source, one.type, one.target) for one in desk.layer().relations} == {
        ("pain", "located_at", "left"),
        ("lamotrigine", "causes", "pain"),
    }
    desk.press("v")
    expect(desk.page.locator(".arc")).to_have_count(0)


def test_undoing_a_deletion_brings_its_relations_back(visit, client):
    project, [document] = new_project(client)
    relation = Relation(id="r", type="located_at", source="pain", target="arm")
    entities = [entity("pain", "Symptom"), entity("arm", "Anatomy")]
    client.layers.put(project, document, Graph(entities=entities, relations=[relation]))
    desk = Workspace.open(visit, client, project, document, "?entity=pain")
    before = desk.layer()
    desk.press("Delete")
    assert (desk.marked(), desk.layer().relations) == ([("Anatomy", "arm")], [])
    desk.press("Control+z")
    assert desk.layer().relations == before.relations
    assert sorted(desk.layer().entities, key=str) == sorted(before.entities, key=str)
    desk.press("Control+Shift+z")
    assert desk.layer().relations == []


def test_a_whole_document_is_done_without_the_mouse(visit, client):
    project, [first, second] = new_project(client, LETTER, "No complaints.")
    desk = Workspace.open(visit, client, project, first)
    keyboard = desk.page.keyboard
    desk.press("ArrowRight ArrowRight ArrowRight Shift+ArrowRight 1 e ArrowRight Escape")
    desk.press("Control+Shift+ArrowRight p")
    desk.find("lamotrigine")
    desk.press("t d r Enter e 5 0 Escape n")
    keyboard.type("Old dose?")
    desk.press("Escape f l Enter t r Enter")
    desk.find("left")
    desk.press("d ArrowRight ArrowRight 1 Escape ArrowRight ArrowDown Home Shift+End t p l Enter")
    desk.press("o Space Escape")

    layer = desk.layer()
    assert desk.marked() == [
        ("Drug", "lamotrigine"),
        ("Symptom", "left pain"),
        ("Symptom", "seizures"),
        ("Symptom", "seizures"),
    ]
    for one in layer.entities:
        if one.text == "seizures":
            assert one.attributes == {"Severity": "severe"}
        if one.type == "Drug":
            assert (one.attributes, one.note, one.flagged) == ({"Dose": 50}, "Old dose?", True)
    assert [one.type for one in layer.relations] == ["treats"]
    assert [(one.type, one.span) for one in layer.sections] == [("Plan", (42, len(LETTER)))]
    assert layer.labels == {"Controlled": True}

    desk.press("Control+Enter")
    desk.shows(second).press("[")
    assert desk.shows(first).layer().status == "finished"
    desk.page.get_by_role("button", name="Reopen").press("Enter")
    expect(desk.page.get_by_role("button", name="Finish")).to_be_visible()
    assert desk.layer().status == "open"


def test_text_outside_the_projects_sections_is_dimmed(visit, client):
    project, [document] = new_project(client)
    client.projects.update(project, ProjectUpdate(settings=ProjectSettings(sections=["Plan"])))
    client.layers.put(project, document, Graph(sections=[Section(type="Plan", span=(42, 60))]))
    desk = Workspace.open(visit, client, project, document)
    expect(desk.page.locator("[data-dimmed]")).to_have_text(LETTER.splitlines()[0])


def test_the_palette_and_the_shortcut_sheet(open_letter):
    desk = open_letter()
    check_accessible(desk.page)
    desk.find("pain")
    desk.press("Control+k")
    desk.page.get_by_label("Command", exact=True).fill("annotate as sym")
    desk.press("Enter")
    expect(desk.tag("Symptom")).to_be_visible()
    desk.press("Control+k n o t e Enter")
    expect(desk.left.get_by_label("Note")).to_be_focused()

    desk.press("Escape ?")
    expect(desk.dialog).to_contain_text("Apply to every repeat")
    check_accessible(desk.page)
    desk.dialog.get_by_label("Use one-letter shortcuts").press("Space")
    desk.press("Escape 2")
    assert desk.marked() == [("Symptom", "pain")]


def test_a_very_long_document_opens_scrolls_and_saves(open_letter):
    text, entities = long_letter()
    desk = open_letter(*entities, text=text)
    assert desk.page.locator(".line").count() < 200
    desk.page.locator(".sheet").evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
    expect(desk.page.get_by_text("Goodbye")).to_be_in_viewport()
    desk.select("Goodbye")
    desk.press("2")
    saved = desk.layer().entities
    assert len(saved) == 5001
    assert [one.spans for one in saved if one.type == "Drug"] == [[(499_992, 499_999)]]


def test_a_suggested_label_is_saved_with_its_confidence_until_set_by_hand(visit, client):
    project, [letter] = new_project(client)
    accepted = Graph(labels={"Controlled": True}, label_confidence={"Controlled": 0.9})
    client.layers.put(project, letter, accepted, "me")
    desk = Workspace.open(visit, client, project, letter)
    desk.press("o ArrowRight Escape")
    by_hand = desk.layer()
    assert (by_hand.labels, by_hand.label_confidence) == ({"Controlled": False}, {})
    desk.press("Control+z")
    assert desk.layer().label_confidence == {"Controlled": 0.9}


def test_keys_that_come_within_one_frame_each_find_their_place(open_letter):
    desk = open_letter(entity("pain", "Symptom"), entity("lamotrigine", "Drug"))
    desk.press("j")
    focused = """(keys) => keys.reduce(async (before, key) => {
      await before;
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      for (let turn = 0; turn < 9; turn++) await null;
      return document.activeElement.closest("[aria-label]:not([role=radiogroup])")?.ariaLabel;
    }, null)"""
    assert desk.page.evaluate(focused, ["o"]) == "Document labels"
    assert desk.page.evaluate(focused, ["Escape", "Escape", "n"]) == "Note"
    assert desk.page.evaluate(focused, ["Escape", "j", "j", "l", "Enter"]) == "Relation type"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Seen with her son محمد عبد الله today.", "محمد"),
        ("כאב ראש חזק מאז 2019, נוטלת lamotrigine.", "כאב ראש"),
        ("تعاني من صداع وتأخذ lamotrigine يوميا.", "lamotrigine"),
    ],
)
def test_right_to_left_words_are_selected_and_marked_where_they_are_drawn(open_letter, text, words):
    desk = open_letter(text=text)
    first, last = desk.letters(words)
    left, right = min(first["left"], last["left"]), max(first["right"], last["right"])
    desk.drag((left + 1, first["top"] + 9), (right - 1, first["top"] + 9))
    desk.press("1")
    assert desk.marked() == [("Symptom", words)]
    wash = desk.page.locator(".wash").bounding_box()
    assert (wash["x"], wash["width"]) == pytest.approx((left, right - left), abs=1.5)
    start = desk.centre(desk.page.locator(".handle[data-edge='0']"))[0]
    assert start == pytest.approx(left if words.isascii() else right, abs=4)
