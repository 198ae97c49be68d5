import json
import subprocess
import sys

import pytest

from goldnote import formats
from goldnote.api.documents_projects import TypeChange
from goldnote.errors import Conflict, NotFound
from goldnote.graph import Graph
from goldnote.matching import score
from goldnote.model import Model
from tests.suggest.letters import PAIN, SCHEMA, found, letter

NEW = [letter(seed) for seed in range(100, 112)]
TEXTS = [text for text, _ in NEW]


def test_the_whole_graph_is_suggested_with_confidences(trained):
    results = trained.client.models.suggest(trained.name, TEXTS).results
    scores = score([(gold, g) for (_, gold), g in zip(NEW, results, strict=True)], "exact", SCHEMA)
    for part in ("entities", "attributes", "relations", "concepts", "sections", "labels"):
        assert getattr(scores, part).f1 > 0.85, part
    for graph in results:
        assert all(0 < each.confidence <= 1 for each in graph.annotations())
        assert graph.label_confidence.keys() == graph.labels.keys()
        types = {entity.id: entity.type for entity in graph.entities}
        assert all(SCHEMA.allows(r.type, types[r.source], types[r.target]) for r in graph.relations)


def test_attributes_are_normalised_even_for_a_dose_never_seen(trained):
    graph = trained.suggest("History: She takes lamotrigine 137 mg twice a day.")
    assert {e.type: e.attributes for e in graph.entities} == {
        "Drug": {},
        "Prescription": {"DrugName": "Lamotrigine", "DrugDose": 137, "Frequency": "2"},
    }


def test_offsets_are_code_points_and_a_long_text_is_covered_to_its_last_word(trained):
    text = "😷\r\nHistory: " + "We met today. " * 20_000 + "She has pain in the knee"
    pain, knee = trained.suggest(text).entities[-2:]
    assert knee.spans == [(len(text) - 4, len(text))]
    assert pain.concepts[0].code == PAIN.code


def test_an_answer_is_the_same_alone_in_any_batch_and_with_no_server(trained, folder):
    served = trained.client.models.suggest(trained.name, TEXTS).results
    assert Model(folder).predict(TEXTS[::-1])[::-1] == served
    model = Model(folder)
    for text, graph in zip(TEXTS, served, strict=True):
        model.forget()
        assert model.predict([text]) == [graph]


def test_a_downloaded_model_needs_no_pickle_and_no_pytorch(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".onnx", ".json", ".npz"}
    script = (
        "import sys; from goldnote.model import Model; "
        "print(len(Model(sys.argv[1]).predict([sys.argv[2]])[0].entities), 'torch' in sys.modules)"
    )
    command = [sys.executable, "-c", script, folder, TEXTS[0]]
    assert subprocess.check_output(command, text=True).split() == ["6", "False"]


def test_min_confidence_filters(trained):
    text = TEXTS[0] + " Odd numbness of the elbow, perhaps."
    low, high = (trained.suggest(text, min_confidence=least) for least in (0.02, 0.9))
    assert all(each.confidence >= 0.9 for each in high.annotations())
    assert found(high) <= found(low)


def test_an_empty_text_gives_an_empty_graph(trained):
    answer = trained.client.models.suggest(trained.name, ["", " \n\t", "\ufeff"])
    assert answer.results == [Graph()] * 3


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({"texts": ["x"] * 1_001}, 422, "texts"),
        ({"texts": ["x" * 2_000_001]}, 413, "texts[0]"),
        ({"texts": ["x" * 1_900_000] * 3}, 413, "5,000,000"),
        ({"texts": ["x"], "version": "latest"}, 422, "7.12"),
        ({"texts": ["x"], "version": "99"}, 404, "99"),
        ({"texts": ["x"], "version": "1.99"}, 404, "1.99"),
        ({"texts": ["x"], "min_confidence": 2}, 422, "min_confidence"),
    ],
)
def test_bad_requests_are_refused_by_name(stack, trained, body, status, says):
    response = stack.http.post("/v1/suggest", json={"model": trained.name, **body})
    assert response.status_code == status
    assert says in response.text


def test_a_project_with_nothing_to_learn_from_says_so(new_project):
    project = new_project()
    document = project.add("Nobody has annotated this.")
    for call in (project.suggest, lambda _: project.client.models.train(project.name)):
        with pytest.raises(Conflict, match="nothing to learn from"):
            call("Pain.")
    assert project.client.models.for_document(project.name, document).state == "untrained"


def test_answers_follow_a_rename_and_an_earlier_version_does_not(loaded):
    text, client = "History: He has pain in the knee.", loaded.client
    before = client.models.suggest(loaded.name, [text])
    client.projects.change_type(
        loaded.name, TypeChange(action="rename", type="Anatomy", to=["Site"])
    )
    after = client.models.suggest(loaded.name, [text])
    assert found(after.results[0]) == {("Symptom", "pain"), ("Site", "knee")}
    assert after.results[0].relations and after.model_version != before.model_version
    assert client.models.suggest(loaded.name, [text], version=before.model_version) == before
    assert client.models.suggest(loaded.name, [text], version=after.model_version) == after


def test_roles(stack, loaded, ann, bob):
    loaded.join(ann)
    with pytest.raises(NotFound):
        bob.models.suggest(loaded.name, ["Pain."])
    assert ann.models.suggest(loaded.name, TEXTS[:1]).results[0].entities
    for method, path in [
        ("POST", "model/train"),
        ("POST", "model/annotate"),
        ("POST", "model/rollback"),
        ("GET", "model/doubts"),
        ("GET", "models/1/archive"),
        ("DELETE", "models/1"),
    ]:
        assert ann.http.request(method, f"/v1/projects/{loaded.name}/{path}").status_code == 403


def test_the_command_annotates_files_and_lists_bad_ones(stack, trained, tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    (source / "clinic").mkdir(parents=True)
    (source / "clinic" / "a.txt").write_bytes(TEXTS[0].encode())
    (source / "bad.txt").write_bytes(b"Pain \xff\xfe\xfd")
    done = stack.cli("suggest", trained.name, source, "--out", out, "--json", check=False)
    assert done.returncode == 1 and "bad.txt" in done.stderr
    assert json.loads(done.stdout)["documents"] == 1
    (document,) = (item for item in formats.read(out) if isinstance(item, formats.Document))
    assert (document.name, document.text) == ("clinic/a", TEXTS[0])
    assert found(document.graph) == found(NEW[0][1])
    refused = stack.cli("suggest", trained.name, out, "--out", out, check=False)
    assert "--overwrite" in refused.stderr
