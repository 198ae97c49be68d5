"""The rows of a workbook, or of text with any of the usual separators."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from goldnote import limits
from goldnote.formats.source import Unreadable, check_zip, lines, refusing

Content: TypeAlias = Path | bytes | IO[bytes]
_SAMPLE_LINES = 500
_SEPARATORS = "\t,;|"

csv.field_size_limit(2 * limits.DOCUMENT_CHARACTERS)


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows(
    content: Content,
    name: str,
    *,
    encoding: str = "utf-8-sig",
    strip: bool = True,
    separators: str = _SEPARATORS,
) -> Iterator[Row]:
    """Every row that holds something, title and header included. A stream must be seekable."""
    if isinstance(content, Path):
        with content.open("rb") as file:
            yield from rows(file, name, encoding=encoding, strip=strip, separators=separators)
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
        else _delimited(stream, name, encoding, strip, separators)
    )
    for line, cells in found:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            yield Row(line, stripped if strip else cells)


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


def _delimited(
    stream: IO[bytes], name: str, encoding: str, strip: bool, separators: str
) -> Iterator[Row]:
    source = lines(stream, name, encoding)
    head = list(islice(source, _SAMPLE_LINES))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0], re.IGNORECASE)):
        separator, head[0] = declared[1], "\n"
    else:
        usual = "\t" if name.lower().endswith((".tsv", ".txt")) else ","
        separator = _separator(head, separators, usual)
    # A note keeps a space that it starts with, unless the header too has one after each separator.
    header = next((line for line in head if separator in line), "")
    padded = header.count(separator) == header.count(f"{separator} ") > 0
    return _split(chain(head, source), separator, name, strip or padded)


def _separator(head: list[str], separators: str, usual: str) -> str:
    def fit(separator: str) -> tuple[float, bool]:
        widths: list[int] = []
        with suppress(csv.Error):
            found = csv.reader(head, delimiter=separator, skipinitialspace=True)
            widths.extend(len(cells) for cells in found if "".join(cells).strip())
        split = Counter(width for width in widths if width > 1)
        if 3 * split.total() < len(widths) or not split:
            return 0, separator == usual
        return (split.total() + max(split.values()) / 2) / len(widths), separator == usual

    return max(separators, key=fit)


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
