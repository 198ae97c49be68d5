"""A filter on documents, as a query on their tags."""

import sys

from goldnote.api.documents import DocumentFilter
from goldnote.api.documents_layers import GOLD
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.documents import periods
from goldnote_documents.documents.metadata import clean, iso_date
from goldnote_documents.documents.rows import metadata_tag


def query(access: Access, wanted: DocumentFilter, name_prefix: str = "") -> Row:
    if wanted.state == "withdrawn":
        access.require("manager")
    clauses: list[Row] = [{"tags": {"$in": tags}} for tags in _tags(access, wanted)]
    if wanted.unfinished_by:
        clauses.append({"tags": {"$ne": f"finished:{access.owner(wanted.unfinished_by)}"}})
    if wanted.ids is not None:
        clauses.append({"_id": {"$in": wanted.ids}})
    if wanted.names is not None:
        clauses.append({"name": {"$in": wanted.names}})
    if name_prefix:
        clauses.append({"name": {"$gte": name_prefix, "$lt": name_prefix + chr(sys.maxunicode)}})
    if wanted.date_from or wanted.date_to:
        first, last = iso_date(wanted.date_from or "0000"), iso_date(wanted.date_to or "9999")
        clauses.append({"tags": {"$in": list(periods.tags_between(first, last))}})
        # Any time on the last day sorts before the tilde.
        clauses.append({"date": {"$gte": first, "$lte": last + "~"}})
    return {"project": access.id, "state": wanted.state} | ({"$and": clauses} if clauses else {})


def _tags(access: Access, wanted: DocumentFilter) -> list[list[str]]:
    """A document must have one tag of each list."""
    choices = [
        [metadata_tag(field, each) for each in (value if isinstance(value, list) else [value])]
        for field, value in clean(wanted.metadata).items()
        if value is not None
    ]
    if wanted.unfinished_by == GOLD:
        choices.append([f"{wanted.state}:{status}" for status in ("untouched", "open", "finished")])
    single = [
        wanted.queue and f"queue:{access.owner(wanted.queue)}",
        wanted.round and f"round:{wanted.round}",
        wanted.split and f"split:{wanted.split}",
        "annotated" if wanted.annotated else None,
        wanted.status and f"{wanted.state}:{wanted.status}",
        None if wanted.state == "active" else wanted.state,
    ]
    return choices + [[tag] for tag in single if tag]
