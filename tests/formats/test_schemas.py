import pytest

from goldnote import formats
from goldnote.errors import Invalid
from goldnote.graph import Entity, Graph
from goldnote.schema import Attribute, Ends

BRAT = """\ufeff# A comment
[spans]
!Finding
\tSymptom|GO:0006479
\t\tPain
Drug
[relations]
<CAUSE>=Drug|Symptom
causes\tArg1:<CAUSE>, Arg2:Finding
Same\tArg1:Drug, Arg2:Drug, <REL-TYPE>:symmetric-transitive
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>
[events]
Start\tTheme+:Drug, Reason?:<ENTITY>
[attributes]
Negated\tArg:<EVENT>
Severity\tArg:Symptom, Value:mild|severe
"""
MARKUP = """[entities]
Prescription
Onset
[attributes]
Unit Arg:Prescription, Value:mg|g
Unit Arg:Onset, Value:Year|Month
Dose Arg:Prescription, Value:TypeNumberOnly
Certainty Arg:<ENTITY>, Value:1|2
"""


def test_a_brat_configuration_gives_its_hierarchy_macros_and_events():
    schema = formats.read_schema(BRAT.encode())
    assert schema.lineage("Pain") == ["Pain", "Symptom", "Finding"]
    assert schema.entity_types["Finding"].abstract and schema.entity_types["Start"].event
    assert schema.relation_types["causes"].ends == [
        Ends(sources=["Drug", "Symptom"], targets=["Finding"])
    ]
    assert schema.relation_types["Same"].symmetric
    assert schema.allows("Theme", "Start", "Drug") and not schema.allows("Theme", "Start", "Pain")
    assert schema.attributes_of("Start") == {"Negated": Attribute(name="Negated", kind="flag")}
    assert schema.attributes_of("Pain")["Severity"].values == ["mild", "severe"]


def test_markup_declares_an_attribute_for_each_type():
    schema = formats.read_schema(MARKUP)
    prescription, onset = map(schema.attributes_of, ("Prescription", "Onset"))
    assert (prescription["Unit"].values, onset["Unit"].values) == (["mg", "g"], ["Year", "Month"])
    assert prescription["Dose"].kind == "number" and "Certainty" in onset


@pytest.mark.parametrize("configuration", [BRAT, MARKUP])
def test_a_written_configuration_allows_the_same(configuration):
    def allowed(schema):
        names = schema.entity_types
        links = {
            (r, a, b): schema.allows(r, a, b)
            for r in schema.relation_types
            for a in names
            for b in names
        }
        return links, {name: (schema.lineage(name), schema.attributes_of(name)) for name in names}

    schema = formats.read_schema(configuration)
    assert allowed(formats.read_schema(formats.write_brat_configuration(schema))) == allowed(schema)


def test_our_own_schema_and_markups_json_are_read():
    schema = formats.read_schema(BRAT)
    assert formats.read_schema(schema.model_dump_json()) == schema
    yaml = "entities:\n- name: Drug\n  attributes:\n  - {name: Taken, values: [Yes, No, 1]}"
    assert formats.read_schema(yaml).attributes_of("Drug")["Taken"].values == ["Yes", "No", "1"]
    markup = '{"entities": [{"name": "Drug"}], "globalAttributes": [{"name": "N", "values": [1]}]}'
    assert formats.read_schema(markup).attributes_of("Drug")["N"].values == ["1"]


MACROS = "[entities]\n<M0>=aaaaaaaaaa\n" + "".join(
    f"<M{n + 1}>={f'<M{n}>' * 10}\n" for n in range(9)
)
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 30}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Drug\n", "line 1: a section, such as [entities], must come first"),
        ("[entities]\nA\n[relations]\nr Arg1:A\n", "line 4: a relation needs two ends"),
        ('{"entities": [{"name": "A", "parent": "B"}]}', "below B, which is not declared"),
        ('{"entities": [', "not valid JSON"),
        (MACROS, "macros expand to over a million"),
        (ALIASES + "entities: *a9", "aliases expand to over a million"),
    ],
)
def test_a_bad_schema_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid) as refused:
        formats.read_schema(content, "annotation.conf")
    assert refused.value.message.startswith("annotation.conf") and cause in refused.value.message


def test_values_are_compared_loosely_and_departures_are_only_warnings():
    check = formats.SchemaCheck(formats.read_schema(MARKUP))

    def warnings(type, **attributes):
        return check(
            Graph(entities=[Entity(id="e", type=type, spans=[(0, 1)], attributes=attributes)])
        )

    assert warnings("Onset", Unit="y-e_A r") == warnings("Prescription", Dose="2.5") == []
    assert warnings("Onset", Unit="mg") == [
        "The attribute Unit of Onset has a value that the schema does not list."
    ]
    assert warnings("Other") == ["The entity type Other is not in the schema."]
