import pytest
from fhir.resources.R4B.operationoutcome import OperationOutcome
from fhir.resources.R4B.parameters import Parameters
from fhir.resources.R4B.valueset import ValueSet

from goldnote.errors import NotFound
from goldnote.kit.identity import Caller
from goldnote.tagging import Tagger


@pytest.mark.parametrize(
    ("text", "first", "reason"),
    [
        ("epi", "Epilepsy", "prefix"),
        ("lob tem", "Temporal lobe epilepsy", "prefix"),
        ("menie", "Ménière's disease", "prefix"),
        ("regional ent", "Crohn's disease", "prefix"),
        ("t001", "Focal epilepsy", "code"),
        ("lamotrigene", "Lamotrigine", "spelling"),
    ],
)
def test_type_ahead(ontologies, terms, text, first, reason):
    hit = ontologies.search(terms, text)[0]
    assert (hit.term, hit.reason) == (first, reason)


def test_concepts_children_and_subsets(ontologies, tree):
    concept = ontologies.concept(tree, "D:20")
    assert (concept.code, concept.children, concept.parents[0].term) == ("D:2", 1, "Disorder")
    assert [each.code for each in ontologies.children(tree)] == ["D:1", "D:4"]
    assert [each.code for each in ontologies.children(tree, "D:2")] == ["D:3"]
    assert list(ontologies.children(tree, "D:3")) == []
    assert [each.code for each in ontologies.subset(tree, root="D:1", limit=2)] == [
        "D:1",
        "D:2",
        "D:3",
    ]
    assert [each.code for each in ontologies.subset(tree, semantic_types=["substance"])] == [
        "D:4",
        "D:5",
    ]
    assert [hit.code for hit in ontologies.search(tree, "epi", root="D:4")][:1] == ["D:5"]
    with pytest.raises(NotFound):
        ontologies.concept(tree, "D:99")


def test_tagging_takes_the_longest_match_and_counts_code_points(ontologies, terms):
    text = "😷 Focal\r\nepilepsy, and all of her ALL. Chronic. Disease."
    [tags] = ontologies.tag(terms, [text])
    assert [(text[slice(*tag.span)], tag.term) for tag in tags] == [
        ("Focal\r\nepilepsy", "Focal epilepsy"),
        ("ALL", "Acute lymphoblastic leukaemia"),
    ]


def test_the_library_tags_a_plain_list():
    tagger = Tagger([("Crohn disease", 1), ("ER+", 2), ("ER", 3), ("Ménière", 4)])
    text = "Crohn's disease, ER+ and Me\u0301nie\u0300re."
    assert [(text[start:end], values) for start, end, values in tagger.find(text)] == [
        ("Crohn's disease", [1]),
        ("ER+", [2]),
        ("Me\u0301nie\u0300re", [4]),
    ]


def test_a_key_for_suggestions_reaches_terms_only_through_a_service(stack, terms):
    http = stack.direct("ontology", Caller(user="tool", suggest_only=True))
    assert http.post(f"/internal/ontologies/{terms}/subset", json={}).json()["items"]
    assert http.post(f"/v1/ontologies/{terms}/subset", json={}).status_code == 403


@pytest.fixture(scope="module")
def system(ontologies, tree):
    return ontologies.change(tree, url=f"https://example.org/{tree}").url


def values(response):
    assert response.headers["content-type"] == "application/fhir+json"
    return {
        each.name: each.valueString or each.valueBoolean
        for each in Parameters.model_validate(response.json()).parameter
    }


def test_fhir_lookup(stack, system):
    address = "/v1/fhir/CodeSystem/$lookup"
    got = stack.http.get(address, params={"system": system, "code": "D:2", "version": "2027-01-01"})
    assert (values(got)["display"], values(got)["version"]) == ("Epilepsy", "1")
    parent = [{"name": "code", "valueCode": "parent"}, {"name": "value", "valueCode": "D:1"}]
    assert {"name": "property", "part": parent} in got.json()["parameter"]
    coding = {"name": "coding", "valueCoding": {"system": system, "code": "D:2"}}
    posted = stack.http.post(address, json={"resourceType": "Parameters", "parameter": [coding]})
    assert posted.json() == got.json()
    for params, status in (({"system": system, "code": "D:99"}, 404), ({"count": "x"}, 422)):
        refused = stack.http.get(address, params=params)
        assert refused.status_code == status
        assert OperationOutcome.model_validate(refused.json()).issue[0].diagnostics


@pytest.mark.parametrize(
    ("kind", "suffix", "params", "valid"),
    [
        ("CodeSystem", "", {"code": "D:2", "display": "seizure disorder"}, True),
        ("CodeSystem", "", {"code": "D:2", "display": "Fever"}, False),
        ("CodeSystem", "", {"code": "D:99"}, False),
        ("ValueSet", "?fhir_vs=isa/D:1", {"code": "D:3"}, True),
        ("ValueSet", "?fhir_vs=isa/D:1", {"code": "D:5"}, False),
        ("ValueSet", "?fhir_vs", {"code": "D:5", "system": "https://example.org/other"}, False),
    ],
)
def test_fhir_validate_code(stack, system, kind, suffix, params, valid):
    params = {"url": system + suffix, **params}
    assert (
        values(stack.http.get(f"/v1/fhir/{kind}/$validate-code", params=params))["result"] is valid
    )


def test_fhir_expand(stack, system):
    def codes(response):
        expansion = ValueSet.model_validate(response.json()).expansion
        return expansion.total, [each.code for each in expansion.contains or ()]

    address, whole = "/v1/fhir/ValueSet/$expand", {"url": f"{system}?fhir_vs"}
    assert codes(stack.http.get(address, params=whole | {"offset": 1, "count": 2})) == (
        5,
        ["D:2", "D:3"],
    )
    assert codes(stack.http.get(address, params=whole | {"filter": "foc epi"})) == (1, ["D:3"])
    below = {"property": "concept", "op": "descendent-of", "value": "D:1"}
    compose = {
        "include": [
            {"system": system, "filter": [below]},
            {"system": system, "concept": [{"code": "D:5"}]},
        ],
        "exclude": [{"system": system, "concept": [{"code": "D:3"}]}],
    }
    given = {"name": "valueSet", "resource": {"resourceType": "ValueSet", "compose": compose}}
    posted = stack.http.post(address, json={"resourceType": "Parameters", "parameter": [given]})
    assert codes(posted) == (2, ["D:2", "D:5"])
