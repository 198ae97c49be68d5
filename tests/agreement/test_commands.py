"""A study from the command line."""

import json

import pytest
from click.testing import CliRunner

from goldnote.cli import agreement, agreement_adjudication, agreement_releases, agreement_rounds

COMMANDS = {
    "agreement": agreement.agreement,
    "evaluate": agreement.evaluate,
    "round": agreement_rounds.rounds,
    "adjudicate": agreement_adjudication.adjudicate,
    "release": agreement_releases.release,
    "discover": agreement_releases.discover,
}


@pytest.fixture
def run(study):
    def invoke(line, typed=None, by=study.lead):
        """NAME stands for the project."""
        command, *arguments = line.replace("NAME", study.name).split()
        runner = CliRunner(env={"GOLDNOTE_URL": study.stack.url, "GOLDNOTE_TOKEN": by.key})
        result = runner.invoke(COMMANDS[command], arguments, typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


def test_from_a_round_to_a_release(study, run, tmp_path):
    ann, bob, cat = (person.username for person in (study.ann, study.bob, study.cat))
    study.add({"agreed": "spot", "disputed": "spot fold dot"}, lambda _: {"kind": "scope"})
    run(f"round create NAME trial --annotator {ann} --annotator {bob} --size 1")
    run("round cancel NAME trial")
    run(f"round create NAME pilot --team red={ann} --team blue={cat} --where kind=scope")
    run(f"round reassign NAME pilot {cat} --to {bob}")
    assert "disputed" in run("round queue NAME", by=study.bob)
    study.pair("agreed", "[spot](Polyp)")
    study.pair("disputed", "[spot](Polyp) [fold](Site) [dot](Site)", "[spot](Ulcer) fold dot")
    assert "Entity F1 0.333" in run("round close NAME pilot")
    assert "0.333" in run("round list NAME")
    run(f"agreement NAME --round pilot --by pairs --csv {tmp_path / 'pairs.csv'}")
    assert "blue,red,2," in (tmp_path / "pairs.csv").read_text()

    first = run("adjudicate show NAME disputed").split()[0]
    run(f"adjudicate decide NAME disputed {first} {bob} --reason Flat --example")
    assert "1 open, 2 settled" in run("adjudicate run NAME", "what\nnone Not a site\nskip\n")
    assert "finished 1." in run(f"adjudicate merge NAME --prefer {ann}")
    assert study.gold("disputed") == ["dot:Site", "spot:Ulcer"]

    assert "due" in run("round show NAME pilot --documents")
    assert "complete" in run("round review NAME pilot agreed fail")
    assert "gold is finished" in run("adjudicate finish NAME agreed")
    assert {case["state"] for case in json.loads(run("adjudicate list NAME --json"))} == {"done"}
    run("release create NAME v1 --shares 1 0 1")
    assert "v1" in run("release list NAME")
    assert "spurious" in run(f"evaluate NAME --system {ann} --release v1 --errors")
    assert "schema version 3" in run("discover NAME --new-type Spot --parent Finding")
