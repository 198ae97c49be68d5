import pytest

from goldnote.errors import TooLarge
from goldnote.graph import Graph, Section
from goldnote.matching import at_level, match, radgraph_f1, restrict, score
from goldnote.matching.discrepancies import discrepancies
from goldnote.schema import EntityType, RelationType, Schema
from tests.agreement.marks import graph, plain, read, spans


def counts(found):
    return found.tp, found.fp, found.fn


def scored(gold, predicted, rule="exact"):
    return score([(graph(gold), graph(predicted), plain(gold))], rule)


def test_one_of_five_is_a_third():
    scores = scored("[a](X) [b](X) [c](X) [d](X) [e](X)", "[a](X) b c d e")
    assert scores.entities.f1 == pytest.approx(1 / 3)


def test_nothing_to_count_is_no_score():
    assert score([]).entities.f1 is None
    assert score([(Graph(), Graph())]).entities.f1 is None
    missed = scored("[a](X)", "a").entities
    assert (missed.precision, missed.recall, missed.f1) == (None, 0, 0)


def test_discontinuous_entities_with_equal_ends_and_different_gaps():
    pair = spans(("X", (0, 4), (10, 15))), spans(("X", (0, 6), (12, 15)))
    assert counts(score([pair], "exact").entities) == (0, 1, 1)
    assert counts(score([pair], "overlap").entities) == (1, 0, 0)


@pytest.mark.parametrize("inside", [(4, 10), (5, 8), (15, 20)])
def test_neither_a_gap_nor_an_edge_overlaps(inside):
    pair = spans(("X", (0, 4), (10, 15))), spans(("X", inside))
    assert counts(score([pair], "overlap").entities) == (0, 1, 1)


def test_the_order_of_fragments_does_not_matter():
    pair = spans(("X", (10, 15), (0, 4))), spans(("X", (0, 4), (10, 15)))
    assert score([pair]).entities.f1 == 1


def test_overlap_finds_the_pairs_that_a_greedy_choice_would_lose():
    pair = spans(("X", (0, 10)), ("X", (0, 3))), spans(("X", (0, 9)), ("X", (8, 12)))
    assert counts(score([pair], "overlap").entities) == (2, 0, 0)


def test_two_doses_on_one_span_pair_by_their_attributes():
    ours, theirs = spans(*[("Drug", (0, 5))] * 2), spans(*[("Drug", (0, 5))] * 2)
    for entity, when in zip(
        [*ours.entities, *theirs.entities], ["am", "pm", "pm", "am"], strict=True
    ):
        entity.attributes = {"When": when}
    assert counts(score([(ours, theirs)]).complete) == (2, 0, 0)


def test_events_on_one_trigger_pair_by_their_arguments():
    ours, theirs = (graph("[a](P) [b](P) [binds](E)", ("Theme", 3, n)) for n in (1, 2))
    for side, other in ((ours, "e2"), (theirs, "e1")):
        side.entities.append(side.entities[2].model_copy(update={"id": "e4"}))
        changes = {"id": "r2", "source": "e4", "target": other}
        side.relations.append(side.relations[0].model_copy(update=changes))
    assert counts(score([(ours, theirs)]).relations) == (2, 0, 0)


def test_values_ignore_case_and_hyphens_and_fall_with_their_entity():
    scores = scored(
        "[a](X Side=Left-Lower #C1) [b](X Side=left #C2) [c](X Side=left #C3)",
        "[a](X Side=left_lower #c1) [b](X Side=right #C9) c",
    )
    assert counts(scores.entities) == (2, 0, 1)
    assert counts(scores.attributes) == counts(scores.concepts) == (1, 1, 2)
    assert counts(scores.complete) == (1, 1, 2)


def test_a_relation_has_a_direction_unless_it_is_symmetric():
    pair = graph("[a](X) [b](X)", ("same", 1, 2)), graph("[a](X) [b](X)", ("same", 2, 1))
    symmetric = Schema(relations=[RelationType(name="same", symmetric=True)])
    assert score([pair]).relations.f1 == 0
    assert score([pair], schema=symmetric).relations.f1 == 1


def test_a_relation_follows_the_rule_of_its_ends():
    pair = (
        graph("[left base](S) [mass](F)", ("at", 2, 1)),
        graph("left [base](S) [mass](F)", ("at", 2, 1), prefix="other"),
    )
    assert [score([pair], rule).relations.f1 for rule in ("exact", "overlap")] == [0, 1]


def test_sections_and_labels():
    ours = Graph(sections=[Section(type="Plan", span=(0, 9))], labels={"a": "yes", "b": None})
    theirs = Graph(sections=[Section(type="Plan", span=(0, 8))], labels={"a": "Yes", "b": "no"})
    assert counts(score([(ours, theirs)]).sections) == (0, 1, 1)
    assert counts(score([(ours, theirs)], "overlap").sections) == (1, 0, 0)
    assert counts(score([(ours, theirs)]).labels) == (1, 1, 0)


def test_tokens_are_whole_words_between_whitespace():
    scores = scored("[left lower lobe](S), mass", "left [low](S)er [lobe,](S) [mass](S)", "token")
    assert counts(scores.entities) == (2, 1, 1)


def test_the_ctakes_example():
    """Two hits, one miss and one false positive, on a sentence built as the paper's is."""
    text = "A fluid collection. Two pulmonary nodules, with improving atelectasis. Needs follow-up."

    def at(kind, words):
        return kind, (text.index(words), text.index(words) + len(words))

    wanted = ("fluid collection", "pulmonary nodules", "improving atelectasis")
    found = [at("Sign", words) for words in ("pulmonary nodules", "atelectasis", "follow-up")]
    pair = spans(*(at("Finding", words) for words in wanted)), spans(*found, at("Dis", "nodules"))
    assert counts(score([pair], "ctakes").entities) == (2, 1, 1)
    assert sorted(each.kind for each in discrepancies(*pair, "ctakes")) == ["missing", "spurious"]


@pytest.mark.parametrize("absent", ["X Polarity=absent", "X Negated=true", "OBS-DA"])
def test_ctakes_counts_wrong_polarity_as_a_miss_and_nothing_else(absent):
    gold = f"No [fever]({absent})"
    assert counts(scored(gold, "No [fever](X)", "ctakes").entities) == (0, 0, 1)
    assert counts(scored(gold, "No [fever](X polarity=-1)", "ctakes").entities) == (1, 0, 0)


@pytest.mark.parametrize(
    ("theirs", "kinds"),
    [
        ("[left base](S Side=l #C1) x", []),
        ("left base x", ["missing"]),
        ("[left base](S Side=l #C1) [x](S)", ["spurious"]),
        ("left [base](S Side=l #C1) x", ["boundary"]),
        ("[left base](F) x", ["type"]),
        ("[left base](S Side=r #C2) x", ["attribute", "concept"]),
    ],
)
def test_each_discrepancy_is_classed(theirs, kinds):
    found = discrepancies(graph("[left base](S Side=l #C1) x"), graph(theirs))
    assert [each.kind for each in found] == kinds


def test_siblings_agree_at_their_parents_level():
    types = [EntityType(name=name, parent="Polyp") for name in ("Adenoma", "Serrated")]
    schema = Schema(entities=[EntityType(name="Polyp"), *types])
    pair = graph("[a](Adenoma)"), graph("[a](Serrated)")
    lifted = [tuple(at_level(each, schema, level) for each in pair) for level in (1, 2)]
    assert [score([each]).entities.f1 for each in lifted] == [1, 0]


def test_restricting_drops_relations_that_lose_an_end():
    whole = graph("[a](X) [b](Y) [c](X)", ("r", 1, 2), ("r", 1, 3))
    assert read(restrict(whole, regions=[(0, 3)])) == ["a:X", "a:X -r-> b:Y", "b:Y"]
    assert read(restrict(whole, types={"X"})) == ["a:X", "a:X -r-> c:X", "c:X"]


def test_the_three_radgraph_measures_differ():
    gold = graph("[Mass](OBS) at [base](ANAT), base", ("located_at", 1, 2))
    predicted = graph("[Mass](OBS) at base, [base](ANAT)")
    assert radgraph_f1([(gold, predicted)], "extraction") == {"entities": 0.5, "relations": 0}
    assert radgraph_f1([(gold, predicted)], "overlap") == {"entities": 1, "relations": 0, "f1": 0.5}
    assert radgraph_f1([(gold, predicted)], "reward") == {"f1": 0.5}


def test_a_long_chain_of_overlaps_is_matched_whole():
    ours, theirs = (
        spans(*(("X", (n + at, n + at + 3)) for n in range(0, 20_000, 4))) for at in (0, 2)
    )
    assert len(match(ours, theirs, "overlap").entities.pairs) == 5_000


@pytest.mark.parametrize("rule", ["exact", "overlap", "token", "ctakes"])
def test_thousands_of_entities_on_one_span_are_refused(rule):
    few, pile = (spans(*[("X", (0, 1))] * count) for count in (30, 5_000))
    assert score([(few, few, "a")], rule).entities.f1 == 1
    with pytest.raises(TooLarge, match="250,000"):
        score([(pile, pile, "a")], rule)
