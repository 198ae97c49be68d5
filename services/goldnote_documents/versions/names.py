"""Layers store each type by permanent key. This names them at the API's edge."""

import secrets
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import get_args

from pydantic import Field

from goldnote.api.documents_projects import TypeGroup
from goldnote.base import Data
from goldnote.errors import Invalid
from goldnote.kit.store import Row
from goldnote.schema import Schema, Type

GROUPS: tuple[TypeGroup, ...] = get_args(TypeGroup)


class Keys(Data):
    """A type that was never declared is its own key, so an import writes nothing here."""

    names: dict[str, str] = Field(default_factory=dict)
    """Every key ever declared, with its name now. Merged types share a name."""
    former: dict[str, str] = Field(default_factory=dict)
    since: dict[str, int] = Field(default_factory=dict)
    """Each declared name, with the version from which annotators were asked for it."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        first = {name: key for key, name in reversed(self.names.items())}
        return self.former | {key: key for key in self.names} | first

    def key(self, name: str) -> str:
        """A former name still finds its type, so older files and open tabs keep working."""
        return self._by_name.get(name, name)

    def name(self, key: str) -> str:
        return self.names.get(key, key)

    def current(self, name: str) -> str:
        return self.name(self.key(name))

    def keys(self, name: str) -> set[str]:
        name = self.current(name)
        return {key for key, known in self.names.items() if known == name} or {name}

    def evolved(self, types: Sequence[Type], version: int, imported: Collection[str]) -> "Keys":
        """The keys once `types` are declared. Fills in each type's `key` and `former_names`."""
        claimed = [self.names[each.key] for each in types if each.key in self.names]
        if len(claimed) != len(set(claimed)):
            raise Invalid("Two types have the same key. Leave the key out of a new type.")
        declared = {each.name for each in types}
        free = set(self.names.values()).difference(claimed)
        new = Keys(names=dict(self.names), former=dict(self.former))
        for each in types:
            if each.key not in self.names:
                each.key = self.key(each.name) if each.name in free else None
            absorbed = [self.names[each.key]] if each.key else []
            if each.key is None:
                taken = each.name in self.names
                each.key = f"{each.name[:200]}~{secrets.token_hex(4)}" if taken else each.name
            merged = [name for name in each.former_names if name not in declared]
            absorbed += [name for name in merged if name in free]
            undeclared = [name for name in (each.name, *merged) if name not in self._by_name]
            keys = [each.key, *undeclared, *(k for k, n in self.names.items() if n in absorbed)]
            new.names.update(dict.fromkeys(keys, each.name))
            new.former.update(dict.fromkeys([*absorbed, *merged], each.key))
            # Files that used a type before it was declared did answer for it.
            fresh = 0 if any(key in imported for key in keys) else version
            new.since[each.name] = max(
                (self.since[name] for name in absorbed if name in self.since), default=fresh
            )
        for each in types:
            each.former_names = [
                name
                for name, key in new.former.items()
                if new.names[key] == each.name and name not in declared
            ]
        return new


class Names(Data):
    groups: dict[str, Keys] = Field(default_factory=lambda: {str(g): Keys() for g in GROUPS})
    labels: dict[str, int] = Field(default_factory=dict)

    @cached_property
    def plain(self) -> bool:
        """No type was ever renamed, so stored graphs can be sent as they are."""
        return all(key == name for keys in self.groups.values() for key, name in keys.names.items())

    @cached_property
    def last_added(self) -> int:
        added = (self.labels, *(keys.since for keys in self.groups.values()))
        return max((version for since in added for version in since.values()), default=0)

    def to_keys(self, graph: Row) -> Row:
        if not self.plain:
            for group, keys in self.groups.items():
                for annotation in graph[group]:
                    annotation["type"] = keys.key(annotation["type"])
        return graph

    def to_names(self, graph: Row) -> Row:
        if not self.plain:
            for group, keys in self.groups.items():
                for annotation in graph[group]:
                    annotation["type"] = keys.name(annotation["type"])
        return graph

    def evolved(self, schema: Schema, version: int, imported: Collection[str]) -> "Names":
        """`imported` holds `group:key` for each type that imported layers use."""
        groups = {
            group: keys.evolved(
                getattr(schema, group),
                version,
                {used.partition(":")[2] for used in imported if used.startswith(f"{group}:")},
            )
            for group, keys in self.groups.items()
        }
        labels = {
            label.name: self.labels.get(
                label.name, 0 if f"labels:{label.name}" in imported else version
            )
            for label in schema.labels
        }
        return Names(groups=groups, labels=labels)

    def coverage(self, stored: Row, version: int) -> Row:
        """What a layer finished under `version` covers, in today's names."""
        if version >= self.last_added and not any(stored.values()):
            return stored
        covered = dict(stored)
        for group in (*GROUPS, "labels"):
            keys = self.groups.get(group)
            since = keys.since if keys else self.labels
            if stored[group] is not None:
                covered[group] = sorted({keys.name(k) if keys else k for k in stored[group]})
            elif since and max(since.values()) > version:
                covered[group] = [name for name, first in since.items() if first <= version]
        return covered


@lru_cache(256)
def names_of(stored: str) -> Names:
    return Names.model_validate_json(stored)
