"""`goldnote evaluate GOLD PREDICTED`, which needs no server."""

import csv
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from goldnote.cli.agreement import evaluate
from goldnote.errors import Invalid
from goldnote.evaluation import Folders
from tests.agreement.marks import write_brat


@pytest.fixture
def gold(tmp_path):
    write_brat(tmp_path / "gold", "a", "[Mass](Sign) at the [left base](Site).", ("at", 1, 2))
    write_brat(tmp_path / "gold", "deep/b", "No [fever](Sign Polarity=absent), =1+1.")
    return tmp_path / "gold"


@pytest.fixture
def found(tmp_path):
    write_brat(tmp_path / "found", "a", "[Mass](Sign) at the left [base](Site).", ("at", 1, 2))
    write_brat(tmp_path / "found", "deep/b", "No [fever](Sign), [=1+1](=Sum).")
    return tmp_path / "found"


def run(*arguments):
    return CliRunner().invoke(evaluate, list(map(str, arguments)), catch_exceptions=False)


def counts(result):
    entities = json.loads(result.stdout)["entities"]
    return entities["tp"], entities["fp"], entities["fn"]


def test_the_command_prints_only_json(gold, found):
    command = [sys.executable, "-m", "goldnote", "evaluate", gold, found, "--json"]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (scores["entities"]["precision"], scores["entities"]["f1"]) == (0.5, 4 / 7)
    assert scores["entities"]["types"]["Sign"]["interval"] == [1, 1]
    assert scores["concepts"]["f1"] is None


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("exact", (2, 2, 1)), ("overlap", (3, 1, 0)), ("token", (3, 1, 1)), ("ctakes", (2, 1, 1))],
)
def test_each_rule(gold, found, rule, expected):
    assert counts(run(gold, found, "--match", rule, "--json")) == expected


def test_predictions_need_no_text(gold, found):
    for text in found.rglob("*.txt"):
        text.unlink()
    assert counts(run(gold, found, "--json")) == (2, 2, 1)


def test_a_document_without_a_prediction_is_missed_and_said_so(gold, found):
    (found / "a.ann").unlink()
    write_brat(found, "extra", "[Cough](Sign)")
    result = run(gold, found, "--json")
    assert (counts(result), result.exit_code) == ((1, 1, 2), 0)
    assert "a: it has no prediction" in result.stderr
    assert "extra: it has no gold" in result.stderr


def test_empty_gold_is_an_answer(gold, found):
    (gold / "a.ann").write_text("")
    assert counts(run(gold, found, "--json")) == (1, 3, 0)


def test_another_text_is_refused_by_name(gold, found):
    write_brat(found, "a", "A [mass](Sign).")
    result = run(gold, found, "--json")
    assert (counts(result), result.exit_code) == ((1, 1, 0), 1)
    assert "a: the two texts differ" in result.stderr


def test_a_broken_line_is_named(gold, found):
    (found / "a.ann").write_text("T1\tSign 0 4\tMass\nT2\tSite zero\n")
    result = run(gold, found)
    assert result.exit_code == 1
    assert "a.ann line 2" in result.stderr


def test_folders_with_nothing_in_common_are_refused(gold, tmp_path):
    write_brat(tmp_path / "other", "z", "[x](Sign)")
    with pytest.raises(Invalid, match="has the name of one in"):
        Folders(gold, tmp_path / "other").score()


def test_equivalences_have_no_direction(tmp_path):
    for side, line in (("gold", "*\tEquiv T1 T2\n"), ("found", "*\tEquiv T2 T1\n")):
        write_brat(tmp_path / side, "a", "[MI](Sign), [infarct](Sign)")
        with (tmp_path / side / "a.ann").open("a") as file:
            file.write(line)
    assert Folders(tmp_path / "gold", tmp_path / "found").score().relations.f1 == 1


def test_errors_are_listed_with_their_place(gold, found):
    errors = json.loads(run(gold, found, "--errors", "--match", "ctakes", "--json").stdout)
    assert [(e["name"], e["kind"]) for e in errors if e["kind"] != "attribute"] == [
        ("deep/b", "polarity"),
        ("deep/b", "spurious"),
    ]


def test_the_table_and_its_csv(gold, found, tmp_path):
    result = run(gold, found, "--radgraph", "--csv", tmp_path / "scores.csv")
    assert "RadGraph F1, extraction: entities 0.571, relations 0.000" in result.stdout
    rows = list(csv.reader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1][:5] == ["entities", "(all)", "2", "2", "1"]
    assert not [cell for row in rows for cell in row if cell.startswith("=")]


def test_a_pile_on_one_span_is_refused_by_its_document(tmp_path):
    (tmp_path / "pile.txt").write_text("fever")
    (tmp_path / "pile.ann").write_text("".join(f"T{n}\tSign 0 5\tfever\n" for n in range(1, 502)))
    write_brat(tmp_path, "other", "[fever](Sign)")
    scores = Folders(tmp_path, tmp_path).score()
    assert (scores.documents, scores.entities.tp) == (1, 1)
    assert scores.refused[0].startswith("pile: Too many")
