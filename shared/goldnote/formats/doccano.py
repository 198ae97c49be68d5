"""doccano's JSON Lines: spans as triples, or entities with relations, and categories."""

from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.formats import records, writing
from goldnote.formats.building import Builder, hull, offset
from goldnote.formats.model import Document, Item, Options, first_name
from goldnote.formats.source import Source, Unreadable
from goldnote.graph import Graph

_LISTS = ("entities", "label", "labels", "cats", "spans")
_OWN = {*_LISTS, "id", "name", "text", "data", "relations", "Comments", "metadata", "meta"}


def recognises(record: dict[str, Any]) -> bool:
    if not isinstance(record.get("text", record.get("data")), str):
        return False
    lists = [record[key] for key in _LISTS if isinstance(record.get(key), list)]
    items = [item for found in lists for item in found[:1]]
    if "Comments" in record or any(isinstance(item, list) for item in items):
        return True
    if any(isinstance(item, dict) and item.keys() & {"start_offset", "start"} for item in items):
        return not any(isinstance(item, dict) and "spans" in item for item in items)
    return bool(lists) and not items and isinstance(record.get("id"), int)


def read(source: Source, options: Options) -> Iterator[Item]:
    return records.documents(source, options, lambda record, name: convert(record, name, options))


def _marks(record: dict[str, Any], built: Builder) -> Iterator[Any]:
    """Spans and categories. A category may stand alone, or come with its score."""
    for marks in (record.get(key) or [] for key in _LISTS):
        if isinstance(marks, dict):
            built.labels |= {name: score >= 0.5 for name, score in marks.items()}
        else:
            yield from marks if isinstance(marks, list) else [str(marks)]


def convert(record: dict[str, Any], name: str, options: Options) -> Document:
    text = record.get("text", record.get("data"))
    if not isinstance(text, str):
        raise Unreadable("the record has no text.")
    built = Builder(text)
    for item in _marks(record, built):
        if isinstance(item, str):
            built.labels[item] = True
        elif isinstance(item, list):
            built.entity(item[2], [(offset(item[0]), offset(item[1]))])
        else:
            span = (
                offset(item.get("start_offset", item.get("start"))),
                offset(item.get("end_offset", item.get("end"))),
            )
            # Label Studio's JSON-MIN export has this shape too, with a list of labels.
            for type in item.get("labels") or [item["label"]]:
                built.entity(type, [span], key=item.get("id"))
    for relation in record.get("relations") or []:
        built.relation(relation["type"], relation["from_id"], relation["to_id"])
    metadata = {key: value for key, value in record.items() if key not in _OWN}
    metadata |= (record.get("meta") or {}) | (record.get("metadata") or {})
    if comments := record.get("Comments"):
        metadata["comments"] = [c["comment"] if isinstance(c, dict) else c for c in comments]
    name = first_name(record.get("name"), record.get("id"), name)
    return Document(name, text, built.graph_if_any(), metadata)


class Writer(writing.Writer):
    file = "doccano.jsonl"
    holds = frozenset({"metadata", "relations", "document labels"})

    def write(self, document: Document, graph: Graph) -> None:
        numbers = {entity.id: number for number, entity in enumerate(graph.entities)}
        entities = []
        for entity in graph.entities:
            start, end = hull(entity, self.losses)
            span = {"start_offset": start, "end_offset": end}
            entities.append({"id": numbers[entity.id], "label": entity.type, **span})
        relations = [
            {"id": number, "from_id": numbers[r.source], "to_id": numbers[r.target], "type": r.type}
            for number, r in enumerate(graph.relations)
        ]
        categories = [name for name, value in graph.labels.items() if value is True]
        if others := len(graph.labels) - len(categories):
            self.losses["document labels that are not simply true"] += others
        # doccano keeps a record's other fields as its metadata.
        record = {key: value for key, value in document.metadata.items() if key not in _OWN}
        clashing = {key: value for key, value in document.metadata.items() if key in _OWN}
        record |= {"name": document.name, "text": document.text, "entities": entities}
        record |= {"relations": relations, "cats": categories, "Comments": []}
        record |= {"metadata": clashing} if clashing else {}
        self.emit(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
