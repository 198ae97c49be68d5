"""What annotators confirm changes the ranking, unless it is blind, held out or gone."""

from pathlib import Path

import pytest

from goldnote.api.documents import Selection
from goldnote.api.documents_layers import Edit
from goldnote.api.documents_study import Assign, Assignment, Freeze
from goldnote.errors import Forbidden, NotFound
from goldnote.graph import Concept, Entity, Graph
from goldnote.schema import Binding, EntityType, Schema
from tests.support.stack import eventually, unique

FOCAL = "T001"


class Study:
    def __init__(self, stack, ontology):
        self.client, self.ontology = stack.client, ontology
        self.name = self.client.projects.create(unique()).name

    def add(self, text):
        return self.client.documents.add(self.name, unique("letter"), text).id

    def graph(self, text, code=FOCAL, **concept):
        concepts = [Concept(**{"ontology": self.ontology, "code": code} | concept)]
        return Graph(
            entities=[Entity(id="e", type="Dx", spans=[(0, len(text))], concepts=concepts)]
        )

    def confirm(self, text, code=FOCAL, *, document=None, by=None, finish=False, **concept):
        document, graph = document or self.add(text), self.graph(text, code, **concept)
        (by or self.client).layers.put(self.name, document, graph, finish=finish)
        return document

    def confirmed(self, text):
        [hits] = self.client.ontologies.map(self.ontology, [text], project=self.name)
        return [hit.code for hit in hits if hit.reason == "confirmed"]

    def settle(self):
        """The feed is in order, so once a new mapping shows, all before it were seen."""
        phrase = unique("phrase")
        self.confirm(phrase, "T040")
        eventually(lambda: self.confirmed(phrase))


@pytest.fixture
def study(stack, terms):
    return Study(stack, terms)


@pytest.fixture
def blind(stack, study):
    """Two people share a document, and one has finished it."""
    people, document = [stack.user(), stack.user()], study.add("funny turns")
    for person in people:
        stack.client.projects.set_member(study.name, person.username)
    assigned = [Assignment(document=document, user=person.username) for person in people]
    stack.client.layers.assign(study.name, "round", Assign(add=assigned))
    study.confirm("funny turns", document=document, by=people[0], finish=True)
    study.settle()
    return people, document


def test_a_confirmed_mapping_comes_first_in_its_project_alone(stack, study, terms):
    document = study.confirm("funny turns")
    assert eventually(lambda: study.confirmed("Funny turn")) == [FOCAL]
    assert Study(stack, terms).confirmed("funny turns") == []
    with pytest.raises(NotFound):
        stack.user().ontologies.map(terms, ["funny turns"], project=study.name)
    stack.client.layers.edit(study.name, document, "me", Edit(id="x", revision=1, delete=["e"]))
    eventually(lambda: not study.confirmed("funny turns"))


def test_a_closed_round_starts_to_count(stack, study, blind):
    stack.client.layers.freeze(study.name, Freeze(id="round", kind="round", name="round"))
    eventually(lambda: study.confirmed("funny turns"))


def test_the_commoner_mapping_wins_and_finished_gold_speaks_for_its_document(study):
    for code in (FOCAL, "T005", "T005"):
        study.confirm("blank spells", code)
    document = study.confirm("jerks", FOCAL)
    study.client.layers.put(study.name, document, study.graph("jerks", "T005"), "gold", finish=True)
    study.settle()
    assert (study.confirmed("blank spells"), study.confirmed("jerks")) == (
        ["T005", FOCAL],
        ["T005"],
    )


def test_an_imported_code_counts_unless_it_names_another_loaded_ontology(study, tree):
    study.confirm("odd spells", "MESH:T001", ontology="")
    study.confirm("queer spells", ontology=tree)
    study.settle()
    assert (study.confirmed("odd spells"), study.confirmed("queer spells")) == ([FOCAL], [])


def test_blind_layers_feed_nothing_until_everyone_has_finished(study, blind):
    people, document = blind
    assert study.confirmed("funny turns") == []
    people[1].layers.finish(study.name, document)
    eventually(lambda: study.confirmed("funny turns"))
    people[1].layers.reopen(study.name, document)
    eventually(lambda: not study.confirmed("funny turns"))


def test_test_documents_withdrawn_ones_and_systems_feed_nothing(study):
    held_out, withdrawn = study.confirm("funny turns"), study.confirm("blank spells")
    study.client.layers.write(study.name, {study.add("jerks"): study.graph("jerks")})
    study.settle()
    study.client.layers.set_splits(study.name, {held_out: "test"})
    study.client.documents.withdraw(study.name, Selection(ids=[withdrawn]))
    study.settle()
    assert not any(map(study.confirmed, ["funny turns", "blank spells", "jerks"]))


def test_erasure_leaves_no_trace_even_if_nobody_maps_again(stack, study):
    def holds(word):
        database = stack.database("ontology")
        names = (name for name in database.list_collection_names() if "blobs" not in name)
        return any(word in str(row) for name in names for row in database[name].find())

    document = study.confirm("zanzibar turns")
    study.confirm("timbuktu turns")
    study.settle()
    assert holds("zanzibar") and holds("timbuktu")
    stack.client.documents.erase(study.name, Selection(ids=[document]))
    eventually(lambda: not holds("zanzibar") and not holds(document))
    assert study.confirmed("zanzibar turns") == []
    stack.client.projects.erase(study.name)
    eventually(lambda: not holds("timbuktu"))
    assert "zanzibar" not in stack.logs()


def test_a_type_is_tied_to_a_subtree_through_its_ancestors(stack, ontologies, tree):
    bound = EntityType(name="Drug", binding=Binding(ontology=tree, root="D:4"))
    types = [bound, EntityType(name="Tablet", parent="Drug"), EntityType(name="Other")]
    project = stack.client.projects.create(unique(), Schema(entities=types)).name

    def first(kind):
        return ontologies.map(tree, ["epilepsy"], project=project, type=kind)[0][0].code

    assert (first("Tablet"), first("Other")) == ("D:5", "D:2")


def test_the_report_of_codes_that_have_gone(stack, ontologies, file):
    study = Study(stack, unique("ontology"))
    old = "code,term\nD:2,Epilepsy\nD:6,Falling sickness\nD:7,Vapours\n"
    ontologies.load(study.ontology, file("old.csv", old))
    documents = [study.confirm("fits", code, version="1") for code in ("D:2", "D:7", "D:7", "D:6")]
    eventually(lambda: len(study.confirmed("fits")) == 3)
    assert ontologies.gone_codes(study.name) == []
    ontologies.load(study.ontology, Path(__file__).with_name("release.obo"))
    removed, obsolete = ontologies.gone_codes(study.name)
    assert (removed.code, removed.status, removed.count, removed.versions) == (
        "D:7",
        "removed",
        2,
        ["1"],
    )
    assert (obsolete.status, obsolete.replaced_by[0].term) == ("obsolete", "Epilepsy")
    assert obsolete.uses[0].document == documents[3]
    assert stack.client.layers.get(study.name, documents[3]).entities[0].concepts[0].version == "1"
    annotator = stack.user()
    stack.client.projects.set_member(study.name, annotator.username)
    with pytest.raises(Forbidden):
        annotator.ontologies.gone_codes(study.name)
