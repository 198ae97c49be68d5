"""Reading a pack's folder, and the notation of its phrases."""

import pytest
from click.testing import CliRunner

from goldnote.cli.packs import pack as command
from goldnote.clinical.phrases import any_of
from goldnote.clinical.reading import Reading
from goldnote.errors import GoldnoteError
from goldnote.packs import Pack, builtin, builtin_names, read_folder
from tests.packs.marks import OWN, unmark


def test_every_builtin_pack_is_sound():
    for name in builtin_names():
        builtin(name).check()
    assert {name: builtin(name).summary().entities for name in builtin_names()} == {
        "abdominal-imaging": 47,
        "chest-radiology": 12,
        "colon-pathology": 61,
        "colonoscopy": 74,
        "prescriptions": 1,
    }


@pytest.mark.parametrize(
    ("phrase", "example"),
    [
        ("effusion(s)", "An [Effusion](x), two [effusions](x)."),
        ("(left|right|) lung", "[Lung](x), [left-lung](x)."),
        ("cecum", "The [caecum](x)."),
        ("NUMBER mm", "[4.5mm](x) or [five mm](x), not some mm."),
        ("heart .. large", "[heart is very large](x); heart fine, liver large"),
        ("boston ... [NUMBER]", "Boston, in all, [7](x) of 9."),
        ("normal END", "normal size, [normal](x)"),
    ],
)
def test_phrases(phrase, example):
    text, marks = unmark(example)
    reading = Reading(text)
    found = any_of([phrase]).longest(reading.words, range(len(reading.words)))
    assert [reading.span(range(m.start, m.stop)) for m in found] == [span for span, _ in marks]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("pack.yaml", "name: x\ntitel: y", "pack.yaml > titel"),
        ("pack.yaml", "name: x\nname: y", "pack.yaml line 2: name is given twice"),
        ("pack.yaml", "name: x\nannotate: Findings", "there is no section Findings"),
        ("schema.yaml", "entities: [", "schema.yaml line 2"),
        ("lexicon.yml", "", "lexicon.yml is not one of a pack's files"),
        ("lexicon.yaml", "a: {terms: {Rsh: rash}}", "a > Rsh: there is no entity type Rsh"),
        ("lexicon.yaml", "a: {terms: {Rash: rash(es}}", "parenthesis that is not closed"),
        ("lexicon.yaml", f"a: {{terms: {{Rash: {'(a|b)' * 40}}}}}", "over 5,000 spellings"),
        ("labels.yaml", "rash: {cases: [{type: Rash}]}", "case 1: give either value or take"),
        ("labels.yaml", "itch: {cases: []}", "there is no label itch"),
        ("templates.yaml", "templates: ['{nothing}']", "there is no list nothing"),
        ("examples.txt", "\nA [rash](Rsh).", "examples.txt line 2: there is no entity type Rsh"),
        ("sections.yaml", "Skin: {then: Plan}", "Skin names Plan, which is not a section"),
    ],
)
def test_a_fault_is_named_with_its_place(file, content, message):
    with pytest.raises(GoldnoteError, match=message):
        Pack({**OWN, file: content}).check()


def test_files_saved_on_windows_read_the_same(tmp_path):
    for name, content in OWN.items():
        (tmp_path / name).write_text(content, "utf-8-sig", newline="\r\n")
    assert read_folder(tmp_path) == OWN


def test_copy_a_pack_change_it_and_try_it(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(command, list(map(str, arguments)))

    assert "colon-pathology" in run("list").output
    assert run("copy", "colon-pathology", tmp_path).exit_code == 0
    assert "not empty" in run("copy", "colonoscopy", tmp_path).output
    with (tmp_path / "lexicon.yaml").open("a") as lexicon:
        lexicon.write("local: {terms: {Tubular_Adenoma: tubad}}\n")
    assert "Tubular_Adenoma" in run("check", tmp_path, "--text", "Cecum: tubad.").output
