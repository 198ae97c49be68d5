import json
import zipfile

import pytest
import zstandard

from goldnote.api.common import Job
from goldnote.errors import Invalid, NotFound
from goldnote.formats import Options
from tests.support.stack import unique

CONFIGURATION = """[entities]
Finding
Anatomy
[relations]
located_at Arg1:Finding, Arg2:Anatomy
[attributes]
Severity Arg:Finding, Value:mild|severe
"""
LETTER = "😷 Pain.\r\nMild effusion at the base."
STANDOFF = """T1\tFinding 14 22\teffusion
T2\tAnatomy 30 34\tbase
R1\tlocated_at Arg1:T1 Arg2:T2
A1\tSeverity T1 mild
N1\tReference T1 mesh:D010996\tPleural Effusion
#1\tAnnotatorNotes T1\t<img src=x onerror=1>
"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.fixture
def letters(tmp_path):
    files = {"a/1.txt": LETTER, "a/1.ann": STANDOFF, "2.txt": "No fever.", "2.ann": ""}
    return write(tmp_path / "letters", files | {"notes.xyz": "?"})


def imported(study, path, **options):
    return study.client.documents.import_files(study.name, path, **options)


def by_name(study, **query):
    return {each["name"]: each for each in study.corpus(**query).values()}


def test_the_commands_create_import_and_export(stack, letters, tmp_path):
    name, out = unique(), tmp_path / "out"
    write(tmp_path, {"annotation.conf": "\ufeff" + CONFIGURATION, "m.csv": "File;Age\n2.txt;70\n"})
    stack.cli("project", "create", name, "--schema", tmp_path / "annotation.conf")
    terms = ["--annotator", "nobody.yet"]
    said = stack.cli("import", name, letters, *terms, "--metadata", tmp_path / "m.csv", "--json")
    report = json.loads(said.stdout)
    assert (report["created"], report["layers"], report["unannotated"]) == (2, 1, 1)
    assert "notes.xyz" in said.stderr
    assert "nobody.yet" in [member.user for member in stack.client.projects.get(name).members]
    assert stack.client.documents.named(name, "2").metadata == {"age": 70}
    said = stack.cli("export", name, "--format", "brat", "--out", out, *terms)
    assert "metadata (1)" in said.stderr
    assert (out / "a/1.txt").read_bytes() == LETTER.encode()
    assert set((out / "a/1.ann").read_text().split()) == set(STANDOFF.split())
    assert (out / "2.ann").read_text() == ""


def test_bad_files_are_listed_and_good_ones_taken(stack, study, letters):
    study.add("Another text", name="2")
    bad = {"b.txt": "Short", "b.ann": "\nT1\tFinding 3 99\tlong\n", "c.txt": b"caf\xe9"}
    said = stack.cli("import", study.name, write(letters, bad), check=False)
    assert said.returncode == 1
    for cause in ("b.ann line 2: span 3–99 ends past", "c.txt", "2.txt: A document with this name"):
        assert cause in said.stderr
    assert {name: each["text"] for name, each in by_name(study).items()} == {
        "2": "Another text",
        "a/1": LETTER,
    }


def test_importing_again_does_nothing_and_never_replaces_edits(study, letters):
    imported(study, letters)
    again = imported(study, letters)
    assert (again.created, again.existing, again.layers) == (0, 2, 0)
    document = by_name(study)["a/1"]
    [gold] = document["layers"]
    assert (gold["revision"], gold["status"]) == (1, "finished")
    assert gold["entities"][0]["origin"]["kind"] == "imported"
    assert imported(study, write(letters, {"a/1.ann": STANDOFF.replace("mild", "severe")})).layers
    study.put(document["id"], owner="gold", delete=["T2"])
    assert imported(study, letters).failed == 0
    [problem] = imported(study, write(letters, {"a/1.ann": STANDOFF})).problems
    assert "would replace those edits" in problem.cause
    assert len(study.layer(document["id"], "gold")["entities"]) == 1


def test_a_text_without_annotations_is_finished_only_on_request(study, letters):
    imported(study, letters)
    assert by_name(study)["2"]["status"] == "untouched"
    assert imported(study, letters, finish_empty=True).layers == 1
    assert study.call("GET", "/progress")["statuses"]["gold"] == 2


@pytest.mark.parametrize("format", ["jsonl", "brat"])
def test_an_export_imports_into_a_new_project(study, new_study, letters, tmp_path, format):
    imported(study, letters)
    report = study.client.documents.export(study.name, format, tmp_path / "all.zip")
    assert (report.documents, report.unannotated, report.losses) == (2, 1, {})
    other = new_study()
    assert imported(other, tmp_path / "all.zip").failed == 0
    ours, theirs = (by_name(each) for each in (study, other))
    assert (theirs["2"]["layers"], theirs["a/1"]["text"]) == ([], LETTER)
    for part in ("entities", "relations"):
        assert theirs["a/1"]["layers"][0][part] == ours["a/1"]["layers"][0][part] != []


def test_a_span_across_lines_survives_brat(study, new_study, tmp_path):
    entity = {"id": "T1", "type": "Finding", "spans": [[1, 11]]}
    study.put(study.add(" chest\npain", name="a"), entity, owner="gold")
    assert study.client.documents.export(study.name, "brat", tmp_path).unfinished == 1
    assert "1 6;7 11" in (tmp_path / "a.ann").read_text()
    imported(other := new_study(), tmp_path)
    assert by_name(other)["a"]["layers"][0]["entities"][0]["spans"] == [[1, 11]]


def test_a_formula_stays_text_in_a_spreadsheet(study, tmp_path):
    study.put(study.add("=1+1"), {"id": "e", "type": "Finding", "spans": [[0, 4]]}, owner="gold")
    study.client.documents.export(study.name, "csv", tmp_path)
    written = "".join(file.read_text() for file in tmp_path.glob("*.csv"))
    assert "'=1+1" in written and ",=1+1" not in written


def test_a_preview_shows_how_types_map_and_stores_nothing(study, letters):
    write(letters, {"a/1.ann": STANDOFF.replace("Anatomy", "ANATOMIE")})
    report = imported(study, letters, preview=True, annotator="visitor")
    [odd] = [use for use in report.types if not use.declared]
    assert (odd.name, odd.count, odd.suggestion, report.created) == ("ANATOMIE", 1, "Anatomy", 2)
    assert report.departures["The entity type ANATOMIE is not in the schema."] == 1
    assert (study.search(), len(study.call("GET", "")["members"])) == ([], 1)
    report = imported(study, letters, options=Options(types={"ANATOMIE": "Anatomy"}))
    assert (report.departures, len(study.search(pattern={"type": "Anatomy"}))) == ({}, 1)


def test_columns_of_a_table_of_notes_are_chosen(stack, study, tmp_path):
    write(tmp_path, {"t.csv": "Ref,Who,Story,Secret\nn1,P7,No fever.,x\n"})
    columns = ["--text-column", "story", "--name-column", "ref", "--field", "patient=Who"]
    stack.cli("import", study.name, tmp_path / "t.csv", *columns)
    document = by_name(study)["n1"]
    assert (document["text"], document["metadata"]) == ("No fever.", {"patient": "P7"})


def test_one_name_with_two_sets_of_annotations_is_refused(study, letters, tmp_path):
    other = write(tmp_path / "other", {"a/1.txt": LETTER, "a/1.ann": STANDOFF.split("\n")[0]})
    [problem] = imported(study, [letters, other]).problems
    assert "same document name" in problem.cause
    assert len(by_name(study)["a/1"]["layers"][0]["entities"]) == 2


def test_a_system_has_its_own_layer(study, letters, tmp_path):
    imported(study, letters, system="ctakes")
    document = by_name(study)["a/1"]
    assert (document["status"], document["layers"][0]["kind"]) == ("untouched", "system")
    assert study.corpus(training=True) == {}
    assert study.client.documents.export(study.name, "jsonl", tmp_path, "ctakes").unannotated == 1
    with pytest.raises(NotFound, match="ctaks is neither"):
        study.client.documents.export(study.name, "jsonl", tmp_path, "ctaks")
    with pytest.raises(Invalid, match="no format word"):
        study.client.documents.export(study.name, "word", tmp_path)


def test_many_files_and_a_damaged_archive(study, tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(1100):
            archive.writestr(f"{number}.txt", f"Letter {number}")
    write(tmp_path, {"cut.zip": (tmp_path / "many.zip").read_bytes()[:5000]})
    report = imported(study, [tmp_path / "cut.zip", tmp_path / "many.zip"])
    assert (report.created, [problem.file for problem in report.problems]) == (1100, ["cut.zip"])
    assert study.client.documents.export(study.name, "jsonl", tmp_path / "out").documents == 1100


def test_an_upload_and_an_export_belong_to_one_person(study, team, letters):
    upload = study.client.documents.upload(study.name, letters)
    study.client.projects.set_member(study.name, team[0].client.username, "manager")
    assert team[0].send("POST", "/imports", {"uploads": [upload]}).status_code == 404
    assert study.send("GET", f"/exports/{upload}").status_code == 404


TABLES = {
    "clean": "name,patient,date,age,Ward\na/1,007,2024-03-31,61,B\n2,008,2024-04-01,,\nx,9,,,\n",
    "saved": "\ufeffClinic list\r\n\r\nFile;Patient ID;DATE;Age;Ward\r\n"
    "1.TXT; 007 ;31/03/2024;61;B\r\n;;;;\r\n2.txt;008;01/04/2024;;\r\nx;9;;;\r\n",
}


@pytest.mark.parametrize("table", TABLES)
def test_metadata_comes_from_a_table_as_people_save_it(study, letters, tmp_path, table):
    imported(study, letters)
    write(tmp_path, {"t.csv": TABLES[table]})
    report = study.client.documents.set_metadata_from(study.name, tmp_path / "t.csv")
    assert (report.updated, report.problems) == (2, [])
    assert [row.line for row in report.unmatched] == [TABLES[table].count("\n")]
    assert {name: each["metadata"] for name, each in by_name(study).items()} == {
        "a/1": {"patient": "007", "date": "2024-03-31", "age": 61, "Ward": "B"},
        "2": {"patient": "008", "date": "2024-04-01"},
    }


def test_a_name_that_lost_its_zeros_matches_and_an_odd_age_is_reported(study, tmp_path):
    document = study.add(name="clinic/0042")
    for folder in "ab":
        study.add(name=f"{folder}/twin")
    table = write(tmp_path, {"t.csv": "id,age\n42,90+\ntwin,3\n"}) / "t.csv"
    report = study.client.documents.set_metadata_from(study.name, table)
    assert ([w.line for w in report.warnings], [p.line for p in report.problems]) == ([2], [3])
    assert study.search(metadata={"age": ["90+", "3"]}) == [document]


def test_metadata_is_corrected_by_patient_and_doubt_is_refused(stack, study, tmp_path):
    documents = [study.add(patient="P1", sex="M") for _ in range(2)]
    table = write(tmp_path, {"t.csv": "MRN,sex\nP1,F\nP1,M\n"}) / "t.csv"
    said = stack.cli("metadata", study.name, table, "--by", "patient", check=False)
    assert (said.returncode, "line 3: line 2 gives" in said.stderr) == (1, True)
    assert study.search(metadata={"sex": "f"}) == documents
    table.write_text("patient,MRN\nJo Doe,P1\n")
    study.client.documents.set_metadata_from(study.name, table, field="patient")
    assert study.search(metadata={"patient": "P1"}) == documents
    table.write_text("patient,date\nP1,03/04/2024\n")
    with pytest.raises(Invalid, match="line 2: the day and month could be either way"):
        study.client.documents.set_metadata_from(study.name, table, field="patient")
    study.client.documents.set_metadata_from(study.name, table, field="patient", date_order="dmy")
    assert study.search(date_from="2024-04-03", date_to="2024-04-03") == documents


@pytest.mark.parametrize("keep", [0, 3, -5])
def test_a_compressed_upload_that_is_cut_short_imports_nothing(study, keep):
    lines = b"".join(b'{"name": "%d", "text": "No fever."}\n' % n for n in range(20_000))
    headers = {"x-filename": "notes.jsonl", "content-type": "application/zstd"}
    upload = study.call(
        "POST", "/uploads", content=zstandard.compress(lines)[:keep], headers=headers
    )
    job = Job(**study.call("POST", "/imports", {"uploads": [upload["id"]]}))
    with pytest.raises(Invalid, match=r"notes\.jsonl: the upload is not a whole"):
        study.client.jobs.wait(job)
    assert study.search() == []
