import pytest
from playwright.sync_api import expect

from tests.ehr.fhir_server import fhir_server
from tests.ehr.messages import document_reference, oru
from tests.ehr.patients import chest_project, endoscopy_projects
from tests.ehr.receiver import receiver
from tests.support.stack import unique
from tests.web.fixtures import check_accessible


@pytest.fixture(autouse=True)
def services(stack):
    stack.start("ehr", "suggest")


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def test_a_fhir_connector_is_set_up_tested_and_pulled(visit, client):
    name = client.projects.create(unique()).name
    with fhir_server() as server:
        server.put(document_reference("d1"))
        page = visit(client, "/connectors")
        button(page, "New connector").click()
        page.get_by_role("textbox", name="Name").fill(name)
        page.get_by_label("Protocol").select_option("fhir")
        page.get_by_label("Project", exact=True).select_option(name)
        page.get_by_label("Base address").fill(f"{server.url}/r4")
        page.get_by_label("SMART client id").fill("goldnote")
        page.get_by_label("Algorithm").select_option("ES384")
        check_accessible(page)
        button(page, "Save").click()

        card = page.get_by_role("region", name=name)
        button(card, "Test connection").click()
        expect(card).to_contain_text("Sign-in failed")
        server.jwks = client.ehr.connector(name).jwks
        button(card, "Pull now").click()
        expect(card).to_contain_text("1 stored")
        check_accessible(page)


def test_a_refused_message_is_read_and_replayed(visit, client):
    name = client.projects.create(unique()).name
    client.ehr.create_connector(name, "hl7", routes=[{"project": name}])
    client.ehr.send(
        name, oru("<img src=x> Ménière").encode("cp1252") + oru(accession="A2").encode()
    )
    page = visit(client, f"/messages?connector={name}")
    row = page.get_by_role("row").filter(has_text="not valid utf-8")
    expect(row).to_be_visible()
    check_accessible(page)
    button(row, "Read").click()
    expect(page.get_by_role("dialog")).to_contain_text("<img src=x>")
    page.keyboard.press("Escape")

    client.ehr.update_connector(name, charset="cp1252")

    def not_filed_yet(route):
        found = route.fetch().json()
        pending = [one | {"status": "pending", "outcomes": []} for one in found["items"]]
        route.fulfill(json=found | {"items": pending})

    page.route("**/v1/messages?*", not_filed_yet, times=1)
    button(row, "Replay").click()
    expect(page.get_by_role("link", name="A1", exact=True)).to_be_visible()


def test_a_webhook_is_added_and_tested(visit, client):
    name = client.projects.create(unique()).name
    with receiver() as target:
        page = visit(client, "/webhooks")
        page.get_by_role("textbox", name="Host").fill(target.host)
        button(page, "Allow").click()
        expect(button(page, f"Remove {target.host}")).to_be_visible()
        button(page, "New webhook").click()
        page.get_by_label("Project", exact=True).select_option(name)
        page.get_by_role("textbox", name="Address").fill(target.url)
        button(page, "Create webhook").click()
        expect(page.get_by_test_id("secret")).to_contain_text("whsec_")
        button(page, "Done").click()
        button(page.get_by_role("row").filter(has_text=name), "Recent calls").click()
        button(page, "Test connection").click()
        expect(page.get_by_role("dialog")).to_contain_text("It answered 200.")
        check_accessible(page)


def test_a_timeline_entry_opens_its_sentence(visit, client):
    page = visit(client, f"/projects/{chest_project(client)}/timeline")
    page.get_by_role("textbox", name="Patient").fill("7")
    page.keyboard.press("Enter")
    button(page.get_by_role("row", name="Effusion, left"), "worsened").click()
    expect(page.get_by_role("blockquote")).to_have_text("The left effusion has worsened.")
    expect(page.get_by_role("link", name="x-ray 2026-01-07")).to_be_visible()
    assert page.url.endswith("/timeline")
    check_accessible(page)


def test_indicators_open_their_sentences_and_take_a_decision(visit, client):
    name, pathology = endoscopy_projects(client)
    page = visit(client, f"/projects/{name}/indicators")
    button(page, "Settings").click()
    page.get_by_placeholder("Choose").fill(pathology)
    page.get_by_role("option", name=pathology).click()
    page.get_by_label("Window in days").press("Enter")
    expect(page.get_by_role("row", name="Dr Ames")).to_contain_text("8 of 26")
    expect(page.get_by_role("dialog")).to_have_count(0)
    check_accessible(page)

    button(page, "8 of 26").click()
    page.get_by_label("Show", exact=True).select_option("yes")
    expect(page.get_by_role("blockquote").filter(has_text="Tubular adenoma")).to_have_count(8)
    check_accessible(page)
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Links (2 in doubt)").click()
    expect(button(page, "Link: again-0")).to_be_visible()
    check_accessible(page)
    button(page, "Link: again-0").click()
    expect(page.get_by_role("tab", name="Links (1 in doubt)")).to_be_visible()
    button(page, "Export").click()
    with page.expect_download() as saved:
        page.get_by_role("menuitem", name="Every figure").click()
    assert "adenoma_detection,(all),(all),0.35,15,51" in saved.value.path().read_text()
