from pathlib import Path

import pytest
from playwright.sync_api import expect

from goldnote.graph import Concept, Entity, Graph
from tests.support.stack import eventually, unique
from tests.web.fixtures import check_accessible

RELEASE = Path(__file__).parents[1] / "ontology" / "release.obo"


@pytest.fixture(autouse=True)
def services(stack):
    stack.start("ontology")


def choose(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)


def test_load_browse_and_try_a_mapping(visit, client):
    name, page = unique("demo"), visit(client, "/ontologies")
    page.get_by_role("button", name="Load an ontology").click()
    choose(page, f"{name}.tsv", "Fever\tC1\nCough\tC2\nRash\n")
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text(f"{name}.tsv line 3")
    check_accessible(page)
    choose(page, "release.obo", RELEASE.read_text().replace("Seizure disorder", "<img src=x> fits"))
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_text("Version 1 serves, with 6 concepts and 7 terms.")).to_be_visible()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("link", name=name).click()

    concept = page.get_by_role("region", name="Concept")
    page.get_by_role("button", name="Disorder D:1").click()
    concept.get_by_role("button", name="Epilepsy D:2").click()
    expect(concept.get_by_role("group", name="Synonyms")).to_contain_text("<img src=x> fits")
    page.get_by_label("Search by term or code").fill("foc ep")
    page.get_by_role("group", name="Concepts").get_by_role("button", name="Focal epilepsy").click()
    expect(concept.get_by_role("group", name="Parents")).to_contain_text("Epilepsy")
    check_accessible(page)

    page.get_by_role("tab", name="Try a mapping").click()
    page.get_by_label("Phrase").fill("FE")
    page.get_by_label("Its document").fill("She has focal eppilepsy (FE).")
    expect(page.get_by_text("Read as “focal eppilepsy”.")).to_be_visible()
    expect(page.get_by_role("table", name="Mappings").get_by_role("row").nth(1)).to_contain_text(
        "D:3"
    )
    check_accessible(page)


def test_a_new_version_and_the_codes_that_it_dropped(visit, client):
    name, project = unique("demo"), client.projects.create(unique()).name
    client.ontologies.load(name, RELEASE)
    document = client.documents.add(project, "letter", "Focal epilepsy.").id
    concepts = [Concept(ontology=name, code="D:3", term="Focal epilepsy", version="1")]
    entity = Entity(id="e", type="Diagnosis", spans=[(0, 14)], concepts=concepts)
    client.layers.put(project, document, Graph(entities=[entity]), "gold")

    page = visit(client, f"/projects/{project}/ontologies/{name}")
    page.get_by_role("button", name="Load a new version").click()
    choose(page, "next.csv", "code,term\nD:2,Epilepsy\n")
    page.get_by_role("button", name="Load", exact=True).click()
    page.get_by_role("button", name="Done").click()
    eventually(lambda: client.ontologies.gone_codes(project))
    page.get_by_role("main").get_by_role("link", name="Ontologies").click()
    gone = page.get_by_role("table", name="Codes that have gone")
    expect(gone.get_by_role("row", name="D:3 Focal epilepsy")).to_contain_text("Removed")
    assert document in gone.get_by_role("link").get_attribute("href")
    check_accessible(page)

    page.get_by_role("link", name=name).click()
    page.get_by_role("tab", name="Versions").click()
    page.get_by_role("button", name="Serve version 1").click()
    expect(page.get_by_text("Version 1: 6 concepts")).to_be_visible()
    check_accessible(page)
    page.get_by_role("tab", name="Settings").click()
    page.get_by_role("button", name="Delete this ontology").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", name="Ontologies")).to_be_visible()
    expect(page.get_by_role("link", name=name)).to_have_count(0)
