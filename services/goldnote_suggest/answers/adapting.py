"""Carry a model's answer into a schema that has changed since it was trained."""

from collections.abc import Sequence
from functools import cache

from goldnote.graph import Graph
from goldnote.schema import Schema, Type, current_names


def _successors(old: Sequence[Type], new: Sequence[Type]) -> dict[str, str]:
    by_key = {each.key: each.name for each in new if each.key}
    return current_names(new) | {each.name: by_key[each.key] for each in old if each.key in by_key}


class Adapter:
    """Renamed and merged types follow. What the new schema has no place for is dropped."""

    def __init__(self, old: Schema, new: Schema) -> None:
        self.entities = _successors(old.entities, new.entities)
        self._relations = _successors(old.relations, new.relations)
        self._sections = _successors(old.sections, new.sections)
        self._labels = {label.name for label in new.labels}
        self._attributes = {
            e.name: new.attributes_of(e.name) for e in new.entities if not e.abstract
        }
        self._allows = cache(new.allows)

    def __call__(self, graph: Graph) -> Graph:
        """In place."""
        types: dict[str, str] = {}
        for entity in graph.entities:
            if (name := self.entities.get(entity.type, "")) in self._attributes:
                types[entity.id] = name
                if name != entity.type:
                    entity.type = name
                for undeclared in entity.attributes.keys() - self._attributes[name]:
                    del entity.attributes[undeclared]
        graph.entities = [entity for entity in graph.entities if entity.id in types]
        for relation in graph.relations:
            relation.type = self._relations.get(relation.type, "")
        graph.relations = [
            each
            for each in graph.relations
            if each.source in types
            and each.target in types
            and self._allows(each.type, types[each.source], types[each.target])
        ]
        graph.sections = [each for each in graph.sections if each.type in self._sections]
        for section in graph.sections:
            section.type = self._sections[section.type]
        for undeclared in graph.labels.keys() - self._labels:
            del graph.labels[undeclared]
            graph.label_confidence.pop(undeclared, None)
        return graph
