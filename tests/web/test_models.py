import zipfile

import pytest
from playwright.sync_api import expect

from goldnote.graph import Concept, Entity, Graph
from goldnote.schema import Attribute, EntityType, Schema
from goldnote.templates import Item, Templates, WordList
from tests.support.stack import eventually, unique
from tests.web.fixtures import check_accessible

DRUG = EntityType(name="Drug", attributes=[Attribute(name="Frequency", kind="text")])
SCHEMA = Schema(entities=[DRUG, EntityType(name="Symptom")])


@pytest.fixture
def project(stack):
    stack.start("suggest", "ontology")
    return stack.client.projects.create(unique(), SCHEMA).name


def annotate(client, project, letters=16):
    """The last letter calls its drug a symptom."""
    for number in range(letters):
        drug, symptom = ["aspirin", "codeine"][number % 2], ["cough", "fever", "pain"][number % 3]
        text = f"Takes {drug} for {symptom} since day {number}."
        marks = {drug: "Symptom" if number == letters - 1 else "Drug", symptom: "Symptom"}
        entities = [
            Entity(id=word, type=kind, spans=[(text.index(word), text.index(word) + len(word))])
            for word, kind in marks.items()
        ]
        document = client.documents.add(project, f"letter-{number}", text).id
        client.layers.put(project, document, Graph(entities=entities), "gold", finish=True)


def test_the_model_page(visit, stack, client, project):
    page = visit(client, f"/projects/{project}/model")
    expect(page.get_by_text("No model yet")).to_be_visible()
    annotate(client, project)
    page.get_by_role("button", name="Train", exact=True).click()
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("button", name="Done").click(timeout=240_000)
    expect(page.get_by_role("table", name="Entities, by overlap")).to_contain_text("Symptom")
    check_accessible(page)

    page.get_by_role("tab", name="Learning curve").click()
    page.get_by_role("button", name="Measure smaller sizes").click()
    points = page.get_by_role("table", name="Learning curve").get_by_role("row")
    expect(points.nth(4)).to_be_visible(timeout=240_000)
    check_accessible(page)

    page.get_by_role("tab", name="Error finder").click()
    page.get_by_role("button", name="Find errors").click()
    mixed = page.get_by_role("table", name="One phrase, labelled in different ways")
    expect(mixed.get_by_role("link", name="letter-15")).to_be_visible(timeout=240_000)
    check_accessible(page)

    page.get_by_role("button", name="Annotate the corpus").click()
    page.get_by_role("button", name="Annotate", exact=True).click()
    expect(page.get_by_text("Annotated 16 documents.")).to_be_visible()
    page.get_by_role("button", name="Done").click()

    page.get_by_role("tab", name="Versions").click()
    number = client.models.status(project).number
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download version {number}").click()
    assert zipfile.is_zipfile(download.value.path())
    page.get_by_label("Model file").set_input_files(download.value.path())
    expect(page.get_by_role("row", name="Uploaded")).to_contain_text("Serving")
    page.get_by_role("button", name="Roll back").click()
    expect(page.get_by_role("group", name="Pinned version")).to_contain_text(f"{number}.")
    check_accessible(page)
    page.get_by_role("button", name="Unpin").click()
    expect(page.get_by_role("group", name="Serving version")).to_be_visible()
    page.get_by_role("button", name=f"Pin version {number}").click()
    eventually(lambda: client.models.status(project).pinned)

    annotator = stack.user()
    client.projects.set_member(project, annotator.username)
    page = visit(annotator, f"/projects/{project}/model")
    expect(page.get_by_role("tab")).to_have_text(["Scores", "Learning curve", "Versions"])
    expect(page.get_by_role("button", name="Train")).to_have_count(0)


def test_the_template_editor(visit, client, project):
    coded = Item(text="aspirin", concept=Concept(ontology="drugs", code="A1"), weight=3)
    client.models.set_templates(project, Templates(lists={"drug": WordList(items=[coded])}))
    page = visit(client, f"/projects/{project}/templates")
    preview = page.get_by_role("region", name="Preview")
    page.get_by_label("Template 1", exact=True).fill("Takes [{drug} {often:Frequency}](Drug).")
    expect(preview.get_by_role("alert")).to_contain_text("often")

    page.get_by_role("tab", name="Word lists").click()
    page.get_by_label("Name of a new list").fill("often")
    page.get_by_role("button", name="Add the list").click()
    page.get_by_label("Items of often").fill("twice a day => 2\n")
    expect(preview).to_contain_text("Drug: aspirin twice a day")
    expect(preview).to_contain_text("Frequency: 2")
    check_accessible(page)
    page.get_by_role("tab", name="Terms by type").click()
    page.get_by_label("Type", exact=True).select_option("Symptom")
    page.get_by_role("button", name="Add terms").click()
    page.get_by_label("Items of Symptom").fill("cough\nfever")

    page.get_by_role("link", name="Model", exact=True).click()
    page.get_by_role("button", name="Stay").click()
    page.get_by_role("tab", name="Sentences").click()
    page.get_by_role("button", name="Save and train").click()
    expect(page.get_by_text("Saved. The model is training.")).to_be_visible()
    check_accessible(page)
    saved = client.models.templates(project)
    assert (saved.lists["drug"].items, saved.terms["Symptom"].items) == (
        [coded],
        ["cough", "fever"],
    )
