import json

import pytest

from goldnote.api.documents_study import Freeze
from goldnote.errors import Invalid, NotFound
from goldnote.graph import Graph
from goldnote.schema import Binding, Schema
from goldnote.templates import Templates
from tests.suggest.letters import SCHEMA, TEMPLATES, found, letter
from tests.support.stack import eventually, unique

TEXT = "Her zebrafish, her quokka and her axolotl are well."


def mark(project, user, document, word):
    graph = Graph(entities=[project.entity(TEXT, word, "Sign")])
    user.layers.put(project.name, document, graph, finish=True)


def test_training_starts_by_itself_and_never_reads_blind_test_or_system_layers(
    new_project, ann, bob
):
    project = new_project()
    project.join(ann, bob)
    models = project.client.models
    assert models.status(project.name).state == "untrained"
    blind, test, systems = project.add(TEXT), project.add(TEXT, split="test"), project.add(TEXT)
    project.assign(blind, ann, bob)
    mark(project, ann, blind, "zebrafish")
    mark(project, ann, test, "quokka")
    graph = Graph(entities=[project.entity(TEXT, "axolotl", "Sign")])
    project.client.layers.write(project.name, {systems: graph}, owner="other-tool")
    ids = project.add_gold([letter(1)])
    (model,) = eventually(lambda: models.all(project.name))
    assert models.get(project.name, model.number).training_set == ids
    assert ("Sign", "zebrafish") not in found(bob.models.for_document(project.name, blind))

    mark(project, bob, blind, "zebrafish")
    eventually(lambda: ("Sign", "zebrafish") in found(project.suggest(TEXT)))
    assert sorted(models.get(project.name, 2).training_set) == sorted([*ids, blind])


def test_asking_for_suggestions_starts_the_first_training(stack, new_project):
    project = new_project()
    graph = Graph(entities=[project.entity(TEXT, "quokka", "Sign")])
    project.client.layers.put(project.name, project.add(TEXT), graph)
    response = stack.http.post("/v1/suggest", json={"model": project.name, "texts": [TEXT]})
    assert response.status_code == 503 and response.headers["retry-after"]
    assert found(project.suggest("A quokka came.")) == {("Sign", "quokka")}


def test_full_training_on_a_release_reads_only_its_train_split(stack, new_project):
    project = new_project()
    ids = project.add_gold([letter(seed) for seed in range(8)])
    splits = dict(zip(ids, ["train"] * 6 + ["dev", "test"], strict=True))
    release = Freeze(id=unique(), kind="release", name="v1", splits=splits)
    project.client.layers.freeze(project.name, release)
    with pytest.raises(NotFound, match="no release v2"):
        project.client.models.train(project.name, release="v2")
    done = stack.cli("train", project.name, "--full", "--release", "v1", "--json")
    model = project.client.models.get(project.name, json.loads(done.stdout)["model"]["number"])
    assert (model.kind, model.release, model.serving) == ("full", "v1", True)
    assert sorted(model.training_set) == sorted(ids[:6])
    text, gold = letter(0)
    assert found(project.suggest(text)) == found(gold)


def test_templates_alone_give_suggestions(stack, new_project, tmp_path):
    project, file = new_project(), tmp_path / "templates.json"
    file.write_text(TEMPLATES.model_dump_json(exclude_defaults=True))
    drawn = json.loads(stack.cli("templates", "preview", project.name, file, "--json").stdout)
    assert len(drawn) == 10 and drawn[0]["entities"]
    stack.cli("templates", "set", project.name, file)
    assert project.client.models.templates(project.name) == TEMPLATES
    graph = project.suggest("She takes ramipril 7.5 mg once a day. We met today.")
    attributes = {"DrugName": "Ramipril", "DrugDose": 7.5, "Frequency": "1"}
    assert [entity.attributes for entity in graph.entities] == [attributes, {}]


@pytest.mark.parametrize(
    ("templates", "says"),
    [
        (
            {"templates": ["Fine.", "[pain](Ache)"]},
            "Template 2: the schema has no entity type Ache",
        ),
        ({"templates": ["{missing}"]}, "no list missing"),
        ({"templates": ["[pain(Symptom)"]}, "Template 1"),
        ({"templates": ["{a}"], "lists": {"a": {"items": ["x {a}"]}}}, "without end"),
        ({"terms": {"Finding": {"items": ["pain"]}}}, "no entity type Finding"),
    ],
)
def test_bad_templates_are_refused_by_place(new_project, templates, says):
    project = new_project()
    with pytest.raises(Invalid, match=says):
        project.client.models.set_templates(project.name, Templates.model_validate(templates))
    assert project.client.models.templates(project.name) == Templates()


def test_an_ontology_gives_terms_and_their_concepts(stack, new_project, tmp_path):
    stack.start("ontology")
    name, file = unique("o"), tmp_path / "terms.tsv"
    file.write_text("term\tcode\nzolpidem\tD1\ninsomnia\tS9\n")
    stack.client.ontologies.load(name, file)
    schema = SCHEMA.model_dump()
    schema["entities"][3]["binding"] = Binding(ontology=name).model_dump()
    project = new_project(Schema.model_validate(schema))
    project.client.models.set_terms(project.name, "Symptom", ["insomnia"])
    stack.cli("templates", "terms", project.name, "Drug", "--ontology", name)
    graph = project.suggest("Zolpidem for insomnia.")
    coded = {(e.type, e.concepts[0].ontology, e.concepts[0].code) for e in graph.entities}
    assert {("Drug", name, "D1"), ("Symptom", name, "S9")} <= coded
    assert project.client.models.all(project.name)[0].ontologies == {name: "1"}
