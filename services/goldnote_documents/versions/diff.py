"""What differs between two versions."""

import difflib
from collections.abc import Iterator, Sequence

from goldnote.api.documents_projects import Guidelines, SchemaDifference, TypeGroup
from goldnote.schema import Attribute, Schema, Type
from goldnote_documents.versions.names import GROUPS

_COMPARED_APART = {"name", "key", "former_names", "parent", "attributes", "extras"}


def schema_differences(old: Schema, new: Schema) -> list[SchemaDifference]:
    found = [
        difference
        for group in GROUPS
        for difference in _types(group, getattr(old, group), getattr(new, group))
    ]
    return found + [
        SchemaDifference.model_validate(
            {"group": "labels", "name": name, "change": change, "detail": detail}
        )
        for name, change, detail in _attributes(old.labels, new.labels)
    ]


def _types(
    group: TypeGroup, old: Sequence[Type], new: Sequence[Type]
) -> Iterator[SchemaDifference]:
    before, after = {each.key: each for each in old}, {each.key: each for each in new}
    heirs = {name: each.name for each in new for name in each.former_names}
    for each in old:
        if each.key not in after and each.name in heirs:
            detail = f"into {heirs[each.name]}"
            yield SchemaDifference(group=group, name=each.name, change="merged", detail=detail)
        elif each.key not in after:
            yield SchemaDifference(group=group, name=each.name, change="removed")
    for each in new:
        name, was = each.name, before.get(each.key)
        if was is None:
            yield SchemaDifference(group=group, name=name, change="added")
            continue
        if was.name != name:
            detail = f"from {was.name}"
            yield SchemaDifference(group=group, name=name, change="renamed", detail=detail)
        parent, had = getattr(each, "parent", None), getattr(was, "parent", "")
        if parent != (heirs.get(had, had) or None):
            detail = f"below {parent}" if parent else "to the top"
            yield SchemaDifference(group=group, name=name, change="moved", detail=detail)
        details = [f for f, value in each if f not in _COMPARED_APART and value != getattr(was, f)]
        details += [
            f"attribute {attribute} {detail or change}"
            for attribute, change, detail in _attributes(
                getattr(was, "attributes", []), getattr(each, "attributes", [])
            )
        ]
        if details:
            detail = "; ".join(details)
            yield SchemaDifference(group=group, name=name, change="changed", detail=detail)


def _attributes(old: list[Attribute], new: list[Attribute]) -> Iterator[tuple[str, str, str]]:
    before = {each.name: each for each in old}
    for each in new:
        was = before.pop(each.name, None)
        if was is None:
            yield each.name, "added", ""
        elif was != each:
            values = [f"+{value}" for value in each.values if value not in was.values]
            values += [f"−{value}" for value in was.values if value not in each.values]
            yield each.name, "changed", " ".join(values)
    yield from ((name, "removed", "") for name in before)


def guideline_differences(old: Guidelines, new: Guidelines) -> list[str]:
    return list(difflib.unified_diff(_lines(old), _lines(new), lineterm="", n=2))[2:]


def _lines(guidelines: Guidelines) -> list[str]:
    lines = guidelines.text.splitlines()
    for name in sorted({*guidelines.types, *(example.type for example in guidelines.examples)}):
        lines += [f"## {name}", *guidelines.types.get(name, "").splitlines()]
        for example in guidelines.examples:
            if example.type == name:
                text = example.text
                for start, end in sorted(example.spans, reverse=True):
                    text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
                lead = "Not this:" if example.counter else "Example:"
                lines.append(" ".join(f"{lead} {text} {example.note}".split()))
    return lines
