"""JSON files as a stream of records, however they are laid out."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from goldnote.formats.json_stream import JsonStream
from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.source import (
    NoDocument,
    Source,
    Unreadable,
    decode,
    explain,
    problem,
    undecodable,
)

BOM = b"\xef\xbb\xbf"
LINE_SUFFIXES = (".jsonl", ".ndjson")


def loads(text: str | bytes, line: int | None = None) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        cause = f"it is not valid JSON at column {error.colno}: {error.msg}."
        raise Unreadable(cause, line or error.lineno) from None


def is_array(source: Source) -> bool:
    start = rb"\s*\[\s*\{" if source.suffix in LINE_SUFFIXES else rb"\s*\["
    return bool(re.match(start, source.head(1024).removeprefix(BOM)))


@contextmanager
def streamed(source: Source, options: Options) -> Iterator[JsonStream]:
    with source.open() as stream:
        try:
            yield (parts := JsonStream(io.TextIOWrapper(stream, options.encoding, newline="")))
            parts.end()
        except UnicodeDecodeError:
            raise undecodable(options.encoding, None, source.file) from None


def read(source: Source, options: Options) -> Iterator[tuple[int | None, Any]]:
    if is_array(source):
        with streamed(source, options) as parts:
            yield from ((None, record) for record in parts.items())
    elif source.suffix in LINE_SUFFIXES or _one_per_line(source.head().lstrip()):
        for number, line in enumerate(source.lines(options.encoding), 1):
            try:
                if line.strip():
                    yield number, loads(line, number)
            except Unreadable as error:
                yield number, error
    else:
        yield None, loads(decode(source.data(), options.encoding))


def _one_per_line(head: bytes) -> bool:
    first = io.BytesIO(head).readline().rstrip()
    return first.endswith(b"}") or len(first) == len(head)


@contextmanager
def naming_missing_fields() -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise Unreadable(f"the field {str(error.args[0])[:40]} is missing.") from None


def documents(
    source: Source, options: Options, convert: Callable[[dict[str, Any], str], Document]
) -> Iterator[Item]:
    """Convert each record, given the name that it takes if it has none. A bad one stands alone."""
    for index, (line, record) in enumerate(read(source, options), 1):
        try:
            if isinstance(record, Unreadable):
                raise record
            if not isinstance(record, dict):
                raise NoDocument("a record must be a JSON object.")
            with naming_missing_fields():
                document = convert(record, f"{source.name}-{index}")
        except Exception as error:
            if isinstance(error, NoDocument) and index == 1:
                raise
            if line:
                yield problem(error, source.file, line, "record")
            else:
                yield Problem(source.file, None, f"record {index}: {explain(error, 'record')}")
        else:
            document.line = line
            document.warnings = [Problem(source.file, line, w.cause) for w in document.warnings]
            yield document
