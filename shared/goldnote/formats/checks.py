"""Where a graph departs from a schema. Such annotations are kept, so these are only warnings."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from goldnote.graph import Graph, Value, fold
from goldnote.schema import Attribute, Schema

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)")
# A corpus repeats a few values many times, so those found sound are not checked again.
_REMEMBERED = 1000


class _Rule:
    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute
        self.sound = set(attribute.values)
        self.folded = frozenset(map(fold, attribute.values))

    def fault(self, value: Value) -> str | None:
        if isinstance(value, list):
            if len(value) > 1 and not self.attribute.multiple:
                return "has several values"
            return next(filter(None, map(self.fault, value)), None)
        kind = self.attribute.kind
        if kind == "text" or fold(value) in self.folded:
            return None
        if kind == "number":
            numeric = not isinstance(value, str) or _NUMBER.fullmatch(value.strip())
            return None if numeric else "is not a number"
        if kind == "flag":
            return None if fold(value) in ("true", "false") else "is a flag, but has a value"
        return "has a value that the schema does not list"


class SchemaCheck:
    """Make one for a schema, and call it with each graph.

    A warning names types and attributes but no id or value, so equal ones can be counted together.
    """

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._allows = cache(schema.allows)
        self._entities = {
            name: {key: _Rule(value) for key, value in schema.attributes_of(name).items()}
            for name in schema.entity_types
        }
        self._relations = {
            relation.name: {attribute.name: _Rule(attribute) for attribute in relation.attributes}
            for relation in schema.relations
        }
        self._sections = {section.name for section in schema.sections}
        self._labels = {label.name: _Rule(label) for label in schema.labels}

    def __call__(self, graph: Graph) -> list[str]:
        return list(dict.fromkeys(self._warnings(graph)))

    def _warnings(self, graph: Graph) -> Iterator[str]:
        for entity in graph.entities:
            rules = self._entities.get(entity.type)
            if rules is None:
                yield f"The entity type {entity.type} is not in the schema."
                continue
            if self._schema.entity_types[entity.type].abstract:
                yield f"The entity type {entity.type} is abstract: it only groups other types."
            yield from _values(entity.attributes, rules, "attribute", entity.type)
        types = {entity.id: entity.type for entity in graph.entities} if graph.relations else {}
        for relation in graph.relations:
            rules = self._relations.get(relation.type)
            if rules is None:
                yield f"The relation type {relation.type} is not in the schema."
                continue
            source, target = types.get(relation.source, ""), types.get(relation.target, "")
            if not self._allows(relation.type, source, target):
                yield f"The schema does not allow {relation.type} from {source} to {target}."
            yield from _values(relation.attributes, rules, "attribute", relation.type)
        for section in graph.sections:
            if section.type not in self._sections:
                yield f"The section type {section.type} is not in the schema."
        yield from _values(graph.labels, self._labels, "label", "the document")


def _values(
    values: Mapping[str, Value | None], rules: dict[str, _Rule], kind: str, owner: str
) -> Iterator[str]:
    for name, value in values.items():
        if (rule := rules.get(name)) is None:
            yield f"The {kind} {name} of {owner} is not in the schema."
        elif value is None or (type(value) is str and value in rule.sound):
            continue
        elif fault := rule.fault(value):
            yield f"The {kind} {name} of {owner} {fault}."
        elif type(value) is str and len(rule.sound) < _REMEMBERED:
            rule.sound.add(value)
