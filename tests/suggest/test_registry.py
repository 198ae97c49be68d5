import json
import random
import zipfile

import pytest

from goldnote.api.documents import Selection
from goldnote.errors import Conflict, Invalid, NotFound
from goldnote.graph import Graph
from goldnote.schema import Schema
from goldnote_suggest.training import Example
from tests.suggest.letters import found, letter
from tests.support.stack import eventually

TEXT = "Takes zolpidem for insomnia."


def with_terms(project, *terms):
    project.client.models.set_terms(project.name, "Drug", terms)
    return project.client.models.train(project.name)


def test_a_version_records_its_training_set_and_scores(stack, trained):
    model = trained.client.models.get(trained.name, 1)
    assert (model.kind, model.serving, model.schema_version) == ("quick", True, 1)
    assert sorted(model.training_set) == sorted(trained.ids)
    assert 0 < model.held_out.documents < model.documents == 30
    assert model.held_out.parts["entities"].types["Prescription"].f1 > 0.8
    assert "Prescription" in stack.cli("model", "show", trained.name, 1).stdout
    assert trained.client.models.curve(trained.name).points[0].number == 1


def test_training_again_on_the_same_data_makes_no_new_model(stack, trained):
    again = json.loads(stack.cli("train", trained.name, "--json").stdout)
    assert again["model_version"] == trained.result.model_version


def test_pin_roll_back_and_delete(new_project):
    project = new_project()
    models, first = project.client.models, with_terms(project, "zolpidem")
    with pytest.raises(Conflict, match="No earlier model"):
        models.roll_back(project.name)
    with_terms(project, "insomnia")
    assert found(project.suggest(TEXT)) == {("Drug", "insomnia")}
    assert models.roll_back(project.name).model_version == first.model_version
    third = with_terms(project, "takes").model
    assert not third.serving and "pinned" in third.note
    assert found(project.suggest(TEXT)) == {("Drug", "zolpidem")}
    with pytest.raises(Conflict, match="is serving"):
        models.delete(project.name, 1)
    models.unpin(project.name)
    assert models.train(project.name).model.serving
    assert found(project.suggest(TEXT, version="2")) == {("Drug", "insomnia")}
    models.delete(project.name, 2)
    with pytest.raises(NotFound):
        project.suggest(TEXT, version="2")
    assert [each.number for each in models.all(project.name)] == [3, 1]


def test_a_worse_model_is_kept_aside_until_somebody_insists(loaded):
    letters = [letter(seed) for seed in range(40, 56)]
    chance = random.Random(0)
    for text, graph in letters:
        if not Example(text, graph).held_out:
            graph.entities, graph.relations = chance.sample(graph.entities, 2), []
    loaded.add_gold(letters)
    worse = loaded.client.models.train(loaded.name)
    assert not worse.model.serving and "where model 1 scored" in worse.model.note
    assert worse.model_version.startswith("1.")
    assert not loaded.client.models.train(loaded.name).model.serving
    assert loaded.client.models.train(loaded.name, force=True).model.serving


def test_a_killed_training_leaves_the_serving_model_as_it_was(stack, loaded):
    text, models = letter(99)[0], loaded.client.models
    before = models.suggest(loaded.name, [text])
    loaded.add_gold([letter(seed) for seed in range(20)])
    job = stack.http.post(f"/v1/projects/{loaded.name}/model/train").json()
    address = f"/v1/jobs/suggest/{job['id']}"
    eventually(lambda: stack.http.get(address).json()["stage"].startswith("Learning"))
    stack.kill("train-worker")
    try:
        assert models.suggest(loaded.name, [text]) == before
        assert len(models.all(loaded.name)) == 1
    finally:
        loaded.client.projects.erase(loaded.name)
        stack.start("suggest")
    stored = stack.database("suggest")
    eventually(lambda: not stored["blobs.files"].find_one({"metadata.project": loaded.id}))
    assert not stored["models"].find_one({"project": loaded.id})


def test_erasure_names_the_models_and_trains_a_replacement(new_project):
    project = new_project()
    models, (kept, erased) = project.client.models, (project.add(TEXT), project.add(TEXT + " "))
    for document, word in ((kept, "insomnia"), (erased, "zolpidem")):
        graph = Graph(entities=[project.entity(TEXT, word, "Drug")])
        project.client.layers.put(project.name, document, graph)
    models.train(project.name)
    assert len(project.suggest(TEXT).entities) == 2
    project.client.documents.erase(project.name, Selection(ids=[erased]))
    eventually(lambda: found(project.suggest(TEXT)) == {("Drug", "insomnia")})
    assert models.status(project.name).retrain == [1]
    assert (
        project.client.connection.http.get(
            f"/v1/projects/{project.name}/models/1/archive"
        ).status_code
        == 409
    )
    models.delete(project.name, 1)
    assert models.status(project.name).retrain == []


def test_a_loaded_model_answers_as_it_did_at_home(trained, loaded):
    text = letter(77)[0]
    assert loaded.suggest(text) == trained.suggest(text)


def test_what_is_not_a_model_is_refused(loaded, new_project, folder, tmp_path):
    (tmp_path / "notes.zip").write_text("not a zip")
    with zipfile.ZipFile(tmp_path / "empty.zip", "w") as archive:
        archive.writestr("readme.txt", "")
    with zipfile.ZipFile(tmp_path / "half.zip", "w") as archive:
        archive.write(folder / "model.json", "model.json")
    for name in ("notes.zip", "empty.zip", "half.zip"):
        with pytest.raises(Invalid, match="goldnote model download"):
            loaded.client.models.upload(loaded.name, tmp_path / name)
    other = new_project(Schema.model_validate({"entities": [{"name": "Gene"}]}))
    with pytest.raises(Conflict, match="none of the model's types"):
        other.client.models.upload(other.name, folder)
    assert len(loaded.client.models.all(loaded.name)) == 1
