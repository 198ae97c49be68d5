"""A saved file of one message or many."""

from collections.abc import Iterator

from goldnote.errors import GoldnoteError
from goldnote.formats import ehr_files, ehr_notes
from goldnote.formats.hl7.message import parse, split
from goldnote.formats.hl7.notes import read_notes
from goldnote.formats.model import Item, Options
from goldnote.formats.source import Source, Unreadable


def read(source: Source, options: Options) -> Iterator[Item]:
    return ehr_files.documents(source.file, _items(source.data(), options.encoding))


def _items(data: bytes, encoding: str) -> Iterator[tuple[int, ehr_notes.Item]]:
    messages = split(data)
    if not messages:
        raise Unreadable("it holds no message.")
    place, line = 0, 1
    for raw in messages:
        start = max(data.find(raw[:64], place), place)
        line += len((data[place:start] + b".").splitlines()) - 1
        try:
            items = read_notes(parse(raw, encoding.removesuffix("-sig")))
        except GoldnoteError as error:
            items = [ehr_notes.PassedOver(name="", reason=error.message, failed=True)]
        yield from ((line, item) for item in items)
        place, line = start + len(raw), line + len((raw + b".").splitlines()) - 1
