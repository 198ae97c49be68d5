"""Small synthetic letters, drawn from templates."""

import random

from goldnote.graph import Concept, Graph, Section
from goldnote.schema import Schema
from goldnote.templates import Generator, Templates

SCHEMA = Schema.model_validate(
    {
        "entities": [
            {
                "name": "Prescription",
                "attributes": [
                    {"name": "DrugName", "kind": "text"},
                    {"name": "DrugDose", "kind": "number"},
                    {"name": "Frequency", "values": ["1", "2"]},
                ],
            },
            {"name": "Drug"},
            {"name": "Finding", "abstract": True},
            {"name": "Symptom", "parent": "Finding"},
            {"name": "Sign", "parent": "Finding"},
            {"name": "Anatomy"},
        ],
        "relations": [
            {"name": "located_at", "ends": [{"sources": ["Finding"], "targets": ["Anatomy"]}]}
        ],
        "sections": [{"name": "History"}, {"name": "Plan"}],
        "labels": [{"name": "urgent", "kind": "flag"}],
    }
)
TEMPLATES = Templates.model_validate(
    {
        "templates": [
            "{(He|She)} {(takes|is on)} [[{drug:p.DrugName}](Drug) {dose:DrugDose} mg "
            "{often:Frequency}](Prescription #p).",
            "{(He|She)} has [{symptom}](Symptom located_at>a) in the [{site}](Anatomy #a).",
            "Examination shows [{sign}](Sign located_at>a) of the [{site}](Anatomy #a).",
            "{(We met|I spoke to her|I saw him)} {(today|in clinic|last week)}.",
        ],
        "lists": {
            "drug": {
                "items": [
                    {"text": name.lower(), "value": name}
                    for name in ("Lamotrigine", "Aspirin", "Ramipril", "Clobazam")
                ]
            },
            "dose": {"range": {"low": 5, "high": 300, "step": 5}},
            "often": {
                "items": [
                    {"text": "once a day", "value": "1"},
                    {"text": "twice a day", "value": "2"},
                ]
            },
            "symptom": {"items": ["pain", "tingling", "stiffness", "itching"]},
            "sign": {"items": ["swelling", "redness", "wasting"]},
            "site": {"items": ["knee", "left arm", "neck", "right foot"]},
        },
    }
)
PLANS = {
    True: "Plan: admit at once, as an emergency.",
    False: "Plan: routine review in a year.",
}
PAIN = Concept(ontology="own", code="S1", term="Pain")


def letter(seed):
    """A history of four sentences and a plan, with every part of the graph."""
    text, graph = "History:", Graph()
    sentences = list(Generator(TEMPLATES, SCHEMA).sample(4, seed))
    random.Random(seed).shuffle(sentences)
    for number, (sentence, part) in enumerate(sentences):
        text += " "
        for entity in part.entities:
            entity.id = f"{number}{entity.id}"
            entity.spans = [(a + len(text), b + len(text)) for a, b in entity.spans]
            entity.concepts = [PAIN] if entity.text == "pain" else []
        for relation in part.relations:
            relation.id = f"{number}{relation.id}"
            relation.source = f"{number}{relation.source}"
            relation.target = f"{number}{relation.target}"
        graph.entities += part.entities
        graph.relations += part.relations
        text += sentence
    urgent = seed % 2 == 0
    whole = f"{text}\n\n{PLANS[urgent]}"
    graph.sections = [
        Section(type="History", span=(0, len(text))),
        Section(type="Plan", span=(len(text) + 2, len(whole))),
    ]
    graph.labels = {"urgent": urgent}
    return whole, graph


def found(graph):
    return {(entity.type, entity.text) for entity in graph.entities}
