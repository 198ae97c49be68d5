"""The commands, run in this process to spare each one its start."""

import json
import shlex

import pytest
from click.testing import CliRunner

from goldnote import cli


@pytest.fixture
def run(stack, study):
    cli.gathered()
    runner = CliRunner(env={"GOLDNOTE_URL": stack.url, "GOLDNOTE_TOKEN": stack.key})

    def run(line, status=0):
        result = runner.invoke(cli.cli, shlex.split(line.replace("NAME", study.name)))
        assert result.exit_code == status, result.output or result.exception
        return json.loads(result.stdout) if "--json" in line else result.output

    return run


def test_a_project_and_its_members(run, study):
    run("project set NAME --no-suggestions --sections Findings --description Chest")
    shown = run("project show NAME --json")
    assert (shown["settings"]["suggestions"], shown["settings"]["sections"]) == (
        False,
        ["Findings"],
    )
    assert "Chest" in run("project list") and "untouched" in run("project show NAME")
    run("members add NAME kim lee --role adjudicator")
    run("members remove NAME lee")
    assert "kim" in run("members list NAME") and "lee" not in run("members list NAME")
    assert "brat standoff" in run("formats")


def test_the_schema_and_guidelines(run, study, tmp_path):
    study.put(study.add(name="one"), study.entity("e1", "Symptom", "fever"))
    assert "one" in run("schema change NAME merge Symptom Finding --preview").split()
    (tmp_path / "s.json").write_text(run("schema show NAME").replace('e": "Drug"', 'e": "Pill"'))
    run(f"schema set NAME {tmp_path}/s.json -m Shorter")
    assert "from Drug" in run("schema diff NAME") and "Shorter" in run("schema versions NAME")
    assert "Pill" in run("schema show NAME --brat")
    (tmp_path / "g.md").write_text("Only current ones.")
    run(f"guidelines set NAME {tmp_path}/g.md --type Pill")
    assert run("guidelines show NAME --type Pill") == "Only current ones.\n"
    run("guidelines example NAME Pill 'On [a] and [bc]'")
    assert run("guidelines show NAME --json")["examples"][0]["spans"] == [[3, 4], [9, 11]]


def test_documents_layers_and_search(run, study):
    document = study.add(name="one")
    entities = [study.entity("e1", "Finding", "effusion"), study.entity("e2", "Anatomy", "base")]
    relation = {"id": "r1", "type": "located_at", "source": "e1", "target": "e2"}
    study.put(document, *entities, put={"relations": [relation]})
    assert run("layer copy NAME one me") == "Revision 1, open.\n"
    assert run("layer finish NAME one") == "Revision 2, finished.\n"
    assert "e1 → e2" in run(f"layer show NAME {document}")
    run("document set NAME one patient=P1")
    assert "[left base]" in run("search NAME 'left base' --where patient=P1 --status gold")
    assert "[effusion]" in run(
        "search NAME --type Finding --relation located_at --target-text base"
    )
    run("layer reopen NAME one")
    run("layer restore NAME one 0")
    assert "restore" in run("layer history NAME one").splitlines()[1]
    run("document withdraw NAME --patient P1")
    assert run("search NAME --json") == []
    run("document reinstate NAME one")
    assert run("document show NAME one").startswith("Mild effusion")


def test_audit_and_erasure(run, study, tmp_path):
    document = study.add(name="one")
    run("erase documents NAME one", status=1)
    assert f"goldnote train {study.name}" in run("erase documents NAME one --yes")
    assert "No document matched" in run("erase patient nobody --yes", status=1)
    assert document in run("audit list --project NAME --action document.erase")
    run(f"audit export --project NAME --since 2020-01-01 --out {tmp_path}/a.jsonl")
    assert "document.add" in (tmp_path / "a.jsonl").read_text()
    assert run("audit check").startswith("Intact")
    run("erase project NAME --yes")
    assert study.send("GET", "").status_code == 404
