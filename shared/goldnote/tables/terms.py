"""A plain list of terms: one on each line, or a table's column that is named term."""

from itertools import chain, islice
from pathlib import Path

from goldnote.formats.columns import key
from goldnote.formats.source import Unreadable
from goldnote.tables.cells import rows
from goldnote.tables.writing import unguard

_HEADERS = ("term", "terms")
_TITLE_ROWS = 20


def read_terms(file: Path, encoding: str = "utf-8-sig") -> list[str]:
    """Each once, in the file's order."""
    # Outside CSV, a comma is part of its term, as in "Epilepsy, focal".
    separators = ",;\t|" if file.suffix.lower() == ".csv" else "\t"
    found = rows(file, file.name, encoding=encoding, separators=separators)
    head, column, width = list(islice(found, _TITLE_ROWS)), None, 0
    for number, row in enumerate(head, 1):
        if named := [at for at, cell in enumerate(row.cells) if key(cell) in _HEADERS]:
            head, column, width = head[number:], named[0], len(row.cells)
            break
    terms = []
    for line, cells in chain(head, found):
        own = [cell for cell in cells if cell] if column is None else cells[column : column + 1]
        if len(own) > 1 or (column is not None and any(cells[width:])):
            raise Unreadable(
                "it is not clear which cell is the term. Name that column term in a header row, "
                "and put quotes around a term that holds the separator.",
                line,
                file.name,
            )
        terms += [" ".join(unguard(term).split()) for term in own if key(term) not in _HEADERS]
    return list(dict.fromkeys(filter(None, terms)))
