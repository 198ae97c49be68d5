"""Stored graphs, and edits to them.

A stored graph is the JSON of a `Graph` with types by key. It stays plain dictionaries here, so
that saving one entity does not validate the five thousand beside it.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from goldnote import limits
from goldnote.api.documents_layers import LABEL
from goldnote.errors import Invalid, TooLarge
from goldnote.graph import Graph, check_ids, check_size, check_spans, quote
from goldnote.kit.store import Row
from goldnote_documents.storage import pack, to_json
from goldnote_documents.versions.names import GROUPS, Names

_QUOTED_CHARACTERS = 16 * limits.DOCUMENT_CHARACTERS
IMPORTED = {"kind": "imported", "model_version": None}
DRAWN = {"kind": "drawn", "model_version": None}

Parts = dict[str, tuple[str, Row]]
"""Each annotation and label by its id, with its group."""


def empty() -> Row:
    return {"entities": [], "relations": [], "sections": [], "labels": {}, "label_confidence": {}}


def stored(graph: Graph, text: str, names: Names) -> Row:
    """The graph as it is kept. Its entities quote the text, whatever the sender wrote."""
    check_size(graph.size())
    row = graph.model_dump(mode="json")
    length, quoted = len(text), 0
    for entity in row["entities"]:
        spans = entity["spans"]
        start, end = spans[0]
        if len(spans) == 1 and start <= end <= length:
            entity["text"] = text[start:end]
            quoted += end - start
        else:
            check_spans(spans, length, f"Entity {entity['id']}")
            quoted += sum(end - start for start, end in spans)
            entity["text"] = quote(text, spans) if quoted <= _QUOTED_CHARACTERS else ""
        if quoted > _QUOTED_CHARACTERS:
            raise TooLarge(f"The entities cover over {_QUOTED_CHARACTERS:,} characters in all.")
    for section in row["sections"]:
        check_spans([section["span"]], length, f"Section {section['id']}")
    ids = [annotation["id"] for group in GROUPS for annotation in row[group]]
    check_ids(ids)
    if f"\n{LABEL}" in "\n" + "\n".join(ids):
        raise Invalid(f"An annotation's id cannot start with {LABEL}, which marks a label.")
    return names.to_keys(row)


def parts(graph: Row) -> Parts:
    found: Parts = {each["id"]: (group, each) for group in GROUPS for each in graph[group]}
    for name, value in graph["labels"].items():
        label = {"name": name, "value": value, "confidence": graph["label_confidence"].get(name)}
        found[LABEL + name] = ("labels", label)
    return found


def whole(found: Iterable[tuple[str, Row]]) -> Row:
    graph = empty()
    for group, part in found:
        if group != "labels":
            graph[group].append(part)
            continue
        graph["labels"][part["name"]] = part["value"]
        if part["confidence"] is not None:
            graph["label_confidence"][part["name"]] = part["confidence"]
    return graph


def edited(old: Parts, put: Parts, delete: Iterable[str]) -> Parts:
    """Deleting an entity deletes its relations, unless the edit puts them or it anew."""
    gone = set(delete) - put.keys()
    kept = {
        id: (group, part)
        for id, (group, part) in old.items()
        if id not in gone
        and not (group == "relations" and (part["source"] in gone or part["target"] in gone))
    }
    return kept | put


def loose_ends(found: Parts) -> list[tuple[str, str]]:
    """Each relation that names an entity that is not there, with that id."""
    return [
        (id, end)
        for id, (group, part) in found.items()
        if group == "relations"
        for end in (part["source"], part["target"])
        if end not in found or found[end][0] != "entities"
    ]


def check_whole(found: Parts) -> None:
    check_size(len(found))
    for relation, end in loose_ends(found):
        raise Invalid(f"Relation {relation}: there is no entity {end} in this layer.")


def touched(old: Parts, new: Parts) -> list[str]:
    return [id for id in old | new if old.get(id) != new.get(id)]


def usage(graph: Row) -> Counter[str]:
    used = Counter([f"{group}:{each['type']}" for group in GROUPS for each in graph[group]])
    used.update(f"labels:{name}" for name in graph["labels"])
    return used


@dataclass(slots=True)
class Packed:
    """A whole, checked graph, with all that writing it needs."""

    content: bytes
    digest: bytes
    ids: list[str]
    used: dict[str, int]

    @classmethod
    def of(cls, graph: Row) -> "Packed":
        found, content = parts(graph), to_json(graph)
        check_whole(found)
        return cls(pack(content), hashlib.sha256(content).digest(), list(found), dict(usage(graph)))
