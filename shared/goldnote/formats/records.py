"""JSON files as a stream of records, however they are laid out."""

import io
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import IO, Any

import orjson

from goldnote import limits
from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.source import NoDocument, Source, Unreadable, decode, explain, problem

BOM = b"\xef\xbb\xbf"
LINE_SUFFIXES = (".jsonl", ".ndjson")
_STEPS = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)
_NO_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'[]{}"')


def loads(text: str | bytes, line: int | None = None) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        cause = f"it is not valid JSON at column {error.colno}: {error.msg}."
        raise Unreadable(cause, line or error.lineno) from None


def is_array(source: Source) -> bool:
    return source.head(1024).removeprefix(BOM).lstrip().startswith(b"[")


class _Shallow:
    """Refuses deep nesting before ijson sees it, as its time grows with the square of the depth."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._depth, self._in_string, self._escape = stream, 0, 0, b""

    def read(self, size: int) -> bytes:
        chunk = self._stream.read(size)
        plain = (self._escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" * plain.endswith(b"\\")
        parts = plain.translate(None, _NO_STRUCTURE).split(b'"')
        steps = map(_STEPS.__getitem__, b"".join(parts[self._in_string :: 2]))
        depths = [*accumulate(steps, initial=self._depth)]
        if max(depths) > limits.JSON_DEPTH:
            raise Unreadable(f"its JSON nests more than {limits.JSON_DEPTH} deep.")
        self._depth, self._in_string = depths[-1], (self._in_string + len(parts) - 1) % 2
        return chunk


def streamed(source: Source, members: bool, prefix: str = "item") -> Iterator[Any]:
    """The items of a top-level array, or the (key, value) members of a top-level object."""
    import ijson

    with source.open() as stream:
        if stream.read(3) != BOM:
            stream.seek(0)
        count = 0
        try:
            parse, prefix = (ijson.kvitems, "") if members else (ijson.items, prefix)
            for record in parse(_Shallow(stream), prefix, use_float=True):
                yield record
                count += 1
        except (ijson.JSONError, UnicodeDecodeError):
            raise Unreadable(
                f"it is not valid UTF-8 JSON after {count:,} records. Was it cut short?"
            ) from None


def read(source: Source, options: Options) -> Iterator[tuple[int | None, Any]]:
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
    for index, (line, record) in enumerate(read(source, options), 1):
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
