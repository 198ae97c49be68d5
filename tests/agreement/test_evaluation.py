"""A system against gold, on the server."""

import json

import pytest

from goldnote.api.documents_projects import TypeChange
from goldnote.errors import NotFound
from tests.agreement.marks import graph


@pytest.fixture
def evaluation(study):
    answers = {
        study.set_gold("a", "[a](Polyp) [the base](Site)"): graph("[a](Polyp) the [base](Site)"),
        study.set_gold("b", "[b](Ulcer Negated=yes) c"): graph("[b](Ulcer) [c](Site)"),
    }
    study.set_gold("unanswered", "[d](Polyp)")
    study.lead.layers.write(study.name, answers, "tool")
    return study.viewer.agreement.evaluation


def counts(report):
    return report.entities.tp, report.entities.fp, report.entities.fn


def test_each_rule_by_type_with_intervals(study, evaluation):
    reports = [
        evaluation.report(study.name, "tool", match=m) for m in ("exact", "overlap", "ctakes")
    ]
    assert [counts(each) for each in reports] == [(2, 2, 1), (3, 1, 0), (2, 1, 1)]
    assert reports[0].entities.types["Polyp"].interval == (1, 1)
    shown = json.loads(study.stack.cli("evaluate", study.name, "--system", "tool", "--json").stdout)
    assert (shown["documents"], shown["without_answer"]) == (2, 1)
    assert counts(evaluation.report(study.name, "tool", unanswered="miss")) == (2, 2, 2)
    assert b"entities,Polyp,1,0,0" in evaluation.csv(study.name, "tool")
    with pytest.raises(NotFound, match="no system or member called other"):
        evaluation.report(study.name, "other")


def test_the_error_browser(study, evaluation):
    def errors(**query):
        return [(e.name, e.kind) for e in evaluation.errors(study.name, "tool", **query)]

    assert errors(limit=1) == [("a", "boundary"), ("b", "attribute"), ("b", "spurious")]
    assert errors(type="Site", error="spurious") == [("b", "spurious")]
    assert errors(document=study.ids["a"]) == [("a", "boundary")]
    assert errors(match="ctakes", error="polarity") == [("b", "polarity")]
    assert len(evaluation.csv(study.name, "tool", "errors").splitlines()) == 4


def test_a_release_is_scored_as_it_was_frozen(study, evaluation):
    study.api.releases.create(study.name, "v1", shares={"test": 1})
    study.set_gold("a", "a the base")
    study.lead.projects.change_type(
        study.name, TypeChange(action="rename", type="Polyp", to=["Growth"])
    )
    assert counts(evaluation.report(study.name, "tool", release="v1", split="test")) == (2, 2, 1)
    assert evaluation.report(study.name, "tool", release="v1", split="train").entities.f1 is None
    assert counts(evaluation.report(study.name, "tool")) == (1, 3, 0)
