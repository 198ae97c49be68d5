"""Schema files: ours in JSON or YAML, brat's configuration, and Markup's in text or JSON."""

import re
from typing import Any

from goldnote.formats.brat.configuration import attribute_of, read_configuration
from goldnote.formats.records import loads
from goldnote.formats.source import Unreadable, decode, refusing
from goldnote.schema import EntityType, Schema

SCHEMA_BYTES = 16 * 2**20


def read_schema(content: bytes | str, name: str = "The schema") -> Schema:
    """Raises `Invalid`, naming the line and the cause."""
    try:
        if len(content) > SCHEMA_BYTES:
            raise Unreadable(f"the file is over the limit of {SCHEMA_BYTES >> 20} MiB.")
        with refusing("schema"):
            text = decode(content) if isinstance(content, bytes) else content.lstrip("\ufeff")
            if text.lstrip().startswith("{"):
                return _structured(loads(text))
            if re.search(r"^(entities|relations|sections|labels) *:", text, re.MULTILINE):
                return _structured(_yaml(text))
            return read_configuration(text)
    except Unreadable as error:
        raise Unreadable(error.cause, error.line, name) from None


def _yaml(text: str) -> Any:
    import yaml

    from goldnote import aliases

    try:
        if cause := aliases.excess(text):
            raise Unreadable(cause)
        # Read as plain strings, or the values Yes, No and 1 would turn into other types.
        return yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise Unreadable(f"it is not valid YAML: {error.problem}.", line) from None


def _structured(data: dict[str, Any]) -> Schema:
    if data.keys().isdisjoint({"entities", "relations", "sections", "labels"}):
        raise Unreadable("it has no entities, relations, sections or labels.")
    if "globalAttributes" not in data:
        return Schema.model_validate(data)
    entities = []
    for entity in data["entities"]:
        declared = {
            a["name"]: a for a in [*entity.get("attributes", []), *data["globalAttributes"]]
        }
        declared |= {a["name"]: a for a in entity.get("attributes", [])}
        attributes = [
            attribute_of(name, [*map(str, a["values"])], bool(a.get("allowCustomValues")))
            for name, a in declared.items()
        ]
        entities.append(EntityType(name=entity["name"], attributes=attributes))
    return Schema(entities=entities)
