"""Which column of a term list holds what: by the user's word, its header, or its cells."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from goldnote.api.ontology import LoadOptions
from goldnote.errors import Invalid
from goldnote.formats.columns import key
from goldnote.tables import Row

_HEADERS: dict[str, list[str]] = json.loads(Path(__file__).with_name("headers.json").read_bytes())
_TITLE_ROWS = 20
_CODE = re.compile(r"(?=.*\d)\S+")
_WAY_OUT = "Add a header row with `term` and `code`, or give the term and code columns."


@dataclass
class Layout:
    term: int
    code: int
    # How many rows stand above the data.
    skip: int
    header: Row | None = None
    others: dict[str, list[int]] = field(default_factory=dict)


def is_code(cell: str) -> bool:
    return bool(_CODE.fullmatch(cell))


def cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def find_layout(head: list[Row], name: str, options: LoadOptions) -> Layout:
    """`head` is the table's first rows."""
    asked = {"term": options.term_column, "code": options.code_column}
    given = {role: int(to) - 1 for role, to in asked.items() if to and re.fullmatch(r"\d{1,4}", to)}
    named = {role: [key(to)] for role, to in asked.items() if to and role not in given}
    for number, row in enumerate(head[:_TITLE_ROWS]):
        keys = [key(each) for each in row.cells]
        found = {
            role: [keys.index(each) for each in names if each in keys]
            for role, names in (_HEADERS | named).items()
        }
        known = {role: found[role][0] for role in asked if found[role]}
        # One familiar word may be a term, as `Name` is; beside a code, it is no header.
        lone = len(known) == 1 and sum(map(bool, keys)) > 1 and not any(map(is_code, row.cells))
        if (len(known) == 2 or lone) and named.keys() <= known.keys():
            term, code = _by_cells(head[number + 1 :], name, known | given)
            others = {
                role: [column for column in columns if column not in (term, code)]
                for role, columns in found.items()
                if role not in asked
            }
            return Layout(term, code, number + 1, row, others)
    if named:
        missing = " and ".join(str(asked[role]) for role in named)
        raise Invalid(f"{name}: no header row names {missing}. Give the column's number, from 1.")
    term, code = _by_cells(head, name, given)
    whole = [number for number, row in enumerate(head) if cell(row, term) and cell(row, code)]
    if not whole:
        raise Invalid(f"{name}: no row has a term in column {term + 1} and a code in {code + 1}.")
    coded = [number for number in whole if is_code(cell(head[number], code))]
    if (
        coded
        and 0 < whole.index(coded[0]) <= 3
        and len(coded) == len(whole) - whole.index(coded[0])
    ):
        return Layout(term, code, coded[0], head[coded[0] - 1])
    return Layout(term, code, whole[0])


def _by_cells(rows: list[Row], name: str, known: dict[str, int]) -> tuple[int, int]:
    if len(known) < 2:
        rows = [row for row in rows if sum(map(bool, row.cells)) > 1]
        if not rows:
            raise Invalid(f"{name}: each row needs a term and a code, with a tab or comma between.")
        width = min(max(len(row.cells) for row in rows), 100)
        columns = {at: [cell(row, at) for row in rows] for at in range(width)}
        free = {
            at: cells
            for at, cells in columns.items()
            if at not in known.values() and 2 * sum(map(bool, cells)) > len(cells)
        }
        code = known["code"] if "code" in known else _code_column(free, name)
        words = [at for at, cells in free.items() if at != code and not _mostly_codes(cells)]
        # A column that says the same in every row names a source or a language.
        words.sort(key=lambda at: len(set(free[at])) == 1)
        if "term" not in known and not words:
            raise Invalid(f"{name}: it is not clear which column holds the terms. {_WAY_OUT}")
        known = {"term": known["term"] if "term" in known else words[0], "code": code}
    if known["term"] == known["code"] or min(known.values()) < 0:
        raise Invalid(f"{name}: the term and the code need a column each, counted from 1.")
    return known["term"], known["code"]


def _mostly_codes(cells: list[str]) -> bool:
    return 2 * sum(map(is_code, cells)) > len(cells)


def _code_column(columns: dict[int, list[str]], name: str) -> int:
    found = [at for at, cells in columns.items() if _mostly_codes(cells)]
    found = found or [
        at for at, cells in columns.items() if all(c.isupper() and " " not in c for c in cells[1:])
    ]
    if len(found) > 1:
        found = [at for at in found if not _counts_rows(columns[at])]
    if len(found) > 1:
        # Beside a pair of term and code, further columns are extras.
        found = [at for at in found if at in list(columns)[:2]]
    if len(found) != 1:
        raise Invalid(f"{name}: it is not clear which column holds the codes. {_WAY_OUT}")
    return found[0]


def _counts_rows(cells: list[str]) -> bool:
    numbers = [each for each in cells if each.isdecimal()]
    counted = list(map(str, range(len(numbers) + 1)))
    return len(numbers) > 1 and numbers in (counted[:-1], counted[1:])
