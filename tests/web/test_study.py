"""A study from its first round to its release."""

import re

import pytest
from playwright.sync_api import expect

from goldnote.api.documents_projects import Guidelines
from tests.agreement.marks import graph
from tests.agreement.studies import Study, hire
from tests.web.fixtures import check_accessible

FLAT = "😷 A [flat polyp](Polyp) in the [cecum](Site), and an [erosion](Ulcer) <img src=x>."
BARE = "😷 A flat [polyp](Polyp) in the [cecum](Site), and an [erosion](Polyp) <img src=x>."


@pytest.fixture(scope="module")
def people(stack):
    return hire(stack.start("agreement"))


@pytest.fixture
def study(stack, people):
    return Study(stack, people)


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def figure(page, name):
    return page.get_by_role("group", name=name, exact=True)


def start_round(page, study, size):
    go(page, "Rounds")
    press(page, "New round")
    page.get_by_label("Documents", exact=True).fill(str(size))
    page.get_by_label("Share reviewed").fill("50")
    for person in (study.cat, study.dan):
        page.get_by_role("checkbox", name=person.username).uncheck()
    press(page, "Start under guidelines")
    expect(page.get_by_role("region", name="Queues")).to_contain_text(f"0 of {size}")


def close_round(page):
    page.reload()
    press(page, "Close round")
    press(page, "Close and freeze")


def test_a_whole_study(study, visit):
    home = f"/projects/{study.name}"
    study.add({f"letter{n}": f"{FLAT} {n}" for n in range(4)})
    lead = visit(study.lead, f"{home}/rounds")
    expect(lead.get_by_text("No rounds yet")).to_be_visible()
    start_round(lead, study, 2)

    bob = visit(study.bob, f"{home}/queue")
    disputed, agreed = study.queue(study.bob)
    expect(bob.get_by_role("link", name=disputed)).to_be_visible()
    expect(bob.get_by_role("link", name="Agreement")).to_have_count(0)
    study.pair(disputed, FLAT, BARE)
    study.pair(agreed, FLAT)
    close_round(lead)
    expect(figure(lead, "Consensus set")).to_contain_text("1")
    expect(figure(lead, "To adjudication")).to_contain_text("1")
    check_accessible(lead)

    go(lead, "See agreement")
    expect(figure(lead, "Entities")).to_contain_text("0.667")
    lead.get_by_role("tab", name="Confusion").click()
    check_accessible(lead)
    press(lead, "Ulcer against Polyp: 1")
    expect(lead.get_by_role("dialog").locator("mark")).to_have_text("erosion")
    expect(lead.get_by_role("dialog")).to_contain_text("<img src=x>")
    lead.keyboard.press("Escape")

    go(lead, "Releases")
    press(lead, "New release")
    press(lead, "Freeze the gold")
    expect(lead.get_by_role("alert")).to_contain_text(f"open differences ({disputed})")
    lead.keyboard.press("Escape")

    judge = visit(study.judge, f"{home}/adjudication")
    go(judge, disputed)
    expect(figure(judge, "Difference")).to_contain_text("boundary")
    check_accessible(judge)
    judge.keyboard.press("r")
    judge.keyboard.type("Keep the 1 word of shape.\n1")
    expect(judge.get_by_text("1 open, 1 settled")).to_be_visible()
    judge.keyboard.press("1")
    expect(judge.get_by_text("Its gold is finished.")).to_be_visible()
    assert study.gold(disputed) == ["cecum:Site", "erosion:Ulcer", "flat polyp:Polyp"]
    judge.keyboard.press("k")
    expect(judge.get_by_label("Reason")).to_have_value("Keep the 1 word of shape.")
    judge.keyboard.press("e")
    expect(judge.get_by_text("now at version 2")).to_be_visible()
    judge.keyboard.press("n")
    expect(judge.get_by_text("Drawn for review")).to_be_visible()
    judge.keyboard.press("p")
    expect(judge.get_by_text("Its gold is finished.")).to_be_visible()

    go(bob, "My differences")
    expect(bob.get_by_role("list", name="Examples")).to_contain_text("Keep the 1 word of shape.")

    guidelines = Guidelines(text="An erosion is an ulcer.")
    study.lead.projects.add_version(study.name, guidelines=guidelines)
    start_round(lead, study, 2)
    for name in study.queue(study.ann):
        study.pair(name, FLAT)
    close_round(lead)
    go(lead, "Adjudicate and review")
    go(lead, "Start")
    press(lead, "Fail")
    press(lead, "Finish gold")
    expect(lead.get_by_text("Its gold is finished.")).to_be_visible()
    press(lead, "Next document")
    press(lead, "Pass")
    expect(lead.get_by_text("Its gold is finished.")).to_be_visible()
    press(lead, "Next document")

    go(lead, "Agreement")
    lead.get_by_role("tab", name="Trend").click()
    expect(lead.get_by_role("region", name="Agreement by round").get_by_role("row")).to_have_text(
        [re.compile("Round"), re.compile("Round 1Version 120.667"), re.compile("Version 321.000")]
    )
    go(lead, "Releases")
    press(lead, "New release")
    press(lead, "Freeze the gold")
    expect(lead.get_by_role("heading", name="Who decided what")).to_be_visible()
    with lead.expect_download() as saved:
        press(lead, "Datasheet")
    assert "4 documents, frozen" in saved.value.path().read_text()


def test_an_adjudicator_is_shown_a_colleagues_decision_before_overturning_it(study, visit):
    document = study.pair("a", "[a](Polyp)", "[a](Ulcer)")
    page = visit(study.judge, f"/projects/{study.name}/adjudication/{document}")
    expect(page.get_by_text("1 open, 0 settled")).to_be_visible()
    study.decide("a", study.case("a").differences[0], study.bob, by=study.judy)
    page.keyboard.press("1")
    expect(page.get_by_text(f"Settled by {study.judy.username}")).to_be_visible()
    assert study.gold("a") == ["a:Ulcer"]
    page.get_by_role("button", name=study.ann.username, disabled=False).click()
    expect(page.get_by_text(f"Settled by {study.judge.username}")).to_be_visible()
    assert study.gold("a") == ["a:Polyp"]


def test_evaluation_and_its_errors(study, visit):
    study.lead.layers.write(study.name, {study.set_gold("a", FLAT): graph(BARE)}, "tool")
    page = visit(study.viewer, f"/projects/{study.name}/evaluation")
    expect(page.get_by_text("No score")).to_be_visible()
    page.get_by_label("System").select_option("tool")
    expect(figure(page, "Entities")).to_contain_text("0.333")
    with page.expect_download() as saved:
        press(page, "CSV")
    assert "entities,Site,1,0,0" in saved.value.path().read_text()
    go(page, "Ulcer")
    expect(page.get_by_role("list", name="Examples").locator("mark")).to_have_text(["erosion"])
    check_accessible(page)


def test_a_discovered_phrase_becomes_a_type(study, visit):
    study.add({str(n): f"Some fat stranding is seen, {n}." for n in range(3)})
    page = visit(study.lead, f"/projects/{study.name}/discovery")
    press(page, "Read the corpus")
    press(page, "Adopt fat stranding")
    page.get_by_role("combobox", name="Terms").press("Backspace")
    press(page, "Add the type")
    expect(page.get_by_text("FatStranding has")).to_be_visible()
    assert "FatStranding" in study.lead.projects.schema(study.name).entity_types
