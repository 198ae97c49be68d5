import json

import pytest

from goldnote.api.ontology import Mention
from goldnote.errors import NotFound


@pytest.fixture
def best(ontologies, terms):
    def ask(text, context=None):
        [hits] = ontologies.map(terms, [Mention(text=text, context=context)])
        return (hits[0].term, hits[0].reason) if hits else None

    return ask


@pytest.mark.parametrize(
    ("text", "term", "reason"),
    [
        ("Focal eeppilepsy", "Focal epilepsy", "spelling"),
        ("Patient broke their arm", "Broken arm", "spelling"),
        ("ADR", "Adverse drug reaction", "abbreviation"),
        ("chron's disease", "Crohn's disease", "spelling"),
        ("heart attack", "Myocardial infarction", "meaning"),
        ("renal failure", "Kidney failure", "meaning"),
        ("PARTIAL  EPILEPSY", "Focal epilepsy", "exact"),
        ("menieres disease", "Ménière's disease", "spelling"),
        ("diabetes type II", "Type 2 diabetes mellitus", "spelling"),
        ("generalized epilepsies", "Generalised epilepsy", "spelling"),
        ("MAP", "Mean arterial pressure", "exact"),
        ("ALL", "Acute lymphoblastic leukaemia", "exact"),
        ("ckd", "Chronic kidney disease", "exact"),
    ],
)
def test_the_right_concept_comes_first(best, text, term, reason):
    assert best(text) == (term, reason)


@pytest.mark.parametrize("text", ["map", "all", "All", "xqzvw kkjh", "asdfghjkl", "", " ?! ", "😷"])
def test_ordinary_words_and_nonsense_get_no_match(best, text):
    assert best(text) is None


def test_an_ordinary_word_keeps_its_own_meaning(best):
    assert best("cold")[0] == "Common cold"
    assert best("COLD")[0] == "Chronic obstructive lung disease"


@pytest.mark.parametrize(
    ("text", "context", "term"),
    [
        ("MS", "Known mitral stenosis (MS). Her MS is mild.", "Mitral stenosis"),
        ("MS", "MS (multiple sclerosis) since 2019.", "Multiple sclerosis"),
        ("MS", "Echo shows mitral stenosis. The MS is mild.", "Mitral stenosis"),
        ("DM", "He has myotonic dystrophy (DM).", "Myotonic dystrophy"),
        ("DM", "No definition here.", "Diabetes mellitus"),
        ("refractory TLE", "Temporal lobe epilepsy (TLE).", "Temporal lobe epilepsy"),
    ],
)
def test_the_document_spells_out_its_abbreviations(best, text, context, term):
    assert best(text, context)[0] == term


def test_an_abbreviation_keeps_the_number_of_its_subtype(ontologies, terms):
    mention = Mention(text="DM2", context="He has diabetes mellitus (DM2).")
    [[hit, *_]] = ontologies.map(terms, [mention])
    assert (hit.expansion, hit.term) == ("diabetes mellitus 2", "Type 2 diabetes mellitus")


def test_two_concepts_in_one_mention_are_both_offered(ontologies, terms):
    [hits] = ontologies.map(terms, ["breast and ovarian cancer"], limit=2)
    assert {hit.term for hit in hits} == {"Breast cancer", "Ovarian cancer"}


def test_an_answer_does_not_depend_on_its_batch(ontologies, terms):
    texts = ["epilepsy", "fractured arm", "", "high blood presure", "MS", "epilepsy", "fevers"]
    together = ontologies.map(terms, texts * 150)
    assert together == [ontologies.map(terms, [text])[0] for text in texts] * 150
    for hits in together[:7]:
        assert len({hit.code for hit in hits}) == len(hits)
        assert hits == sorted(hits, key=lambda hit: -hit.score)


def test_a_root_confines_the_answer_and_obsolete_concepts_never_show(ontologies, tree):
    assert [hit.code for hit in ontologies.map(tree, ["epilepsy"], root="D:4")[0]][:1] == ["D:5"]
    assert "D:6" not in [hit.code for hit in ontologies.map(tree, ["Falling sickness"])[0]]
    with pytest.raises(NotFound, match="no code D:99"):
        ontologies.map(tree, ["epilepsy"], root="D:99")


def test_limits_and_unknown_names(stack, terms):
    address = f"/v1/ontologies/{terms}/map"
    assert stack.http.post(address, json={"mentions": [{"text": "a"}] * 1001}).status_code == 422
    assert stack.http.post(address, json={"mentions": []}).json()["results"] == []
    assert stack.http.post("/v1/ontologies/none/map", json={"mentions": []}).status_code == 404
    lone = stack.http.post(address, content=b'{"mentions": [{"text": "\\ud800"}]}')
    assert (lone.status_code, lone.json()["errors"][0]["field"]) == (422, "mentions.0.text")


def test_the_command_line(stack, file, ontologies):
    path = file("terms.csv", "code,term\nC1,Focal epilepsy\nC2,Fever\n")
    assert "2 concepts" in stack.cli("ontology", "load", "from-cli", path).stdout
    printed = stack.cli("ontology", "map", "from-cli", "focal eppilepsy", "--json").stdout
    assert json.loads(printed)[0]["code"] == "C1"
    failed = stack.cli("ontology", "load", "from-cli", file("b.csv", "A,C1\nB,C2\nC"), check=False)
    assert failed.returncode and "b.csv line 3" in failed.stderr
