"""What a project annotates: types in a hierarchy, attributes, relations, sections and labels."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from goldnote.base import Data
from goldnote.graph import Name


class Attribute(Data):
    """An attribute of an entity or a relation, or a label of a document."""

    name: Name
    kind: Literal["choice", "flag", "number", "text"] = "choice"
    values: list[str] = Field(default_factory=list)
    multiple: bool = False
    description: str = ""


class Binding(Data):
    """Where a type's concepts come from: an ontology, or the part of it below `root`."""

    ontology: Name
    root: str | None = None


class Type(Data):
    name: Name
    key: str | None = Field(default=None, description="Permanent; the server assigns it.")
    former_names: list[str] = Field(
        default_factory=list, description="Names that were renamed or merged into this type."
    )
    description: str = ""
    extras: dict[str, JsonValue] = Field(
        default_factory=dict,
        description="What a file format needs in order to write this back, by format name.",
    )


def current_names(types: Sequence[Type]) -> dict[str, str]:
    """What each name, a former one included, is called now."""
    names = {former: each.name for each in types for former in each.former_names}
    return names | {each.name: each.name for each in types}


class EntityType(Type):
    parent: str | None = None
    abstract: bool = Field(default=False, description="Only groups other types.")
    event: bool = Field(default=False, description="Its relations are the roles of an event.")
    attributes: list[Attribute] = Field(default_factory=list)
    binding: Binding | None = None


class Ends(Data):
    """Types that a relation may join, their descendants included. An empty list means any."""

    sources: list[str] = Field(default_factory=list)
    targets: list[str] = Field(default_factory=list)


class RelationType(Type):
    ends: list[Ends] = Field(default_factory=list, description="With none, any two entities.")
    symmetric: bool = False
    attributes: list[Attribute] = Field(default_factory=list)


class SectionType(Type):
    pass


class Schema(Data):
    """Look-ups are cached, so make a new schema rather than changing one."""

    entities: list[EntityType] = Field(default_factory=list)
    relations: list[RelationType] = Field(default_factory=list)
    sections: list[SectionType] = Field(default_factory=list)
    labels: list[Attribute] = Field(default_factory=list)
    extras: dict[str, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for group in (self.entities, self.relations, self.sections, self.labels):
            for name, count in Counter(item.name for item in group).items():
                if count > 1:
                    raise ValueError(f"{name} is declared {count} times")
        parents = {entity.name: entity.parent for entity in self.entities}
        for name in parents:
            seen, parent = {name}, parents[name]
            while parent is not None:
                if parent not in parents:
                    raise ValueError(f"{name} is below {parent}, which is not declared")
                if parent in seen:
                    raise ValueError(f"{parent} is its own ancestor")
                seen.add(parent)
                parent = parents[parent]
        return self

    @cached_property
    def entity_types(self) -> dict[str, EntityType]:
        return {entity.name: entity for entity in self.entities}

    @cached_property
    def relation_types(self) -> dict[str, RelationType]:
        return {relation.name: relation for relation in self.relations}

    def lineage(self, name: str) -> list[str]:
        """A type and its ancestors, nearest first. An undeclared type stands alone."""
        names = [name]
        while (found := self.entity_types.get(names[-1])) and found.parent:
            names.append(found.parent)
        return names

    def attributes_of(self, name: str) -> dict[str, Attribute]:
        """An entity type's attributes, inherited ones included."""
        return {
            attribute.name: attribute
            for ancestor in reversed(self.lineage(name))
            if ancestor in self.entity_types
            for attribute in self.entity_types[ancestor].attributes
        }

    def allows(self, relation: str, source: str, target: str) -> bool:
        declared = self.relation_types.get(relation)
        if declared is None:
            return False

        def fits(name: str, allowed: list[str]) -> bool:
            return not allowed or any(ancestor in allowed for ancestor in self.lineage(name))

        return not declared.ends or any(
            (fits(source, ends.sources) and fits(target, ends.targets))
            or (declared.symmetric and fits(target, ends.sources) and fits(source, ends.targets))
            for ends in declared.ends
        )
