"""Metadata in one spelling: well-known fields in lower case, dates in ISO 8601, ages as numbers."""

import re
from contextlib import suppress

from goldnote.api.documents import Metadata
from goldnote.dates import DateOrder, parse_date
from goldnote.errors import Invalid, TooLarge
from goldnote_documents.storage import to_json

KNOWN = ("patient", "date", "kind", "accession", "author", "age", "sex", "split")
_BYTES = 64 * 2**10
_YEAR_OR_MONTH = re.compile(r"\d{4}(-(0[1-9]|1[0-2]))?", re.ASCII)


def clean(metadata: Metadata, order: DateOrder | None = None) -> Metadata:
    """Null stays, since it means "remove" to `merge`."""
    cleaned: Metadata = {}
    for field, value in metadata.items():
        known = field.strip().casefold()
        if known == "date" and value is not None:
            value = iso_date(str(value), order) if value != "" else None
        elif known == "age" and isinstance(value, str):
            value = _age(value)
        cleaned[known if known in KNOWN else field] = value
    return cleaned


def _age(written: str) -> int | float | str:
    """De-identified data writes ages such as 90+, which stay as they are."""
    with suppress(ValueError):
        if 0 <= (age := float(written.replace(",", "."))) < 1000:
            return int(age) if age.is_integer() else age
    return written


def merge(old: Metadata, new: Metadata) -> Metadata:
    merged: Metadata = {field: value for field, value in (old | new).items() if value is not None}
    if len(to_json(merged)) > _BYTES:
        raise TooLarge(f"The metadata is over {_BYTES >> 10} KiB. Leave the long fields out.")
    return merged


def iso_date(written: str, order: DateOrder | None = None) -> str:
    """FHIR and de-identified data may give only a year, or a year and a month."""
    if _YEAR_OR_MONTH.fullmatch(written.strip()):
        return written.strip()
    try:
        return parse_date(written, order)
    except Invalid as error:
        raise Invalid(f"date: {error.message}") from None
