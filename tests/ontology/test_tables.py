"""Term lists as people save them."""

import gzip
import zipfile

import openpyxl
import pytest

from goldnote.api.ontology import LoadOptions
from goldnote.errors import Invalid
from goldnote_ontology import loaders

EXPECTED = {"C01": ["Fever", "Pyrexia"], "C02": ["Diabetes, type 2"], "C03": ["Ménière's disease"]}
ROWS = [(term, code) for code, terms in EXPECTED.items() for term in terms]


def read(path, **options):
    return loaders.read(path, path.name, LoadOptions(**options), lambda *_: None)[1]


def concepts(path, **options):
    found = read(path, **options).finish()
    return {code: [found.name(n), *found.synonyms(n)] for n, code in enumerate(found.codes)}


def lines(pattern, top=""):
    return top + "".join(pattern.format(*row, number) for number, row in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "content",
    [
        lines("{0}\t{1}\n"),
        lines("{1}\t{0}\r\n"),
        lines("{0}\t{1}\n", "\ufeff"),
        lines("  {0} \t {1}\t\t\n\n") * 2,
        lines("{1}\t{0}\tT047\tnote\n"),
        lines('"{0}",{1}\n', "Term,Code\n"),
        lines("{1};{0}\n", "Our terms\n\nCUI;Preferred term\n"),
        lines("{1}\t{0}\n", "Schlüssel\tBezeichnung\n"),
        lines("{2}\t{0}\t{1}\n"),
        lines("{2}\tENG\t{1}\t{0}\n", "id\tlanguage\tcode\tname\n"),
        lines("{0}|{1}\n", "# our list\n"),
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(file, content):
    assert concepts(file("terms.txt", content)) == EXPECTED


def test_workbooks_and_archives(file, tmp_path):
    book = openpyxl.Workbook()
    for row in [("Terms",), (), ("Code", "Term"), *(row[::-1] for row in ROWS), (230456007, "Fit")]:
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert concepts(tmp_path / "terms.xlsx") == EXPECTED | {"230456007": ["Fit"]}
    assert concepts(file("terms.tsv.gz", gzip.compress(lines("{0}\t{1}\n").encode()))) == EXPECTED
    with zipfile.ZipFile(tmp_path / "terms.zip", "w") as archive:
        archive.writestr("README.txt", "Our terms")
        archive.writestr("lists/terms.tsv", lines("{0}\t{1}\n"))
    assert concepts(tmp_path / "terms.zip") == EXPECTED


def test_further_columns_give_synonyms_parents_types_and_status(file):
    content = (
        "code,term,synonyms,parent,semantic type,status\n"
        "A1,Epilepsy,Seizure disorder|Fits,,Disease,active\n"
        "A2,Petit mal,,A1,Disease,retired\n"
    )
    found = read(file("terms.csv", content)).finish()
    assert found.synonyms(0) == ["Seizure disorder", "Fits"]
    assert found.parents.toarray().tolist() == [[False, False], [True, False]]
    assert (found.semantic_types(1), found.obsolete.tolist()) == (["Disease"], [False, True])


def test_a_parent_with_no_row_is_reported(file):
    draft = read(file("terms.csv", "code,term,parent\nA1,Epilepsy,A9\n"))
    assert draft.warnings == ["Parents with no row: 1, such as A9."]


def test_each_code_in_a_cell_finds_its_concept(file):
    found = read(file("terms.tsv", "Fever\tD01|600100\nCough\tD02\n")).finish()
    assert [found.find(code) for code in ("D01|600100", "OMIM:600100", "d01")] == [0, 0, 0]


def test_unclear_columns_are_asked_for(file):
    path = file("terms.tsv", "fever\thot\ncough\tbark\n")
    with pytest.raises(Invalid, match="not clear which column holds the codes"):
        read(path)
    assert concepts(path, code_column="2") == {"hot": ["fever"], "bark": ["cough"]}
    path = file("terms.tsv", "left\tright\nfever\thot\n")
    assert concepts(path, term_column="Right", code_column="left") == {"fever": ["hot"]}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cough", "expected a term and a code"),
        ("Cough,", "the code is missing"),
        (",C09", "the term is missing"),
        ("Cough, dry,C09", "the code is not in its column"),
        ("Diabetes,2,C09", "the code is not in its column"),
        ("Cough,1.08E+16", "a spreadsheet made a number of the code"),
        ('Cough,"49,727,002"', "a spreadsheet made a number of the code"),
    ],
)
def test_a_malformed_row_is_named_by_line(file, row, cause):
    path = file("terms.csv", lines('"{0}",{1}\n') + f"\n{row}\n")
    with pytest.raises(Invalid, match=f"terms.csv line 6: {cause}"):
        read(path).finish()
    draft = read(path, skip_bad_rows=True)
    assert len(draft.finish().codes) == 3
    assert draft.warnings[0].startswith("terms.csv line 6")


def test_another_encoding_is_named_or_refused(file):
    path = file("terms.tsv", lines("{0}\t{1}\n").encode("cp1252"))
    with pytest.raises(Invalid, match=r"line 4.*not UTF-8"):
        read(path)
    assert concepts(path, encoding="cp1252") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", ""),
        ("a.csv", "term,code\n"),
        ("a.zip", "no"),
        ("a.gz", "no"),
        ("a.xlsx", b"PK\3\4"),
    ],
)
def test_a_file_with_no_terms_is_refused(file, name, content):
    with pytest.raises(Invalid):
        read(file(name, content)).finish()
