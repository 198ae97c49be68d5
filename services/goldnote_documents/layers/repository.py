"""Reading layers, and writing drafts with their history and events in one transaction."""

from collections.abc import Sequence

import orjson
from pymongo import InsertOne, ReplaceOne, UpdateOne
from pymongo.errors import BulkWriteError

from goldnote.api.documents_audit import ChangeKind
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Database, Row, Session
from goldnote_documents.access import Access
from goldnote_documents.audit.events import event
from goldnote_documents.documents import rows
from goldnote_documents.layers.drafts import Draft
from goldnote_documents.search import backlog
from goldnote_documents.storage import Moved, unpack, unpacked
from goldnote_documents.versions.names import Names

_SHOWN = (
    *("owner", "kind", "status", "revision", "version", "seconds", "updated", "note", "flagged"),
    *("model_version", "practice"),
)
_DUPLICATE = 11000


def head(row: Row, names: Names) -> Row:
    coverage = row["coverage"] and names.coverage(row["coverage"], row["version"])
    return {field: row[field] for field in _SHOWN} | {"coverage": coverage}


def shown(row: Row, names: Names, decisions: list[Row]) -> orjson.Fragment:
    """A `Layer`, as JSON."""
    start = orjson.dumps(head(row, names) | {"decisions": decisions}, option=orjson.OPT_UTC_Z)
    return orjson.Fragment(b"%b,%b" % (start[:-1], named_graph(row, names)[1:]))


def named_graph(row: Row, names: Names) -> bytes:
    if names.plain:
        return unpacked(row["graph"])
    return orjson.dumps(names.to_names(unpack(row["graph"])))


async def by_id(db: Database, ids: Sequence[str]) -> dict[str, Row]:
    found = await db["layers"].find({"_id": {"$in": list(ids)}}).to_list(None)
    return {row["_id"]: row for row in found}


def grounds(entry: Row) -> Row:
    """What a history entry says about why it was made."""
    return {
        **{field: entry[field] for field in ("revision", "user", "at")},
        "reason": entry.get("reason"),
        "basis": dict(entry.get("basis", ())),
        "decision": orjson.loads(entry.get("decision", "null")),
    }


async def decisions(db: Database, layers: Sequence[Row]) -> dict[str, list[Row]]:
    """Each layer's decisions up to its revision, which for a frozen one is in the past."""
    last = {layer["_id"]: layer["revision"] for layer in layers if layer["edited"]}
    found: dict[str, list[Row]] = {}
    query = {"layer": {"$in": list(last)}, "decision": {"$exists": True}}
    entries = await db["history"].find(query, {"diff": 0}).to_list(None) if last else []
    for entry in sorted(entries, key=lambda entry: entry["revision"]):
        if entry["revision"] <= last[entry["layer"]]:
            found.setdefault(entry["layer"], []).append(grounds(entry))
    return found


def note_status(draft: Draft) -> bool:
    """Put the layer's status on its document. False if that changes nothing."""
    if draft.row["status"] == draft.old["status"]:
        return False
    owners = [each for each in draft.document["owners"] if each["owner"] != draft.owner]
    if draft.row["status"] != "untouched":
        owners.append({field: draft.row[field] for field in ("owner", "kind", "status")})
    draft.document["owners"] = sorted(owners, key=lambda each: each["owner"])
    return True


async def write(db: Database, access: Access, drafts: Sequence[Draft], session: Session) -> None:
    """Write recorded drafts, but not their documents. Moved if a layer is no longer as read."""
    if not drafts:
        return
    writes = [
        ReplaceOne({"_id": d.row["_id"], "revision": d.old["revision"]}, d.row)
        if d.old["revision"]
        else InsertOne(d.row)
        for d in drafts
    ]
    try:
        result = await db["layers"].bulk_write(writes, session=session)
    except BulkWriteError as error:
        raise moved_if_duplicate(error) from None
    if result.matched_count + result.inserted_count < len(drafts):
        raise Moved
    entries = [draft.entry for draft in drafts if draft.entry]
    await db["history"].insert_many(entries, session=session)
    await _note_imported(db, access, drafts, session)
    seqs = {draft.row["seq"] for draft in drafts if draft.is_found_differently}
    await backlog.note(db, access.id, "layers", seqs, session)
    grouped: dict[tuple[str, str, ChangeKind], list[str]] = {}
    for draft, entry in zip(drafts, entries, strict=True):
        key = (f"layer.{entry['action']}", draft.owner, draft.announced)
        grouped.setdefault(key, []).append(draft.document["_id"])
    events = [
        event(access, action, documents, owner=owner, change=change)
        for (action, owner, change), documents in grouped.items()
    ]
    await db["events"].insert_many(events, session=session)


async def _note_imported(
    db: Database, access: Access, drafts: Sequence[Draft], session: Session
) -> None:
    """Files answer for the types that they use, even those that are declared only later."""
    whole = [d.row for d in drafts if d.row["digest"] != d.old["digest"]]
    keys = {key for row in whole if row["kind"] != "system" for key in row["used"]}
    rows = [{"project": access.id, "key": key} for key in keys]
    if writes := [UpdateOne(row, {"$set": row}, upsert=True) for row in rows]:
        await db["imported_types"].bulk_write(writes, session=session)


def moved_if_duplicate(error: BulkWriteError) -> Exception:
    codes = {each["code"] for each in error.details["writeErrors"]}
    return Moved() if codes == {_DUPLICATE} else error


async def commit(runtime: Runtime, access: Access, drafts: Sequence[Draft]) -> None:
    drafts = [draft for draft in drafts if draft.entry]
    changed = {draft.document["_id"]: draft.document for draft in drafts if note_status(draft)}

    async def work(session: Session) -> None:
        await rows.save(runtime.db, list(changed.values()), session)
        await write(runtime.db, access, drafts, session)

    if drafts:
        await runtime.transaction(work)
