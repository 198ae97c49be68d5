from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from goldnote.api.documents_layers import Edit
from goldnote.api.documents_projects import TypeChange
from goldnote.errors import Conflict, Invalid
from goldnote.graph import Section
from tests.agreement.marks import graph, read, spans


def test_each_difference_is_classed_and_reading_writes_nothing(study):
    ours = "[a](Polyp) [b](Site) [c d](Site) [e](Polyp) [f](Polyp Side=left) [g](Site #1) [h](Site)"
    theirs = "[a](Polyp) [b](Site) c [d](Site) [e](Ulcer) [f](Polyp Side=right) [g](Site #C2) h"
    study.mark(study.ann, "a", ours, ("at", 1, 2), labels={"complete": "yes"})
    study.mark(study.bob, "a", theirs, labels={"complete": "no"})
    case = study.case("a")
    assert [(d.subject, *d.kinds) for d in case.differences] == [
        ("relation", "relation"),
        *(("entity", kind) for kind in ("boundary", "type", "attribute", "concept", "missing")),
        ("label", "attribute"),
    ]
    assert read(case.gold) == ["a:Polyp", "b:Site"]
    assert study.gold_layer("a").revision == 0

    assert study.settle("a", study.ann).state == "done"
    assert study.gold("a") == read(graph(ours, ("at", 1, 2)))
    assert study.gold_layer("a").labels == {"complete": "yes"}


def test_two_types_on_one_span_both_merge(study):
    study.add({"a": "spot"})
    study.pair(
        "a",
        *(
            spans(*((t, (0, 4)) for t in order))
            for order in (["Polyp", "Ulcer"], ["Ulcer", "Polyp"])
        ),
    )
    assert study.api.adjudication.merge(study.name).finished == 1
    assert study.gold("a") == ["spot:Polyp", "spot:Ulcer"]
    assert study.api.adjudication.merge(study.name).merged == 0


def test_a_decision_is_one_edit_with_its_reason_and_revisions(study):
    document = study.pair("a", "[a](Polyp) [b](Site)", "[a](Ulcer) [b](Site)")
    case = study.case("a")
    body = {"id": "once", "difference": case.differences[0].id, "option": "2", "reason": "Flat."}
    for _ in range(2):
        study.judge.http.post(
            f"{study.url}/adjudication/{document}/decisions", json=body
        ).raise_for_status()
    [edit] = study.gold_layer("a").decisions
    assert (edit.revision, edit.reason, edit.basis) == (1, "Flat.", case.revisions)
    assert edit.user == study.judge.username
    assert study.gold("a") == ["a:Ulcer", "b:Site"]


@pytest.mark.parametrize(
    ("choice", "gold"),
    [
        ("none", []),
        ("all", ["a:Polyp", "a:Ulcer"]),
        (graph("[a b](Site)"), ["a b:Site"]),
    ],
)
def test_neither_both_or_ones_own(study, choice, gold):
    study.pair("a", "[a](Polyp) b", "[a](Ulcer) b")
    study.settle("a", choice)
    assert study.gold("a") == gold


def test_a_bad_decision_changes_nothing(study):
    study.pair("a", "[a](Polyp)", "a")
    [difference] = study.case("a").differences
    for choice in ("7", spans(("Site", (0, 99))), graph("a")):
        with pytest.raises(Invalid):
            study.decide("a", difference, choice)
    assert study.gold_layer("a").revision == 0


def test_relations_follow_their_entities(study):
    study.mark(study.ann, "a", "[a](Polyp) [the base](Site)", ("at", 1, 2))
    study.mark(study.bob, "a", "[a](Polyp) the [base](Site)", ("at", 1, 2))
    [boundary] = study.case("a").differences
    for choice, gold in [
        (study.bob, ["a:Polyp", "a:Polyp -at-> base:Site", "base:Site"]),
        ("none", ["a:Polyp"]),
        (study.ann, ["a:Polyp", "a:Polyp -at-> the base:Site", "the base:Site"]),
    ]:
        replaces = boundary.ruling and boundary.ruling.id
        [boundary] = study.decide("a", boundary, choice, replaces=replaces).differences
        assert study.gold("a") == gold


def test_a_disputed_relation_waits_for_its_ends(study):
    study.mark(study.ann, "a", "[a](Polyp) [b](Site)", ("at", 1, 2))
    study.mark(study.bob, "a", "[a](Ulcer) [b](Site)", ("near", 1, 2))
    entity, relation = study.case("a").differences
    with pytest.raises(Conflict, match="ends of this relation first"):
        study.decide("a", relation, "1")
    assert study.decide("a", entity, "none").state == "done"


def test_sections_and_flags_reach_the_adjudicator(study):
    flagged = graph("[a](Polyp) b c", sections=[Section(type="Findings", span=(2, 5))])
    flagged.entities[0].flagged = True
    study.mark(study.bob, "a", "[a](Polyp) b c", sections=[Section(type="Findings", span=(2, 3))])
    study.mark(study.ann, "a", flagged)
    assert [d.kinds for d in study.case("a").differences] == [["flagged"], ["boundary"]]
    study.settle("a", study.ann)
    gold = study.gold_layer("a")
    assert (gold.sections[0].span, gold.entities[0].flagged) == ((2, 5), False)


def test_a_majority_is_still_a_difference(study):
    study.pair("a", "[a](Polyp)")
    study.mark(study.cat, "a", "[a](Ulcer)")
    [difference] = study.case("a").differences
    assert [len(option.owners) for option in difference.options] == [2, 1, 0, 0]


def test_imported_gold_is_never_overridden_unasked(study):
    study.set_gold("a", "[a](Polyp) [b](Site) c")
    study.pair("a", "[a](Ulcer) [b](Site) [c](Site)")
    assert study.api.adjudication.merge(study.name).open == 2
    assert study.gold("a") == ["a:Polyp", "b:Site"]
    study.api.adjudication.merge(study.name, prefer="gold")
    assert (study.states(), study.gold("a")) == ({"a": "done"}, ["a:Polyp", "b:Site"])


def test_two_adjudicators_at_once_lose_no_decision(study):
    study.pair("a", *(" ".join([f"[x]({kind})"] * 8) for kind in ("Polyp", "Ulcer")))

    def decide(n, difference):
        study.decide("a", difference, "12"[n % 2], by=(study.judge, study.judy)[n % 2])

    list(ThreadPoolExecutor(4).map(decide, range(8), study.case("a").differences))
    gold = study.gold_layer("a")
    assert [e.type for e in sorted(gold.entities, key=lambda e: e.start)] == ["Polyp", "Ulcer"] * 4
    assert (gold.status, len(gold.decisions)) == ("finished", 8)


def test_of_two_decisions_on_one_difference_one_stands_and_the_other_is_told(study):
    study.pair("a", "[a](Polyp)", "[a](Ulcer)")
    [difference] = study.case("a").differences

    def decide(judge, option, gold):
        try:
            study.decide("a", difference, option, by=judge)
        except Conflict as refusal:
            return "told" if "has settled this difference" in str(refusal) else refusal
        return gold

    outcomes = ThreadPoolExecutor().map(
        decide, (study.judge, study.judy), "12", ("a:Polyp", "a:Ulcer")
    )
    assert sorted(outcomes) == [*study.gold("a"), "told"]


def test_an_annotator_who_reopens_midway_loses_no_decision(study):
    document = study.pair("a", "[a](Polyp) [b](Polyp) [c](Site)", "[a](Ulcer) [b](Ulcer) [c](Site)")
    first, second = study.case("a").differences
    study.decide("a", first, study.ann, "Raised.")
    study.bob.layers.reopen(study.name, document)
    with pytest.raises(Conflict, match="at work"):
        study.decide("a", second, study.bob)
    assert (study.states(), study.gold("a")) == ({"a": "waiting"}, ["a:Polyp", "c:Site"])

    study.mark(study.bob, "a", "[a](Ulcer) [b](Site) c")
    with pytest.raises(Conflict, match="difference is gone"):
        study.decide("a", second, study.bob)
    assert [d.ruling and d.ruling.reason for d in study.case("a").differences] == [
        "Raised.",
        None,
        None,
    ]
    study.settle("a", study.bob)
    assert study.gold("a") == ["a:Polyp", "b:Site"]


def test_a_closed_round_is_adjudicated_on_its_frozen_layers(study):
    study.add({"a": "a"})
    study.round()
    study.pair("a", "[a](Polyp)", "[a](Ulcer)")
    study.close()
    study.mark(study.bob, "a", "[a](Site)", finish=False)
    study.settle("a", study.bob)
    assert study.gold("a") == ["a:Ulcer"]


def test_decisions_survive_a_rename(study):
    study.mark(study.ann, "a", "[a](Polyp) [b](Polyp) [c](Site)", ("at", 2, 3))
    study.mark(study.bob, "a", "a [b](Ulcer) [c](Site)")
    study.settle("a", study.bob)
    study.lead.projects.change_type(
        study.name, TypeChange(action="rename", type="Polyp", to=["Growth"])
    )
    case = study.case("a")
    assert (case.state, case.open, case.settled) == ("done", 0, 3)


def test_a_case_becomes_a_guideline_example(study):
    document = study.pair(
        "a", "One.\nA [flat spot](Polyp) here.", "One.\nA flat [spot](Polyp) here."
    )
    [difference] = study.settle("a", study.ann, "Include the shape.").differences
    version = study.judge.agreement.adjudication.add_example(study.name, document, difference.id)
    [example] = version.guidelines.examples
    assert (version.version, example.type, example.note) == (2, "Polyp", "Include the shape.")
    assert (example.text, example.spans) == ("A flat spot here.", [(2, 11)])


def test_an_annotator_sees_where_they_differed_from_gold_and_why(study):
    study.pair("a", "[a](Polyp) [b](Site)", "[a](Ulcer) [b](Site)")
    study.settle("a", study.ann, "Raised.")
    assert list(study.ann.agreement.evaluation.errors(study.name, "me")) == []
    [error] = study.bob.agreement.evaluation.errors(study.name, "me")
    assert (error.kind, read(error.ours), error.reason) == ("type", ["a:Polyp"], "Raised.")


def test_preferring_one_annotator_gives_exactly_their_graph(study):
    random = Random(0)

    def tangle():
        starts = random.sample(range(12), random.randint(0, 7))
        found = graph("", labels={"complete": random.choice(["yes", "no"])})
        found.entities = spans(
            *((random.choice(["Polyp", "Site"]), (s, s + random.randint(1, 3))) for s in starts)
        ).entities
        numbers = range(1, len(starts) + 1)
        links = {(random.choice(["at", "near"]), *random.sample(numbers, 2)) for _ in starts[1:]}
        found.relations = graph("", *sorted(links)).relations
        return found

    text = "abcdefghijklmno"
    study.add({str(n): text for n in range(60)})
    layers = {p: {id: tangle() for id in study.ids.values()} for p in (study.ann, study.bob)}
    for person, graphs in layers.items():
        study.lead.layers.write(study.name, graphs, person.username, "person")
    study.api.adjudication.merge(study.name, prefer=study.bob.username)
    assert set(study.states().values()) == {"done"}
    scores = study.api.evaluation.report(study.name, study.bob.username)
    assert (scores.documents, scores.entities.f1, scores.labels.f1) == (60, 1, 1)
    assert scores.relations.fp == 0


def test_gold_drawn_by_hand_is_offered_as_a_reading(study):
    document = study.pair("a", "[a](Polyp) b c", "[a b](Polyp) c")
    edit = Edit(id="own", revision=0, put=graph("[a b c](Polyp)"), decision={"decided": "by me"})
    study.judge.layers.edit(study.name, document, "gold", edit)
    assert study.settle("a", "gold").state == "done"
    assert study.gold("a") == ["a b c:Polyp"]


def test_a_label_stays_a_suggestion_in_gold_only_if_nobody_set_or_decided_it(study):
    accepted = {"labels": {"complete": "yes"}, "label_confidence": {"complete": 0.9}}
    theirs = {
        "accepted": accepted,
        "by hand": {"labels": {"complete": "yes"}},
        "decided": accepted | {"labels": {"complete": "no"}},
    }
    for name, fields in theirs.items():
        study.mark(study.ann, name, "[a](Polyp)", **accepted)
        study.mark(study.bob, name, "[a](Polyp)", **fields)
    study.api.adjudication.merge(study.name)
    study.settle("decided", study.ann)
    golds = [study.gold_layer(name) for name in theirs]
    assert [gold.labels for gold in golds] == [{"complete": "yes"}] * 3
    assert [gold.label_confidence for gold in golds] == [{"complete": 0.9}, {}, {}]
