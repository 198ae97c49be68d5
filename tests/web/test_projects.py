"""Setting a project up, and finding its documents, in the browser."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from goldnote import formats
from goldnote.api.documents import NewDocument
from goldnote.api.documents_projects import Guidelines
from goldnote.graph import Entity, Graph, Relation
from goldnote.schema import SectionType
from tests.support.stack import unique
from tests.web.fixtures import check_accessible

CONFIGURATION = """[entities]
Drug
Symptom
Sign
[relations]
treats\tArg1:Drug, Arg2:Symptom
[attributes]
Route\tArg:Drug, Value:oral|topical
"""
HTML = "<img src=x onerror=alert(1)>"


@pytest.fixture
def project(client):
    schema = formats.read_schema(CONFIGURATION)
    schema.sections = [SectionType(name="Plan")]
    return client.projects.create(unique(), schema, guidelines=Guidelines(text="Mark drugs.")).name


@pytest.fixture
def letters(client, project):
    """`first` has gold; `second` has the same words and no annotations."""
    first = client.documents.add(project, "first", "Aspirin for fever.", {"patient": "p1"}).id
    client.documents.add(project, "second", f"No fever. {HTML}", {"patient": "p2", "age": 7})
    drug = Entity(id="d", type="Drug", spans=[(0, 7)], attributes={"Route": "oral"})
    symptom = Entity(id="s", type="Symptom", spans=[(12, 17)])
    link = Relation(id="r", type="treats", source="d", target="s")
    client.layers.put(project, first, Graph(entities=[drug, symptom], relations=[link]), "gold")
    client.layers.finish(project, first, "gold")
    return first


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def save_version(page, number):
    press(page, "Save version")
    expect(page.get_by_text(f"Saved as version {number}.")).to_be_visible()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path())


def expect_listed(page, *names):
    details = page.get_by_role("button", name="Details of")
    expect(details).to_have_count(len(names))
    for name in names:
        expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def test_a_project_starts_from_a_brat_configuration_and_takes_a_folder(visit, client, tmp_path):
    files = {
        "annotation.conf": CONFIGURATION,
        "bad.conf": "Drug",
        "letters/sub/é😷.txt": "😷 Aspirin",
        "letters/sub/é😷.ann": "T1\tdrug 2 9\tAspirin\n",
        "letters/plain.txt": "Well.",
        "letters/broken.txt": "Short",
        "letters/broken.ann": "T1\tDrug 90 99\tparacetamol\n",
        "letters/photo.png": "",
    }
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(content)
    name, page = unique(), visit(client, "/new-project")
    page.get_by_label("Name").fill(name)
    page.get_by_label("A schema file").check()
    page.locator("input[type=file]").set_input_files(tmp_path / "bad.conf")
    press(page, "Create project")
    expect(page.get_by_role("alert")).to_contain_text("bad.conf line 1: a section")
    check_accessible(page)
    page.locator("input[type=file]").set_input_files(tmp_path / "annotation.conf")
    press(page, "Create project")

    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "letters")
    expect(page.get_by_text("2 documents ready to import")).to_be_visible()
    expect(page.get_by_role("row", name="broken.ann line 1")).to_contain_text("ends past the text")
    expect(page.get_by_role("row", name="Is it Drug?")).to_be_visible()
    assert not list(client.documents.search(name))
    check_accessible(page)
    page.get_by_label("Store drug as").select_option("Drug")
    press(page, "Import")
    expect(page.get_by_text("2 documents imported")).to_be_visible()
    page.get_by_role("link", name="Go to the documents").click()

    expect_listed(page, "plain", "sub/é😷")
    gold = client.layers.get(name, client.documents.named(name, "sub/é😷").id, "gold")
    assert [(entity.type, entity.text) for entity in gold.entities] == [("Drug", "Aspirin")]


def test_a_dropped_table_of_notes_then_a_metadata_table(visit, client, project):
    page = visit(client, f"/projects/{project}/import")
    dropped = page.evaluate_handle("""() => {
        const dropped = new DataTransfer();
        dropped.items.add(new File(["key;Findings\\nn1;Clear."], "notes.csv"));
        return dropped;
    }""")
    page.get_by_text("Drop files, a folder").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_text("Name the column that holds the notes")).to_be_visible()
    page.get_by_label("Text columns").first.fill("Findings")
    page.get_by_label("Name column").fill("key")
    press(page, "Import")
    expect(page.get_by_text("1 document imported")).to_be_visible()

    tab(page, "Metadata table")
    table = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name,kind\nn1,CT\nn2,MR\n"}
    page.get_by_label("Drop a metadata table").set_input_files(table)
    press(page, "Set metadata")
    expect(page.get_by_text("1 document updated")).to_be_visible()
    expect(page.get_by_role("row", name="a.csv line 3")).to_be_visible()
    document = client.documents.named(project, "n1")
    assert (document.text, document.metadata) == ("Clear.", {"kind": "CT"})


def test_documents_are_found_by_status_words_metadata_and_graph(visit, client, project, letters):
    page = visit(client, f"/projects/{project}/documents")
    expect_listed(page, "first", "second")
    page.get_by_text("Untouched 1").click()
    expect_listed(page, "second")
    page.get_by_label("Words").fill("fever")
    press(page, "Search")
    expect(page.locator("mark")).to_have_text("fever")
    expect(page.get_by_text(HTML)).to_be_visible()
    assert "fever" not in page.url

    press(page, "Clear")
    press(page, "Filters")
    page.get_by_label("Entity type").select_option("Drug")
    press(page, "Add attribute")
    page.get_by_role("group", name="attribute 1").get_by_placeholder("Name").fill("Route")
    page.get_by_role("group", name="attribute 1").get_by_placeholder("Value").fill("oral")
    page.keyboard.press("Escape")
    press(page, "Add relation")
    page.get_by_label("Relation type").select_option("treats")
    page.get_by_label("Entity reads").last.fill("cough")
    press(page, "Search")
    expect(page.get_by_text("No document matches")).to_be_visible()
    page.get_by_label("Entity reads").last.fill("fever")
    press(page, "Search")
    expect_listed(page, "first")
    match = page.get_by_role("link", name="Aspirin")
    expect(match).to_have_attribute("href", re.compile(f"{letters}\\?layer=gold&entity=d"))
    check_accessible(page)

    navigation = page.get_by_role("navigation")
    navigation.get_by_role("link", name="Export").click()
    navigation.get_by_role("link", name="Documents").click()
    expect_listed(page, "first")
    press(page, "Clear")
    press(page, "Add metadata field")
    page.get_by_placeholder("Name").fill("patient")
    page.get_by_placeholder("Value").fill("P2")
    page.keyboard.press("Enter")
    expect_listed(page, "second")


def test_the_list_turns_pages_and_an_annotator_sees_no_set_up(visit, stack, client, project):
    client.documents.add_many(project, [NewDocument(name=f"n{n}", text="a") for n in range(51)])
    annotator = stack.user()
    client.projects.set_member(project, annotator.username)
    page = visit(annotator, f"/projects/{project}/documents")
    press(page, "Next")
    expect_listed(page, "n50")
    press(page, "Previous")
    expect(page.get_by_role("link", name="n0", exact=True)).to_be_visible()
    expect(page.get_by_role("link", name=re.compile("Import|Schema|Members"))).to_have_count(0)


def test_a_document_is_corrected_withdrawn_and_reinstated(visit, client, project, letters):
    page = visit(client, f"/projects/{project}/documents")
    press(page, "Details of second")
    page.locator("input[value=p2]").fill("p3")
    check_accessible(page)
    press(page, "Save metadata")
    expect(page.get_by_role("row", name="second")).to_contain_text("p3")
    assert client.documents.named(project, "second").metadata == {"patient": "p3", "age": 7}

    press(page, "Details of second")
    press(page, "Withdraw")
    expect_listed(page, "first")
    press(page, "Filters")
    page.get_by_label("State").select_option("withdrawn")
    press(page, "Search")
    press(page, "Details of second")
    press(page, "Reinstate")
    expect(page.get_by_text("No document matches")).to_be_visible()


def test_an_export_says_what_its_format_could_not_hold(visit, client, project, letters):
    page = visit(client, f"/projects/{project}/export")
    page.get_by_label("Format").select_option("conll")
    page.get_by_label("Status").select_option("gold")
    press(page, "Export")
    expect(page.get_by_role("alert")).to_contain_text("relations: 1")
    check_accessible(page)
    with zipfile.ZipFile(downloaded(page, "Download")) as archive:
        assert archive.namelist() == ["first.conll"]
        assert archive.read("first.conll").startswith(b"Aspirin B-Drug\n")


def test_a_schema_is_drawn_up_from_nothing_and_written_for_brat(visit, client):
    name, page = unique(), visit(client, "/new-project")
    page.get_by_label("Name").fill(name)
    press(page, "Create project")
    for type in ("Finding", HTML, "Pain"):
        page.get_by_label("Find or add a type").fill(type)
        press(page, "Add")
    page.get_by_label("Below", exact=True).select_option("Finding")
    press(page, "Add attribute")
    page.get_by_placeholder("Name", exact=True).fill("Severity")
    for value in ("mild", "severe"):
        page.get_by_placeholder("Type a value").fill(value)
        page.keyboard.press("Enter")
    check_accessible(page)
    press(page, HTML)
    press(page, "Remove type")
    tab(page, "Relations")
    page.get_by_label("Find or add a type").fill("causes")
    press(page, "Add")
    press(page, "Add pair of ends")
    page.get_by_placeholder("To any type").click()
    page.get_by_role("option", name="Pain").click()
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Documents").click()
    press(page, "Stay")
    tab(page, "brat configuration")
    written = downloaded(page, "annotation.conf").read_text()
    assert "Finding\n\tPain\n" in written and "causes\tArg1:<ANY>, Arg2:Pain" in written
    assert "Severity\tArg:Pain, Value:mild|severe" in written
    save_version(page, 2)
    assert formats.write_brat_configuration(client.projects.schema(name)) == written


def test_types_are_renamed_merged_split_and_moved_after_a_preview(visit, client, project, letters):
    page = visit(client, f"/projects/{project}/schema")
    dialog = page.get_by_role("dialog")

    def restructure(type, action, enter, shown):
        press(page, type)
        press(page, f"{action}…")
        enter()
        version = client.projects.get(project).version
        press(dialog, "Preview")
        expect(dialog.get_by_role("status")).to_contain_text(shown)
        assert client.projects.get(project).version == version
        press(dialog, action)
        expect(dialog).to_be_hidden()

    def parts():
        for part in ("Tablet", "Cream"):
            dialog.get_by_label("Into these types").fill(part)
            page.keyboard.press("Enter")

    restructure("Drug", "Rename", lambda: dialog.get_by_label("New name").fill("Med"), "from Drug")
    into = dialog.get_by_role("combobox")
    restructure("Symptom", "Merge", lambda: into.select_option("Sign"), "1 annotation in 1 doc")
    restructure("Med", "Split", parts, "Look again at:first")
    restructure("Cream", "Move", lambda: into.select_option("Sign"), "Cream moved below Sign")

    parents = {type.name: type.parent for type in client.projects.schema(project).entities}
    assert parents == {"Med": None, "Tablet": "Med", "Cream": "Sign", "Sign": None}
    assert [e.type for e in client.layers.get(project, letters, "gold").entities] == ["Med", "Sign"]


def test_guidelines_have_examples_versions_and_differences(visit, client, project):
    page = visit(client, f"/projects/{project}/guidelines")
    tab(page, "Edit")
    page.get_by_label("Text, in Markdown").fill(f"Mark **medicines**. {HTML}")
    page.get_by_label("Guideline for").select_option("Drug")
    page.get_by_label("New example").fill("😷 takes [aspirin] daily")
    press(page, "Add example")
    page.get_by_label("What changed").fill("Wider")
    check_accessible(page)
    save_version(page, 2)
    assert client.projects.version(project).guidelines.examples[0].spans == [(8, 15)]

    tab(page, "Read")
    expect(page.locator("mark")).to_have_text("aspirin")
    expect(page.get_by_text(HTML)).to_be_visible()
    tab(page, "Versions")
    expect(page.get_by_role("button", name="Version 2: Wider")).to_be_visible()
    expect(page.get_by_text("- Mark drugs.")).to_be_visible()
    expect(page.get_by_text("+ Mark **medicines**.")).to_be_visible()
    check_accessible(page)


def test_a_draft_never_replaces_a_colleagues_version(visit, client, project):
    page = visit(client, f"/projects/{project}/guidelines")
    tab(page, "Edit")
    page.get_by_label("Text, in Markdown").fill("Mine")
    client.projects.add_version(project, guidelines=Guidelines(text="Theirs"))
    press(page, "Save version")
    expect(page.get_by_text("saved version 2 while you were editing")).to_be_visible()
    expect(page.get_by_label("Text, in Markdown")).to_have_value("Mine")
    press(page, "Discard")
    expect(page.get_by_label("Text, in Markdown")).to_have_value("Theirs")


def test_members_come_and_go_and_the_audit_log_shows_it(visit, client, project):
    page = visit(client, f"/projects/{project}/members")
    page.get_by_label("Username").first.fill("newcomer")
    press(page, "Add member")
    page.get_by_label("Role of newcomer").select_option("adjudicator")
    expect(page.get_by_role("row", name="newcomer")).to_contain_text("settles disagreements")
    check_accessible(page)
    press(page, "Remove newcomer")
    press(page.get_by_role("dialog"), "Remove")
    expect(page.get_by_role("row", name="newcomer")).to_have_count(0)

    page.get_by_role("link", name="Audit log").click()
    page.get_by_label("Action").fill("member.adjudicator")
    press(page, "Filter")
    expect(page.get_by_role("row", name="newcomer")).to_have_count(1)
    press(page, "Check for tampering")
    expect(page.get_by_role("alert")).to_contain_text("Intact")
    check_accessible(page)
    assert downloaded(page, "Download").read_text().count("member.adjudicator") >= 1


def test_settings_then_erasing_a_patient_and_the_project(visit, client, project, letters):
    page, renamed = visit(client, f"/projects/{project}/settings"), unique()
    page.get_by_role("textbox", name="Name").fill(renamed)
    page.get_by_role("switch").uncheck()
    page.get_by_label("Plan").check()
    press(page, "Save settings")
    expect(page.get_by_label(f"Type {renamed} to confirm")).to_be_visible()
    settings = client.projects.get(renamed).settings
    assert (settings.suggestions, settings.sections) == (False, ["Plan"])

    page.get_by_label("Patient id").fill("p1")
    check_accessible(page)
    press(page, "Erase patient")
    press(page, "Erase for good")
    expect(page.get_by_text("Erased 1 document.")).to_be_visible()
    assert [hit.name for hit in client.documents.search(renamed)] == ["second"]

    expect(page.get_by_role("button", name="Erase project")).to_be_disabled()
    page.get_by_label(f"Type {renamed} to confirm").fill(renamed)
    press(page, "Erase project")
    expect(page.get_by_role("heading", name="Projects")).to_be_visible()
    assert renamed not in [each.name for each in client.projects.all()]


def test_a_project_starts_from_a_pack(visit, stack, client):
    stack.start("suggest")
    pack = client.packs.all()[0]
    name, page = unique(), visit(client, "/new-project")
    page.get_by_label("Name", exact=False).first.fill(name)
    page.get_by_role("radio", name=pack.title, exact=True).check()
    press(page, "Create project")
    expect(page.get_by_text("Drop files, a folder")).to_be_visible()
    assert client.projects.get(name).settings.pack == pack.name
    # Or its training would hold up other tests'.
    client.projects.erase(name)


def test_no_filter_box_cuts_off_its_text_in_a_narrow_window(visit, client):
    schema = formats.read_schema("[entities]\nLife-Stage-And-Gender-At-Onset\n")
    project = client.projects.create(unique(), schema).name
    page = visit(client, f"/projects/{project}/documents", viewport={"width": 1210, "height": 768})
    press(page, "Filters")
    press(page, "Add relation")
    page.get_by_label("Entity type").last.select_option(index=1)
    cut = """(boxes) => boxes.filter((box) => {
      const drawn = box.offsetWidth;
      box.style.cssText = "width: max-content; field-sizing: content";
      return box.offsetWidth > drawn + 1;
    }).map((box) => box.outerHTML)"""
    assert page.locator("fieldset :is(select, input:not([type=checkbox]))").evaluate_all(cut) == []
