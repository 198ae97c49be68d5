"""PubTator: a title line, an abstract line, then a tab-separated line for each mention."""

import re
from collections.abc import Iterator
from itertools import groupby

from goldnote.formats import writing
from goldnote.formats.building import Builder, hull, read_reference, reference
from goldnote.formats.model import Document, Item, Options
from goldnote.formats.source import Source, Unreadable, problem
from goldnote.graph import Entity, Graph

_PASSAGE = re.compile(r"[^|\t]+\|[a-z]\|")
_BREAK = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def read(source: Source, options: Options) -> Iterator[Item]:
    numbered = enumerate(source.lines(options.encoding), 1)
    lines = ((number, line.rstrip("\r\n")) for number, line in numbered if line.strip())
    for name, group in groupby(lines, lambda line: re.split(r"[|\t]", line[1], maxsplit=1)[0]):
        block = list(group)
        try:
            yield _document(name.strip(), block, source.file)
        except Exception as error:
            yield problem(error, source.file, block[0][0], "PubTator record")


def _document(name: str, block: list[tuple[int, str]], file: str) -> Document:
    passages = [line.split("|", 2)[2] for _, line in block if _PASSAGE.match(line)]
    if not passages:
        raise Unreadable("the record has no title line, such as 123|t|Title.")
    # Offsets count one character between title and abstract.
    built = Builder("\n".join(passages if passages[-1] else passages[:-1]), file)
    for number, line in block:
        if _PASSAGE.match(line):
            continue
        cells = line.split("\t")
        if len(cells) >= 5 and cells[1].isdecimal() and cells[2].isdecimal():
            written = cells[5].strip() if len(cells) > 5 else ""
            codes = [code for code in re.split(r"[|+;,]", written) if code not in ("", "-", "-1")]
            span = int(cells[1]), int(cells[2])
            concepts = [*map(read_reference, codes)]
            entity = built.entity(
                cells[4].strip(), [span], cells[3], line=number, concepts=concepts
            )
            if "|".join(codes) != written or cells[6:]:
                entity["extras"] = {"pubtator": [written, *cells[6:]]}
        elif len(cells) >= 4 and not cells[1].isdecimal():
            # A relation joins two concepts and no mentions, so it is a label of the document.
            pairs = built.labels.setdefault(cells[1], [])
            assert isinstance(pairs, list)
            pairs.append(" ".join(cells[2:]).strip())
        else:
            raise Unreadable(
                "a mention needs id, start, end, text and type, with tabs between.", number
            )
    graph = built.graph_if_any()
    return Document(name, built.text.text, graph, warnings=built.warnings, line=block[0][0])


def _identifiers(entity: Entity) -> list[str]:
    codes = [reference(concept) for concept in entity.concepts if concept.code]
    kept = entity.extras.get("pubtator")
    if isinstance(kept, list) and kept:
        before = [code for code in re.split(r"[|+;,]", str(kept[0])) if code not in ("", "-", "-1")]
        if before == codes:
            return [str(cell) for cell in kept]
    return ["|".join(codes)]


class Writer(writing.Writer):
    file = "corpus.pubtator"
    holds = frozenset({"concepts", "document labels"})

    def write(self, document: Document, graph: Graph) -> None:
        name = _BREAK.sub("_", document.name).replace("|", "_")
        if name != document.name:
            self.losses["bars and tabs in document names"] += 1
        title, newline, abstract = document.text.partition("\n")
        if _BREAK.search(title + abstract) or (newline and not abstract):
            self.losses["texts' line breaks and tabs (now spaces)"] += 1
        if newline and not abstract:
            title += " "
        lines = [f"{name}|t|{_BREAK.sub(' ', title)}", f"{name}|a|{_BREAK.sub(' ', abstract)}"]
        rows = []
        for entity in graph.entities:
            start, end = hull(entity, self.losses)
            rows.append(
                [str(start), str(end), document.text[start:end], entity.type, *_identifiers(entity)]
            )
            if terms := sum(bool(concept.term) for concept in entity.concepts):
                self.losses["terms of concepts"] += terms
        for label, pairs in graph.labels.items():
            if (
                isinstance(pairs, list)
                and not label.isdecimal()
                and all(len(p.split()) > 1 for p in pairs)
            ):
                rows += [[label, *pair.split()] for pair in pairs]
            else:
                self.losses["document labels"] += 1
        lines += ["\t".join([name, *(_BREAK.sub(" ", cell) for cell in row)]) for row in rows]
        self.emit(("\n".join(lines) + "\n\n").encode())
