"""JSON files as a stream of records, however they are laid out."""

import io
from collections.abc import Callable, Iterator
from typing import Any

import orjson

from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.source import NoDocument, Source, Unreadable, decode, explain, problem

BOM = b"\xef\xbb\xbf"
LINE_SUFFIXES = (".jsonl", ".ndjson")


def loads(text: str | bytes, line: int | None = None) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        cause = f"it is not valid JSON at column {error.colno}: {error.msg}."
        raise Unreadable(cause, line or error.lineno) from None


def is_array(source: Source) -> bool:
    return source.head(1024).removeprefix(BOM).lstrip().startswith(b"[")


def streamed(source: Source, members: bool, prefix: str = "item") -> Iterator[Any]:
    """The items of a top-level array, or the (key, value) members of a top-level object."""
    import ijson

    with source.open() as stream:
        if stream.read(3) != BOM:
            stream.seek(0)
        count = 0
        try:
            parse, prefix = (ijson.kvitems, "") if members else (ijson.items, prefix)
            for record in parse(stream, prefix, use_float=True):
                yield record
                count += 1
        except (ijson.JSONError, UnicodeDecodeError):
            raise Unreadable(
                f"it is not valid UTF-8 JSON after {count:,} records. Was it cut short?"
            ) from None


def _records(source: Source, options: Options) -> Iterator[tuple[int | None, Any]]:
    if is_array(source) and source.suffix not in LINE_SUFFIXES:
        yield from ((None, record) for record in streamed(source, members=False))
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


def documents(
    source: Source, options: Options, convert: Callable[[dict[str, Any], str], Document]
) -> Iterator[Item]:
    """Convert each record, given the name that it takes if it has none. A bad one stands alone."""
    for index, (line, record) in enumerate(_records(source, options), 1):
        try:
            if isinstance(record, Unreadable):
                raise record
            if not isinstance(record, dict):
                raise NoDocument("a record must be a JSON object.")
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
