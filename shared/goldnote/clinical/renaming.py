"""A pack keeps its own type names, while its project renames, merges and removes them."""

from collections.abc import Sequence
from typing import Self, TypeVar

from goldnote.base import Data
from goldnote.graph import Annotation, Graph
from goldnote.schema import Schema, Type, current_names

A = TypeVar("A", bound=Annotation)
# Only the names that changed; None for a type that is gone.
Changes = dict[str, str | None]


class Renaming(Data):
    entities: Changes = {}
    relations: Changes = {}
    sections: Changes = {}

    @classmethod
    def between(cls, old: Schema, new: Schema) -> Self:
        return cls(
            entities=_changes(old.entities, new.entities),
            relations=_changes(old.relations, new.relations),
            sections=_changes(old.sections, new.sections),
        )

    def reverse(self, old: Schema) -> "Renaming":
        """A type that others were merged into keeps its own name."""

        def back(changes: Changes, types: Sequence[Type]) -> Changes:
            kept = {each.name for each in types} - changes.keys()
            return {new: name for name, new in changes.items() if new and new not in kept}

        return Renaming(
            entities=back(self.entities, old.entities),
            relations=back(self.relations, old.relations),
            sections=back(self.sections, old.sections),
        )

    def apply(self, graph: Graph) -> Graph:
        if not (self.entities or self.relations or self.sections):
            return graph
        entities = _renamed(graph.entities, self.entities)
        ids = {entity.id for entity in entities}
        relations = [r for r in graph.relations if r.source in ids and r.target in ids]
        parts = {
            "entities": entities,
            "relations": _renamed(relations, self.relations),
            "sections": _renamed(graph.sections, self.sections),
        }
        return graph.model_copy(update=parts)


def _changes(old: Sequence[Type], new: Sequence[Type]) -> Changes:
    now = current_names(new)
    return {each.name: now.get(each.name) for each in old if now.get(each.name) != each.name}


def _renamed(annotations: Sequence[A], changes: Changes) -> list[A]:
    return [
        each.model_copy(update={"type": name})
        for each in annotations
        if (name := changes.get(each.type, each.type))
    ]
