"""Annotated letters for the comparisons with Label Studio."""

from itertools import cycle, islice, product

from goldnote import formats
from goldnote.graph import Concept, Entity, Graph, Relation

SCHEMA = formats.read_schema(
    "[entities]\nDrug\nSymptom\n[relations]\ntreats Arg1:Drug, Arg2:Symptom\n"
    "[attributes]\nRoute Arg:Drug, Value:oral|topical"
)
ROUTES = {"aspirin": "oral", "codeine": "oral", "capsaicin": "topical", "lidocaine": "topical"}
SYMPTOMS = ("fever", "pain", "headache", "cramp", "itch")


def letter(name, treatments):
    text, graph = "😷 Me\u0301nie\u0300re clinic.\r\n", Graph()
    for number, (drug, symptom) in enumerate(treatments):
        for type, lead, word in (("Drug", "Takes ", drug), ("Symptom", " for ", symptom)):
            text += lead + word
            span = len(text) - len(word), len(text)
            graph.entities.append(Entity(id=f"{type}{number}", type=type, spans=[span], text=word))
        graph.entities[-2].attributes = {"Route": ROUTES[drug]}
        graph.entities[-1].concepts = [Concept(ontology="local", code=symptom[:3], term=symptom)]
        ends = {"source": f"Drug{number}", "target": f"Symptom{number}"}
        graph.relations.append(Relation(id=f"r{number}", type="treats", **ends))
        text += ".\r\nWe talked about sleep, work and driving, and agreed to meet again.\r\n"
    return formats.Document(name, text, graph, {"patient": name})


def synthetic(count, treatments=5):
    pairs = cycle([*product(ROUTES, SYMPTOMS), ("aspirin", "pain")])
    return [letter(f"letter-{n}", [*islice(pairs, treatments)]) for n in range(count)]


def corpus(folder):
    documents = [item for item in formats.read(folder) if isinstance(item, formats.Document)]
    return documents, formats.read_schema((folder / "annotation.conf").read_bytes())
