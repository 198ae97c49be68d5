"""The one way out: documents into a folder or a zip archive, with an account of what was lost."""

import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, ClassVar

from goldnote.formats.model import Document
from goldnote.formats.registry import WRITABLE, named
from goldnote.graph import Graph
from goldnote.schema import Schema

Target = Path | zipfile.ZipFile
_UNSAFE = re.compile(r'[\x00-\x1f\\:*?"<>|]|^\.|^~(?=\$)|^_(?=_MACOSX)|^$')


class Writer:
    """A format's writer. `losses` counts, by plain description, what its files cannot hold."""

    holds: ClassVar[frozenset[str]] = frozenset()
    # A format that puts every document in one file names it here.
    file: ClassVar[str | None] = None

    def __init__(self, target: Target, schema: Schema, stack: ExitStack) -> None:
        self.schema = schema
        self.losses: Counter[str] = Counter()
        self.count = 0
        self._target, self._stack = target, stack
        self._taken: set[str] = set()
        self._stream: IO[bytes] | None = None

    def add(self, document: Document) -> None:
        graph = document.graph or Graph()
        for feature, count in _features(document, graph).items():
            if count and feature not in self.holds:
                self.losses[feature] += count
        self.write(document, graph)
        self.count += 1

    def start(self) -> None:
        """Write what comes before the documents."""

    def write(self, document: Document, graph: Graph) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write what comes after the documents."""

    def emit(self, data: bytes) -> None:
        """Append to the format's one file."""
        if self._stream is None:
            assert self.file
            if isinstance(self._target, Path):
                stream: IO[bytes] = (self._target / self.file).open("wb")
            else:
                stream = self._target.open(self.file, "w", force_zip64=True)
            self._stream = self._stack.enter_context(stream)
        self._stream.write(data)

    def close(self) -> None:
        """End the format's one file. A zip archive takes no other while it is open."""
        self._stack.close()

    def put(self, path: str, data: bytes) -> None:
        if isinstance(self._target, Path):
            file = self._target / path
            if "/" in path:
                file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        else:
            self._target.writestr(path, data)

    def path_for(self, name: str) -> str:
        """A path below the target that no other document has, even where case is ignored."""
        parts = [_UNSAFE.sub("_", part) for part in name.split("/")]
        path = stem = "/".join(part.encode()[:230].decode(errors="ignore") for part in parts)
        copy = 1
        while (key := unicodedata.normalize("NFC", path).casefold()) in self._taken:
            copy += 1
            path = f"{stem}-{copy}"
        self._taken.add(key)
        if path != name:
            self.losses["document names that cannot be file names (changed)"] += 1
        return path


def _features(document: Document, graph: Graph) -> dict[str, int]:
    entities, relations = graph.entities, graph.relations
    return {
        "metadata": bool(document.metadata),
        "attributes": sum(len(entity.attributes) for entity in entities),
        "concepts": sum(len(entity.concepts) for entity in entities),
        "relations": len(relations),
        "attributes of relations": sum(len(relation.attributes) for relation in relations),
        "sections": len(graph.sections),
        "document labels": len(graph.labels),
        "notes": sum(bool(item.note) for item in graph.annotations()),
        "flags for the adjudicator": sum(item.flagged for item in graph.annotations()),
        "confidences": sum(item.confidence is not None for item in graph.annotations()),
    }


@contextmanager
def writer(format: str, target: Target, schema: Schema | None = None) -> Iterator[Writer]:
    """Take documents one by one, so that a corpus never has to fit in memory."""
    kind: type[Writer] = named(format, WRITABLE).load().Writer
    if isinstance(target, Path):
        target.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        opened = kind(target, schema or Schema(), stack)
        opened.start()
        if opened.file:
            opened.emit(b"")
        yield opened
        opened.finish()


def write(
    format: str, documents: Iterable[Document], target: Target, schema: Schema | None = None
) -> Counter[str]:
    """Write them all, and return the losses."""
    with writer(format, target, schema) as opened:
        for document in documents:
            opened.add(document)
    return opened.losses
