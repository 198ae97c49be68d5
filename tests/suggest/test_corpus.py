import json

from goldnote.api.documents import CorpusQuery, NewDocument
from goldnote.graph import Graph
from tests.suggest.letters import found, letter
from tests.support.stack import eventually


def fill(project, count):
    new = [NewDocument(name=f"d{seed}", text=letter(seed % 50)[0]) for seed in range(count)]
    return [added.id for added in project.client.documents.add_many(project.name, new)]


def test_a_corpus_is_annotated_once_and_corrections_are_kept(stack, loaded):
    ids, client = fill(loaded, 600), loaded.client
    done = json.loads(stack.cli("annotate", loaded.name, "--json").stdout)
    assert (done["documents"], done["refused"]) == (600, 0)
    assert stack.database("suggest")["parts"].count_documents({"project": loaded.id}) == 3
    for document in client.documents.corpus(loaded.name, CorpusQuery(ids=ids[::100])):
        (layer,) = document.layers
        assert (layer.owner, layer.model_version) == ("model", done["model_version"])
        assert found(layer) == found(loaded.suggest(document.text))

    added = loaded.add(letter(70)[0])
    again = client.models.annotate(loaded.name)
    assert (again.documents, again.skipped) == (1, 600)
    assert client.layers.get(loaded.name, added, "model").entities

    correction = Graph(entities=[loaded.entity("History", "History", "Sign")])
    client.layers.put(loaded.name, ids[0], correction, owner="model")
    loaded.say(client, ids[0], "draw", loaded.entity("History", "History", "Anatomy"))
    problems = client.models.annotate(loaded.name).problems
    assert [each.document for each in problems] == ids[:1]
    assert ("Sign", "History") in found(client.layers.get(loaded.name, ids[0], "model"))


def test_annotation_resumes_after_its_workers_are_killed(stack, loaded):
    fill(loaded, 1_500)
    stored = stack.database("suggest")
    job = stack.http.post(f"/v1/projects/{loaded.name}/model/annotate").json()
    eventually(lambda: stored["parts"].find_one({"job": job["id"], "done": True}))
    stack.kill("suggest-worker")
    # Stands in for the half minute after which the jobs count as lost.
    long_ago = {
        "$set": {"seen": stored["jobs"].find_one({"_id": job["id"]})["created"].replace(year=2000)}
    }
    stored["jobs"].update_many({"project": loaded.id}, long_ago)
    stack.start("suggest")
    address = f"/v1/jobs/suggest/{job['id']}"
    assert eventually(lambda: stack.http.get(address).json()["result"])["documents"] == 1_500
    query = CorpusQuery(text=False, graphs=False, unfinished_by="model")
    assert not list(loaded.client.documents.corpus(loaded.name, query))


def test_the_next_document_is_the_one_the_model_is_least_sure_of(loaded, ann, bob):
    loaded.join(ann, bob)
    plain = fill(loaded, 5)
    odd = loaded.add(
        "History: Numbness about the elbow and cramp within both thighs. Started zolpidem, "
        "5 mg nightly, for aching hips. Bruising over her scalp, with tenderness around the jaw."
    )
    assert ann.models.next_documents(loaded.name)[0].id == odd
    ann.layers.finish(loaded.name, odd)
    loaded.assign(plain[0], bob)
    assert {each.id for each in ann.models.next_documents(loaded.name)} == set(plain[1:])
    assert [each.id for each in bob.models.next_documents(loaded.name)] == plain[:1]


def test_the_error_finder_lists_a_flipped_type(new_project):
    project, letters = new_project(), [letter(seed) for seed in range(16)]
    flipped = next(entity for entity in letters[3][1].entities if entity.type == "Symptom")
    flipped.type = "Sign"
    ids = project.add_gold(letters)
    result = project.client.models.doubts(project.name)
    top = result.doubts[0]
    assert (top.document, top.id, top.text) == (ids[3], flipped.id, flipped.text)
    assert (top.type, top.suggested) == ("Sign", "Symptom") and top.before.endswith("has ")
    (varied,) = result.inconsistencies
    assert (varied.text, varied.counts["Sign"]) == (flipped.text, 1)


def test_the_learning_curve_keeps_no_model(new_project):
    project = new_project()
    project.add_gold([letter(seed) for seed in range(20)])
    points = project.client.models.curve(project.name, measure=True).points
    assert len(points) == 3 and points[0].documents < points[-1].documents
    assert points[-1].f1 >= points[0].f1 and points[-1].f1 > 0.7
    assert not project.client.models.all(project.name)
