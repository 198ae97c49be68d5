import pytest

from goldnote.api.documents_projects import Example, Guidelines, TypeChange
from goldnote.errors import Conflict, Invalid
from goldnote.graph import Graph
from goldnote.schema import EntityType


@pytest.fixture
def document(study):
    document = study.add()
    entities = [study.entity("e1", "Finding", "effusion"), study.entity("e2", "Symptom", "fever")]
    study.put(document, *entities, finish=True)
    return document


def change(study, action, type, *to, **more):
    asked = TypeChange(action=action, type=type, to=list(to), **more)
    return study.client.projects.change_type(study.name, asked)


def types(study, document):
    return [entity["type"] for entity in study.layer(document)["entities"]]


def test_annotations_follow_a_rename_and_no_layer_is_rewritten(study, document):
    assert change(study, "rename", "Finding", "Observation").revisit == []
    assert (types(study, document), study.layer(document)["revision"]) == (
        ["Observation", "Symptom"],
        1,
    )
    schema = study.client.projects.schema(study.name)
    assert schema.allows("located_at", "Symptom", "Anatomy")
    assert study.search(pattern={"type": "Observation", "text": "effusion"}) == [document]
    study.put(document, study.entity("e3", "Finding", "Mild"))
    assert types(study, document)[2] == "Observation"


def test_a_freed_name_can_be_given_to_a_new_type(study, document):
    change(study, "rename", "Symptom", "Complaint")
    schema = study.client.projects.schema(study.name)
    schema.entities.append(EntityType(name="Symptom"))
    study.client.projects.add_version(study.name, schema)
    covered = study.layer(document)["coverage"]["entities"]
    assert "Complaint" in covered and "Symptom" not in covered
    study.put(document, study.entity("e3", "Symptom", "Mild"))
    assert types(study, document) == ["Finding", "Complaint", "Symptom"]


def test_a_merge_is_previewed_with_the_documents_to_revisit(study, document):
    study.put(study.add(), study.entity("e1", "Anatomy", "base"))
    preview = change(study, "merge", "Symptom", "Finding", preview=True)
    assert (preview.version, preview.annotations, preview.documents) == (None, 1, 1)
    assert [each.id for each in preview.revisit] == [document]
    assert [(each.change, each.detail) for each in preview.differences] == [
        ("merged", "into Finding")
    ]
    assert types(study, document) == ["Finding", "Symptom"]
    assert change(study, "merge", "Symptom", "Finding").version == 2
    assert types(study, document) == ["Finding", "Finding"]


def test_a_split_leaves_the_choice_to_people_and_a_move_keeps_a_tree(study, document):
    assert change(study, "split", "Symptom", "Acute", "Chronic").revisit[0].id == document
    schema = study.client.projects.schema(study.name)
    assert schema.entity_types["Symptom"].abstract and types(study, document)[1] == "Symptom"
    assert schema.lineage("Acute") == ["Acute", "Symptom", "Finding"]
    with pytest.raises(Invalid, match="its own ancestor"):
        change(study, "move", "Finding", "Acute")
    change(study, "move", "Symptom")
    assert study.search(pattern={"type": "Finding", "text": "fever"}) == []


def test_imported_files_cover_a_type_that_is_declared_after_them(study):
    document, schema = study.add(), study.client.projects.schema(study.name)
    graph = Graph(entities=[study.entity("e", "Device", "base")])
    study.client.layers.write(study.name, {document: graph}, "gold", "gold")
    schema.entities += [EntityType(name="Device"), EntityType(name="Dose")]
    study.client.projects.add_version(study.name, schema)
    covered = study.layer(document, "gold")["coverage"]["entities"]
    assert "Device" in covered and "Dose" not in covered


def test_guidelines_are_versioned_with_diffs(study):
    projects = study.client.projects
    first = Guidelines(text="Mark findings.", types={"Drug": "Only current ones."})
    assert projects.add_version(study.name, guidelines=first).version == 2
    assert projects.add_version(study.name, guidelines=first).version == 2
    with pytest.raises(Conflict, match="saved version 2"):
        projects.add_version(study.name, guidelines=Guidelines(text="Other"), base=1)
    projects.add_example(study.name, Example(type="Drug", text="Takes aspirin", spans=[(6, 13)]))
    assert "+Example: Takes [aspirin]" in projects.diff(study.name, 3).guidelines
    change(study, "rename", "Drug", "Medicine")
    guidelines = projects.version(study.name).guidelines
    assert (list(guidelines.types), guidelines.examples[0].type) == (["Medicine"], "Medicine")
    assert [each.change for each in projects.diff(study.name, 4, old=1).types] == ["renamed"]
    assert projects.version(study.name, 2).guidelines == first
