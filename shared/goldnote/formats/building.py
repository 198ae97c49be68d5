"""A graph gathered from another tool's records, and a graph reduced to what such tools hold."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from goldnote.formats.model import Problem
from goldnote.formats.offsets import Spans, Text
from goldnote.formats.source import Unreadable
from goldnote.graph import Concept, Entity, Graph, Value, quote

Raw = dict[str, Any]
_FLAGS = {"true": True, "false": False}


class Builder:
    """Gives annotations ids of our own, and finds a relation's ends by the file's keys."""

    def __init__(self, text: str, file: str = "", warnings: list[Problem] | None = None) -> None:
        self.text, self._file = Text(text), file
        self.warnings = [] if warnings is None else warnings
        self.entities: list[Raw] = []
        self.relations: list[Raw] = []
        self.sections: list[Raw] = []
        self.labels: dict[str, Value | None] = {}
        self.by_key: dict[object, Raw] = {}

    def warn(self, cause: str, line: int | None = None) -> None:
        self.warnings.append(Problem(self._file, line, cause))

    def entity(
        self,
        type: str,
        spans: Spans,
        quoted: str | None = None,
        key: object = None,
        line: int | None = None,
        **fields: Any,
    ) -> Raw:
        id, (start, end) = f"e{len(self.entities) + 1}", spans[0]
        whole = self.text.text
        if quoted is None and len(spans) == 1 and 0 <= start <= end <= len(whole):
            text = whole[start:end]
        else:
            spans, warning = self.text.settle(spans, quoted, line)
            if warning:
                self.warn(f"{id} {warning}", line)
            text = quote(whole, spans)
        entity = {"id": id, "type": type, "spans": spans, "text": text, "attributes": {}, **fields}
        self.entities.append(entity)
        self.by_key.setdefault(key, entity)
        return entity

    def relation(self, type: str, source: object, target: object, **fields: Any) -> Raw:
        id = f"r{len(self.relations) + 1}"
        if source not in self.by_key or target not in self.by_key or None in (source, target):
            raise Unreadable(f"relation {id[1:]} joins an entity that is not in the document.")
        ends = {"source": self.by_key[source]["id"], "target": self.by_key[target]["id"]}
        self.relations.append({"id": id, "type": type, **ends, "attributes": {}, **fields})
        return self.relations[-1]

    def section(self, type: str, span: tuple[int, int]) -> None:
        self.sections.append({"id": f"s{len(self.sections) + 1}", "type": type, "span": span})

    def graph(self) -> Graph:
        parts = {"entities": self.entities, "relations": self.relations, "sections": self.sections}
        return Graph.model_validate({**parts, "labels": self.labels})

    def graph_if_any(self) -> Graph | None:
        return self.graph() if self.entities or self.sections or self.labels else None


def offset(written: object) -> int:
    """A table library may have saved 7 as 7.0 or "7"."""
    if type(written) is int:
        return written
    if not (whole := re.fullmatch(r"(\d{1,12})(\.0*)?", str(written))):
        raise Unreadable("an offset is missing, or is not a whole number.")
    return int(whole[1])


def hull(entity: Entity, losses: Counter[str]) -> tuple[int, int]:
    if len(entity.spans) > 1:
        losses["gaps in discontinuous entities (now covered)"] += 1
    return entity.start, entity.end


def without_overlaps(entities: Iterable[Entity]) -> list[Entity]:
    """The longest of any that overlap, in the order of the text."""
    kept: list[Entity] = []
    covered: set[int] = set()
    for entity in sorted(entities, key=lambda entity: entity.start - entity.end):
        characters = range(entity.start, entity.end)
        if characters and covered.isdisjoint(characters):
            covered.update(characters)
            kept.append(entity)
    return sorted(kept, key=lambda entity: entity.start)


def spell_value(value: Value) -> list[str]:
    if isinstance(value, bool):
        return [str(value).lower()]
    return value if isinstance(value, list) else [str(value)]


def read_word(written: str) -> str | bool:
    return _FLAGS.get(written, written)


def read_value(written: list[str]) -> Value:
    return read_word(written[0]) if len(written) == 1 else written


def reference(concept: Concept) -> str:
    return (
        f"{concept.ontology}:{concept.code}" if concept.ontology and concept.code else concept.code
    )


def read_reference(written: str) -> Raw:
    ontology, colon, code = written.strip().partition(":")
    # The scheme of a URL is no ontology.
    if not colon or not code or code.startswith("//"):
        return {"code": written.strip()}
    return {"ontology": ontology, "code": code}
