import pytest

from goldnote.api.documents import CorpusQuery, Selection
from goldnote.errors import Conflict
from tests.agreement.marks import graph, read
from tests.support.stack import eventually


def add_gold(study, numbers):
    texts = {f"d{n:02}": f"a {n}" for n in numbers}
    study.add(texts, lambda name: {"patient": f"P{int(name[1:]) % 10}"})
    graphs = {study.ids[name]: graph("[a](Polyp)") for name in texts}
    study.lead.layers.write(study.name, graphs, "gold", "gold")


def frozen(study, release):
    return list(study.lead.documents.corpus(study.name, CorpusQuery(snapshot=release)))


def test_splits_share_no_patient_and_later_releases_keep_them(study):
    add_gold(study, range(20))
    sheet = study.api.releases.create(study.name, "v1", shares={"train": 6, "dev": 2, "test": 2})
    assert [(c.documents, c.patients) for c in sheet.splits.values()] == [(12, 6), (4, 2), (4, 2)]
    add_gold(study, range(20, 30))
    study.api.releases.create(study.name, "v2", seed=5)
    first, second = (
        {(d.metadata["patient"], d.split) for d in frozen(study, r)} for r in ("v1", "v2")
    )
    assert (first, len(first)) == (second, 10)


def test_copies_of_a_text_stay_in_one_split(study):
    study.add({f"d{n}": f"a {n % 3}" for n in range(9)})
    graphs = dict.fromkeys(study.ids.values(), graph("[a](Polyp)"))
    study.lead.layers.write(study.name, graphs, "gold", "gold")
    study.api.releases.create(study.name, "v1", shares={"train": 1, "dev": 1, "test": 1})
    assert len({(d.text, d.split) for d in frozen(study, "v1")}) == 3


def test_a_release_never_changes(study):
    add_gold(study, [1])
    study.api.releases.create(study.name, "v1")
    study.set_gold("d01", "[a](Ulcer)")
    assert read(frozen(study, "v1")[0].layers[0]) == ["a:Polyp"]
    with pytest.raises(Conflict, match="never changes"):
        study.api.releases.create(study.name, "v1")


def test_open_differences_block_a_release_and_the_datasheet_says_who_decided(study):
    study.add({"letter": "a b"}, lambda _: {"kind": "<b>scope|"})
    study.round(teams={"red": [study.ann.username], "blue": [study.bob.username]})
    study.pair("letter", "[a](Polyp) [b](Site)", "[a](Ulcer) [b](Site)")
    study.close()
    with pytest.raises(Conflict, match=r"open differences \(letter\)"):
        study.api.releases.create(study.name, "v1")
    study.settle("letter", study.ann)
    sheet = study.api.releases.create(study.name, "v1")
    assert [(d.user, d.decisions) for d in sheet.deciders] == [(study.judge.username, {"type": 1})]
    assert (sheet.version, sheet.splits["train"].entities) == (1, {"Polyp": 1, "Site": 1})
    markdown = study.stack.cli("release", "show", study.name, "v1").stdout
    for line in ("| Entity | blue | red | IAA |", "| All | 2 | 2 | 0.500 |", r"### \<b\>scope\|"):
        assert line in markdown


def test_nothing_to_release(study):
    with pytest.raises(Conflict, match="no finished gold"):
        study.api.releases.create(study.name, "v1")


def test_erasure_leaves_nothing_of_a_document_here(study):
    study.add({"secretname": "medlar cheese", "other": "medlar cheese, too"})
    study.round(review_share=0)
    for name in study.ids:
        study.pair(name, "[q](Polyp)")
    study.close()
    study.api.releases.create(study.name, "v1")
    study.lead.layers.reopen(study.name, study.ids["secretname"], "gold")
    with pytest.raises(Conflict, match="secretname"):
        study.api.releases.create(study.name, "v2")
    study.api.discovery.run(study.name)
    study.report()
    study.lead.documents.erase(study.name, Selection(names=["secretname"]))
    database = study.stack.database("agreement")

    def kept():
        return str(
            [row for name in database.list_collection_names() for row in database[name].find()]
        )

    eventually(lambda: "secretname" not in kept() and "medlar" not in kept())
    assert [each.name for each in study.api.documents(study.name, round="one")] == ["other"]


def test_a_document_about_two_patients_joins_their_splits(study):
    patients = {
        f"{k}{n}": p for n in range(8) for k, p in (("a", float(n)), ("b", [f"{n}", f"x{n}"]))
    }
    study.add({name: f"a {name}" for name in patients}, lambda name: {"patient": patients[name]})
    for name in patients:
        study.set_gold(name, "[a](Polyp)")
    study.api.releases.create(study.name, "v1", shares={"train": 1, "test": 1})
    splits = {hit.name: hit.split for hit in study.lead.documents.search(study.name)}
    assert [splits[f"a{n}"] for n in range(8)] == [splits[f"b{n}"] for n in range(8)]
