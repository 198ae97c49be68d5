"""A filter on documents, as a query on their tags."""

import sys

from goldnote.api.documents import DocumentFilter, Selection
from goldnote.api.documents_layers import GOLD
from goldnote.errors import Invalid
from goldnote.kit.store import Database, Row
from goldnote_documents.access import Access
from goldnote_documents.documents import periods
from goldnote_documents.documents.metadata import clean, iso_date
from goldnote_documents.documents.rows import metadata_of, metadata_tag
from goldnote_documents.storage import BY_TAG, IN_ORDER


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


def index_for(wanted: Row) -> list[tuple[str, int]] | None:
    """Left to itself, MongoDB reuses the plan that suited a common tag for a rare one."""
    clauses = wanted.get("$and", [])
    if any("_id" in clause or "name" in clause for clause in clauses):
        return None
    return BY_TAG if any("$in" in clause.get("tags", ()) for clause in clauses) else IN_ORDER


def check_selection(selection: Selection) -> None:
    if not (selection.ids or selection.names or (selection.patient or "").strip()):
        raise Invalid("Say which documents: give ids, names or a patient.")


async def _selected(db: Database, access: Access, selection: Selection) -> list[Row]:
    check_selection(selection)
    rows: dict[str, Row] = {}
    for field, values in (("_id", selection.ids), ("name", selection.names)):
        if values:
            found = db["documents"].find({"project": access.id, field: {"$in": values}})
            rows |= {row["_id"]: row async for row in found}
    if patient := (selection.patient or "").strip():
        tagged = {"project": access.id, "tags": metadata_tag("patient", patient)}
        async for row in db["documents"].find(tagged):
            # Tags ignore case, and two patients' ids may differ in nothing else.
            held = metadata_of(row).get("patient")
            if patient in (str(each).strip() for each in (held if type(held) is list else [held])):
                rows[row["_id"]] = row
    return sorted(rows.values(), key=lambda row: row["seq"])


async def with_earlier_versions(db: Database, access: Access, selection: Selection) -> list[str]:
    """The ids of the selected documents, in any state, and of those that they corrected."""
    rows = await _selected(db, access, selection)
    ids = dict.fromkeys(row["_id"] for row in rows)
    while earlier := [row["supersedes"] for row in rows if row["supersedes"]]:
        rows = await db["documents"].find({"_id": {"$in": earlier}}).to_list(None)
        ids |= dict.fromkeys(row["_id"] for row in rows)
    return list(ids)
