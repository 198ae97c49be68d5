"""Tables as people save them: CSV, TSV and xlsx in, and CSV that a spreadsheet can trust out."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from goldnote import limits
from goldnote.dates import DateOrder, date_order, parse_date
from goldnote.formats.columns import key
from goldnote.formats.source import Unreadable, check_zip, lines, refusing

__all__ = [
    "DateOrder",
    "Record",
    "Row",
    "Table",
    "csv_line",
    "date_order",
    "parse_date",
    "read",
    "rows",
    "unguard",
    "write_csv",
]

Content: TypeAlias = Path | bytes | IO[bytes]
HEAD_ROWS = 50
_SEPARATORS = "\t,;|"
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")

csv.field_size_limit(2 * limits.DOCUMENT_CHARACTERS)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Record(NamedTuple):
    """`fault` says why the cells cannot be trusted to stand under their columns."""

    line: int
    values: dict[str, str]
    fault: str | None = None


def rows(
    content: Content, name: str, *, encoding: str = "utf-8-sig", strip: bool = True
) -> Iterator[Row]:
    """Every row that holds something, title and header included. A stream must be seekable."""
    if isinstance(content, Path):
        with content.open("rb") as file:
            yield from rows(file, name, encoding=encoding, strip=strip)
        return
    stream = io.BytesIO(content) if isinstance(content, bytes) else content
    magic = stream.read(4)
    stream.seek(0)
    if magic == b"\xd0\xcf\x11\xe0":
        raise Unreadable(
            "the workbook is encrypted or an old .xls. Save it as .xlsx or CSV.", None, name
        )
    found = (
        _sheet(stream, name)
        if magic == b"PK\x03\x04"
        else _delimited(stream, name, encoding, strip)
    )
    for line, cells in found:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            yield Row(line, stripped if strip else cells)


def _extent(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell.strip())


class Table:
    """The records below a header. It can be walked once."""

    def __init__(self, name: str, header: Row, body: Iterator[Row]) -> None:
        self.name, self.line, self._body = name, header.line, body
        self._header = [cell.strip() for cell in header.cells[: _extent(header)]]
        self.columns = [column for column in self._header if column]
        for column, count in Counter(map(str.casefold, self.columns)).items():
            if count > 1:
                position = [cell.casefold() for cell in self._header].index(column) + 1
                raise Unreadable(
                    f"the name of column {position} is used {count} "
                    "times. Give each column its own name.",
                    self.line,
                    name,
                )

    def column(self, *names: str) -> str | None:
        """The first of these columns that exists, whatever its case, spaces and punctuation."""
        known = {key(column): column for column in reversed(self.columns)}
        return next((known[key(name)] for name in names if key(name) in known), None)

    def __iter__(self) -> Iterator[Record]:
        width = len(self._header)
        for row in self._body:
            if row.cells[:width] == self._header:
                continue
            fault = None
            if len(row.cells) > width and _extent(row) > width:
                fault = (
                    f"the row has {_extent(row)} cells and the header {width}. "
                    "Put quotes around cells that hold the separator."
                )
            cells = row.cells + [""] * (width - len(row.cells))
            values = {name: cell for name, cell in zip(self._header, cells, strict=False) if name}
            yield Record(row.line, values, fault)


def read(
    content: Content,
    name: str,
    *,
    expect: Iterable[str] = (),
    encoding: str = "utf-8-sig",
    strip: bool = True,
) -> Table:
    """Find the header below any title: the first full row, or best one with a name in `expect`."""
    found = rows(content, name, encoding=encoding, strip=strip)
    head = list(islice(found, HEAD_ROWS))
    if not head:
        raise Unreadable("the table is empty.", None, name)
    wanted = {key(column) for column in expect}
    widths = Counter(map(_extent, head))
    usual = max(widths, key=lambda width: (widths[width], width))

    def likelihood(index: int) -> tuple[bool, bool, int]:
        cells = [cell for cell in head[index].cells if cell.strip()]
        named = any(len(cell) < 100 and key(cell) in wanted for cell in cells)
        return named, _extent(head[index]) >= usual and 2 * len(cells) > usual, -index

    start = max(range(len(head)), key=likelihood)
    return Table(name, head[start], chain(head[start + 1 :], found))


def _sheet(stream: IO[bytes], name: str) -> Iterator[Row]:
    import openpyxl

    def spell(value: object) -> str:
        if isinstance(value, datetime):
            return (value.date() if value.time() == time() else value).isoformat()
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        # Excel stores a carriage return in a cell in this form.
        return "" if value is None else str(value).replace("_x000D_", "\r")

    with refusing("Excel workbook", name):
        check_zip(stream)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            # Some programs record a wrong size, which would cut the rows short.
            sheet.reset_dimensions()
        filled = [s for s in visible if any(spell(v).strip() for row in s.values for v in row)]
        if len(filled) > 1:
            raise Unreadable(
                f"{len(filled)} sheets hold data. Hide all but one, or save each as a file.",
                None,
                name,
            )
        for sheet in filled:
            for line, values in enumerate(sheet.values, 1):
                yield Row(line, [spell(value) for value in values])


def _delimited(stream: IO[bytes], name: str, encoding: str, strip: bool) -> Iterator[Row]:
    source = lines(stream, name, encoding)
    head = list(islice(source, 10 * HEAD_ROWS))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0], re.IGNORECASE)):
        separator, head[0] = declared[1], "\n"
    else:
        separator = _separator(head, "\t" if name.lower().endswith((".tsv", ".txt")) else ",")
    # A note keeps a space that it starts with, unless the header too has one after each separator.
    header = next((line for line in head if separator in line), "")
    padded = header.count(separator) == header.count(f"{separator} ") > 0
    return _split(chain(head, source), separator, name, strip or padded)


def _separator(head: list[str], usual: str) -> str:
    def fit(separator: str) -> tuple[float, bool]:
        widths: list[int] = []
        with suppress(csv.Error):
            found = csv.reader(head, delimiter=separator, skipinitialspace=True)
            widths.extend(len(cells) for cells in found if "".join(cells).strip())
        split = Counter(width for width in widths if width > 1)
        if 3 * split.total() < len(widths) or not split:
            return 0, separator == usual
        return (split.total() + max(split.values()) / 2) / len(widths), separator == usual

    return max(_SEPARATORS, key=fit)


def _split(source: Iterator[str], separator: str, name: str, padded: bool) -> Iterator[Row]:
    waiting: deque[str] = deque()
    taken: list[str] = []
    padding = re.compile(rf'(?<=") +(?=[{separator}\r\n]|$)')

    def following() -> Iterator[str]:
        while (line := waiting.popleft() if waiting else next(source, None)) is not None:
            taken.append(line)
            yield line

    def quoted(first: str, unpad: bool) -> list[str] | None:
        record: Iterator[str] = chain([first], following())
        if unpad:
            record = (padding.sub("", line) for line in record)
        try:
            return next(
                csv.reader(record, delimiter=separator, strict=True, skipinitialspace=padded)
            )
        except csv.Error:
            waiting.extendleft(reversed(taken))
            taken.clear()
            return None

    number = 1
    while (first := waiting.popleft() if waiting else next(source, None)) is not None:
        cells = (quoted(first, False) or quoted(first, True)) if '"' in first else None
        # Tab-separated exports often use no quoting, so there a stray quote is only a character.
        if cells is None and '"' in first and separator != "\t":
            raise Unreadable(
                "a quoted cell is not closed, or text follows its closing "
                'quote. Write a quote inside a cell as "".',
                number,
                name,
            )
        cells = cells or first.rstrip("\r\n").split(separator)
        yield Row(
            number, [cell.lstrip(" ") for cell in cells] if padded and '"' not in first else cells
        )
        number += 1 + len(taken)
        taken.clear()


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
