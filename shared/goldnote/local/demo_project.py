"""A project of synthetic letters, so that a newcomer has something to annotate at once."""

from pathlib import Path

from goldnote import Client
from goldnote.api.documents import NewDocument
from goldnote.api.documents_projects import Example, Guidelines
from goldnote.graph import Concept, Graph, Section, fold
from goldnote.packs.folder import parse
from goldnote.schema import Schema
from goldnote.templates import read_marked

PROJECT = "demo"
ONTOLOGY = "demo-terms"
FOLDER = Path(__file__).parent / "demo"
DESCRIPTION = "Invented epilepsy clinic letters to try things on. Their gold is model-labelled."


def load_demo(url: str, key: str) -> None:
    """Returns before the model has trained. Changes nothing once the project has any gold."""
    with Client(url, key) as client:
        exists = PROJECT in {project.name for project in client.projects.all()}
        if exists and client.projects.progress(PROJECT).statuses.get("gold"):
            return
        client.ontologies.load(ONTOLOGY, FOLDER / "terms.tsv")
        schema = parse("schema.yaml", _read(FOLDER / "schema.yaml"), Schema)
        new = {path.stem: _read(path) for path in sorted(FOLDER.glob("new/*.txt"))}
        gold = {path.stem: _letter(path, schema) for path in sorted(FOLDER.glob("gold/*.txt"))}
        if not exists:
            guidelines = _guidelines(*next(iter(gold.values())))
            client.projects.create(PROJECT, schema, description=DESCRIPTION, guidelines=guidelines)
        texts = new | {name: text for name, (text, _) in gold.items()}
        added = client.documents.add_many(
            PROJECT, [NewDocument(name=name, text=text) for name, text in texts.items()]
        )
        graphs = {one.id: gold[one.name][1] for one in added if one.id and one.name in gold}
        client.layers.write(PROJECT, graphs, "gold", "gold")
        # A project starts training when it is first asked for suggestions.
        client.models.for_document(PROJECT, str(added[0].id))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _letter(path: Path, schema: Schema) -> tuple[str, Graph]:
    """A gold letter is written in the marks of a template, with its sections as entities."""
    text, marked = read_marked(_read(path), path.name)
    rows = [line.split("\t") for line in _read(FOLDER / "terms.tsv").splitlines()]
    codes = {fold(term): code for term, code in rows}
    preferred = {code: term for term, code in reversed(rows)}
    graph = Graph(relations=marked.relations)
    for entity in marked.entities:
        if entity.type not in schema.entity_types:
            graph.sections.append(Section(type=entity.type, span=entity.spans[0]))
            continue
        if code := codes.get(fold(entity.attributes.get("DrugName", entity.text))):
            entity.concepts = [Concept(ontology=ONTOLOGY, code=code, term=preferred[code])]
        for name, attribute in schema.attributes_of(entity.type).items():
            if attribute.kind == "number":
                entity.attributes[name] = int(str(entity.attributes[name]))
        graph.entities.append(entity)
    graph.labels["Follow-up"] = "Discharged" if "discharged" in text else "Review"
    return text, graph


def _guidelines(text: str, graph: Graph) -> Guidelines:
    """Each type's example is the first sentence that holds it."""
    examples = []
    for entity in {entity.type: entity for entity in reversed(graph.entities)}.values():
        start = max(text.rfind(stop, 0, entity.start) + len(stop) for stop in ("\n", ". "))
        end = min(text.index(stop, entity.end) for stop in ("\n", "."))
        span = (entity.start - start, entity.end - start)
        examples.append(Example(type=entity.type, text=text[start:end], spans=[span]))
    return Guidelines(text=_read(FOLDER / "guidelines.md"), examples=examples)
