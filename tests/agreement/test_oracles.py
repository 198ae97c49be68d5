"""The scores against other libraries, and against brute force, where definitions coincide."""

import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nervaluate import Evaluator
from scipy import stats
from sklearn import metrics
from statsmodels.stats import inter_rater

from goldnote.graph import Graph
from goldnote.matching import compare, match, score
from goldnote.matching.reliability import cohen_kappa, fleiss_kappa, krippendorff_alpha
from goldnote.matching.report import with_intervals
from tests.agreement.marks import spans

pytestmark = pytest.mark.filterwarnings("ignore")
kinds = st.sampled_from("ABC")
# At most one entity in each stretch of six characters. nervaluate is greedy, which is the same as
# a maximum matching only while no entity touches two.
slot = st.none() | st.tuples(kinds, st.integers(0, 2), st.integers(1, 3))
flat = st.lists(slot, max_size=6).map(
    lambda slots: [
        (s[0], (6 * n + s[1], 6 * n + s[1] + s[2])) for n, s in enumerate(slots) if s is not None
    ]
)
span = st.tuples(st.integers(0, 10), st.integers(1, 5)).map(lambda s: (s[0], s[0] + s[1]))
tangled = st.lists(
    st.tuples(st.sampled_from("AB"), span) | st.tuples(st.just("A"), span, span), max_size=5
)


def ratings(raters):
    return st.lists(st.tuples(*[kinds] * raters), min_size=1, max_size=25)


def same(ours, theirs):
    return ours is None if math.isnan(theirs) else ours == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize(("rule", "strategy"), [("exact", "strict"), ("overlap", "ent_type")])
@given(st.lists(st.tuples(flat, flat), min_size=1, max_size=3))
def test_entities_as_nervaluate_scores_them(rule, strategy, documents):
    gold, predicted = (
        [[{"label": k, "start": a, "end": b - 1} for k, (a, b) in pair[n]] for pair in documents]
        for n in (0, 1)
    )
    found = Evaluator(gold, predicted, list("ABC"), loader="dict").evaluate()
    ours = score([(spans(*a), spans(*b)) for a, b in documents], rule).entities
    for mine, results in [
        (ours, found["overall"]),
        *((s, found["entities"][k]) for k, s in ours.types.items()),
    ]:
        theirs = results[strategy]
        assert mine.tp == theirs.correct
        assert (mine.f1 or 0) == pytest.approx(theirs.f1)
        assert (mine.precision or 0) == pytest.approx(theirs.precision)


@given(st.lists(st.tuples(*[st.sampled_from("ABO")] * 2), min_size=1, max_size=20))
def test_tokens_as_scikit_learn_scores_them(tags):
    sides = list(zip(*tags, strict=True))
    graphs = [spans(*((t, (2 * n, 2 * n + 1)) for n, t in enumerate(s) if t != "O")) for s in sides]
    ours = score([(*graphs, "w " * len(tags))], "token").entities
    for average, mine in (("micro", ours.f1), ("macro", ours.macro_f1)):
        theirs = metrics.f1_score(*sides, labels=["A", "B"], average=average, zero_division=np.nan)
        assert same(mine, theirs)


@given(tangled, tangled, st.randoms())
def test_overlap_is_a_maximum_matching_in_any_order(ours, theirs, random):
    def characters(item):
        return {(item[0], n) for a, b in item[1:] for n in range(a, b)}

    few, many = sorted(([*map(characters, side)] for side in (ours, theirs)), key=len)
    best = max(sum(map(bool, map(set.intersection, few, p))) for p in permutations(many, len(few)))
    random.shuffle(ours)
    for a, b in ((ours, theirs), (theirs, ours)):
        pairs = match(spans(*a), spans(*b), "overlap").entities.pairs
        assert len(pairs) == len({x.id for x, _ in pairs}) == len({y.id for _, y in pairs}) == best


@given(ratings(2))
def test_cohen_kappa_as_scikit_learn(rows):
    theirs = metrics.cohen_kappa_score(*zip(*rows, strict=True))
    assert same(cohen_kappa(Counter(rows)), theirs)


@given(st.integers(2, 5).flatmap(ratings))
def test_fleiss_kappa_and_alpha_as_statsmodels(rows):
    """With no rating missing, alpha is Fleiss' kappa corrected for the size of the sample."""
    kappa = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(np.array(rows))[0])
    assert same(fleiss_kappa(Counter(rows)), kappa)
    size = len(rows) * len(rows[0])
    assert same(krippendorff_alpha(Counter(rows)), 1 - (size - 1) / size * (1 - kappa))


@given(st.lists(st.lists(kinds, max_size=4).map(tuple), max_size=10))
def test_alpha_with_missing_ratings_as_its_definition(items):
    def differing(values):
        return sum(a != b for a, b in permutations(values, 2)) / (len(values) - 1)

    pairable = [item for item in items if len(item) > 1]
    values = [value for item in pairable for value in item]
    defined = len(set(values)) > 1
    alpha = 1 - sum(map(differing, pairable)) / differing(values) if defined else math.nan
    assert same(krippendorff_alpha(Counter(items)), alpha)


def test_a_single_category_has_no_kappa():
    patterns = {("A", "A"): 9}
    assert cohen_kappa(patterns) is fleiss_kappa(patterns) is krippendorff_alpha(patterns) is None


@pytest.mark.parametrize("documents", [80, 2_500])
def test_the_interval_is_close_to_scipys_bootstrap(documents):
    counts = np.random.default_rng(1).poisson([6, 1, 2], (documents, 3))
    ours = with_intervals({("entities", "A"): row} for row in counts.tolist()).entities

    def f1(tp, fp, fn, axis):
        return 2 * tp.sum(axis) / (2 * tp + fp + fn).sum(axis)

    low, high = stats.bootstrap(
        tuple(counts.T), f1, paired=True, method="percentile", n_resamples=2_000, rng=0
    ).confidence_interval
    assert ours.interval == pytest.approx((low, high), abs=0.1 * (high - low))


def test_one_document_has_no_interval():
    assert with_intervals([compare(spans(("A", (0, 1))), Graph())]).entities.interval is None
