"""spaCy's DocBin, read and written without spaCy, which is far larger than this job."""

import struct
import zlib
from array import array
from collections.abc import Iterator
from typing import Any

import msgpack

from goldnote.formats import writing
from goldnote.formats.building import Builder, hull, read_reference, reference, without_overlaps
from goldnote.formats.model import Document, Item, Options
from goldnote.formats.source import FILE_BYTES, Source, Unreadable
from goldnote.formats.spacy.strings import string_id
from goldnote.formats.tokens import WORD_OR_MARK, Tokens
from goldnote.graph import Entity, Graph

_ATTRIBUTES = [string_id(name) for name in ("ORTH", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID")]
_MISSING, _INSIDE, _OUTSIDE, _BEGIN = range(4)
_SPAN = struct.Struct(">QQQllll")
_BATCH = 1_000


def _unpack(data: bytes | None) -> Any:
    return msgpack.unpackb(data, use_list=False, strict_map_key=False) if data else ()


def read(source: Source, options: Options) -> Iterator[Item]:
    unpacker = zlib.decompressobj()
    packed = unpacker.decompress(source.data(), 4 * FILE_BYTES)
    if not unpacker.eof:
        raise Unreadable(f"it is cut short, or unpacks to over {4 * FILE_BYTES >> 20:,} MiB.")
    bin = _unpack(packed)
    strings = {string_id(string): string for string in ("", *bin["strings"])}
    values, width, first = memoryview(bin["tokens"]).cast("Q"), len(bin["attrs"]), 0
    for index, count in enumerate(memoryview(bin["lengths"]).cast("i")):
        rows = values[first * width : (first + count) * width]
        columns = {name: rows[place::width].tolist() for place, name in enumerate(bin["attrs"])}
        words, tags, types, links = (columns.get(name, [0] * count) for name in _ATTRIBUTES)
        pieces, spans, length = [], [], 0
        for word, space in zip(words, bin["spaces"][first : first + count], strict=True):
            pieces.append(strings[word] + " " * space)
            spans.append((length, length + len(strings[word])))
            length += len(pieces[-1])
        first += count
        found = _entities(spans, tags, types, links)
        own = {key: bin[key][index] for key in ("span_groups", "cats", "user_data") if bin.get(key)}
        grouped = [
            (start, end, type, link)
            for group in _unpack(own.get("span_groups"))
            for _, link, type, _, _, start, end in map(_SPAN.unpack, _unpack(group)["spans"])
        ]
        built = Builder("".join(pieces))
        repeated = set(grouped)
        for start, end, type, link in [*grouped, *(span for span in found if span not in repeated)]:
            concepts = [read_reference(code) for code in strings.get(link, "").split("|") if code]
            built.entity(strings[type] or "Entity", [(start, end)], concepts=concepts)
        built.labels = {name: score >= 0.5 for name, score in own.get("cats", {}).items()}
        user = dict(_unpack(own.get("user_data")))
        metadata = {
            k: [*v] if isinstance(v, tuple) else v for k, v in user.get("metadata", {}).items()
        }
        graph = built.graph() if any(tags) else built.graph_if_any()
        yield Document(
            str(user.get("name", f"{source.name}-{index + 1}")), built.text.text, graph, metadata
        )


def _entities(
    spans: list[tuple[int, int]], tags: list[int], types: list[int], links: list[int]
) -> list[tuple[int, int, int, int]]:
    found: list[tuple[int, int, int, int]] = []
    for (start, end), tag, type, link in zip(spans, tags, types, links, strict=True):
        if tag == _INSIDE and found:
            found[-1] = found[-1][0], end, *found[-1][2:]
        elif tag == _BEGIN and type:
            found.append((start, end, type, link))
    return found


def _words(text: str, entities: list[Entity]) -> Tokens:
    """spaCy keeps one space after a token as a flag, and any other white space as a token."""
    tokens = Tokens(text, WORD_OR_MARK, entities)
    cuts = {edge for entity in entities for edge in (entity.start, entity.end)}
    ends = {entity.end for entity in entities}
    spans: list[tuple[int, int]] = []
    position = 0
    for start, end in [*tokens.spans, (len(text), len(text))]:
        while position < start:
            flag = text[position] == " " and spans and spans[-1][1] == position
            if (
                flag
                and position + 1 not in ends
                and not (position in cuts and position not in ends)
            ):
                position += 1
                continue
            stop = next((cut for cut in range(position + 1, start) if cut in cuts), start)
            spans.append((position, stop))
            position = stop
        spans += [(start, end)] * (start < end)
        position = end
    return tokens.replaced(spans)


class Writer(writing.Writer):
    """Every entity goes to the span group `sc`, and those that do not overlap to `ents` too."""

    holds = frozenset({"metadata", "concepts", "document labels"})

    def start(self) -> None:
        self._tokens, self._lengths, self._spaces = array("Q"), array("i"), bytearray()
        self._strings: dict[str, int] = {}
        self._each: dict[str, list[Any]] = {
            "cats": [],
            "flags": [],
            "span_groups": [],
            "user_data": [],
        }

    def _id(self, string: str) -> int:
        if string not in self._strings:
            self._strings[string] = string_id(string)
        return self._strings[string]

    def _marks(self, entity: Entity) -> tuple[int, int]:
        link = "|".join(reference(concept) for concept in entity.concepts if concept.code)
        return self._id(entity.type), self._id(link)

    def write(self, document: Document, graph: Graph) -> None:
        text, tokens = document.text, _words(document.text, graph.entities)
        tag = _MISSING if document.graph is None else _OUTSIDE
        rows = [(self._id(word), tag, 0, 0) for word in tokens.words]
        for entity in without_overlaps(graph.entities):
            inside = tokens.within(entity.start, entity.end)
            for index in inside:
                tag = _BEGIN if index == inside.start else _INSIDE
                rows[index] = rows[index][0], tag, *self._marks(entity)
        spans = []
        for entity in graph.entities:
            type, link = self._marks(entity)
            if inside := tokens.within(*hull(entity, self.losses)):
                edges = tokens.spans[inside[0]][0], tokens.spans[inside[-1]][1]
                spans.append(_SPAN.pack(0, link, type, inside.start, inside.stop, *edges))
            else:
                self.losses["entities on nothing but spaces"] += 1
            if terms := sum(bool(concept.term) for concept in entity.concepts):
                self.losses["terms of concepts"] += terms
        cats = {
            name: float(value) for name, value in graph.labels.items() if isinstance(value, bool)
        }
        if others := len(graph.labels) - len(cats):
            self.losses["document labels that are not true or false"] += others
        following = [start for start, _ in tokens.spans[1:]] + [len(text)]
        self._spaces += bytes(
            start - end for (_, end), start in zip(tokens.spans, following, strict=False)
        )
        self._tokens.extend(value for row in rows for value in row)
        self._lengths.append(len(rows))
        group = msgpack.packb({"name": "sc", "attrs": {}, "spans": spans})
        user = msgpack.packb({"name": document.name, "metadata": document.metadata})
        each = cats, {"has_unknown_spaces": False}, msgpack.packb({group: ["sc"]}), user
        for values, value in zip(self._each.values(), each, strict=True):
            values.append(value)
        if len(self._lengths) == _BATCH:
            self._flush(self.count)

    def finish(self) -> None:
        if self._lengths:
            self._flush(self.count - 1)

    def _flush(self, last: int) -> None:
        arrays = {"tokens": self._tokens, "spaces": self._spaces, "lengths": self._lengths}
        bin = {
            "version": "0.1",
            "attrs": _ATTRIBUTES,
            "strings": sorted(self._strings),
            **self._each,
        }
        packed = msgpack.packb(bin | {name: bytes(values) for name, values in arrays.items()})
        self.put(f"corpus-{last // _BATCH + 1:04}.spacy", zlib.compress(packed))
        self.start()
