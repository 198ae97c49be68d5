"""Label Studio's JSON tasks, and the labeling configuration that goes with them."""

from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.formats import records, writing
from goldnote.formats.label_studio.controls import Controls
from goldnote.formats.label_studio.results import from_results, to_results
from goldnote.formats.model import Document, Item, Options, Problem, first_name
from goldnote.formats.source import Source, Unreadable
from goldnote.graph import Graph

SYSTEM = "label-studio"


def recognises(record: dict[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) and "text" not in record


def read(source: Source, options: Options) -> Iterator[Item]:
    return records.documents(source, options, lambda task, name: convert(task, name, options))


def _text_key(task: dict[str, Any], options: Options) -> str:
    strings = {key: value for key, value in task["data"].items() if isinstance(value, str)}
    works = [*(task.get("annotations") or []), *(task.get("predictions") or [])]
    results = [work.get("result") or [] for work in works if isinstance(work, dict)]
    targets = {item["to_name"] for items in results for item in items if item["type"] == "labels"}
    if len(targets) > 1:
        raise Unreadable("the task has regions on several texts; a document has one.")
    if not strings:
        raise Unreadable("the task's data holds no text.")
    named = [key for key in (*options.text_columns, *targets, "text") if key in strings]
    return named[0] if named else max(strings, key=lambda key: len(strings[key]))


def convert(task: dict[str, Any], name: str, options: Options) -> Document:
    key, metadata = _text_key(task, options), dict(task["data"])
    text = metadata.pop(key)
    name = first_name(metadata.pop(options.name_column or "name", None), task.get("id"), name)
    document = Document(name, text, None, metadata)
    warnings: list[Problem] = document.warnings
    done = [work for work in task.get("annotations") or [] if not work.get("was_cancelled")]
    for work in done:
        graph = from_results(text, work.get("result") or [], warnings)
        if len(done) == 1 or (work.get("ground_truth") and document.graph is None):
            document.graph = graph
            continue
        person = work.get("completed_by")
        person = person.get("email") or person.get("id") if isinstance(person, dict) else person
        owner = person if isinstance(person, str) else f"{SYSTEM}-{person or 'annotator'}"
        taken = owner in document.layers
        document.layers[f"{owner}-{len(document.layers) + 1}" if taken else owner] = graph
    predictions = [work for work in task.get("predictions") or [] if isinstance(work, dict)]
    if predictions:
        document.systems[SYSTEM] = from_results(text, predictions[-1].get("result") or [], warnings)
    return document


class Writer(writing.Writer):
    file = "tasks.json"
    holds = frozenset(
        {"metadata", "attributes", "concepts", "relations", "sections", "document labels"}
        | {"notes", "confidences"}
    )

    def start(self) -> None:
        self._controls = Controls.for_schema(self.schema)
        self.emit(b"[")

    def write(self, document: Document, graph: Graph) -> None:
        self._controls.extend(graph)
        if document.metadata.keys() & {"name", "text"}:
            self.losses["metadata fields called name or text"] += 1
        task: dict[str, Any] = {
            "data": document.metadata | {"name": document.name, "text": document.text}
        }
        if document.graph is not None:
            task["annotations"] = [
                {"result": to_results(document.text, graph, self._controls, self.losses)}
            ]
        self.emit((b",\n" if self.count else b"\n") + orjson.dumps(task))

    def finish(self) -> None:
        self.emit(b"\n]\n")
        self.close()
        self.put("label_config.xml", self._controls.to_xml())
