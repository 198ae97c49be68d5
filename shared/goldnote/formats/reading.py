"""The one way in: any file, folder or archive, as a stream of documents and problems."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import orjson

from goldnote import graph, limits
from goldnote.errors import GoldnoteError, Invalid, TooLarge
from goldnote.formats.detection import detect
from goldnote.formats.model import Document, Item, Options, Problem, Skipped
from goldnote.formats.registry import READABLE, named
from goldnote.formats.scanning import Found, scan
from goldnote.formats.source import NoDocument, Source, problem

METADATA_CHARACTERS = 10_000
_DEFAULTS = Options()


def read(
    content: Path | bytes | IO[bytes], name: str = "", options: Options = _DEFAULTS
) -> Iterator[Item]:
    """Bad input never raises and never stops the rest: it is yielded as a `Problem`."""
    with scan(content, name) as found:
        for source in found:
            yield from read_source(source, options)


def read_source(source: Found, options: Options = _DEFAULTS) -> Iterator[Item]:
    """Read one entry of a `scan`. Every graph yielded fits its text and the limits."""
    if not isinstance(source, Source):
        yield source
        return
    chosen = named(options.format, READABLE) if options.format else None
    format = None
    try:
        format = detect(source, chosen)
        if format is None and not source.size:
            raise NoDocument("it is empty.")
        if format is None:
            raise NoDocument("it is not in a format that holds documents.")
        item = None
        for item in format.read(source, options):
            yield _finished(item, source, options) if isinstance(item, Document) else item
        if item is None:
            raise NoDocument("it holds no document. Was it saved empty?")
    except NoDocument as error:
        yield (
            Problem(source.file, None, error.cause)
            if source.alone
            else Skipped(source.file, error.cause)
        )
    except Exception as error:
        yield problem(error, source.file, None, f"{format.title} file" if format else "file")


def _finished(document: Document, source: Source, options: Options) -> Document | Problem:
    document.file = document.file or source.file
    try:
        _check(document)
    except GoldnoteError as error:
        return Problem(document.file, document.line, error.message)
    if document.metadata:
        document.metadata = dict(_flattened(document))
    if options.types:
        for layer in document.graphs():
            for annotation in layer.annotations():
                annotation.type = options.types.get(annotation.type, annotation.type)
    return document


def _flattened(document: Document) -> Iterator[tuple[str, Any]]:
    """Metadata is flat, so a value with more structure is kept as its JSON."""
    for key, value in document.metadata.items():
        if isinstance(value, list | dict):
            plain = isinstance(value, list) and all(isinstance(one, str) for one in value)
            value = value if plain else orjson.dumps(value).decode()
        longest = max(map(len, value), default=0) if isinstance(value, list) else len(str(value))
        if longest > METADATA_CHARACTERS or not 0 < len(key) <= 256:
            cause = f"metadata unnamed or over {METADATA_CHARACTERS:,} characters is left out."
            document.warnings.append(Problem(document.file, document.line, cause))
        else:
            yield key, value


def _check(document: Document) -> None:
    if len(document.text) > limits.DOCUMENT_CHARACTERS:
        raise TooLarge(
            f"the text has {len(document.text):,} characters; "
            f"the limit is {limits.DOCUMENT_CHARACTERS:,}. Split the document."
        )
    if not document.name.strip():
        raise Invalid("the document's name is empty.")
    _check_value([document.name, document.text, document.metadata], 0)
    for layer in document.graphs():
        graph.check(layer, len(document.text))


def _check_value(value: Any, depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise TooLarge(f"the metadata nests more than {limits.JSON_DEPTH} deep.")
    if isinstance(value, str) and not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Invalid("it holds half of a surrogate pair, which is not Unicode.") from None
    elif isinstance(value, dict | list):
        for member in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_value(member, depth + 1)
