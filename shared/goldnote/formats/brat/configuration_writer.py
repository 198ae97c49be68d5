"""A schema as an `annotation.conf` that brat reads."""

import re
from collections import defaultdict
from collections.abc import Iterator

from goldnote.formats.brat.dialect import kept, safe_name
from goldnote.schema import Attribute, EntityType, Schema


def write_brat_configuration(schema: Schema) -> str:
    overlaps = kept(schema).get("overlaps") or [
        "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"
    ]
    sections = {
        "entities": _hierarchy(schema, event=False),
        "relations": [*_relations(schema), *overlaps],
        "events": _hierarchy(schema, event=True),
        "attributes": _attributes(schema),
    }
    return "\n".join(
        "".join(f"{line}\n" for line in [f"[{name}]", *lines]) for name, lines in sections.items()
    )


def _types(schema: Schema, names: list[str]) -> str:
    """brat's types inherit nothing, so each descendant is named."""
    below = [type.name for type in schema.entities if set(schema.lineage(type.name)) & set(names)]
    return "|".join(map(safe_name, dict.fromkeys([*below, *names]))) or "<ANY>"


def _hierarchy(schema: Schema, event: bool) -> Iterator[str]:
    types = {type.name: type for type in schema.entities if type.event == event}
    children: dict[str | None, list[EntityType]] = defaultdict(list)
    for type in types.values():
        children[type.parent if type.parent in types else None].append(type)
    waiting = [(type, 0) for type in reversed(children[None])]
    while waiting:
        type, depth = waiting.pop()
        terms = "|".join([safe_name(type.name), *kept(type).get("terms", [])])
        roles = ", ".join(_roles(schema, type)) if event else ""
        yield ("\t" * depth + "!" * type.abstract + f"{terms}\t{roles}").rstrip()
        waiting += [(child, depth + 1) for child in reversed(children[type.name])]


def _roles(schema: Schema, event: EntityType) -> Iterator[str]:
    counts = kept(event).get("counts", {})
    for relation in schema.relations:
        if kept(relation).get("role") or relation.name in counts:
            ends = [e.targets for e in relation.ends if not e.sources or event.name in e.sources]
            if ends:
                targets = [name for names in ends for name in names] if all(ends) else []
                count = counts.get(relation.name, "*")
                yield f"{safe_name(relation.name)}{count}:{_types(schema, targets)}"


def _relations(schema: Schema) -> Iterator[str]:
    for relation in schema.relations:
        if kept(relation).get("role"):
            continue
        first, second = kept(relation).get("roles", ["Arg1", "Arg2"])
        kinds = ["symmetric"] * relation.symmetric + ["transitive"] * (
            "transitive" in kept(relation)
        )
        kind = f", <REL-TYPE>:{'-'.join(kinds)}" if kinds else ""
        for sources, targets in [(e.sources, e.targets) for e in relation.ends] or [([], [])]:
            ends = f"{first}:{_types(schema, sources)}, {second}:{_types(schema, targets)}"
            yield f"{safe_name(relation.name)}\t{ends}{kind}"


def _attributes(schema: Schema) -> Iterator[str]:
    owners: dict[tuple[str, str], list[str]] = defaultdict(list)
    declared = [(t.name, a) for t in schema.entities for a in schema.attributes_of(t.name).values()]
    declared += [
        (type.name, attribute) for type in schema.relations for attribute in type.attributes
    ]
    for owner, attribute in declared:
        owners[safe_name(attribute.name), _values(attribute)].append(safe_name(owner))
    for (name, values), types in owners.items():
        yield f"{name}\tArg:{'|'.join(types)}{values}"


def _values(attribute: Attribute) -> str:
    if attribute.kind == "flag":
        return ""
    # brat has only lists of values; these two are Markup's words for a number and for any text.
    open_ended = {"number": ["TypeNumberOnly"], "text": ["<ENTITY>"]}.get(attribute.kind, [])
    values = [re.sub(r"[\s,|]", "_", value) for value in attribute.values if value]
    return ", Value:" + "|".join([*values, *open_ended] or ["<ENTITY>"])
