"""Training and running a model in one process. Word features alone keep these quick."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldnote import text as splitter
from goldnote.api.documents_layers import Coverage
from goldnote.graph import Entity, Graph, check, quote
from goldnote.model import Model
from goldnote.schema import Schema
from goldnote.templates import Item, Templates, WordList, read_marked
from goldnote_suggest.training import Example, Settings, train
from goldnote_suggest.training.variations import vary
from tests.suggest.letters import PAIN, SCHEMA, found, letter


def fit(folder, examples, schema=SCHEMA, **options):
    train(examples, schema, folder, settings=Settings(hold_out=False), **options)
    return Model(folder)


def marked(*sentences, **fields):
    return [Example(*read_marked(sentence), **fields) for sentence in sentences]


def test_a_term_list_alone_suggests(tmp_path):
    terms = Templates(terms={"Sign": WordList(items=["spider naevi", "ALL"])})
    (graph,) = fit(tmp_path, [], templates=terms).predict(["All show Spider-naevi; ALL is known."])
    assert found(graph) == {("Sign", "Spider-naevi"), ("Sign", "ALL")}


def test_a_listed_term_takes_its_concept_from_the_bound_ontology(tmp_path):
    terms = Templates(terms={"Symptom": WordList(items=["pain"])})
    model = fit(tmp_path, [], templates=terms, coded={"Symptom": [Item(text="Pain", concept=PAIN)]})
    assert model.predict(["Much pain."])[0].entities[0].concepts[0].code == PAIN.code


def test_text_that_nobody_was_asked_to_annotate_is_no_negative_example(tmp_path):
    """Each unasked sentence outnumbers the one that is marked, five to one."""
    examples = marked("He has [pain](Symptom).", "She has a [rash](Sign).", "The [knee](Anatomy).")
    examples += marked("We met today.", "She is well.")
    examples += marked("He has pain.", coverage=Coverage(entities=["Sign"])) * 5
    examples += marked("She is well. She has a rash.", coverage=Coverage(regions=[(0, 12)])) * 5
    examples += marked("The knee has [pain](Symptom).", open=True) * 5
    graphs = fit(tmp_path, examples).predict(["He has pain. She has a rash.", "The knee has pain."])
    assert found(graphs[0]) == {("Symptom", "pain"), ("Sign", "rash")}
    assert ("Anatomy", "knee") in found(graphs[1])


@pytest.fixture(scope="module")
def intricate(tmp_path_factory):
    schema = Schema.model_validate(
        {
            "entities": [
                {"name": "Dose", "attributes": [{"name": "Amount", "kind": "number"}]},
                *({"name": name} for name in ("Diagnosis", "Onset", "Site")),
            ]
        }
    )
    examples = marked(
        "Known [[epilepsy](Diagnosis)](Onset) since birth.",
        "Known [[asthma](Diagnosis)](Onset) since birth.",
        "We met today.",
        *(
            f"Takes [[it, {a} mg early and {b} mg late](Dose Amount={a})](Dose Amount={b})."
            for a, b in [(10, 20), (50, 25), (75, 100), (200, 40), (30, 60), (15, 5)]
        ),
    )
    split = Entity(id="e", type="Site", spans=[(0, 4), (15, 19)])
    examples += [Example("Left and right lung.", Graph(entities=[split]))] * 3
    return fit(tmp_path_factory.mktemp("model"), examples, schema)


def test_two_types_on_a_span_twins_and_gaps(intricate):
    texts = [
        "Known asthma since birth.",
        "Takes it, 35 mg early and 70 mg late.",
        "Left and right lung.",
    ]
    both, twins, gapped = intricate.predict(texts)
    assert found(both) == {("Diagnosis", "asthma"), ("Onset", "asthma")}
    assert [entity.attributes["Amount"] for entity in twins.entities] == [35, 70]
    assert [entity.spans for entity in gapped.entities] == [[(0, 4), (15, 19)]]


def test_a_name_is_read_from_its_sentence_or_learned_as_another_name_and_never_guessed(tmp_path):
    drugs = "aspirin ramipril clobazam warfarin digoxin insulin heparin codeine senna atenolol"
    attribute = {"name": "Name", "values": [*drugs.title().split(), "Paracetamol"]}
    schema = Schema.model_validate({"entities": [{"name": "Drug", "attributes": [attribute]}]})
    examples = marked(
        *(f"He takes [{drug} daily](Drug Name={drug.title()})." for drug in drugs.split() * 2),
        "He takes [Panadol daily](Drug Name=Paracetamol).",
        "He takes [Coumadin daily](Drug Name=Warfarin).",
        "We met today.",
    )
    texts = [f"He takes {drug} daily." for drug in ("panadol", "Coumadin", "senna", "Zestril")]
    named = [
        [entity.attributes.get("Name") for entity in graph.entities]
        for graph in fit(tmp_path, examples, schema).predict(texts)
    ]
    assert named == [["Paracetamol"], ["Warfarin"], ["Senna"], [None]]


PIECES = st.sampled_from(
    ["Takes it, ", "10 mg ", "early and ", "Left and right lung", ". ", "\r\n"]
)
TEXTS = st.lists(PIECES | st.text(max_size=6), max_size=14).map("".join)


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_any_text_gives_a_sound_graph_that_its_batch_does_not_change(intricate, texts):
    intricate.forget()
    together = intricate.predict(texts, 0.05)
    for text, graph in zip(texts, together, strict=True):
        check(graph, len(text))
        assert all(entity.text == quote(text, entity.spans) for entity in graph.entities)
        intricate.forget()
        assert intricate.predict([text], 0.05) == [graph]


@given(TEXTS)
def test_sentences_cover_every_word_once(text):
    kept = "".join(text[start:end] for start, end in splitter.sentences(text))
    assert "".join(splitter.words(kept)) == "".join(splitter.words(text))


def test_variations_keep_values_and_spans_with_their_words():
    examples = [Example(*letter(seed)) for seed in range(6)]
    varied = vary(examples, SCHEMA, 0)
    assert {each.key for each in varied} == {each.key for each in examples}
    assert any(each.text not in each.source.text for each in varied)
    for each in varied:
        whole, drug = sorted(each.graph.entities, key=lambda entity: -entity.end)
        values = whole.attributes
        assert quote(each.text, drug.spans) == values["DrugName"].lower()
        assert quote(each.text, whole.spans).split()[1:3] == [values["DrugDose"], "mg"]
