"""CSV in which text stays text when a spreadsheet opens it."""

import re
from collections.abc import Iterable, Iterator, Sequence

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def csv_line(cells: Iterable[object]) -> str:
    """One CSV record. Text that a spreadsheet would run as a formula gets an apostrophe."""

    def spell(cell: object) -> str:
        written = "" if cell is None else str(cell)
        if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
            written = "'" + written
        if written != written.strip() or any(mark in written for mark in '",;|\t\r\n'):
            return '"' + written.replace('"', '""') + '"'
        return written

    return ",".join(map(spell, cells)) + "\r\n"


def unguard(cell: str) -> str:
    """The text that `csv_line` was given."""
    guarded = cell[:1] == "'" and _FORMULA.match(cell[1:]) and not _NUMBER.fullmatch(cell[1:])
    return cell[1:] if guarded else cell


def write_csv(records: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """A CSV file in pieces. Excel needs the byte order mark to read it as UTF-8."""
    yield "\ufeff".encode()
    for record in records:
        yield csv_line(record).encode()
