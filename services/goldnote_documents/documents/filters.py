"""A filter on documents, as a query on their tags."""

import re

from goldnote.api.documents import DocumentFilter, Selection
from goldnote.errors import Invalid
from goldnote.kit.store import Database, Row
from goldnote_documents.access import Access
from goldnote_documents.documents.metadata import clean, iso_date
from goldnote_documents.documents.rows import metadata_of, metadata_tag


def query(access: Access, wanted: DocumentFilter, name_prefix: str = "") -> Row:
    if wanted.state == "withdrawn":
        access.require("manager")
    tags: list[object] = []
    for field, value in clean(wanted.metadata).items():
        if value is not None:
            values = value if isinstance(value, list) else [value]
            tags.append({"$in": [metadata_tag(field, each) for each in values]})
    tags += [f"queue:{access.owner(wanted.queue)}"] if wanted.queue else []
    tags += [f"round:{wanted.round}"] if wanted.round else []
    tags += [f"split:{wanted.split}"] if wanted.split else []
    tags += ["annotated"] if wanted.annotated else []
    tags += [f"{wanted.state}:{wanted.status}"] if wanted.status else []
    if wanted.unfinished_by:
        tags.append({"$ne": f"finished:{access.owner(wanted.unfinished_by)}"})
    tags += [wanted.state] if wanted.state != "active" else []
    clauses: list[Row] = [{"tags": tag} for tag in tags]
    if wanted.ids is not None:
        clauses.append({"_id": {"$in": wanted.ids}})
    if wanted.names is not None:
        clauses.append({"name": {"$in": wanted.names}})
    if name_prefix:
        clauses.append({"name": {"$regex": "^" + re.escape(name_prefix.replace("\0", ""))}})
    if wanted.date_from:
        clauses.append({"date": {"$gte": iso_date(wanted.date_from)}})
    if wanted.date_to:
        # Any time on the last day sorts before this.
        clauses.append({"date": {"$gt": "", "$lte": iso_date(wanted.date_to) + "~"}})
    return {"project": access.id, "state": wanted.state} | ({"$and": clauses} if clauses else {})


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
