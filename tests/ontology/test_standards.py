"""UMLS, SNOMED CT, OBO, OWL and FHIR files. The samples follow each format; the content is ours."""

import json
import shutil
from pathlib import Path

import pytest

from goldnote.api.ontology import LoadOptions
from goldnote.errors import Invalid
from goldnote_ontology import loaders
from goldnote_ontology.browse.concepts import detail

RELEASE = Path(__file__).with_name("release.obo")


def read(path, **options):
    """The format, and each concept by its code."""
    if path.is_dir():
        path = Path(shutil.make_archive(str(path), "zip", path))
    kind, draft = loaders.read(path, path.name, LoadOptions(**options), lambda *_: None)
    found = draft.finish()
    return kind, {code: detail(found, code, "1") for code in found.codes}


def parents(concept):
    return [parent.code for parent in concept.parents]


def atom(cui, term, source="MSH", language="ENG", status="S", suppress="N"):
    return f"{cui}|{language}|{status}|L1|PF|S1|Y|A1||||{source}|PT|X1|{term}|0|{suppress}||\n"


@pytest.fixture
def umls(file):
    file(
        "META/MRCONSO.RRF",
        atom("C0000001", "Seizure disorder", source="NCI")
        + atom("C0000001", "Epilepsy", status="P")
        + atom("C0000001", "Épilepsie", language="FRE")
        + atom("C0000001", "Epilepsy NOS", suppress="O")
        + atom("C0000002", "Focal epilepsy", status="P")
        + atom("C0000003", "Lamotrigine", source="RXNORM", status="P")
        + atom("C0000004", "Withdrawn", suppress="Y"),
    )
    file(
        "META/MRSTY.RRF",
        "C0000001|T047|B2|Disease or Syndrome|AT1||\nC0000002|T047|B2|Disease or Syndrome|AT2||\n"
        "C0000003|T121|A1|Pharmacologic Substance|AT3||\n",
    )
    file("META/MRCUI.RRF", "C0000009|2020AA|SY|||C0000001|Y|\n")
    return file(
        "META/MRREL.RRF",
        "C0000002|A2|SDUI|PAR|C0000001|A1|SDUI||R1||MSH|MSH|||N||\n"
        "C0000001|A1|SDUI|CHD|C0000002|A2|SDUI||R2||MSH|MSH|||N||\n",
    ).parent


def test_umls(umls):
    kind, found = read(umls)
    epilepsy = found["C0000001"]
    assert (kind, epilepsy.term, epilepsy.synonyms) == ("rrf", "Epilepsy", ["Seizure disorder"])
    assert (epilepsy.semantic_types, parents(epilepsy)) == (["Disease or Syndrome"], [])
    assert parents(found["C0000002"]) == ["C0000001"]
    assert "C0000004" not in found
    assert (found["C0000009"].obsolete, found["C0000009"].replaced_by) == (True, ["C0000001"])


def test_umls_filters(umls, file):
    old_mac = file("MRCONSO.RRF", (umls / "MRCONSO.RRF").read_text().replace("\n", "\r"))
    assert read(old_mac) == read(umls / "MRCONSO.RRF")
    assert list(read(umls, sources=["rxnorm"])[1]) == ["C0000003"]
    assert list(read(umls, semantic_types=["T121"])[1]) == ["C0000003"]
    assert read(umls / "MRCONSO.RRF", languages=["FRE"])[1]["C0000001"].term == "Épilepsie"
    with pytest.raises(Invalid, match="no source named SNOMED"):
        read(umls, sources=["SNOMED"])


def test_snomed(file):
    def table(name, header, *rows):
        lines = ["id effectiveTime active moduleId " + header, *rows]
        text = "".join(line.replace(" ", "\t").replace("~", " ") + "\r\n" for line in lines)
        return file(f"Snapshot/{name}_INT_20270101.txt", text)

    full, synonym = "900000000000003001", "900000000000013009"
    table(
        "sct2_Concept_Snapshot",
        "definitionStatusId",
        *("100 20200131 1 9 9", "200 20200131 1 9 9", "300 20260101 0 9 9", "300 20200131 1 9 9"),
    )
    table(
        "sct2_Description_Snapshot-en",
        "conceptId languageCode typeId term caseSignificanceId",
        f"1 20200131 1 9 100 en {full} Epilepsy~(disorder) 9",
        f'2 20200131 1 9 100 en {synonym} "Fits" 9',
        f"3 20200131 1 9 100 en {synonym} Seizure~disorder 9",
        f"4 20200131 0 9 100 en {synonym} Inactive~term 9",
        f"5 20200131 1 9 200 en {synonym} Focal~epilepsy 9",
        f"6 20200131 1 9 300 en {synonym} Falling~sickness 9",
    )
    table(
        "der2_cRefset_LanguageSnapshot-en",
        "refsetId referencedComponentId acceptabilityId",
        "a 20200131 1 9 900000000000509007 3 900000000000548007",
    )
    table(
        "der2_cRefset_AssociationSnapshot",
        "refsetId referencedComponentId targetComponentId",
        "b 20260101 1 9 900000000000526001 300 100",
    )
    folder = table(
        "sct2_Relationship_Snapshot",
        "sourceId destinationId relationshipGroup typeId characteristicTypeId modifierId",
        *("7 20200131 1 9 200 100 0 116680003 9 9", "8 20200131 1 9 100 200 0 363698007 9 9"),
    ).parent
    kind, found = read(folder)
    assert (kind, found["100"].term) == ("rf2", "Seizure disorder")
    assert (found["100"].synonyms, found["100"].semantic_types) == (
        ["Epilepsy", '"Fits"'],
        ["disorder"],
    )
    assert (parents(found["200"]), parents(found["100"])) == (["100"], [])
    assert (found["300"].obsolete, found["300"].replaced_by) == (True, ["100"])


def test_obo(file):
    kind, found = read(RELEASE)
    assert (kind, len(found), found["D:2"].synonyms) == ("obo", 6, ["Seizure disorder"])
    assert found["D:2"].definition == 'A lasting tendency to "seizures".'
    assert (parents(found["D:3"]), found["D:6"].replaced_by) == (["D:2"], ["D:2"])
    saved = "\ufeff" + RELEASE.read_text().replace("\n", "\r\n")
    assert read(file("unnamed", saved)) == (kind, found)


RADLEX = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:RID="http://x.example/RID/"
  xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
<owl:ObjectProperty rdf:about="http://x.example/RID/Part_Of"><rdfs:label>part of</rdfs:label>
</owl:ObjectProperty>
<owl:Class rdf:about="http://x.example/RID/RID1"><rdfs:label>effusion</rdfs:label></owl:Class>
<owl:Class rdf:about="http://x.example/RID/RID2">
  <rdfs:subClassOf rdf:resource="http://x.example/RID/RID1"/>
  <rdfs:subClassOf><owl:Restriction>
    <owl:someValuesFrom rdf:resource="http://x.example/RID/RID3"/>
  </owl:Restriction></rdfs:subClassOf>
</owl:Class>
<owl:Class rdf:about="http://x.example/RID/RID3">
  <RID:Preferred_Name_for_Obsolete>hydrothorax</RID:Preferred_Name_for_Obsolete>
  <RID:Replaced_by rdf:resource="http://x.example/RID/RID2"/>
</owl:Class>
<rdf:Description rdf:about="http://x.example/RID/RID2">
  <rdfs:label>RID2</rdfs:label>
  <RID:Synonym xml:lang="en">pleural fluid</RID:Synonym>
  <RID:Preferred_name xml:lang="en">pleural effusion</RID:Preferred_name>
  <RID:Preferred_name_German xml:lang="de">Pleuraerguss</RID:Preferred_name_German>
</rdf:Description>
</rdf:RDF>"""


def test_owl(file):
    kind, found = read(file("RadLex.owl", RADLEX))
    assert (kind, sorted(found)) == ("owl", ["RID1", "RID2", "RID3"])
    assert (found["RID2"].term, found["RID2"].synonyms) == ("pleural effusion", ["pleural fluid"])
    assert parents(found["RID2"]) == ["RID1"]
    assert (found["RID3"].obsolete, found["RID3"].replaced_by) == (True, ["RID2"])
    assert read(file("RadLex.owl", RADLEX), languages=["de"])[1]["RID2"].term == "Pleuraerguss"


def test_code_system(file):
    retired = {
        "code": "old",
        "display": "Fits",
        "property": [{"code": "status", "valueCode": "retired"}],
    }
    names = [{"value": "Seizure disorder"}, {"language": "fr", "value": "Épilepsie"}]
    top = {"code": "ep", "display": "Epilepsy", "designation": names, "concept": [retired]}
    resource = {"concept": [top], "resourceType": "CodeSystem"}
    kind, found = read(file("codes.json", json.dumps(resource)))
    assert (kind, found["ep"].synonyms) == ("fhir", ["Seizure disorder"])
    assert (parents(found["old"]), found["old"].obsolete) == (["ep"], True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("MRCONSO.RRF", atom("C0000001", "Fever") + "C0000002|ENG|\n", "MRCONSO.RRF line 2"),
        ("a.obo", "[Term]\nid: A:1\nname: Fever\nsynonym: Pyrexia\n", "a.obo line 4"),
        ("a.owl", RADLEX[:-20], "a.owl line 22: not valid RDF/XML"),
        ("a.owl", "<Ontology><Declaration/></Ontology>", "Save the ontology as RDF/XML"),
        ("a.json", '{"resourceType": "ValueSet"}', "not a FHIR CodeSystem"),
        ("a.json", '{"resourceType": "CodeSystem", "concept": [{}]}', "concept 1: code"),
        pytest.param("a.json", "[" * 200_000, "nested more than 100 levels", id="deep"),
        ("a.json", '{"resourceType": ', "not valid JSON"),
        (
            "sct2_Description_Delta.txt",
            "id\teffectiveTime\tactive\n",
            "Load the release's Snapshot",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(file, name, content, message):
    with pytest.raises(Invalid, match=message):
        read(file(name, content))
