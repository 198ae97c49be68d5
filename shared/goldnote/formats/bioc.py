"""BioC: XML and JSON in, XML out. XML is first brought to the shape that the JSON has."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from lxml import etree

from goldnote import limits
from goldnote.formats import records, writing
from goldnote.formats.building import (
    Builder,
    Raw,
    read_reference,
    read_value,
    reference,
    spell_value,
)
from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.source import Source, Unreadable, explain
from goldnote.formats.xml import SAFE, Element, legal, malformed, refuse_entities
from goldnote.graph import Entity, Graph, Relation, Section

_IDENTIFIERS = ("identifier", "Identifier", "MESH", "concept_id")
_RESERVED = {"type", "note", "term", *_IDENTIFIERS}
_ATTRIBUTE, _LABEL = "attribute:", "label:"


def read(source: Source, options: Options) -> Iterator[Item]:
    found = _from_xml(source) if source.suffix != ".json" else _from_json(source, options)
    for index, record in enumerate(found, 1):
        try:
            yield _document(record, f"{source.name}-{index}", source.file)
        except Exception as error:
            cause = f"document {index}: {explain(error, 'BioC document')}"
            yield Problem(source.file, record.get("line"), cause)


def _from_json(source: Source, options: Options) -> Iterator[Raw]:
    with records.streamed(source, options) as parts:
        yield from parts.items(below=("documents", "PubTator3"))


def _from_xml(source: Source) -> Iterator[Raw]:
    refuse_entities(source.head())
    with source.open() as stream:
        try:
            for _, element in etree.iterparse(stream, tag="document", **SAFE):
                yield _as_json(element)
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise malformed(error) from None


def _as_json(element: Element) -> Raw:
    record: Raw = {**element.attrib, "line": element.sourceline, "infons": {}}
    for child in element:
        if child.tag == "infon":
            record["infons"][child.get("key")] = child.text or ""
        elif child.tag in ("id", "offset", "text"):
            record[child.tag] = child.text or ""
        else:
            record.setdefault(f"{child.tag}s", []).append(_as_json(child))
    return record


def _document(record: Raw, name: str, file: str) -> Document:
    passages = record.get("passages") or []
    parts = [part for passage in passages for part in [passage, *(passage.get("sentences") or [])]]
    pieces: list[str] = []
    length = 0
    for part in (part for part in parts if part.get("text")):
        offset = int(part.get("offset") or 0)
        if offset > limits.DOCUMENT_CHARACTERS:
            raise Unreadable(f"a passage starts past {limits.DOCUMENT_CHARACTERS:,} characters.")
        # A sentence may repeat its passage's text.
        if offset >= length or any(part is passage for passage in passages):
            gap = max(offset - length, 0 if offset == length else 1)
            pieces += " " * (gap - 1), "\n" if gap else "", part["text"]
            length += gap + len(part["text"])
    built = Builder("".join(pieces), file)
    for annotation in (
        found for part in [record, *parts] for found in part.get("annotations") or []
    ):
        _annotation(built, annotation)
    for relation in (found for part in [record, *parts] for found in part.get("relations") or []):
        _relation(built, relation)
    metadata = {}
    for key, value in (record.get("infons") or {}).items():
        if key.startswith(_LABEL):
            built.labels[key.removeprefix(_LABEL)] = read_value(value.split("\n"))
        else:
            metadata[key] = value
    document = Document(
        str(record.get("id") or name), built.text.text, built.graph_if_any(), metadata
    )
    document.warnings, document.line = built.warnings, record.get("line")
    return document


def _details(infons: dict[str, Any]) -> Raw:
    attributes = {
        key.removeprefix(_ATTRIBUTE): read_value(str(value).split("\n"))
        for key, value in infons.items()
        if key not in _RESERVED and value is not None
    }
    return {"attributes": attributes, "note": infons.get("note")}


def _annotation(built: Builder, annotation: Raw) -> None:
    infons = annotation.get("infons") or {}
    places = [(int(at["offset"]), int(at["length"])) for at in annotation.get("locations") or []]
    spans = [(offset, offset + length) for offset, length in places]
    if not spans:
        built.warn("an annotation has no location, and is left out.", annotation.get("line"))
    elif infons.keys() == {"section"}:
        built.section(infons["section"], spans[0])
    else:
        codes = str(next((infons[key] for key in _IDENTIFIERS if infons.get(key)), "")).split("|")
        terms = infons.get("term", "").split("\n")
        concepts = [
            read_reference(code) | {"term": term}
            for code, term in zip(codes, terms + [""] * len(codes), strict=False)
            if term or code not in ("", "-", "-1")
        ]
        quoted, key, line = annotation.get("text"), annotation.get("id"), annotation.get("line")
        type = infons.get("type") or "Entity"
        built.entity(type, spans, quoted, key, line, concepts=concepts, **_details(infons))


def _relation(built: Builder, relation: Raw) -> None:
    infons, nodes = dict(relation.get("infons") or {}), relation.get("nodes") or []
    type = infons.pop("type", None) or infons.pop("relation", None) or "related"
    ends = [node.get("refid") for node in nodes]
    if len(ends) == 2 and all(end in built.by_key for end in ends):
        built.relation(type, *ends, **_details(infons))
    elif not nodes:
        # It joins concepts and no mentions, so it is a label of the document.
        pairs = built.labels.setdefault(type, [])
        assert isinstance(pairs, list)
        pairs.append(" ".join(map(str, infons.values())))
    else:
        built.warn("a relation does not join two entities, and is left out.", relation.get("line"))


class Writer(writing.Writer):
    file = "corpus.bioc.xml"
    holds = frozenset(
        {"metadata", "attributes", "concepts", "relations", "attributes of relations"}
        | {"sections", "document labels", "notes"}
    )

    def start(self) -> None:
        self.emit(
            '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
            f"<collection><source>Goldnote</source><date>{date.today():%Y%m%d}</date><key/>\n".encode()
        )

    def _child(self, parent: Element, tag: str, text: str, **attributes: str) -> None:
        if legal(text) != text:
            self.losses["control characters (now spaces)"] += 1
        etree.SubElement(parent, tag, {k: legal(v) for k, v in attributes.items()}).text = legal(
            text
        )

    def _infons(self, parent: Element, item: Entity | Relation) -> None:
        infons = {"type": item.type, "note": item.note}
        for name, value in item.attributes.items():
            clashes = name in _RESERVED or name.startswith(_ATTRIBUTE)
            infons[_ATTRIBUTE * clashes + name] = "\n".join(spell_value(value))
        if isinstance(item, Entity) and item.concepts:
            infons["identifier"] = "|".join(map(reference, item.concepts))
            infons["term"] = "\n".join(concept.term for concept in item.concepts).rstrip("\n")
        for key, written in infons.items():
            if written:
                self._child(parent, "infon", written, key=key)

    def write(self, document: Document, graph: Graph) -> None:
        root = etree.Element("document")
        self._child(root, "id", document.name)
        for key, value in (
            document.metadata | {_LABEL + k: v for k, v in graph.labels.items()}
        ).items():
            if value is not None:
                self._child(root, "infon", "\n".join(spell_value(value)), key=key)
        passage = etree.SubElement(root, "passage")
        self._child(passage, "offset", "0")
        self._child(passage, "text", document.text)
        marked: list[Entity | Section] = [*graph.entities, *graph.sections]
        for item in marked:
            annotation = etree.SubElement(passage, "annotation", id=legal(item.id))
            if isinstance(item, Entity):
                self._infons(annotation, item)
            else:
                self._child(annotation, "infon", item.type, key="section")
            spans = item.spans if isinstance(item, Entity) else [item.span]
            for start, end in spans:
                etree.SubElement(annotation, "location", offset=str(start), length=str(end - start))
            self._child(annotation, "text", " ".join(document.text[a:b] for a, b in spans))
        for relation in graph.relations:
            element = etree.SubElement(root, "relation", id=legal(relation.id))
            self._infons(element, relation)
            for role, end_id in (("Arg1", relation.source), ("Arg2", relation.target)):
                etree.SubElement(element, "node", refid=legal(end_id), role=role)
        self.emit(etree.tostring(root, encoding="unicode").encode() + b"\n")

    def finish(self) -> None:
        self.emit(b"</collection>\n")
