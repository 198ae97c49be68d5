"""Agreement, through the API."""

import csv
import json
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from sklearn.metrics import cohen_kappa_score

from goldnote.api.documents import Selection
from goldnote.api.documents_layers import Coverage
from goldnote.api.documents_projects import TypeChange
from goldnote.graph import Origin, Section
from goldnote_agreement.ledgers import INLINE
from tests.agreement.marks import graph


def test_one_of_five_is_a_third_whatever_kappa_says(study):
    study.pair("a", "[a](Polyp) [b](Site) [c](Site) [d](Site) [e](Site)", "[a](Polyp) b c d e")
    report = json.loads(study.stack.cli("agreement", study.name, "--json").stdout)
    entities = report["entities"]
    assert entities["f1"] == entities["iaa"] == pytest.approx(1 / 3)
    assert (entities["matches"], entities["non_matches"]) == (2, 4)
    assert {(row["items"], row["observed"]) for row in report["reliability"]} == {(1, 1)}


def test_no_document_in_common_is_no_score(study):
    study.mark(study.ann, "a", "[a](Polyp)")
    study.mark(study.bob, "b", "[b](Polyp)")
    assert (study.report().documents, study.report().entities.f1) == (0, None)
    assert study.stack.cli("agreement", study.name).stdout.startswith("No score")


def test_one_category_throughout_has_no_kappa(study):
    study.pair("a", "[a](Site) [b](Site)")
    [types] = [row for row in study.report().reliability if row.subject == "type"]
    assert (types.items, types.cohen, types.fleiss, types.alpha) == (2, None, None, None)


def test_an_empty_finished_layer_is_an_answer_and_an_unopened_one_is_not(study):
    study.pair("answered", "[a](Polyp)", "a")
    study.mark(study.ann, "unopened", "[b](Polyp)")
    study.mark(study.ann, "begun", "[c](Polyp)")
    study.mark(study.bob, "begun", "[c](Polyp)", finish=False)
    assert (study.report().documents, study.report().entities.f1) == (1, 0)


def test_gold_and_systems_never_count(study):
    document = study.pair("a", "[a](Polyp) b")
    study.set_gold("a", "a [b](Site)")
    study.lead.layers.write(study.name, {document: graph("a [b](Site)")}, "ctakes")
    assert (len(study.report().pairs), study.report().entities.f1) == (1, 1)


def test_f1_is_the_mean_over_pairs(study):
    study.pair("a", "[a](Polyp) [b](Polyp) [c](Ulcer)")
    study.mark(study.cat, "a", "[a](Ulcer) b [c](Ulcer)")
    report = study.report()
    assert [pair.f1["entities"] for pair in report.pairs] == [1, 0.4, 0.4]
    assert report.entities.f1 == pytest.approx(0.6)
    [types] = [row for row in report.reliability if row.subject == "type"]
    assert (types.items, types.fleiss) == (3, None)
    assert types.alpha == pytest.approx(1 - 7 * 2 / 32)


def test_rules_levels_and_every_facet(study):
    for person, marked, label in (
        (study.ann, "[a](Polyp Side=left #C1) [the rectum](Site) [b](Polyp)", "yes"),
        (study.bob, "[a](Polyp Side=left #C2) the [rectum](Site) [b](Ulcer)", "no"),
    ):
        fields = {
            "sections": [Section(type="Findings", span=(0, 5))],
            "labels": {"complete": label},
        }
        study.mark(person, "a", marked, ("at", 1, 2), **fields)
    exact, overlap, token = (study.report(rule) for rule in ("exact", "overlap", "token"))
    assert [r.entities.f1 for r in (exact, overlap, token)] == pytest.approx([1 / 3, 2 / 3, 4 / 7])
    assert (exact.relations.f1, overlap.relations.f1) == (0, 1)
    assert [f.f1 for f in (exact.attributes, exact.concepts, exact.sections, exact.labels)] == [
        1,
        0,
        1,
        0,
    ]
    assert [level.f1 for level in exact.levels] == pytest.approx([2 / 3, 1 / 3])
    assert exact.levels[0].types["Finding"].f1 == 1


def test_documents_kinds_intervals_and_tables(study):
    study.add({"a": "a", "b": "b", "c": "c d"}, lambda n: {"kind": "scope" if n < "c" else "path"})
    study.pair("a", "[a](Polyp)")
    study.pair("b", "[b](Polyp)", "b")
    study.pair("c", "[c](Polyp) [d](Site)")
    report = study.report()
    assert report.kinds == {"path": 1, "scope": pytest.approx(2 / 3)}
    assert report.entities.interval[0] < report.entities.f1 < report.entities.interval[1]
    assert study.report(kind="Scope").documents == 2
    assert [(d.name, d.f1) for d in study.api.documents(study.name)] == [
        ("b", 0),
        ("a", 1),
        ("c", 1),
    ]
    for table in ("types", "pairs", "documents", "confusion", "reliability", "annotators"):
        header, *rows = csv.reader(study.api.csv(study.name, table).decode().splitlines())
        assert {len(row) for row in rows} == {len(header)}


def test_a_cell_of_the_confusion_matrix_opens_its_examples(study):
    study.pair(
        "a", "😷 [spot](Polyp), [dot](Polyp), [x](Site)", "😷 [spot](Ulcer), [dot](Ulcer), x"
    )
    study.pair("b", "A [bump](Polyp)", "A [bump](Ulcer)")
    cells = {(cell.ours, cell.theirs): cell.count for cell in study.report().confusion}
    assert cells == {("Polyp", "Ulcer"): 3, ("Site", None): 1}
    [missed] = study.api.examples(study.name, "Site", None)
    assert (missed.kind, missed.excerpt.text) == ("missing", "😷 spot, dot, x")
    paged = study.api.examples(study.name, "Polyp", "Ulcer", limit=1)
    assert [each.ours.entities[0].text for each in paged] == ["spot", "dot", "bump"]


def test_time_and_the_share_from_suggestions(study):
    marked = graph("[a](Polyp) [b](Site) [c](Site) [d](Site)")
    study.add({"a": "a b c d"})
    study.mark(study.bob, "a", marked)
    marked.entities[0].origin = Origin(kind="accepted", model_version="1")
    study.mark(study.ann, "a", marked, seconds=40)
    work = [(each.seconds_per_document, each.suggested) for each in study.report().annotators]
    assert work == [(40, 0.25), (None, 0)]


def test_what_a_layer_does_not_cover_is_no_disagreement(study):
    document = study.pair("a", "[a](Polyp) [b](Site) [c](Polyp)", "[a](Polyp) b c")
    covered = Coverage(regions=[(0, 3)], entities=["Polyp"])
    study.bob.layers.finish(study.name, document, coverage=covered)
    assert study.report().entities.f1 == 1


def test_scores_follow_edits_merges_and_withdrawals(study):
    study.pair("a", "[a](Polyp) [b](Site)", "[a](Ulcer) b")
    assert study.report().entities.f1 == 0
    study.mark(study.bob, "a", "[a](Ulcer) [b](Site)")
    assert study.report().entities.f1 == 0.5
    study.lead.projects.change_type(
        study.name, TypeChange(action="merge", type="Ulcer", to=["Polyp"])
    )
    assert {name: each.f1 for name, each in study.report().entities.types.items()} == {
        "Polyp": 1,
        "Site": 1,
    }
    study.lead.documents.withdraw(study.name, Selection(names=["a"]))
    assert study.report().documents == 0


def test_a_large_project_is_counted_by_a_worker_and_then_kept_current(study):
    size = INLINE + 1
    study.add({f"d{n}": f"a b {n}" for n in range(size)})
    for person, marked in ((study.ann, "[a](Polyp) [b](Site)"), (study.bob, "[a](Polyp) b")):
        graphs = dict.fromkeys(study.ids.values(), graph(marked))
        study.lead.layers.write(study.name, graphs, person.username, "person")
    assert (study.report().documents, study.report().entities.non_matches) == (size, size)
    study.mark(study.bob, "d7", "[a](Polyp) [b](Site)")
    assert study.report().entities.non_matches == size - 1
    project = study.lead.projects.get(study.name).id
    assert study.stack.database("agreement")["jobs"].count_documents({"project": project}) == 1


@pytest.mark.parametrize("raters", [2, 3])
def test_an_attribute_left_unset_is_a_category_of_its_own(study, raters):
    random, people = Random(raters), [study.ann, study.bob, study.cat][:raters]
    rows = [[random.choice(["", "", "left", "right"]) for _ in people] for _ in range(30)]
    for person, said in zip(people, zip(*rows, strict=True), strict=True):
        marks = [f"[x](Polyp Side={side})" if side else "[x](Polyp)" for side in said]
        study.mark(person, "a", " ".join([*marks, "[y](Site)"]))
    [side] = [row for row in study.report().reliability if row.name == "Side"]
    kappas = [cohen_kappa_score(*pair) for pair in combinations(zip(*rows, strict=True), 2)]
    assert (side.items, side.cohen) == (30, pytest.approx(fmean(kappas)))


def test_kinds_that_differ_in_case_are_one(study):
    study.add({"a": "a", "b": "a"}, lambda name: {"kind": {"a": "Letter", "b": "letter"}[name]})
    study.pair("a", "[a](Polyp)")
    study.pair("b", "[a](Polyp)", "[a](Site)")
    assert study.report().kinds == {"Letter": 0.5}
