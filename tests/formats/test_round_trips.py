"""Whatever a format is given either comes back, or is named in the export's losses."""

from collections import Counter

import pytest
from hypothesis import given, settings

from goldnote import formats
from goldnote.graph import Entity, Graph
from goldnote.schema import Schema
from tests.formats import samples, standoff

TOKENS_ONLY = "texts' own spacing (now one space between tokens)"


def parts(document):
    """Each part of a document, by the name under which a loss of it is reported."""
    graph = document.graph or Graph()
    place = {e.id: (e.type, e.start, e.end) for e in graph.entities}
    ends = {r.id: (r.type, place[r.source], place[r.target]) for r in graph.relations}
    concepts = [(place[e.id], concept) for e in graph.entities for concept in e.concepts]
    found = {
        "entities": place.values(),
        "gaps": [e.spans for e in graph.entities if len(e.spans) > 1],
        "attributes": [(place[e.id], *a) for e in graph.entities for a in e.attributes.items()],
        "concepts": [(where, c.ontology, c.code) for where, c in concepts],
        "terms of concepts": [(where, c.term) for where, c in concepts],
        "notes": [(place[e.id], e.note) for e in graph.entities if e.note],
        "relations": ends.values(),
        "attributes of relations": [
            (ends[r.id], r.attributes) for r in graph.relations if r.attributes
        ],
        "sections": [(section.type, section.span) for section in graph.sections],
        "document labels": graph.labels.items(),
        "metadata": document.metadata.items(),
    }
    return {name: Counter(map(repr, values)) for name, values in found.items()}


LOSES = {
    "jsonl": [],
    "csv": [],
    "bioc": [],
    "brat": ["sections", "document labels", "metadata"],
    "label-studio": ["gaps", "attributes of relations"],
    "xmi": ["gaps", "terms of concepts", "document labels", "metadata"],
    "doccano": [
        *("gaps", "attributes", "concepts", "terms of concepts", "notes"),
        *("attributes of relations", "sections", "document labels"),
    ],
    "pubtator": [
        *("gaps", "attributes", "terms of concepts", "notes", "relations"),
        *("attributes of relations", "sections", "document labels", "metadata"),
    ],
    "spacy": [
        *("gaps", "attributes", "terms of concepts", "notes", "relations"),
        *("attributes of relations", "sections", "document labels"),
    ],
}


@pytest.mark.parametrize("format", LOSES)
@settings(max_examples=40)
@given(document=samples.documents())
def test_a_document_returns_but_for_what_is_reported(format, document):
    files, losses = samples.written(format, [document])
    (back,) = samples.documents_in(files)

    assert (back.name, back.warnings) == (document.name, [])
    if format == "pubtator":
        assert back.text.split() == document.text.split() and len(back.text) == len(document.text)
    else:
        assert back.text == document.text
    before, after = parts(document), parts(back)
    for name in before:
        if before[name] != after[name]:
            assert name in LOSES[format]
            reported = "concepts" if name == "terms of concepts" else name
            assert any(reported in loss for loss in losses), name
    if not LOSES[format]:
        assert not losses


@pytest.mark.parametrize("format", ["conll", "radgraph"])
@settings(max_examples=40)
@given(document=samples.documents())
def test_in_formats_of_tokens_each_entity_keeps_its_words(format, document):
    def covered(of):
        return Counter(
            (e.type, "".join(of.text[e.start : e.end].split())) for e in of.graph.entities
        )

    files, losses = samples.written(format, [document])
    (back,) = samples.documents_in(files)

    assert "".join(back.text.split()) == "".join(document.text.split())
    assert back.text == document.text or TOKENS_ONLY in losses
    assert not covered(back) - covered(document)
    missing = (covered(document) - covered(back)).total()
    assert missing == losses["entities that overlap a longer one"]
    if format == "radgraph":
        assert len(back.graph.relations) == len(document.graph.relations)


@given(document=samples.documents())
def test_brat_itself_could_read_every_export(document):
    files, _ = samples.written("brat", [document])
    standoff.check(files["letter.txt"].decode(), files["letter.ann"].decode())


@pytest.mark.parametrize("format", formats.WRITABLE)
def test_an_empty_export_and_an_unannotated_text_can_be_written(format):
    samples.written(format, [], Schema())
    files, _ = samples.written(format, [formats.Document("a", "No fever")])
    (back,) = samples.documents_in(files)
    assert back.text == "No fever" and not (back.graph and back.graph.entities)


@pytest.mark.parametrize("format", ["jsonl", "csv", "label-studio", "spacy"])
def test_a_text_known_to_have_no_entities_differs_from_an_untouched_one(format):
    given = [formats.Document("done", "Well.", Graph()), formats.Document("new", "Well.")]
    back = samples.documents_in(samples.written(format, given)[0])
    assert [document.graph for document in back] == [Graph(), None]


def test_names_never_leave_the_export_folder_or_replace_each_other(tmp_path):
    names = ["../up", "/etc/x", "A", "a", "c:\\x", ".hidden", "sub/ok"]
    losses = formats.write("brat", [formats.Document(n, n) for n in names], tmp_path / "out")

    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(item.text for item in formats.read(tmp_path / "out")) == sorted(names)
    assert losses == {"document names that cannot be file names (changed)": 5}


def test_a_formula_stays_text_in_a_spreadsheet():
    entity = Entity(id="e", type="Dose", spans=[(0, 4)], text="=1+1", attributes={"By": "@x"})
    files, _ = samples.written("csv", [formats.Document("=a", "=1+1", Graph(entities=[entity]))])

    rows = files["annotations.csv"].decode().splitlines()
    assert rows[2].startswith("'=a,entity,e,Dose,0,4,'=1+1,")
    assert samples.documents_in(files)[0].graph.entities == [entity]


def test_conll_tags_stay_on_their_tokens_after_two_spaces():
    graph = Graph(entities=[Entity(id="e", type="X", spans=[(3, 4)])])
    files, _ = samples.written("conll", [formats.Document("d", "a  b", graph)])
    assert files["d.conll"] == b"a O\nb B-X\n\n"
