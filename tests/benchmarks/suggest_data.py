"""The corpora of the suggestion benchmark, split by text so that copies stay together."""

import hashlib

from goldnote import formats
from goldnote.schema import EntityType, Schema
from goldnote_suggest.training import Example

# LCT's configuration is flat. These groups, by meaning, give hierarchical training one to use.
LCT_GROUPS = {
    "Event": "Allergy Condition Drug Encounter Immunization Observation Organism Procedure",
    "Clinical name": "Allergy-Name Code Condition-Name Drug-Name Immunization-Name "
    "Observation-Name Organism-Name Procedure-Name Specimen",
    "Person": "Age Birth Death Ethnicity Family-Member Insurance Language Life-Stage-And-Gender",
    "Comparison": "Eq-Comparison Eq-Operator Eq-Temporal-Period Eq-Temporal-Recency "
    "Eq-Temporal-Unit Eq-Unit Eq-Value",
    "Qualifier": "Acuteness Assertion Condition-Type Modifier Polarity Procedure-Type Severity "
    "Stability",
    "Logic": "Contraindication Coreference Criteria-Count Exception Indication Negation Risk",
}


def grouped(schema, groups):
    parents = {name: group for group, names in groups.items() for name in names.split()}
    entities = [EntityType(name=group, abstract=True) for group in groups]
    entities += [e.model_copy(update={"parent": parents.get(e.name)}) for e in schema.entities]
    return Schema(**dict(schema) | {"entities": entities})


def load(folder):
    """The schema, then the training, development and test parts: 3/5, 1/5 and 1/5."""
    schema = formats.read_schema((folder / "annotation.conf").read_bytes(), "annotation.conf")
    examples = [
        Example(item.text, item.graph, id=item.name)
        for item in formats.read(folder)
        if isinstance(item, formats.Document) and item.graph is not None
    ]
    keys = sorted({e.key for e in examples}, key=lambda key: hashlib.sha256(key.encode()).digest())
    place = {key: at for at, key in enumerate(keys)}
    examples.sort(key=lambda example: place[example.key])
    parts = [[e for e in examples if place[e.key] % 5 in own] for own in ((0, 1, 2), (3,), (4,))]
    return schema, *parts
