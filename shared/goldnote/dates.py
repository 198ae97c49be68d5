"""Dates as people type them. One that could mean two days is refused, never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Literal, TypeAlias

from goldnote.errors import Invalid

DateOrder: TypeAlias = Literal["dmy", "mdy"]

_YEAR_LAST = re.compile(r"(\d{1,2})([/.\- ]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)(.*)")
_EXCEL_EPOCH = datetime(1899, 12, 30)
_CHOOSE = "Give the date order (dmy or mdy), or write dates as YYYY-MM-DD."


def _order_of(found: re.Match[str]) -> DateOrder | None:
    first, second = int(found[1]), int(found[3])
    # Nobody who writes dots puts the month first.
    if second > 12 >= first:
        return "mdy"
    return "dmy" if first > 12 >= second or found[2] == "." else None


def date_order(cells: Iterable[tuple[int, str]], name: str) -> DateOrder | None:
    """The order that a column of (line, cell) proves, or None if no cell depends on one."""
    proofs: dict[DateOrder, int] = {}
    doubtful = None
    for line, cell in cells:
        if found := _YEAR_LAST.fullmatch(cell.strip()):
            if order := _order_of(found):
                proofs.setdefault(order, line)
            elif int(found[1]) != int(found[3]):
                doubtful = doubtful or line
    if len(proofs) > 1:
        raise Invalid(
            f"{name} line {proofs['dmy']} puts the day first and line {proofs['mdy']} the month. "
            "Write every date the same way, best as YYYY-MM-DD."
        )
    if doubtful and not proofs:
        raise Invalid(f"{name} line {doubtful}: the day and month could be either way. {_CHOOSE}")
    return next(iter(proofs), None)


def parse_date(cell: str, order: DateOrder | None = None) -> str:
    """ISO 8601: the date, with its time if it has one. The caller adds the place to an error."""
    try:
        moment = _moment(cell.strip(), order)
    except (ValueError, OverflowError):
        raise Invalid("the date is not a real, whole date. Write it as YYYY-MM-DD.") from None
    return (moment.date() if moment.time() == time() else moment).isoformat()


def _moment(cell: str, order: DateOrder | None) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", cell):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(cell) * 86400))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return datetime.fromisoformat(cell)
    if re.match(r"\d{6}(?!\d)", cell):
        # The year could be first or last.
        raise ValueError
    if found := _YEAR_LAST.fullmatch(cell):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        order = order or _order_of(found)
        if order is None and first != second:
            raise Invalid(f"the day and month could be either way. {_CHOOSE}")
        if year < 100:
            year += 2000 if year + 2000 <= date.today().year + 1 else 1900
        month, day = (first, second) if order == "mdy" else (second, first)
        cell = date(year, month, day).isoformat() + found[5]
    elif not re.match(r"\d{4}", cell) and not re.search(r"[A-Za-z]{3}", cell):
        raise ValueError

    from dateutil import parser

    # The parser fills what is missing from a default, so two defaults expose a partial date.
    one, other = (
        parser.parse(cell, default=default, yearfirst=cell[:4].isdigit())
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        raise ValueError
    return one
