"""A plain list of terms: one on each line, or a table's column that is named term."""

from itertools import islice
from pathlib import Path

from goldnote.formats.columns import key
from goldnote.formats.source import Unreadable
from goldnote.tables.cells import Row, rows
from goldnote.tables.writing import unguard

_HEADERS = ("term", "terms")
_TITLE_ROWS = 20


def read_terms(file: Path, encoding: str = "utf-8-sig") -> list[str]:
    """Each once, in the file's order."""
    separators = "\t" if _one_column(file, encoding) else ",;\t|"
    found = list(rows(file, file.name, encoding=encoding, separators=separators))
    # In a plain list, "term" is a term, as in obstetrics.
    plain = file.suffix.lower() not in (".csv", ".tsv", ".xlsx")
    headers = (row for row in found[:_TITLE_ROWS] if not plain or len(row.cells) > 1)
    header = next((row for row in headers if _column(row) is not None), None)
    terms = []
    for row in found[found.index(header) + 1 :] if header else found:
        cells = [cell for cell in row.cells if cell]
        if header and row.cells == header.cells:
            continue
        if header and not any(row.cells[len(header.cells) :]):
            cells = row.cells[_column(header) :][:1]
        elif header or len(cells) > 1:
            raise Unreadable(
                "it is not clear which cell is the term. Name that column term in a header row, "
                "and put quotes around a term that holds the separator.",
                row.line,
                file.name,
            )
        terms += [" ".join(unguard(cell).split()) for cell in cells if cell]
    if not terms:
        raise Unreadable("it holds no term. Was it saved empty?", None, file.name)
    return list(dict.fromkeys(terms))


def _column(row: Row) -> int | None:
    return next((at for at, cell in enumerate(row.cells) if key(cell) in _HEADERS), None)


def _one_column(file: Path, encoding: str) -> bool:
    """Then a comma is part of its term, as in "Epilepsy, focal"."""
    if file.suffix.lower() != ".csv":
        return True
    head = islice(rows(file, file.name, encoding=encoding, separators="\t"), _TITLE_ROWS)
    return any(len(row.cells) == 1 and row.cells[0].lower() in _HEADERS for row in head)
