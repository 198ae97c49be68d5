import pytest

from goldnote.api.documents import Selection
from goldnote.api.suggest import Verdict
from goldnote.errors import Invalid
from goldnote.graph import Concept, Graph
from tests.suggest.letters import found
from tests.support.stack import eventually

TEXT = (
    "History: He has pain in the knee. He also keeps a zebrafish. "
    "She takes aspirin 75 mg once a day."
)
OTHER = "History: He has pain in the knee. Her zebrafish is well."
ODD = ("Sign", "zebrafish")


@pytest.fixture
def project(loaded, ann, bob):
    loaded.join(ann, bob)
    return loaded


def seen(user, project, document):
    return user.models.for_document(project.name, document)


def first(graph, type):
    return next(entity for entity in graph.entities if entity.type == type)


def test_a_verdict_changes_the_next_answer_and_the_version(project, ann):
    document = project.add(TEXT)
    before = project.client.models.suggest(project.name, [OTHER])
    project.say(ann, document, "reject", first(seen(ann, project, document), "Symptom"))
    status = project.say(ann, document, "draw", project.entity(TEXT, "zebrafish", "Sign"))
    after = project.client.models.suggest(project.name, [OTHER])
    assert found(before.results[0]) - found(after.results[0]) == {("Symptom", "pain")}
    assert found(after.results[0]) - found(before.results[0]) == {ODD}
    assert not after.results[0].relations
    assert status.model_version == after.model_version != before.model_version
    assert status.verdicts == {"reject": 1, "draw": 1}
    assert project.suggest(OTHER, version=before.model_version) == before.results[0]


def test_a_verdict_counts_once_and_can_be_undone(project, ann):
    document = project.add(TEXT)
    before = seen(ann, project, document)
    pain = first(before, "Symptom")
    rejected = project.say(ann, document, "reject", pain)
    assert project.say(ann, document, "reject", pain) == rejected
    project.say(ann, document, "undo", pain)
    assert seen(ann, project, document).entities == before.entities
    assert ("Symptom", "pain") not in found(project.suggest(TEXT, version=rejected.model_version))


def test_a_correction_carries_its_attributes_and_concept(project, ann):
    document = project.add(TEXT)
    suggested = first(seen(ann, project, document), "Prescription")
    saved = suggested.model_copy(deep=True)
    saved.attributes["DrugName"] = "Acetylsalicylic acid"
    saved.concepts = [Concept(ontology="own", code="D7")]
    project.say(ann, document, "edit", suggested, saved)
    again = first(project.suggest("History: He is on aspirin 75 mg once a day."), "Prescription")
    assert (again.attributes, again.concepts) == (saved.attributes, saved.concepts)


def test_a_rejection_stays_in_its_document_under_a_new_model(project, ann, bob, folder):
    document = project.add(TEXT)
    project.assign(document, ann, bob)
    graph = seen(ann, project, document)
    verdicts = [
        Verdict(action="reject", entity=next(e for e in graph.entities if e.text == "aspirin")),
        Verdict(action="reject", id=graph.relations[0].id),
        Verdict(action="reject", id=graph.sections[0].id),
        Verdict(action="reject", id="label:urgent"),
    ]
    ann.models.feedback(project.name, document, verdicts)
    project.client.models.upload(project.name, folder)
    ours, theirs = seen(ann, project, document), seen(bob, project, document)
    assert ours.model_version.startswith("2.")
    assert found(theirs) - found(ours) == {("Drug", "aspirin")}
    assert not (ours.relations or ours.sections or ours.labels)
    assert [each.id for each in theirs.annotations()] == [each.id for each in graph.annotations()]


def test_a_blind_annotators_odd_annotation_reaches_nobody_until_all_finish(project, ann, bob):
    document, other = project.add(TEXT), project.add(OTHER)
    project.assign(document, ann, bob)
    version = project.client.models.status(project.name).model_version
    odd = project.entity(TEXT, "zebrafish", "Sign")
    ann.layers.put(project.name, document, Graph(entities=[odd]), finish=True)
    assert project.say(ann, document, "draw", odd).model_version == version
    assert ODD in found(seen(ann, project, other))
    assert ODD not in found(seen(bob, project, document)) | found(seen(bob, project, other))
    assert ODD not in found(project.suggest(OTHER))
    bob.layers.finish(project.name, document)
    eventually(lambda: ODD in found(seen(bob, project, other)))


def test_test_documents_and_practice_teach_nobody_else(project, ann):
    test, practice = project.add(TEXT, split="test"), project.add(TEXT)
    project.assign(practice, ann, practice=True)
    ann.layers.finish(project.name, practice)
    for document in (test, practice):
        project.say(ann, document, "draw", project.entity(TEXT, "zebrafish", "Sign"))
    assert ODD not in found(project.suggest(OTHER))


def test_suggestions_can_be_switched_off_for_a_round(project, ann):
    document = project.add(TEXT)
    project.assign(document, ann, suggestions=False)
    graph = seen(ann, project, document)
    assert (graph.state, graph.entities) == ("off", [])


def test_erasure_removes_what_a_document_taught(stack, project, ann):
    document = project.add(TEXT)
    status = project.say(ann, document, "draw", project.entity(TEXT, "zebrafish", "Sign"))
    assert ODD in found(project.suggest(OTHER))
    project.client.documents.erase(project.name, Selection(ids=[document]))
    eventually(lambda: ODD not in found(project.suggest(OTHER, version=status.model_version)))
    for name in ("verdicts", "lessons"):
        assert not stack.database("suggest")[name].count_documents({"project": project.id})


def test_bad_verdicts_name_their_place(project, ann):
    document, entity = project.add("Short."), project.entity(TEXT, "zebrafish", "Sign")
    for verdict in (Verdict(action="reject"), Verdict(action="draw", entity=entity)):
        with pytest.raises(Invalid, match=r"verdicts\[0\]"):
            ann.models.feedback(project.name, document, [verdict])
