"""A table of notes gives the same documents however it was saved."""

import gzip
import io
from datetime import datetime

import openpyxl
import pytest

from goldnote.errors import Invalid
from goldnote.tables import read_terms
from tests.formats.samples import one, read, refusal

EXPECTED = [
    ("n1", "No fever,\nno cough.", {"patient": "007", "date": "2024-03-13", "Ward": "A"}),
    ("n2", "Well.", {"patient": "008", "date": "2024-03-02"}),
]
CLEAN = """id,text,patient,date,Ward
n1,"No fever,\nno cough.",007,2024-03-13,A
n2,Well.,008,2024-03-02,
"""


def workbook():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Clinic notes"])
    book.active.append(["Note ID", "Note text", "MRN", "Date", "Ward"])
    for name, text, fields in EXPECTED:
        date = datetime.fromisoformat(fields["date"])
        book.active.append([name, text, fields["patient"], date, fields.get("Ward")])
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", "\ufeff" + CLEAN.replace("id,text,patient", " ID ,TEXT,Patient_ID")),
        ("a.csv", "Clinic notes,,,,\n\n" + CLEAN + ",,,,\n\n"),
        ("a.csv", CLEAN.replace(",", ";").replace("fever;", "fever,")),
        ("a.tsv", CLEAN.replace(",", "\t").replace("fever\t", "fever,")),
        ("a.csv", CLEAN.replace("2024-03-13", "13/03/2024").replace("2024-03-02", "02/03/24")),
        ("a.csv", CLEAN.replace("2024-03-13", "3/13/2024").replace("2024-03-02", "2 Mar 2024")),
        ("a.csv", CLEAN.replace(",", ", ").replace("fever, ", "fever,")),
        ("a.xlsx", workbook()),
        (
            "a.jsonl",
            '{"id": "n1", "text": "No fever,\\nno cough.", "mrn": "007", "date": "2024-03-13", '
            '"Ward": "A"}\r\n\r\n{"id": "n2", "text": "Well.", "mrn": "008", "date": "2024-03-02"}',
        ),
    ],
    ids=range(10),
)
def test_every_way_of_saving_gives_the_same_notes(name, content):
    assert [(d.name, d.text, d.metadata) for d in read(content, name)] == EXPECTED


def test_columns_can_be_chosen():
    table = "key,Findings,Impression,who,other\nk,Clear.,Normal.,p,x\n"
    chosen = {"text_columns": ["findings", "impression"], "name_column": "key"}
    document = one(table, "a.csv", metadata_columns={"patient": "who"}, **chosen)
    assert (document.name, document.metadata) == ("k", {"patient": "p"})
    assert document.text == "Findings: Clear.\n\nImpression: Normal."
    assert "Name the column that holds the notes" in refusal(table, "a.csv")
    assert "there is no column body" in refusal(table, "a.csv", text_columns=["body"])


def test_a_date_that_could_be_two_days_is_never_guessed():
    table = "text,date\nWell.,01/02/2024\n"
    assert "line 2: the day and month could be either way" in refusal(table, "a.csv")
    assert one(table, "a.csv", date_order="dmy").metadata == {"date": "2024-02-01"}


def test_a_note_keeps_its_outer_spaces():
    assert [d.text for d in read('id,text\n"a", Well. \nb, Fine.\n', "a.csv")] == [
        " Well. ",
        " Fine.",
    ]


@pytest.mark.parametrize(("name", "content"), [("a.csv", "id,text\n"), ("a.jsonl", "")])
def test_a_file_with_no_rows_says_so(name, content):
    assert "holds no document" in refusal(content, name)


def test_a_bad_row_stands_alone():
    good, bad, last = read("id,text\na,Well.\nb,No fever, no cough\nc,Fine.\n", "a.csv")
    assert (good.name, last.name) == ("a", "c")
    assert str(bad).startswith("a.csv line 3: the row has 3 cells and the header 2")


def test_a_second_sheet_of_data_is_never_left_out_unasked():
    def saved(state):
        book, buffer = openpyxl.load_workbook(io.BytesIO(workbook())), io.BytesIO()
        book.create_sheet("Empty")
        book.create_sheet("April").append(["n3", "Better."])
        book["April"].sheet_state = state
        book.save(buffer)
        return buffer.getvalue()

    assert "2 sheets hold data" in str(refusal(saved("visible"), "a.xlsx"))
    assert [document.name for document in read(saved("hidden"), "a.xlsx")] == ["n1", "n2"]


def test_no_column_is_lost_or_taken_for_the_patients_id():
    table = "id,text,patient,MRN,ER+,ER-\nn1,Well.,Jo Doe,007,3,4\n"
    others = {"patient (column)": "Jo Doe", "ER+": "3", "ER-": "4"}
    assert one(table, "notes.csv").metadata == {"patient": "007", **others}
    assert one(table, "notes.csv", name_column="ER-").name == "4"


def test_a_gzipped_table_is_read_as_the_table():
    packed = gzip.compress(CLEAN.encode())
    assert [(d.name, d.text, d.metadata) for d in read(packed, "notes.csv.gz")] == EXPECTED
    assert "damaged" in refusal(packed[:-9], "notes.csv.gz")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", "\ufeffEpilepsy, focal \r\n\r\n  absence  seizure\r\nEpilepsy, focal"),
        ("terms.txt", '"Epilepsy, focal"\t\nabsence\xa0seizure\t\n'),
        ("terms.csv", 'Term\n"Epilepsy, focal"\nabsence seizure\n'),
        ("terms.csv", "Term\nEpilepsy, focal\nabsence seizure\n"),
        ("terms.csv", "Our list;\n;\nCode;TERM\nC1;Epilepsy, focal\nC2;absence seizure\n"),
    ],
)
def test_a_list_of_terms_is_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_terms(tmp_path / name) == ["Epilepsy, focal", "absence seizure"]


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "fit\nC1\tfit"), ("a.csv", "code,term\n1,fit, x")]
)
def test_a_list_whose_terms_could_be_in_either_column_is_refused(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(Invalid, match="line 2: it is not clear which cell"):
        read_terms(tmp_path / name)


def test_an_empty_list_of_terms_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("code,term\nC1,\n")
    with pytest.raises(Invalid, match="holds no term"):
        read_terms(tmp_path / "a.csv")


def test_a_plain_list_has_no_header(tmp_path):
    (tmp_path / "a.txt").write_text("preterm\nterm\n")
    assert read_terms(tmp_path / "a.txt") == ["preterm", "term"]


def test_a_date_of_six_digits_is_not_guessed():
    assert "line 2: the date is not" in refusal("id,text,date\nn1,Well.,010224\n", "notes.csv")
