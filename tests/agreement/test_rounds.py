"""Rounds, the gate and the review."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from goldnote.api.documents import Selection
from goldnote.api.documents_projects import Guidelines, ProjectSettings, ProjectUpdate
from goldnote.errors import Conflict, GoldnoteError, Invalid, NotFound
from goldnote.graph import Section
from tests.agreement.marks import spans
from tests.support.stack import eventually

SEVEN = " ".join(f"[{letter}](Site)" for letter in "abcdefg")
SIX = SEVEN.replace("[g](Site)", "g")


def fill(study, size):
    texts = {f"d{n:02}": f"a b {n}" for n in range(size)}
    study.add(texts, lambda name: {"kind": "path" if int(name[1:]) % 4 else "scope"})


def placed(study, name="one"):
    return {each.name: each for each in study.api.rounds.documents(study.name, name)}


def test_a_sample_is_seeded_and_stratified(study):
    fill(study, 40)
    drawn = []
    for seed in (1, 1, 2):
        study.round(size=12, seed=seed, stratify=["kind"])
        drawn.append(set(placed(study)))
        study.api.rounds.cancel(study.name, "one")
    assert drawn[0] == drawn[1] != drawn[2]
    assert [sum(int(name[1:]) % 4 == 0 for name in each) for each in drawn] == [3, 3, 3]
    assert study.queue(study.ann) == []


def test_work_is_balanced_over_people_and_pairs(study):
    fill(study, 12)
    round = study.round("one", study.ann, study.bob, study.cat, study.dan)
    assert [queue.assigned for queue in round.queues] == [6, 6, 6, 6]
    pairs = Counter(frozenset(each.annotators) for each in placed(study).values())
    assert sorted(pairs.values()) == [2] * 6


def test_teammates_split_the_sample_and_agreement_pools_them(study):
    fill(study, 4)
    red, blue = (study.ann, study.bob), (study.cat, study.dan)
    study.round(teams={"red": [p.username for p in red], "blue": [p.username for p in blue]})
    for team in (red, blue):
        queues = [study.queue(person) for person in team]
        assert (sorted(queues[0] + queues[1]), len(queues[0])) == (sorted(study.ids), 2)
        for person, queue in zip(team, queues, strict=True):
            for name in queue:
                study.mark(person, name, "[a](Polyp) b" if team is red else "[a](Polyp) [b](Site)")
    [pair] = study.report(round="one").pairs
    assert (pair.sides, pair.documents) == (("blue", "red"), 4)
    assert study.report(round="one").marked == {
        "blue": {"Polyp": 4, "Site": 4},
        "red": {"Polyp": 4},
    }


def test_a_leavers_unfinished_work_is_handed_on(study):
    fill(study, 3)
    study.round()
    study.mark(study.bob, "d00", "[a](Polyp)")
    study.lead.projects.remove_member(study.name, study.bob.username)
    with pytest.raises(Conflict, match="Nobody is free"):
        study.api.rounds.reassign(study.name, "one", study.bob.username)
    study.api.rounds.reassign(study.name, "one", study.bob.username, [study.cat.username])
    assert study.queue(study.cat) == ["d01", "d02"]
    assert [q.assigned for q in study.api.rounds.get(study.name, "one").queues] == [3, 1, 2]
    assert study.bob.username in placed(study)["d00"].annotators


def test_a_later_round_draws_new_documents_unless_told_to_repeat(study):
    fill(study, 4)
    study.round(size=3)
    with pytest.raises(Invalid, match="can draw 1"):
        study.round("two", size=2, repeat=True)
    study.round("two")
    assert placed(study).keys().isdisjoint(placed(study, "two"))


def test_rounds_drawn_at_once_never_share_a_document(study):
    fill(study, 4)

    def start(name):
        try:
            return study.round(name).documents
        except (Conflict, Invalid):
            return 0

    assert sorted(ThreadPoolExecutor().map(start, "abc")) == [0, 0, 4]
    assert len(study.queue(study.ann)) == 4


def test_a_bad_round_is_refused_with_its_cause(study):
    fill(study, 2)
    ann, viewer = study.ann.username, study.viewer.username
    for people, options, cause in [
        ([study.ann], {}, "needs 2 annotators"),
        ([study.ann, study.viewer], {}, f"{viewer} cannot annotate"),
        ([], {"teams": {"a": [ann], "b": [ann]}}, "named twice"),
        ([], {"stratify": ["ward"]}, "field ward"),
        ([], {"documents": ["nowhere"]}, "such as nowhere"),
        ([], {"practice": True}, "finished gold"),
    ]:
        with pytest.raises(GoldnoteError, match=cause) as refusal:
            study.round("one", *people, **options)
        assert refusal.value.status < 500
    assert study.api.rounds.all(study.name) == []


def test_closing_freezes_layers_and_scores_so_a_document_can_be_annotated_again(study):
    study.add({"a": "a b"})
    study.round()
    study.pair("a", "[a](Polyp) [b](Site)", "[a](Polyp) [b](Ulcer)")
    study.close()
    study.lead.projects.add_version(study.name, guidelines=Guidelines(text="b is a site."))
    study.round("two", repeat=True)
    assert study.bob.layers.get(study.name, study.ids["a"]).entities == []
    study.pair("a", "[a](Polyp) [b](Site)")
    study.close("two")
    trend = [(r.version, r.scores["entities"].f1) for r in study.api.rounds.all(study.name)]
    assert trend == [(1, 0.5), (2, 1)]
    assert study.report(round="one").entities.f1 == 0.5
    with pytest.raises(Conflict, match="closed"):
        study.close()


def test_unfinished_work_blocks_closing_and_returns_to_the_pool_if_forced(study):
    fill(study, 2)
    study.round()
    study.pair("d00", "[a](Polyp)")
    with pytest.raises(Conflict, match=f"{study.ann.username} has 1"):
        study.close()
    assert study.close(force=True).routes == {"consensus": 1, "incomplete": 1}
    study.round("two")
    assert study.queue(study.ann) == ["d01"]


def test_the_gate_counts_attributes_and_relations(study):
    study.add({"same": "a", "near": SEVEN, "side": "a", "link": "a b", "empty": "a", "edge": "ab"})
    study.round()
    study.pair("same", "[a](Polyp)")
    study.pair("near", SEVEN, SIX)
    study.pair("side", "[a](Polyp Side=left)", "[a](Polyp Side=right)")
    study.pair("link", "[a](Polyp) [b](Site)")
    study.mark(study.ann, "link", "[a](Polyp) [b](Site)", ("at", 1, 2))
    study.pair("empty", "a")
    study.pair("edge", "[ab](Site)", "[a](Site)b")
    study.close()
    consensus = {name for name, each in placed(study).items() if each.route == "consensus"}
    assert consensus == {"same", "near", "empty"}
    assert placed(study)["link"].f1 == 0.8


def test_a_passing_documents_few_differences_still_go_to_a_person(study):
    study.add({"near": SEVEN, "same": "a"})
    study.round(review_share=0)
    study.pair("near", SEVEN, SIX)
    study.pair("same", "[a](Polyp)")
    study.close()
    assert study.states() == {"near": "open", "same": "done"}
    [short] = study.api.adjudication.cases(study.name, route="consensus", state="open")
    assert (short.open, study.gold_layer("near").status) == (1, "open")
    assert study.settle("near", study.ann).state == "done"


def test_a_failed_review_widens_the_sample_and_gold_waits_for_it(study):
    fill(study, 6)
    study.round(review_share=0.3)
    for name in study.ids:
        study.pair(name, "[a](Polyp)")
    assert study.close().review.sample == 2

    def due():
        return [each for each in placed(study).values() if each.sampled and not each.verdict]

    def review(each, passed):
        return study.judge.agreement.rounds.review(study.name, "one", each.document, passed)

    with pytest.raises(NotFound, match="not in the review sample"):
        review(next(each for each in placed(study).values() if not each.sampled), True)
    bad = due()[0]
    assert review(bad, False).sample == 4
    with pytest.raises(Conflict, match="reviewed already"):
        review(bad, True)
    assert {study.gold_layer(name).status for name in study.ids} == {"open"}
    assert [review(each, True).complete for each in due()] == [False, False, True]
    assert study.states() == dict.fromkeys(study.ids, "done") | {bad.name: "ready"}

    with pytest.raises(Conflict, match=bad.name):
        study.api.releases.create(study.name, "v1")
    study.set_gold(bad.name, "[a](Ulcer)")
    assert (study.states()[bad.name], study.gold(bad.name)) == ("done", ["a:Ulcer"])


def test_practice_scores_trainees_against_gold_and_leaves_it_alone(study):
    study.set_gold("a", "[a](Polyp) [b](Site)")
    study.round(practice=True)
    study.pair("a", "[a](Polyp) [b](Site)", "[a](Ulcer) [b](Site)")
    assert study.close().trainees == {study.ann.username: 1, study.bob.username: 0.5}
    assert study.bob.agreement.rounds.get(study.name, "one").trainees == {study.bob.username: 0.5}
    assert (study.report().documents, study.states()) == (0, {})
    assert study.gold("a") == ["a:Polyp", "b:Site"]


def test_a_project_confined_to_sections_scores_only_them_but_drops_nothing(study):
    settings = ProjectSettings(sections=["Findings"])
    study.lead.projects.update(study.name, ProjectUpdate(settings=settings))
    findings = [Section(type="Findings", span=(0, 1))]
    study.mark(study.ann, "a", "[a](Polyp) [b](Site)", sections=findings)
    study.mark(study.bob, "a", "[a](Polyp) b", sections=findings)
    assert study.report().entities.f1 == 1
    [outside] = study.case("a").differences
    assert outside.span == (2, 3)


def test_a_withdrawn_document_leaves_its_round(study):
    fill(study, 2)
    study.round()
    study.pair("d00", "[a](Polyp)")
    study.lead.documents.withdraw(study.name, Selection(names=["d01"]))
    eventually(lambda: list(placed(study)) == ["d00"])
    closed = study.close()
    assert (closed.documents, closed.routes) == (1, {"consensus": 1})


def test_annotators_are_told_the_guidelines_that_their_round_began_under(study):
    fill(study, 2)
    study.round(size=1)
    study.lead.projects.add_version(study.name, guidelines=Guidelines(text="b is a site."))
    study.round("two")
    study.api.rounds.reassign(study.name, "one", study.bob.username, [study.cat.username])
    [first], [second] = placed(study), placed(study, "two")

    def version(person, name):
        return person.documents.get(study.name, study.ids[name]).guidelines

    assert [version(study.ann, first), version(study.ann, second)] == [1, 2]
    assert [version(study.cat, first), version(study.judge, first)] == [1, None]


def test_a_reinstated_document_keeps_its_place_and_its_verdict(study):
    fill(study, 2)
    study.round(review_share=1)
    for name in study.ids:
        study.pair(name, "[a](Polyp)")
    study.close()
    study.judge.agreement.rounds.review(study.name, "one", study.ids["d00"], False)
    study.lead.documents.withdraw(study.name, Selection(names=["d00"]))
    eventually(lambda: list(placed(study)) == ["d01"])
    study.lead.documents.reinstate(study.name, Selection(names=["d00"]))
    assert eventually(lambda: placed(study).get("d00")).verdict.passed is False


def test_a_document_withdrawn_over_the_closing_returns_to_the_pool(study):
    fill(study, 1)
    study.round()
    study.lead.documents.withdraw(study.name, Selection(names=["d00"]))
    eventually(lambda: not placed(study))
    study.close()
    study.lead.documents.reinstate(study.name, Selection(names=["d00"]))
    assert eventually(lambda: placed(study))["d00"].route == "incomplete"
    assert study.round("two").documents == 1


def test_a_correction_takes_its_documents_place_in_an_open_round(study):
    fill(study, 1)
    study.round()
    for text in ("a b c", "a b d"):
        study.ids["d00"] = study.lead.documents.add(study.name, "d00", text, supersede=True).id
    eventually(lambda: [each.document for each in placed(study).values()] == [study.ids["d00"]])
    study.pair("d00", "[a](Polyp)")
    assert study.close().routes == {"consensus": 1}


def test_a_cancelled_practice_round_never_counts_in_agreement(study):
    study.set_gold("a", "[a](Polyp)")
    study.round(practice=True)
    study.pair("a", "[a](Polyp)")
    study.api.rounds.cancel(study.name, "one")
    assert (study.report().documents, study.states()) == (0, {})


def test_a_pile_of_annotations_is_named_and_stops_no_other_document(study):
    study.add({"pile": "a", "fine": "a"})
    study.round(review_share=0)
    pile = spans(*[("Site", (0, 1))] * 501)
    study.pair("pile", pile, pile)
    study.pair("fine", "[a](Polyp)")
    report = study.report()
    assert (report.documents, report.entities.f1, report.left_out) == (1, 1, ["pile"])
    assert study.close().routes == {"consensus": 1, "incomplete": 1}
    assert study.states() == {"fine": "done", "pile": "crowded"}
    assert study.api.adjudication.merge(study.name).documents == 1
    with pytest.raises(Conflict, match=r"too many annotations .* \(pile\)"):
        study.api.releases.create(study.name, "v1")
    study.set_gold("pile", pile)
    scores = study.api.evaluation.report(study.name, study.ann.username)
    assert (scores.documents, scores.left_out) == (1, ["pile"])
    study.pair("pile", "[a](Site)")
    assert (study.report().left_out, study.states()["pile"]) == ([], "done")
