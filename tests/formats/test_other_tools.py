"""Files as other tools write them, rather than as we do."""

import json

import pytest

from goldnote.graph import Concept
from tests.formats.samples import documents_in, one, read, refusal


def marked(graph):
    return [(entity.type, entity.text) for entity in graph.entities]


def links(graph):
    texts = {entity.id: entity.text for entity in graph.entities}
    return [(texts[r.source], r.type, texts[r.target]) for r in graph.relations]


def region(id, start, end, **value):
    (kind,) = value
    control = {"labels": "label", "choices": "Severity"}[kind]
    value |= {"start": start, "end": end, "text": "😷 fever, aspirin"[start:end]}
    return {"id": id, "from_name": control, "to_name": "note", "type": kind, "value": value}


def test_label_studio_tasks_give_a_layer_for_each_person():
    result = [
        region("a", 2, 7, choices=["mild"]),
        region("a", 2, 7, labels=["Symptom"]) | {"meta": {"text": ["Sure?"]}},
        region("b", 9, 16, labels=["Drug"]),
        {
            "type": "relation",
            "from_id": "a",
            "to_id": "b",
            "direction": "left",
            "labels": ["treats"],
        },
        {"from_name": "urgent", "to_name": "note", "type": "choices", "value": {"choices": ["No"]}},
    ]
    work = [
        {"completed_by": {"email": "ann@example.org"}, "result": result},
        {"completed_by": 2, "result": []},
        {"completed_by": 3, "result": [], "was_cancelled": True},
    ]
    task = {"id": 9, "data": {"note": "😷 fever, aspirin", "ward": "A"}, "annotations": work}
    document = one(json.dumps([task | {"predictions": [{"result": result[2:3]}]}]), "a.json")

    assert (document.name, document.metadata) == ("9", {"ward": "A"})
    assert list(document.layers) == ["ann@example.org", "label-studio-2"]
    graph = document.layers["ann@example.org"]
    assert (graph.entities[0].attributes, graph.entities[0].note) == ({"Severity": "mild"}, "Sure?")
    assert (links(graph), graph.labels) == ([("aspirin", "treats", "fever")], {"urgent": "No"})
    assert marked(document.systems["label-studio"]) == [("Drug", "aspirin")]


@pytest.mark.parametrize(
    "spans",
    [
        {"label": [[2, 7, "Symptom"]]},
        {"label": [[2.0, "7", "Symptom"]]},
        {"entities": [{"id": 4, "label": "Symptom", "start_offset": 2, "end_offset": 7}]},
    ],
)
def test_doccano_has_two_shapes(spans):
    document = one(json.dumps({"id": 1, "text": "😷 fever", **spans}), "all.jsonl")
    assert marked(document.graph) == [("Symptom", "fever")]


@pytest.mark.parametrize(
    ("entity", "cause"),
    [
        ({"start": 0, "end": None}, "an offset is missing"),
        ({"start": 0, "end": 1}, "label is missing"),
    ],
)
def test_a_record_names_what_it_lacks(entity, cause):
    assert cause in refusal(json.dumps([{"text": "a", "entities": [entity]}], indent=1), "a.jsonl")


def test_types_are_renamed_on_the_way_in():
    document = one('{"text": "fever", "label": [[0, 5, "SYM"]]}', "a.jsonl", types={"SYM": "Sign"})
    assert marked(document.graph) == [("Sign", "fever")]


XMI = """<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
  xmlns:custom="http:///webanno/custom.ecore" xmi:version="2.0"><cas:NULL xmi:id="0"/>
<custom:Finding xmi:id="2" sofa="1" begin="3" end="8" Severity="mild"/>
<custom:Span xmi:id="3" sofa="1" begin="10" end="17" label="Drug" identifier="http://x.test/1"/>
<custom:Span xmi:id="5" sofa="1" begin="0" end="2" label="Deleted"/>
<custom:Relation xmi:id="4" sofa="1" begin="3" end="8" Governor="3" Dependent="2" label="treats"/>
<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="😷 fever&#13;&#10;aspirin"/>
<cas:View sofa="1" members="2 3 4"/></xmi:XMI>"""


def test_inception_counts_in_utf16():
    graph = one(XMI, "a.xmi").graph
    assert marked(graph) == [("Finding", "fever"), ("Drug", "aspirin")]
    assert (graph.entities[0].spans, graph.entities[0].attributes) == (
        [(2, 7)],
        {"Severity": "mild"},
    )
    assert graph.entities[1].concepts == [Concept(code="http://x.test/1")]
    assert links(graph) == [("aspirin", "treats", "fever")]


def test_an_inception_backup_names_its_annotators():
    names = ["annotation/a.txt/ann", "annotation/a.txt/INITIAL_CAS", "curation/a.txt/CURATION_USER"]
    ann, curated = documents_in({f"{name}.xmi": XMI for name in names})
    assert (ann.name, list(ann.layers), ann.graph) == ("a", ["ann"], None)
    assert (curated.name, len(curated.graph.entities)) == ("a", 2)


def test_bioc_passages_are_joined_at_their_offsets():
    annotation = {"id": "1", "infons": {"type": "Disease", "MESH": "D005334"}, "text": "fever"}
    annotation["locations"] = [{"offset": 9, "length": 5}]
    passages = [
        {"offset": 0, "text": "Title"},
        {"offset": 6, "text": "No fever", "annotations": [annotation]},
    ]
    document = one(json.dumps({"documents": [{"id": "7", "passages": passages}]}), "a.json")
    assert (document.name, document.text, document.warnings) == ("7", "Title\nNo fever", [])
    assert document.graph.entities[0].concepts == [Concept(code="D005334")]


def test_pubtator_is_found_in_a_txt_file_and_a_bad_record_stands_alone():
    content = (
        "1|t|Title\r\n1|a|No fever\r\n1\t9\t14\tfever\tDisease\tD1|OMIM:2\r\n1\tCID\tD3\tD1\r\n\r\n"
        "2|t|Other\r\n2|a|\r\n2\t90\t95\tfever\tDisease\tD1\r\n"
    )
    document, bad = read(content, "corpus.txt")
    assert document.graph.entities[0].concepts == [
        Concept(code="D1"),
        Concept(ontology="OMIM", code="2"),
    ]
    assert document.graph.labels == {"CID": ["D3 D1"]}
    assert str(bad).startswith("corpus.txt line 8: span 90–95 ends past the text")


@pytest.mark.parametrize(
    "tags", ["B-X I-X B-X O", "I-X I-X B-X O", "B-X E-X S-X O", "B-X L-X U-X O"]
)
def test_conll_reads_each_tagging_scheme(tags):
    lines = [f"{word} NN {tag}\n" for word, tag in zip("abcd", tags.split(), strict=True)]
    document = one("-DOCSTART- -X- O\n\n" + "".join(lines), "a.conll")
    assert marked(document.graph) == [("X", "a b"), ("X", "c")]


def test_radgraph_includes_the_end_token_and_nests_its_labelers():
    entities = {
        "1": {"tokens": "left base", "label": "ANAT-DP", "start_ix": 2, "end_ix": 3},
        "2": {"label": "Observation::definitely present", "start_ix": 0, "end_ix": 0},
    }
    entities["2"]["relations"] = [["located_at", "1"]]
    report = {"text": "Opacity  at left base .", "labeler_1": {"entities": entities}}
    graph = one(json.dumps({"r": report}), "test.json").layers["labeler_1"]
    assert marked(graph) == [("ANAT-DP", "left base"), ("OBS-DP", "Opacity")]
    assert links(graph) == [("Opacity", "located_at", "left base")]


@pytest.mark.parametrize(
    "record",
    ['"text": "a", "entities": []', '"text": "a", "label": [[0, 1, "A"]]', '"data": {"text": "a"}'],
)
def test_a_null_name_is_no_name(record):
    record = record.replace('"text"', '"name": null, "text"')
    assert one(f'{{"id": 7, {record}}}', "a.jsonl").name == "7"


def test_a_category_may_stand_alone_or_have_a_score():
    record = '{"text": "a", "entities": [[0, 1, "A"]], "label": "sick", "cats": {"X": 1, "Y": 0}}'
    assert one(record, "a.jsonl").graph.labels == {"sick": True, "X": True, "Y": False}


def test_radgraph_is_known_whichever_field_comes_first_or_is_null():
    report = {"is_original": True, "text": "No effusion", "entities": {}}
    assert one(json.dumps({"r1": report}), "a.json").name == "r1"
    line = {"dataset": None, "doc_key": 0, "sentences": [["Clear"]], "ner": [[]]}
    assert one(json.dumps(line), "a.jsonl").name == "0"
