"""While a document is blind, no answer that an assignee can get depends on a colleague's layer."""

import re

import pytest

from goldnote.errors import Forbidden
from goldnote_agreement.app import service
from tests.agreement.marks import graph

TEXT = "[a](Polyp) quince"
ODD = "[a](Polyp) [quince](Ulcer Side=oddvalue)"


def answers(study, person):
    """Every GET route of the service, with each query that could name the colleague."""
    values = {"project": study.name, "round": "one", "document": study.ids["a"], "release": "v1"}
    queries = {
        "agreement": [{"theirs": "Ulcer"}, {"round": "one", "ours": "Ulcer"}],
        "evaluation": [{"system": "me"}, {"system": study.bob.username}],
    }
    paths = [r.path for router in service.routers for r in router.routes if "GET" in r.methods]
    assert len(paths) > 15
    return {
        (path, str(query)): person.http.get(path.format(**values, table="types"), params=query).text
        for path in paths
        for query in queries.get(path.split("/")[4], [{}])
    }


@pytest.mark.parametrize("role", ["ann", "judge", "lead"])
def test_no_route_tells_an_assignee_what_a_colleague_marked(study, role):
    person = getattr(study, role)
    study.set_gold("a", TEXT)
    study.round("one", person, study.bob, study.cat, copies=3, repeat=True)
    study.mark(person, "a", TEXT)
    study.mark(study.bob, "a", TEXT)
    before = answers(study, person)
    study.mark(study.bob, "a", ODD)
    assert answers(study, person) == before

    document = f"{study.url}/adjudication/{study.ids['a']}"
    for action, body in [
        ("merge", None),
        ("finish", None),
        ("decisions", {"id": "x", "difference": "x", "option": "1"}),
        ("examples", {"difference": "x"}),
    ]:
        assert person.http.post(f"{document}/{action}", json=body).status_code == 403


def test_a_colleagues_layer_export_search_hits_and_scores_are_refused(study):
    study.add({"a": TEXT})
    study.round()
    document, bob = study.mark(study.bob, "a", ODD), study.bob.username
    http, layer = study.ann.http, f"{study.url}/documents/{document}/layers/{bob}"
    refused = [
        http.get(layer),
        http.get(f"{layer}/history"),
        http.post(f"{study.url}/exports", json={"format": "brat", "owner": bob}),
        http.get(f"{study.url}/agreement"),
        http.get(f"{study.url}/evaluation", params={"system": bob}),
    ]
    assert [each.status_code for each in refused] == [403] * 5
    search = {"pattern": {"type": "Ulcer"}, "owner": bob}
    assert "oddvalue" not in http.post(f"{study.url}/corpus", json={}).text
    assert http.post(f"{study.url}/search", json=search).json()["items"] == []
    assert study.lead.http.post(f"{study.url}/search", json=search).json()["items"]


def test_only_a_manager_outside_the_round_sees_blind_scores(study):
    study.add({"a": TEXT})
    study.round("one", study.ann, study.bob, study.cat, copies=3)
    study.pair("a", TEXT, ODD)

    def seen():
        return [
            p.agreement.report(study.name).documents
            for p in (study.lead, study.judge, study.viewer)
        ]

    assert seen() == [1, 0, 0]
    study.mark(study.cat, "a", TEXT)
    assert seen() == [1, 1, 1]


def test_an_earlier_round_is_hidden_from_whoever_annotates_its_document_again(study):
    study.add({"a": TEXT})
    study.round()
    study.pair("a", TEXT, ODD)
    study.close()
    study.round("two", study.lead, study.cat, repeat=True)
    assert study.report(round="one").documents == 0
    assert list(study.api.examples(study.name, None, "Ulcer", round="one")) == []


def test_gold_is_hidden_from_a_trainee(study):
    document = study.set_gold("a", ODD)
    study.api.releases.create(study.name, "v1")
    study.round(practice=True)
    study.mark(study.ann, "a", TEXT)
    with pytest.raises(Forbidden):
        study.ann.layers.get(study.name, document, "gold")
    for query in ({}, {"release": "v1"}, {"unanswered": "miss"}):
        assert study.ann.agreement.evaluation.report(study.name, "me", **query).documents == 0
        assert list(study.ann.agreement.evaluation.errors(study.name, "me", **query)) == []


def test_a_blind_layer_leaves_no_trace_in_discovery_or_merging(study):
    study.add({"a": "a quince jelly", "b": "a quince jelly, too", "c": "quince jelly"})
    study.round("one", study.lead, study.bob, study.cat, copies=3)
    for person in (study.lead, study.bob):
        study.mark(person, "a", "a [quince jelly](Ulcer)")
    assert study.api.discovery.run(study.name).phrases[0].documents == 3
    assert study.api.adjudication.merge(study.name).merged == 0


def test_a_stranger_finds_nothing_and_a_viewer_changes_nothing(study):
    study.lead.layers.write(study.name, {study.set_gold("a", TEXT): graph(TEXT)})
    stranger = study.stack.user()
    for route in (route for router in service.routers for route in router.routes):
        [method], path = route.methods, re.sub(r"{(?!project)\w+}", "types", route.path)
        path = path.format(project=study.name)
        assert stranger.http.request(method, path, json={}).status_code == 404
        if method != "GET":
            assert study.viewer.http.request(method, path, json={}).status_code == 403
