"""A file to read, wherever it lies, and the refusals that all readers share."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from pydantic import ValidationError

from goldnote import limits
from goldnote.errors import GoldnoteError, Invalid
from goldnote.formats.model import Problem

# A file that has to be held whole. Formats with a record per line or element are streamed.
FILE_BYTES = 256 * 2**20
LINE_CHARACTERS = 64 * 2**20


class Unreadable(Invalid):
    """A fault whose place is known: a line, and a file if it is not the one being read."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        place = " ".join(filter(None, [file, f"line {line}" if line else None]))
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause, self.line, self.file = cause, line, file


class NoDocument(Unreadable):
    """An unrelated file: passed over among others, and a failure when it is all that was given."""


@dataclass(slots=True)
class Source:
    """`name` is the path less its extension; `file` is the path to show, archive included."""

    name: str
    suffix: str
    file: str
    size: int
    open: Callable[[], IO[bytes]]
    companions: list["Source"] = field(default_factory=list)
    alone: bool = False

    @classmethod
    def of(cls, file: str, data: bytes) -> "Source":
        return cls(*split_suffix(file), file, len(data), lambda: io.BytesIO(data))

    def head(self, size: int = 2**16) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def data(self) -> bytes:
        if self.size > FILE_BYTES:
            raise Unreadable(
                f"the file is over the limit of {FILE_BYTES >> 20} MiB. Split it.", None, self.file
            )
        with self.open() as stream:
            return stream.read()

    def lines(self, encoding: str) -> Iterator[str]:
        with self.open() as stream:
            yield from lines(stream, self.file, encoding)


def split_suffix(path: str) -> tuple[str, str]:
    name, dot, suffix = path.rpartition(".")
    return (name, "." + suffix.lower()) if dot and "/" not in suffix else (path, "")


def undecodable(encoding: str, line: int | None, file: str | None) -> Unreadable:
    spelled = encoding.upper().removesuffix("-SIG")
    cause = f"the text is not {spelled}. Save it as UTF-8, or give its encoding, such as cp1252."
    return Unreadable(cause, line, file)


def decode(data: bytes, encoding: str = "utf-8-sig", file: str | None = None) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise undecodable(encoding, error.object.count(b"\n", 0, error.start) + 1, file) from None
    except LookupError:
        raise Unreadable(f"there is no encoding {encoding[:40]}.", None, file) from None


def lines(stream: IO[bytes], file: str, encoding: str) -> Iterator[str]:
    """Each line with its own ending."""
    decode(b"\0\0\0\0", encoding, file)
    text, number = io.TextIOWrapper(stream, encoding, newline=""), 1
    try:
        while line := text.readline(LINE_CHARACTERS):
            if len(line) == LINE_CHARACTERS:
                raise Unreadable(f"the line is over {LINE_CHARACTERS:,} characters.", number, file)
            yield line
            number += 1
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start)
        raise undecodable(encoding, number, file) from None
    finally:
        if not stream.closed:
            text.detach()


def check_zip(stream: IO[bytes], limit: int = limits.UNPACKED_BYTES) -> None:
    """Refuse an office file that unpacks to more than it should."""
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise Unreadable(f"it unpacks to more than the limit of {limit >> 20:,} MiB.")


def explain(error: Exception, kind: str) -> str:
    """The cause of a failure. A library's own message may quote the file, so it is never used."""
    if isinstance(error, Unreadable):
        return error.cause
    if isinstance(error, GoldnoteError):
        return error.message
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"][:4])
        return f"{where}: {first['msg']}." if where else f"{first['msg']}."
    if isinstance(error, RecursionError):
        return "it is nested too deeply."
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be opened ({error.strerror})."
    return f"it is damaged, or is not a valid {kind} ({type(error).__name__})."


def problem(error: Exception, file: str, line: int | None, kind: str) -> Problem:
    if isinstance(error, Unreadable):
        file, line = error.file or file, error.line or line
    return Problem(file, line, explain(error, kind))


@contextmanager
def refusing(kind: str, file: str | None = None) -> Iterator[None]:
    """Parsers raise anything at all on damaged input; a caller sees one kind of error."""
    try:
        yield
    except Unreadable as error:
        raise type(error)(error.cause, error.line, error.file or file) from None
    except GoldnoteError:
        raise
    except Exception as error:
        raise Unreadable(explain(error, kind), None, file) from None
