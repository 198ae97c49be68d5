"""Renaming, merging, splitting and moving a type, as functions from schema to schema."""

from typing import Any

from pydantic import ValidationError

from goldnote.api.documents_projects import TypeChange
from goldnote.errors import Conflict, Invalid, NotFound
from goldnote.kit.store import Row
from goldnote.schema import Schema

_TARGETS = {"rename": (1, 1), "merge": (1, 1), "split": (2, 100), "move": (0, 1)}


def changed(schema: Schema, change: TypeChange) -> Schema:
    least, most = _TARGETS[change.action]
    if not least <= len(set(change.to)) <= most:
        wanted = "at least two names" if least > 1 else "one name"
        raise Invalid(f"to: a {change.action} takes {wanted}.")
    draft = schema.model_dump()
    types: dict[str, Row] = {each["name"]: each for each in draft[change.group]}
    for name in change.to:
        if change.action in ("merge", "move") and name not in types:
            raise NotFound(f"The schema's {change.group} have no type {name}.")
        if change.action in ("rename", "split") and name in types and name != change.type:
            raise Conflict(f"{name} is a type already. Merge into it, or choose another name.")
    # A merge also takes in a type that imported files use and the schema lacks.
    if change.type not in types and change.action != "merge":
        raise NotFound(f"The schema's {change.group} have no type {change.type}.")
    {"rename": _rename, "merge": _merge, "split": _split, "move": _move}[change.action](
        draft, types, change
    )
    try:
        return Schema.model_validate(draft)
    except ValidationError as error:
        raise Invalid(f"That would break the schema: {error.errors()[0]['msg']}.") from None


def _rename(draft: Row, types: dict[str, Row], change: TypeChange) -> None:
    types[change.type]["name"] = change.to[0]
    _redirect(draft, change)


def _merge(draft: Row, types: dict[str, Row], change: TypeChange) -> None:
    if change.type == change.to[0]:
        raise Invalid("A type cannot be merged into itself.")
    target = types[change.to[0]]
    target["former_names"].append(change.type)
    if (source := types.get(change.type)) is None:
        return
    draft[change.group].remove(source)
    if change.group == "entities":
        target["abstract"] = target["abstract"] and source["abstract"]
        ancestor = target["parent"]
        while ancestor not in (None, change.type):
            ancestor = types[ancestor]["parent"]
        if ancestor:
            target["parent"] = source["parent"]
    if change.group == "relations":
        # No ends means any two entities, which takes in whatever the other allows.
        both = target["ends"] and source["ends"]
        target["ends"] = _union(target["ends"], source["ends"]) if both else []
    known = {attribute["name"]: attribute for attribute in target.get("attributes", [])}
    for attribute in source.get("attributes", []):
        if same := known.get(attribute["name"]):
            same["values"] = _union(same["values"], attribute["values"])
        else:
            target["attributes"].append(attribute)
    _redirect(draft, change)


def _split(draft: Row, types: dict[str, Row], change: TypeChange) -> None:
    """Only a person can tell which part an annotation is, so the old type stays until then."""
    source = types[change.type]
    below = change.group == "entities" and change.type not in change.to
    copied: Row = {**source, "key": None, "former_names": [], "description": "", "extras": {}}
    part = {"parent": change.type, "event": source["event"]} if below else copied
    parts = [{**part, "name": name} for name in dict.fromkeys(change.to) if name != change.type]
    after = draft[change.group].index(source) + 1
    draft[change.group][after:after] = parts
    if below:
        source["abstract"] = True
    elif change.group == "entities":
        for allowed in _ends(draft):
            if change.type in allowed:
                allowed[:] = _union(allowed, change.to)


def _move(_: Row, types: dict[str, Row], change: TypeChange) -> None:
    if change.group != "entities":
        raise Invalid("Only entity types have a hierarchy to move in.")
    types[change.type]["parent"] = change.to[0] if change.to else None


def _redirect(draft: Row, change: TypeChange) -> None:
    if change.group != "entities":
        return
    old, new = change.type, change.to[0]
    for entity in draft["entities"]:
        if entity["parent"] == old:
            entity["parent"] = new
    for allowed in _ends(draft):
        allowed[:] = dict.fromkeys(new if name == old else name for name in allowed)


def _ends(draft: Row) -> list[list[str]]:
    return [
        ends[side]
        for relation in draft["relations"]
        for ends in relation["ends"]
        for side in ("sources", "targets")
    ]


def _union(first: list[Any], second: list[Any]) -> list[Any]:
    return first + [item for item in second if item not in first]
