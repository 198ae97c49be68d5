"""Our own format, which holds everything: a document and its graph on each line."""

from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.formats import records, writing
from goldnote.formats.model import Document, Item, Options
from goldnote.formats.source import Source, Unreadable
from goldnote.graph import Graph, quote


def read(source: Source, options: Options) -> Iterator[Item]:
    return records.documents(source, options, _document)


def _document(record: dict[str, Any], default_name: str) -> Document:
    text, metadata = record.get("text"), record.get("metadata") or {}
    if not isinstance(text, str):
        raise Unreadable("the record has no text.")
    if not isinstance(metadata, dict):
        raise Unreadable("metadata must be an object.")
    graph = None
    if not record.keys().isdisjoint(Graph.model_fields):
        graph = Graph.model_validate(record)
        for entity in graph.entities:
            covered = quote(text, entity.spans)
            if entity.text and entity.text != covered:
                raise Unreadable(
                    f"the text of entity {entity.id} is not what its spans cover. "
                    "Offsets count Unicode code points, end excluded."
                )
            entity.text = covered
    return Document(str(record.get("name", default_name)), text, graph, metadata)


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
