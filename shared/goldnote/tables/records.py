"""A table's header, wherever it stands, and the records below it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from goldnote.formats.columns import key
from goldnote.formats.source import Unreadable
from goldnote.tables.cells import Content, Row, rows

_HEAD_ROWS = 50


class Record(NamedTuple):
    """`fault` says why the cells cannot be trusted to stand under their columns."""

    line: int
    values: dict[str, str]
    fault: str | None = None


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
    head = list(islice(found, _HEAD_ROWS))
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
