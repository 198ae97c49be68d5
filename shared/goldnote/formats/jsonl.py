"""Our own format, which holds everything: a document and its graph on each line.

Other tools' records come in files of the same kind, so each record is told by its shape.
"""

from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.formats import doccano, label_studio, radgraph, records, writing
from goldnote.formats.columns import Columns
from goldnote.formats.model import Document, Item, Options, first_name
from goldnote.formats.source import Source, Unreadable
from goldnote.graph import Graph, quote

_PARTS = {"entities": list, "relations": list, "sections": list, "labels": dict}


def read(source: Source, options: Options) -> Iterator[Item]:
    def convert(record: dict[str, Any], name: str) -> Document:
        if options.format is None:
            for tool in (label_studio, radgraph, doccano):
                if tool.recognises(record):
                    converted: Document = tool.convert(record, name, options)
                    return converted
        ours = "metadata" in record or any(isinstance(record.get(k), v) for k, v in _PARTS.items())
        if ours and "text" in record and not options.text_columns:
            return annotated(record, name)
        return Columns(record, options).document(record, name, options.date_order)

    return records.documents(source, options, convert)


def annotated(record: dict[str, Any], default_name: str) -> Document:
    text, metadata = record["text"], record.get("metadata") or {}
    if not isinstance(text, str) or not isinstance(metadata, dict):
        raise Unreadable("text must be a string, and metadata an object.")
    graph = None
    if not record.keys().isdisjoint(_PARTS):
        graph = Graph.model_validate(record)
        for entity in graph.entities:
            covered = quote(text, entity.spans)
            if entity.text and entity.text != covered:
                raise Unreadable(
                    f"the text of entity {entity.id} is not what its spans cover. "
                    "Offsets count Unicode code points, end excluded."
                )
            entity.text = covered
    others = record.keys() - {"name", "id", "text", "metadata", *Graph.model_fields}
    metadata = {key: record[key] for key in sorted(others)} | metadata
    name = first_name(record.get("name"), record.get("id"), default_name)
    return Document(name, text, graph, metadata)


class Writer(writing.Writer):
    file = "documents.jsonl"

    def start(self) -> None:
        self.put(
            "schema.json", self.schema.model_dump_json(indent=2, exclude_defaults=True).encode()
        )

    def add(self, document: Document) -> None:
        record = {"name": document.name, "text": document.text, "metadata": document.metadata}
        if document.graph is not None:
            record |= {"entities": [], **document.graph.model_dump(exclude_defaults=True)}
        self.emit(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        self.count += 1
