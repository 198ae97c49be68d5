"""Metadata in one spelling: well-known fields in lower case, dates in ISO 8601, ages as numbers."""

import re

from goldnote.api.documents import Metadata
from goldnote.dates import DateOrder, parse_date
from goldnote.errors import Invalid

KNOWN = ("patient", "date", "kind", "accession", "author", "age", "sex", "split")
_YEAR_OR_MONTH = re.compile(r"\d{4}(-(0[1-9]|1[0-2]))?", re.ASCII)


def clean(metadata: Metadata, order: DateOrder | None = None) -> Metadata:
    """Null stays, since it means "remove" to `merge`."""
    cleaned: Metadata = {}
    for field, value in metadata.items():
        known = field.strip().casefold()
        if known == "date" and value is not None:
            value = iso_date(str(value), order) if value != "" else None
        elif known == "age" and isinstance(value, str) and re.fullmatch(r"\d{1,3}(\.\d+)?", value):
            value = float(value) if "." in value else int(value)
        cleaned[known if known in KNOWN else field] = value
    return cleaned


def merge(old: Metadata, new: Metadata) -> Metadata:
    return {field: value for field, value in (old | new).items() if value is not None}


def iso_date(written: str, order: DateOrder | None = None) -> str:
    """FHIR and de-identified data may give only a year, or a year and a month."""
    if _YEAR_OR_MONTH.fullmatch(written.strip()):
        return written.strip()
    try:
        return parse_date(written, order)
    except Invalid as error:
        raise Invalid(f"date: {error.message}") from None
