"""CoNLL: a token and its tag on each line, and an empty line after each sentence."""

import re
from collections.abc import Iterator
from itertools import groupby

from goldnote.formats import writing
from goldnote.formats.building import Builder, hull, without_overlaps
from goldnote.formats.model import Document, Item, Options
from goldnote.formats.source import Source, Unreadable, problem
from goldnote.formats.tokens import WORD_OR_MARK, Tokens
from goldnote.graph import Graph
from goldnote.text import sentences

_TAG = re.compile(r"O|([BIESLU])[-_](.+)")


def read(source: Source, options: Options) -> Iterator[Item]:
    numbered = enumerate(source.lines(options.encoding), 1)
    parts = groupby(numbered, lambda line: line[1].startswith("-DOCSTART-"))
    blocks = (list(lines) for is_start, lines in parts if not is_start)
    filled = (block for block in blocks if any(line.strip() for _, line in block))
    block, index = next(filled, []), 0
    while block or not index:
        following, index = next(filled, []), index + 1
        try:
            yield _document(
                f"{source.name}-{index}" if following or index > 1 else source.name, block
            )
        except Exception as error:
            yield problem(error, source.file, block[0][0], "CoNLL document")
        block = following


def _document(name: str, lines: list[tuple[int, str]]) -> Document:
    pieces: list[str] = []
    found: list[tuple[str, int, int]] = []
    length, separator, is_open = 0, "", False
    for number, line in lines:
        cells = (
            [cell.strip() for cell in line.strip().split("\t")] if "\t" in line else line.split()
        )
        if not any(cells):
            separator, is_open = separator and "\n", False
            continue
        tag = _TAG.fullmatch(cells[-1]) if len(cells) > 1 else None
        if not tag:
            if line.startswith("#"):
                continue
            raise Unreadable(
                "a line needs a token first and a tag last: O, B-TYPE or I-TYPE.", number
            )
        pieces += separator, cells[0]
        start = length + len(separator)
        length, separator = start + len(cells[0]), " "
        if tag[1] in ("I", "E", "L") and is_open and found[-1][0] == tag[2]:
            found[-1] = tag[2], found[-1][1], length
        elif tag[1]:
            found.append((tag[2], start, length))
        is_open = tag[1] in ("B", "I")
    built = Builder("".join(pieces))
    for type, start, end in found:
        built.entity(type, [(start, end)])
    return Document(name, built.text.text, built.graph())


class Writer(writing.Writer):
    def write(self, document: Document, graph: Graph) -> None:
        entities = without_overlaps(graph.entities)
        if dropped := len(graph.entities) - len(entities):
            self.losses["entities that overlap a longer one"] += dropped
        tokens = Tokens(document.text, WORD_OR_MARK, entities)
        tags = ["O"] * len(tokens.spans)
        for entity in entities:
            type = re.sub(r"\s", "_", entity.type)
            if type != entity.type:
                self.losses["spaces in type names (now underscores)"] += 1
            inside = tokens.within(*hull(entity, self.losses))
            if not inside:
                self.losses["entities on nothing but spaces"] += 1
            for index in inside:
                tags[index] = f"{'B' if index == inside.start else 'I'}-{type}"
        starts = {start for start, _ in sentences(document.text)}
        lines: list[str] = []
        for (start, _), word, tag in zip(tokens.spans, tokens.words, tags, strict=True):
            if lines and start in starts and tag[0] != "I":
                lines.append("\n")
            lines.append(f"{word} {tag}\n")
        if " ".join(tokens.words) != document.text:
            self.losses["texts' own spacing (now one space between tokens)"] += 1
        self.put(f"{self.path_for(document.name)}.conll", "".join([*lines, "\n"]).encode())
