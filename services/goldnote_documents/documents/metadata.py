"""Metadata in one spelling: well-known fields in lower case, dates in ISO 8601, ages as numbers."""

import re
from datetime import datetime

from dateutil import parser

from goldnote.api.documents import Metadata
from goldnote.errors import Invalid

KNOWN = ("patient", "date", "kind", "accession", "author", "age", "sex", "split")
_ISO = re.compile(r"\d{4}(-(0[1-9]|1[0-2]))?|\d{4}-\d\d-\d\d([T ].+)?", re.ASCII)


def clean(metadata: Metadata, day_first: bool | None = None) -> Metadata:
    """Null stays, since it means "remove" to `merge`."""
    cleaned: Metadata = {}
    for field, value in metadata.items():
        known = field.strip().casefold()
        if known == "date" and value is not None:
            value = iso_date(str(value), day_first) if value != "" else None
        elif known == "age" and isinstance(value, str) and re.fullmatch(r"\d{1,3}(\.\d+)?", value):
            value = float(value) if "." in value else int(value)
        cleaned[known if known in KNOWN else field] = value
    return cleaned


def merge(old: Metadata, new: Metadata) -> Metadata:
    return {field: value for field, value in (old | new).items() if value is not None}


def iso_date(written: str, day_first: bool | None = None) -> str:
    written = written.strip()
    if _ISO.fullmatch(written):
        try:
            if len(written) > 7:
                datetime.fromisoformat(written)
            return written.replace(" ", "T", 1)
        except ValueError:
            pass
    readings = date_readings(written)
    if not readings:
        raise Invalid("date: this is not a whole date. Write it as 2024-03-31.")
    if day_first in readings:
        return readings[bool(day_first)]
    if len(set(readings.values())) > 1:
        raise Invalid("date: this could be day or month first. Write it as 2024-03-31.")
    return next(iter(readings.values()))


def date_readings(written: str) -> dict[bool, str]:
    """The date with its day first (True) and with its month first (False), where each can be."""
    numeric = re.match(r"(\d\d?)[-/. ](\d\d?)[-/. ]\d\d", written)
    orders = [False, True]
    if numeric:
        orders = [first for first in orders if int(numeric[2 if first else 1]) <= 12]
    readings = {}
    for first in orders:
        try:
            # Two defaults show up a missing part, which the parser would fill in silently.
            moment, other = (
                parser.parse(written, default, dayfirst=first and bool(numeric), ignoretz=True)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            )
        except (ValueError, ArithmeticError):
            continue
        if moment == other:
            if moment.year > datetime.now().year + 1 and str(moment.year) not in written:
                moment = moment.replace(year=moment.year - 100)
            readings[first] = moment.isoformat().removesuffix("T00:00:00")
    return readings
