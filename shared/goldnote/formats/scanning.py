"""Find the files to read below a path or inside an archive, without reading them."""

import gzip
import io
import os
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from goldnote import limits
from goldnote.errors import NotFound, TooLarge
from goldnote.formats.model import Problem, Skipped
from goldnote.formats.source import Source, Unreadable, explain, split_suffix

Found: TypeAlias = Source | Problem | Skipped

ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 2_000_000
STANDOFF = (".ann", ".a1", ".a2", ".rel")
_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")


def _hidden(path: str) -> bool:
    return any(
        part.startswith((".", "~$", "__MACOSX")) and part not in (".", "..")
        for part in path.split("/")
    )


def files_below(path: Path) -> list[tuple[str, Path]]:
    """Each file that reading `path` would look at, by its path below it. An upload sends these."""
    if path.is_file():
        partners = (".txt", *STANDOFF) if path.suffix.lower() in (".txt", *STANDOFF) else ()
        beside = [path.with_suffix(suffix) for suffix in partners if suffix != path.suffix.lower()]
        beside += [path.with_name("TypeSystem.xml")] * (path.suffix.lower() == ".xmi")
        return [(file.name, file) for file in [path, *beside] if file.is_file()]
    if not path.is_dir():
        raise NotFound(f"{path}: there is no such file or folder.")

    def refuse(error: OSError) -> None:
        raise Unreadable(explain(error, "folder"), None, str(error.filename))

    found, seen = [], set()
    for folder, folders, names in os.walk(path, onerror=refuse, followlinks=True):
        here = Path(folder)
        # A link can lead back to a folder above it.
        if (real := here.resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _hidden(name))
        prefix = "".join(part + "/" for part in here.relative_to(path).parts)
        files = [(prefix + name, here / name) for name in sorted(names) if not _hidden(name)]
        found += [(name, file) for name, file in files if file.is_file()]
    return found


@contextmanager
def scan(content: Path | bytes | IO[bytes], name: str = "") -> Iterator[list[Found]]:
    """What there is to read, always in the same order, so that workers can each take a slice.

    Bytes or a seekable stream need the file's `name`. An archive counts as unpacked where it lies.
    """
    if isinstance(content, Path):
        sources = [
            Source(*split_suffix(below), below, file.stat().st_size, partial(_file, file))
            for below, file in files_below(content)
        ]
    else:
        stream = io.BytesIO(content) if isinstance(content, bytes) else content
        size = stream.seek(0, os.SEEK_END)
        sources = [Source(*split_suffix(name), name, size, partial(_window, stream, 0, size))]
    with ExitStack() as stack:
        # Members of the only archive need no prefix to say where they are.
        yield _pair(_Unpacker(stack).expand(sources, 0, len(sources) > 1))


class _Window(io.RawIOBase):
    """Part of a stream, with a position of its own. Closing it leaves the stream open."""

    def __init__(self, stream: IO[bytes], start: int, size: int) -> None:
        self._stream, self._start, self._size, self._position = stream, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._stream.seek(self._start + self._position)
        data = self._stream.read(max(0, min(len(buffer), self._size - self._position)))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def _file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _window(stream: IO[bytes], start: int, size: int) -> IO[bytes]:
    return io.BufferedReader(_Window(stream, start, size))


def _encrypted() -> IO[bytes]:
    raise Unreadable("the archive is encrypted. Pack it again without a password.")


class _Unpacker:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._bytes, self._members = stack, 0, 0

    def expand(self, sources: Iterable[Source], depth: int, prefix: bool) -> Iterator[Found]:
        for source in sources:
            if source.suffix not in (".zip", ".gz") and not source.file.lower().endswith(_TARS):
                yield source
            elif depth == ARCHIVE_DEPTH:
                yield Problem(source.file, None, f"archives nest more than {depth} deep.")
            else:
                try:
                    members = self._members_of(source, depth, prefix)
                except Exception as error:
                    yield Problem(source.file, None, explain(error, "archive"))
                else:
                    yield from self.expand(members, depth + 1, True)

    def _count(self, size: int) -> None:
        self._bytes += size
        self._members += 1
        if self._bytes > limits.UNPACKED_BYTES or self._members > ARCHIVE_MEMBERS:
            raise TooLarge(
                f"it unpacks to more than the limit of {limits.UNPACKED_BYTES >> 30} GiB or "
                f"{ARCHIVE_MEMBERS:,} files. Import it in parts."
            )

    def _spool(self) -> IO[bytes]:
        return self._stack.enter_context(tempfile.TemporaryFile())

    def _members_of(self, archive: Source, depth: int, prefix: bool) -> list[Source]:
        folder = archive.name[: archive.name.rfind("/") + 1]
        shown = archive.file + "/" if prefix else ""
        members = []

        def place(path: str) -> tuple[str, str, str]:
            parts = path.replace("\\", "/").split("/")
            path = "/".join(part for part in parts if part not in ("", ".", ".."))
            return *split_suffix(folder + path), shown + path

        stream = self._stack.enter_context(archive.open())
        if archive.suffix == ".zip":
            if depth:
                # Seeking in a compressed member reads it again from its start.
                packed, stream = stream, self._spool()
                shutil.copyfileobj(packed, stream)
            zipped = self._stack.enter_context(zipfile.ZipFile(stream))
            for info in zipped.infolist():
                self._count(info.file_size)
                if not info.is_dir() and not _hidden(info.filename):
                    opener = _encrypted if info.flag_bits & 1 else partial(zipped.open, info)
                    members.append(Source(*place(info.filename), info.file_size, opener))
            return members
        spool = self._spool()
        if not archive.file.lower().endswith(_TARS):
            with gzip.open(stream) as packed_file:
                # Nothing states a gzip file's true size, so it is counted as it unpacks.
                while chunk := packed_file.read(2**24):
                    self._count(spool.write(chunk))
            size, file = spool.tell(), archive.file[: -len(".gz")]
            window = partial(_window, spool, 0, size)
            return [Source(*split_suffix(archive.name), file, size, window)]
        with tarfile.open(fileobj=stream, mode="r|*") as tar:
            for entry in tar:
                self._count(entry.size)
                if entry.isfile() and not _hidden(entry.name) and (data := tar.extractfile(entry)):
                    window = partial(_window, spool, spool.tell(), entry.size)
                    shutil.copyfileobj(data, spool)
                    members.append(Source(*place(entry.name), entry.size, window))
        return members


def _pair(found: Iterable[Found]) -> list[Found]:
    """Give each text the standoff files beside it, and each XMI file its type system."""
    items = list(found)
    sources = [item for item in items if isinstance(item, Source)]

    def beside(source: Source) -> str:
        return source.file[: -len(source.suffix)]

    texts = {beside(source): source for source in sources if source.suffix == ".txt"}
    systems = {
        source.file.rpartition("/")[0]: source
        for source in sources
        if source.suffix == ".xml" and source.name.lower().endswith("typesystem")
    }
    paired: list[Found] = []
    for item in items:
        if isinstance(item, Source) and item.suffix in STANDOFF:
            if text := texts.get(beside(item)):
                text.companions.append(item)
            else:
                paired.append(Problem(item.file, None, "there is no .txt file of the same name."))
            continue
        if isinstance(item, Source) and item.suffix == ".xmi":
            folders = (str(folder).removeprefix(".") for folder in PurePosixPath(item.file).parents)
            item.companions += [systems[folder] for folder in folders if folder in systems][:1]
        paired.append(item)
    if len(paired) == 1 and isinstance(paired[0], Source):
        paired[0].alone = True
    return paired
