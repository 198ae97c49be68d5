"""The whole loop by the public commands, against whatever installation it is given."""

import json

from goldnote import Client
from goldnote.graph import Graph
from tests.support.letters import CONFIGURATION, TERMS, write_letters
from tests.support.stack import PASSWORD, command, unique


def main_job(url, key, folder, signature=""):
    """Gives the project's name. Every letter ends in `signature`."""

    def goldnote(*arguments):
        return command(url, key, *arguments).stdout

    project, ontology = unique(), unique("terms")
    (folder / "annotation.conf").write_text(CONFIGURATION)
    (folder / "terms.tsv").write_text(TERMS)
    gold = write_letters(folder / "gold", range(30), signature=signature)
    unseen = write_letters(folder / "unseen", range(30, 40), signature=signature)

    goldnote("project", "create", project, "--schema", folder / "annotation.conf")
    goldnote("import", project, gold)
    goldnote("ontology", "load", ontology, folder / "terms.tsv")
    assert "D1" in goldnote("ontology", "map", ontology, "focal epilepsi")
    goldnote("train", project)
    goldnote("suggest", project, unseen, "--format", "brat", "--out", folder / "suggested")
    scores = goldnote("evaluate", unseen, folder / "suggested", "--match", "overlap", "--json")
    assert json.loads(scores)["entities"]["f1"] > 0.9

    text = f"The diagnosis is migraine.\nAn EEG has been booked.\n{signature}"
    _annotate_twice_and_adjudicate(Client(url, key), url, project, text)
    assert json.loads(goldnote("agreement", project, "--json"))["entities"]["f1"] < 1
    goldnote("export", project, "--format", "brat", "--out", folder / "exported")
    lines = (folder / "exported" / "new.ann").read_text().splitlines()
    assert [line.split("\t")[1:] for line in lines if line[0] == "T"] == [
        ["Diagnosis 17 25", "migraine"],
        ["Investigation 30 33", "EEG"],
    ]
    return project


def _annotate_twice_and_adjudicate(admin, url, project, text):
    document = admin.documents.add(project, "new", text, {"patient": "p1"}).id
    entities = [
        {"id": "a", "type": "Diagnosis", "spans": [[17, 25]]},
        {"id": "b", "type": "Investigation", "spans": [[30, 33]]},
    ]
    for count in (1, 2):
        name = unique("user")
        admin.accounts.create_user(name, PASSWORD)
        admin.projects.set_member(project, name)
        with Client(url, admin.accounts.create_key("job", username=name).key) as person:
            graph = Graph.model_validate({"entities": entities[:count]})
            person.layers.put(project, document, graph, finish=True)
    adjudication = admin.agreement.adjudication
    (difference,) = adjudication.get(project, document).differences
    keep = next(option for option in difference.options if option.graph.entities)
    adjudication.decide(project, document, difference.id, keep.id, "It was booked.")
    adjudication.finish(project, document)
