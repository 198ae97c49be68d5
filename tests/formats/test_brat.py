import pytest

from goldnote import formats
from goldnote.graph import Concept, Entity, Graph
from tests.formats import samples, standoff

TEXT = "MEK binds ERK and p38, which blocks growth."
EVERY_KIND = """\
T1\tProtein 0 3\tMEK
T2\tProtein 10 13\tERK
T3\tProtein 18 21\tp38
T4\tBinding 4 9\tbinds
T5\tRegulation 29 35\tblocks
T6\tProcess 29 35;36 42\tblocks growth
E1\tBinding:T4 Theme:T1 Theme2:T2
E2\tBinding:T4 Theme:T1 Theme:T3
E3\tRegulation:T5 Cause:E1 Theme:T6
R1\tCoreference Anaphor:T2 Antecedent:T3
*\tEquiv T1 T2 T3
A1\tConfidence E1 High
M1\tNegation E2
A2\tChecked R1
N1\tReference T1 UniProt:Q02750\tMEK1 kinase
#1\tAnnotatorNotes T2\tSee the guideline
"""


def pair(text, ann):
    return samples.zipped({"a.txt": text, "a.ann": ann})


def load(text, ann):
    return samples.one(pair(text, ann), "a.zip")


def export(document, schema=None):
    files, losses = samples.written("brat", [document], schema)
    return files["a.txt"].decode(), files["a.ann"].decode(), losses


def test_every_kind_of_line_is_read():
    graph = load(TEXT, EVERY_KIND).graph
    entities = {entity.id: entity for entity in graph.entities}

    assert set(entities) == {"T1", "T2", "T3", "T6", "E1", "E2", "E3"}
    assert entities["E1"].spans == entities["E2"].spans == [(4, 9)]
    assert entities["E1"].attributes == {"Confidence": "High"}
    assert entities["E2"].attributes == {"Negation": True}
    assert entities["T6"].spans == [(29, 35), (36, 42)]
    assert entities["T1"].concepts == [
        Concept(ontology="UniProt", code="Q02750", term="MEK1 kinase")
    ]
    assert entities["T2"].note == "See the guideline"
    links = {(r.type, r.source, r.target) for r in graph.relations}
    assert links >= {("Theme", "E1", "T2"), ("Cause", "E3", "E1"), ("Equiv", "T2", "T3")}


def test_every_kind_of_line_is_written_back_as_it_came():
    text, ann, losses = export(load(TEXT, EVERY_KIND))
    standoff.check(text, ann)
    assert (text, standoff.facts(ann), losses) == (TEXT, standoff.facts(EVERY_KIND), {})


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("😷 fever", (2, 7)),
        ("Pain.\r\nNo fever.", (10, 15)),
        ("Me\u0301nie\u0300re vertigo", (10, 17)),
    ],
)
def test_offsets_count_code_points_and_the_text_never_changes(text, span):
    line = f"T1\tSymptom {span[0]} {span[1]}\t{text[span[0] : span[1]]}\n"
    document = load(text, line)
    assert (document.graph.entities[0].spans, document.warnings) == ([span], [])
    assert export(document) == (text, line, {})


@pytest.mark.parametrize("offsets", ["3 8", "4 9"])
def test_a_byte_order_mark_moves_no_entity_off_its_words(offsets):
    document = load("\ufeffNo fever", f"\ufeffT1\tSymptom {offsets}\tfever\r\n")
    assert (document.text, document.graph.entities[0].spans) == ("No fever", [(3, 8)])


def test_an_entity_over_a_line_break_is_split_and_joined_again():
    entity = Entity(id="T1", type="Symptom", spans=[(1, 11)], text="chest\npain")
    text, ann, _ = export(formats.Document("a", " chest\npain", Graph(entities=[entity])))
    assert ann == "T1\tSymptom 1 6;7 11\tchest pain\n"
    assert load(text, ann).graph.entities == [entity]


@pytest.mark.parametrize(
    ("text", "line", "covered", "warning"),
    [
        ("fit, fit", "5 8\tfit", (5, 8), None),
        ("a focal seizure", "2 15\tfocal-seizure", (2, 15), None),
        ("a focal  - seizure", "0 13\t-focal-seizure-", (2, 18), "moved from 0–13"),
        ("fit then a fit", "9 12\tfit", (11, 14), "moved"),
        ("a fit today", "2 6\tfit", (2, 5), "moved"),
        ("😷" * 40 + " fever", "81 86\tfever", (41, 46), "moved"),
        ("x" * 30 + "fit", "0 3\tfit", (30, 33), "moved"),
        ("x" * 31 + "fit", "0 3\tfit", (0, 3), "it stays"),
    ],
)
def test_a_span_off_its_quote_moves_to_the_nearest_copy(text, line, covered, warning):
    document = load(text, f"T1\tSeizure {line}\n")
    assert document.graph.entities[0].spans == [covered]
    assert [warning in str(found) for found in document.warnings] == [True] * bool(warning)


def test_markup_concepts_half_filled_ones_and_repeated_ids_are_kept():
    ann = (
        "T1\tDrug 0 3\tLTG\nA1\tCUI T1 C0064636\nA1\tCUIPhrase T1 lamotrigine\n"
        "T2\tDrug 4 7\tVPA\nA2\tontologyName T2 valproate\nA3\tDose T2 1\nA4\tDose T2 2\n"
    )
    document = load("LTG VPA", ann)
    first, second = document.graph.entities

    assert first.concepts == [Concept(ontology="umls", code="C0064636", term="lamotrigine")]
    assert (second.concepts, second.attributes) == (
        [Concept(term="valproate")],
        {"Dose": ["1", "2"]},
    )
    assert [str(w) for w in document.warnings] == [
        "a.ann line 3: the id A1 is repeated; both attributes are kept."
    ]
    assert standoff.facts(export(document)[1]) == standoff.facts(ann)


@pytest.mark.parametrize(
    ("ann", "cause"),
    [
        ("T1\tX 0 3\tSec\nT2\tX 310 325\tnowhere", "a.ann line 2: span 310–325 ends past the text"),
        ("T1\tX 3 0\tSec", "a.ann line 1: span 3–0 ends before it starts"),
        ("T1\tX zero 3\tSec", "a.ann line 1: after its id, the line must hold TYPE START END"),
        ("T1\tX 0 3\tSec\nR1\tr Arg1:T1 Arg2:T9", "a.ann line 2: there is no entity T9"),
        ("T1\tX 0 3\tSec\nT1\tY 0 3\tSec", "a.ann line 2: two entities have the id T1"),
        ("Secret words", "a.ann line 1: the line does not start with a brat id"),
    ],
)
def test_a_bad_file_is_named_with_its_line_and_cause_and_never_quoted(ann, cause):
    message = samples.refusal(pair("Secret words", ann), "a.zip")
    assert message.startswith(cause) and "Sec" not in message


def test_a_text_beside_an_empty_ann_is_untouched():
    assert load("Not started", "\n").graph is None


def test_a1_and_a2_files_are_read_together():
    files = {"a.txt": TEXT, "a.a1": "T1\tProtein 0 3\tMEK\n"}
    files["a.a2"] = "T2\tBinding 4 9\tbinds\nE1\tBinding:T2 Theme:T1\n"
    assert samples.one(samples.zipped(files), "a.zip").graph.relations[0].target == "T1"
