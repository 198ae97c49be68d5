"""The documents that a withdrawal or an erasure names."""

from goldnote.api.documents import Selection
from goldnote.errors import Invalid
from goldnote.kit.store import Database, Row
from goldnote_documents.access import Access
from goldnote_documents.documents.rows import metadata_of, metadata_tag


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
