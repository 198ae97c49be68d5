"""An uploaded file as the files that it holds, read as streams with progress."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from goldnote import limits
from goldnote.errors import Invalid, TooLarge
from goldnote.formats.source import lines
from goldnote_ontology.index.columns import Progress

_BUFFER = 2**20


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._stream = stream
        self._count = count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._count(len(chunk))
        return len(chunk)


@dataclass
class Member:
    path: str
    opener: Callable[[], Any]
    count: Callable[[int], None]

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    def head(self) -> bytes:
        with self.opener() as stream:
            return bytes(stream.read(4096))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.opener() as stream:
            yield io.BufferedReader(_Counted(stream, self.count), _BUFFER)

    def lines(self, encoding: str) -> Iterator[tuple[int, str]]:
        """Numbered lines that are not blank."""
        with self.open() as stream:
            for number, line in enumerate(lines(stream, self.name, encoding), 1):
                if not line.isspace():
                    yield number, line.rstrip("\r\n")


@contextmanager
def members(path: Path, name: str, progress: Progress) -> Iterator[list[Member]]:
    """The files in a zip, tar or gzip archive; any other file stands alone."""
    size, unpacked = path.stat().st_size, 0

    def count(more: int) -> None:
        nonlocal unpacked
        unpacked += more
        if unpacked > limits.UNPACKED_BYTES:
            raise TooLarge(f"{name} unpacks to more than {limits.UNPACKED_BYTES >> 30} GiB.")
        progress(min(unpacked, size), size)

    try:
        with ExitStack() as stack:
            found = _contents(path, name, stack)
            size = sum(length for _, length, _ in found)
            yield [
                Member(inner, opener, count)
                for inner, _, opener in found
                if not PurePosixPath(inner).name.startswith(".")
            ]
    except (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError):
        raise Invalid(f"{name} is a damaged archive. Download or pack it again.") from None


def _contents(path: Path, name: str, stack: ExitStack) -> list[tuple[str, int, Callable[[], Any]]]:
    lower = name.lower()
    if lower.endswith(".zip"):
        archive = stack.enter_context(zipfile.ZipFile(path))
        files = [info for info in archive.infolist() if not info.is_dir()]
        if any(info.flag_bits & 1 for info in files):
            raise Invalid(f"{name} is encrypted. Pack it again with no password.")
        return [(info.filename, info.file_size, partial(archive.open, info)) for info in files]
    if lower.endswith((".tar", ".tar.gz", ".tgz")):
        tar = stack.enter_context(tarfile.open(path))  # noqa: SIM115
        return [
            (info.name, info.size, partial(tar.extractfile, info)) for info in tar if info.isfile()
        ]
    if lower.endswith(".gz"):
        # A gzip file does not state its true size; text packs to about a sixth.
        return [(name[:-3], 6 * path.stat().st_size, partial(gzip.open, path))]
    return [(name, path.stat().st_size, partial(path.open, "rb"))]
