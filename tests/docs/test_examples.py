"""The manual's commands and Python, run page by page. Each test supplies what its page assumes."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from goldnote import formats
from goldnote.graph import Entity, Graph
from tests.docs.page import PAGES, Page, examples
from tests.ehr.fhir_server import fhir_server
from tests.ehr.messages import document_reference, oru
from tests.ehr.receiver import receiver
from tests.support.letters import CONFIGURATION, TERMS, write_letters
from tests.support.stack import eventually, running

# Its Python shows the shape of a service and of a test, and is no program.
SKETCHES = {"development.md"}
FINDINGS = CONFIGURATION.replace("[attributes]", "Finding\nAnatomy\n[attributes]") + (
    "[relations]\nlocated_at Arg1:Finding, Arg2:Anatomy\n"
)


@pytest.fixture(scope="module")
def stack():
    """The manual's names are fixed, so it has an installation of its own."""
    with running() as started:
        yield started


@pytest.fixture
def page(request, stack, tmp_path, monkeypatch):
    """The page that the test is named after, in a folder that holds `annotation.conf`."""
    monkeypatch.chdir(tmp_path)
    for name, value in (("URL", stack.url), ("TOKEN", stack.key), ("HOME", stack.home.path)):
        monkeypatch.setenv(f"GOLDNOTE_{name}", str(value))
    write("annotation.conf", CONFIGURATION)
    [name] = (name for name in PAGES if name_of_test(name) == request.node.name)
    yield (page := Page(name))
    # The pages that use `chest` share its model.
    for project in stack.client.projects.all():
        if project.name != "chest":
            stack.client.projects.erase(project.name)
    assert not page.left


@pytest.fixture
def chest(client, tmp_path):
    if "chest" not in [project.name for project in client.projects.all()]:
        client.packs.create_project("chest", small(client, "chest-radiology", tmp_path))


def small(client, pack, parent=Path()):
    """A copy of a pack that generates no sentences, since learning those takes most of a minute."""
    for name, text in client.packs.files(pack).items():
        write(parent / pack / name, re.sub(r"generated: \d+", "generated: 0", text))
    return parent / pack


def name_of_test(name):
    return "test_" + name.removesuffix(".md").lower().replace("-", "_")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def annotations(folder):
    return "".join(file.read_text() for file in Path(folder).glob("*.ann"))


def letters(client, name="letters", numbers=(), configuration=CONFIGURATION, **options):
    client.projects.create(name, formats.read_schema(configuration))
    if numbers:
        client.documents.import_files(name, [write_letters(Path("known"), numbers, **options)])


def test_every_page_with_examples_has_a_test():
    untested = {name for name in PAGES if examples(name) and name_of_test(name) not in globals()}
    assert untested == SKETCHES


def test_readme(page):
    write("terms.tsv", TERMS)
    write_letters(Path("annotated"), range(12))
    write_letters(Path("held-out"), range(20, 25))
    page.run()
    assert "Diagnosis" in annotations("suggested")
    assert len(list(Path("gold").glob("*.ann"))) == 12
    assert [one.type for one in page.variables["answer"].results[0].entities] == ["Prescription"]


def test_documents(page, client):
    write("annotation.conf", FINDINGS)
    write("corpus/0001.txt", "Focal seizures on lamotrigine. Effusion at the base.")
    write(
        "corpus/0001.ann",
        "T1\tPrescription 18 29\tlamotrigine\nA1\tDrugName T1 Lamotrigine\n"
        "T2\tFinding 31 39\tEffusion\nT3\tAnatomy 47 51\tbase\nR1\tlocated_at Arg1:T2 Arg2:T3\n",
    )
    write("corpus/0002.txt", "Well.")
    write("patients.csv", "name,patient,date,author\n0001,P1,2024-03-01,Dr A\n0002,P0042,,\n")
    write("people.csv", "patient,sex\nP1,F\n")
    write("notes.csv", "Ref,MRN,Report\nn1,P1,No fever.\n")
    write("guidelines.md", "Mark current drugs.")
    page.run(until="erase project")
    for search in ("DrugName=", "focal seizures", "--target-text", "--where"):
        assert "0001" in page.output(search)
    assert "DrugName" in annotations("gold")
    assert Path("audit.jsonl").read_text()
    assert [hit.name for hit in client.documents.search("letters")] == ["n1"]

    page.run(until="import Path")
    letters(client, configuration=FINDINGS)
    page.run()
    assert "No fever." in "".join(file.read_text() for file in Path("out").iterdir())


def test_formats(page, client):
    letters(client, "clinic", configuration="[entities]\nDrug\n")
    write("letters/a.txt", "Aspirin.")
    write("letters/a.ann", "T1\tDRUG 0 7\tAspirin\n")
    write(
        "reports.csv",
        "Accession,MRN,Performed,Findings,Impression\nA1,7,03/04/2024,Clear.,Normal.\n",
    )
    page.run()
    assert ">Drug<" in "".join(file.read_text() for file in Path("corpus").iterdir())
    metadata = client.documents.named("clinic", "A1").metadata
    assert metadata == {"patient": "7", "date": "2024-04-03"}
    assert list(Path("out").glob("*.spacy"))


def test_evaluation(page, client):
    letters(client, numbers=range(3))
    for folder in ("gold", "predicted", "ctakes-output"):
        write_letters(Path(folder), range(3))
    graph = Graph(entities=[Entity(id="e", type="Diagnosis", spans=[(0, 4)])])
    page.variables |= {"gold": graph, "predicted": graph}
    page.run()
    assert "1.000" in page.output("gold/ predicted/")
    assert "Prescription" in Path("scores.csv").read_text()
    assert page.variables["scores"].entities.f1 == 1


def test_ontologies(page, client):
    letters(client)
    write(
        "hp.obo",
        "format-version: 1.2\n\n[Term]\nid: HP:0001250\nname: Seizure\n"
        '\n[Term]\nid: HP:1\nname: Febrile seizure\nsynonym: "Fits with fever" EXACT []\n'
        "\n[Term]\nid: HP:2\nname: Focal seizure\nis_a: HP:0001250\n"
        "\n[Term]\nid: HP:3\nname: Temporal lobe seizure\nis_a: HP:2\n",
    )
    page.run()
    assert "Febrile seizure" in page.output("fits with fever")
    assert page.variables["hits"][0].code == "HP:3"
    assert "Focal seizure" in page.output("foc seiz")


def test_studies(page, stack, client):
    letters(client, numbers=range(50), annotated=False, sentences=3)
    people = [stack.user(name) for name in ("amir", "bea")]
    for person in people:
        client.projects.set_member("letters", person.username)
    page.run(until="round close")
    documents = [hit.id for hit in client.documents.search("letters")]
    same = Graph(entities=[Entity(id="e", type="Diagnosis", spans=[(0, 6)])])
    for person, first in zip(people, (same, Graph()), strict=True):
        for document in documents:
            graph = first if document == documents[0] else same
            person.layers.put("letters", document, graph, finish=True)
    page.run(until="round review", typing="1 It is the heading.\n")

    shown = client.agreement.rounds.documents("letters", "pilot")
    due, *others = (each.name for each in shown if each.sampled)
    page.replace("EA0001", due)
    for name in others:
        stack.cli("round", "review", "letters", "pilot", name, "pass")
    page.run()
    assert "amir" in Path("pairs.csv").read_text()
    assert "50 documents, frozen" in Path("datasheet.md").read_text()
    assert "Aura" in client.projects.schema("letters").entity_types


def test_suggestions(page, stack, client):
    attributes = "DrugDose Arg:Prescription, Value:25|50\nDoseUnit Arg:Prescription, Value:mg|g\n"
    attributes += "Frequency Arg:Prescription, Value:1|2\n"
    letters(client, numbers=range(12), configuration=CONFIGURATION + attributes)
    write_letters(Path("new-letters"), [20], annotated=False)
    write("diagnoses.txt", "migraine\nfocal epilepsy\n")
    write("terms.tsv", TERMS)
    client.ontologies.load("epilepsy", Path("terms.tsv"))
    page.save_files(Path())
    page.run(until="import Model")
    assert annotations("suggested")
    assert '"type":"Prescription"' in page.output("curl")
    assert "takes" in page.output("templates preview")
    stack.cli("model", "download", "letters", "--out", "letters-model")
    page.run()
    assert [one.type for one in page.variables["graphs"][0].entities] == ["Prescription"]


def test_writing_a_pack(page, client):
    page.save_files(Path("skin"))
    page.run()
    assert "drug eruption" in page.output("pack check")
    assert client.models.suggest("dermatology", ["No rash."]).results[0].labels == {"rash": False}


def test_packs(page, client):
    write("reports/1.txt", "FINDINGS: Small pleural effusion.")
    page.replace("--pack chest-radiology", f"--pack ./{small(client, 'chest-radiology')}")
    page.run()
    assert "effusion" in annotations("annotated")


def test_ehr(page, client, chest):
    letters(client)
    letters(client, "other")
    write("messages/1.hl7", oru(accession="A1"))
    write("report.txt", "FINDINGS: Small pleural effusion.")
    with fhir_server() as server, receiver() as engine:
        server.put(document_reference("d1"))
        page.replace("https://fhir.hospital.example", server.url)
        page.replace("https://engine.hospital.example:8443", engine.url)
        page.replace("engine.hospital.example:8443", engine.host)
        page.run(until="connector pull")
        server.jwks = json.loads(page.output("connector key"))
        page.run()
        client.ehr.delete_connector("ehr")
    assert eventually(lambda: list(client.documents.search("letters")))
    assert eventually(lambda: "A1" in [hit.name for hit in client.documents.search("chest")])
    assert json.loads(page.output("findings"))["resourceType"] == "Bundle"
    assert "whsec_" in page.output("webhook create")


def test_indicators(page, client, chest):
    known = {"patient": "17", "date": "2026-02-02", "age": 60, "author": "Dr Ames"}
    client.documents.add("chest", "x-ray", "FINDINGS: Small left pleural effusion.", known)
    for pack in ("colonoscopy", "colon-pathology"):
        page.replace(f"--pack {pack}", f"--pack ./{small(client, pack)}")
    page.run(until="indicators setup")
    assert "effusion" in page.output("timeline").lower()
    client.documents.add("colonoscopies", "1", "The colonoscope was advanced to the cecum.", known)
    page.run()
    assert "Dr Ames" in Path("figures.csv").read_text()


def test_other_tools(page, client):
    letters(client, "clinic")
    page.run()
    made = client.accounts.keys()
    assert {"asking", "teaching"} <= {key.name for key in made}
    assert '<Label value="Diagnosis"' in page.output("curl")


def test_security(page, stack, client):
    letters(client)
    page.run()
    assert stack.http_as(page.output("token create").strip()).get("/v1/users").is_success


def test_operations(page):
    # It finds fault with a machine that has little disk or memory.
    page.run(until="backup", may_fail=True)
    assert "Every service and worker serves" in page.output("doctor")
    page.run()
    assert zipfile.is_zipfile("goldnote.zip")
    assert "Restored" in page.output("restore")
