"""RadGraph, RadGraph2 and RadGraph-XL: whitespace tokens, with the end included."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.formats import records, writing
from goldnote.formats.building import Builder, hull, offset
from goldnote.formats.model import Document, Item, Options, Problem, first_name
from goldnote.formats.source import Source, Unreadable, explain
from goldnote.formats.tokens import WORD, Tokens
from goldnote.graph import Graph

SYSTEM = "radgraph"
_FIELDS = {"data_source": "source", "data_split": "split", "is_original": "is_original"}
_XL_TYPES = {
    f"{kind}::{certainty}": f"{short}-{mark}"
    for kind, short in (("Anatomy", "ANAT"), ("Observation", "OBS"))
    for certainty, mark in (
        ("definitely present", "DP"),
        ("uncertain", "U"),
        ("definitely absent", "DA"),
    )
}


def recognises(record: dict[str, Any]) -> bool:
    return {"sentences", "ner"} <= record.keys()


def read(source: Source, options: Options) -> Iterator[Item]:
    if source.suffix in records.LINE_SUFFIXES or records.is_array(source):
        yield from records.documents(source, options, lambda r, name: convert(r, name, options))
        return
    with records.streamed(source, options) as parts:
        for index, (key, report) in enumerate(parts.members(), 1):
            try:
                with records.naming_missing_fields():
                    yield _report(key, report, source.file, index)
            except Exception as error:
                yield Problem(
                    source.file, None, f"report {index}: {explain(error, 'RadGraph report')}"
                )


def _entity(
    built: Builder, spans: list[tuple[int, int]], first: int, last: int, label: str, **more: Any
) -> None:
    if not 0 <= first <= last < len(spans):
        raise Unreadable(f"tokens {first}–{last} are not within the text's {len(spans)} tokens.")
    entity = built.entity(_XL_TYPES.get(label, label), [(spans[first][0], spans[last][1])], **more)
    if label in _XL_TYPES:
        entity["extras"] = {"radgraph": label}


def _report(key: str, report: dict[str, Any], file: str, index: int) -> Document:
    metadata = {
        ours: report[name] for name, ours in _FIELDS.items() if report.get(name) is not None
    }
    if mimic := re.fullmatch(r"p\d+/(p\d+)/(s\d+)\.txt", key):
        metadata |= {"patient": mimic[1], "study": mimic[2]}
    document = Document(key, report["text"], None, metadata)
    if not isinstance(document.text, str):
        raise Unreadable("its text is not a string.")
    spans = [word.span() for word in WORD.finditer(document.text)]

    def graph(entities: dict[str, Any]) -> Graph:
        built = Builder(document.text)
        for id, found in entities.items():
            _entity(
                built,
                spans,
                offset(found["start_ix"]),
                offset(found["end_ix"]),
                found["label"],
                key=id,
            )
            if (
                built.entities[-1]["text"].split()
                != found.get("tokens", built.entities[-1]["text"]).split()
            ):
                cause = f"report {index}: entity {len(built.entities)} differs from its tokens."
                document.warnings.append(Problem(file, None, cause))
        for id, found in entities.items():
            for type, target in found.get("relations") or []:
                built.relation(type, id, str(target))
        return built.graph()

    for labeler in sorted(name for name in report if name.startswith("labeler")):
        document.layers[labeler] = graph(report[labeler]["entities"])
    if "entities" in report and metadata.get("split") == "inference":
        del metadata["split"]
        document.systems[SYSTEM] = graph(report["entities"])
        # CheXpert's reports are numbered afresh in the inference file.
        document.name = f"inference/{key}" if key.isdigit() else key
    elif "entities" in report:
        document.graph = graph(report["entities"])
    return document


def convert(record: dict[str, Any], name: str, options: Options) -> Document:
    """A line of RadGraph-XL's data set, which is in DyGIE's layout."""
    words = [word for sentence in record["sentences"] for word in sentence]
    spans, start = [], 0
    for word in words:
        spans.append((start, start + len(word)))
        start += len(word) + 1
    built = Builder(" ".join(words))
    for first, last, label, *_ in (found for sentence in record["ner"] for found in sentence):
        _entity(built, spans, first, last, label, key=(first, last))
    for found in (found for sentence in record.get("relations", []) for found in sentence):
        built.relation(found[4], (found[0], found[1]), (found[2], found[3]))
    metadata = {"source": record["dataset"]} if record.get("dataset") else {}
    name = "/".join([*map(str, metadata.values()), first_name(record.get("doc_key"), name)])
    return Document(name, built.text.text, built.graph(), metadata)


class Writer(writing.Writer):
    file = "radgraph.json"
    holds = frozenset({"relations", "metadata"})

    def start(self) -> None:
        self.emit(b"{")

    def write(self, document: Document, graph: Graph) -> None:
        tokens = Tokens(document.text, WORD, graph.entities)
        text = " ".join(tokens.words)
        if text != document.text:
            self.losses["texts' own spacing (now one space between tokens)"] += 1
        numbers: dict[str, str] = {}
        entities: dict[str, dict[str, Any]] = {}
        for entity in graph.entities:
            if not (inside := tokens.within(*hull(entity, self.losses))):
                self.losses["entities on nothing but spaces"] += 1
                continue
            spelled = str(entity.extras.get("radgraph"))
            numbers[entity.id] = str(len(numbers) + 1)
            entities[numbers[entity.id]] = {
                "tokens": " ".join(tokens.words[inside.start : inside.stop]),
                "label": spelled if _XL_TYPES.get(spelled) == entity.type else entity.type,
                "start_ix": inside[0],
                "end_ix": inside[-1],
                "relations": [],
            }
        for relation in graph.relations:
            if relation.source in numbers and relation.target in numbers:
                link = [relation.type, numbers[relation.target]]
                entities[numbers[relation.source]]["relations"].append(link)
            else:
                self.losses["relations"] += 1
        metadata = document.metadata
        in_key = {k for k in ("patient", "study") if str(metadata.get(k)) in document.name}
        if metadata.keys() - {*_FIELDS.values(), *in_key}:
            self.losses["metadata other than source and split"] += 1
        report = {name: metadata[ours] for name, ours in _FIELDS.items() if ours in metadata}
        member = orjson.dumps({document.name: {"text": text, "entities": entities, **report}})
        self.emit((b",\n" if self.count else b"\n") + member[1:-1])

    def finish(self) -> None:
        self.emit(b"\n}\n")
