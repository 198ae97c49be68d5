"""A document's row, and what is derived from it. Its text is in `texts`, to keep lists quick."""

import hashlib
from collections.abc import Sequence
from typing import Any

import orjson
from bson import ObjectId
from pymongo import ReplaceOne

from goldnote.api.documents import Metadata
from goldnote.errors import NotFound
from goldnote.kit.store import Database, Row, Session, now
from goldnote_documents.access import Access
from goldnote_documents.documents import periods, tallies
from goldnote_documents.storage import Moved, to_json

_SHOWN = (
    *("name", "characters", "digest", "state", "status", "split", "blind", "owners"),
    *("supersedes", "superseded_by", "created"),
)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def lot(name: str) -> int:
    """A place in a shuffled order of all names, from which samples are cut."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:6])


def new_row(project: str, name: str, text: str, metadata: Metadata) -> Row:
    return {
        "_id": str(ObjectId()),
        "project": project,
        "seq": 0,
        "name": name,
        "lot": lot(name),
        "characters": len(text),
        "digest": digest(text),
        "metadata": to_json(metadata),
        "state": "active",
        "held_out": None,
        "owners": [],
        "assignments": [],
        "supersedes": None,
        "superseded_by": None,
        "created": now(),
        "stamp": 0,
        "blind": False,
    }


def metadata_of(row: Row) -> dict[str, Any]:
    metadata: dict[str, Any] = orjson.loads(row["metadata"])
    return metadata


def metadata_tag(field: str, value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return f"={field.casefold()}={str(value).strip().casefold()[:300]}"


def finished(row: Row) -> set[str]:
    return {each["owner"] for each in row["owners"] if each["status"] == "finished"}


def derive(row: Row) -> Row:
    """Work out status, blindness and the tags by which the document is found."""
    metadata, done = metadata_of(row), finished(row)
    worked = [each for each in row["owners"] if each["kind"] != "system"]
    waiting = {each["user"] for each in row["assignments"]} - done
    status = "untouched"
    if "gold" in done and not waiting:
        status = "gold"
    elif worked:
        status = "open" if waiting or any(e["owner"] not in done for e in worked) else "finished"
    named = str(metadata.get("split", "")).casefold()
    split = row["held_out"] or (named if named in ("train", "dev", "test") else None)
    state = row["state"]
    tags = [f"{state}:{status}", *([] if state == "active" else [state])]
    tags += [f"split:{split}"] if split else []
    tags += ["annotated"] if worked else []
    tags += ["blind"] if waiting else []
    tags += [f"person:{each['owner']}" for each in worked]
    tags += [f"finished:{owner}" for owner in sorted(done)]
    tags += [f"queue:{user}" for user in sorted(waiting)]
    tags += sorted({f"round:{each['round']}" for each in row["assignments"]})
    for field, value in metadata.items():
        tags += [metadata_tag(field, v) for v in (value if isinstance(value, list) else [value])]
    date = metadata.get("date", "")
    tags += periods.tags_of(date) if date else []
    row.update(status=status, blind=bool(waiting), split=split, date=date, tags=tags)
    return row


def counted(row: Row) -> str | None:
    return row["status"] if row["state"] == "active" else None


def summary(access: Access, row: Row) -> Row:
    done = finished(row)
    return {
        "id": row["_id"],
        **{field: row[field] for field in _SHOWN},
        "metadata": metadata_of(row),
        "suggestions": access.gets_suggestions(row),
        "guidelines": access.guidelines_for(row),
        "assignments": [{**each, "finished": each["user"] in done} for each in row["assignments"]],
    }


async def save(db: Database, rows: Sequence[Row], session: Session) -> None:
    """Write rows that were changed since they were read; Moved if anybody else did so too."""
    if not rows:
        return
    # `rows` keep their stamp and count, because a transaction may run again.
    saved = [{**derive(row), "stamp": row["stamp"] + 1, "counted": counted(row)} for row in rows]
    writes = [ReplaceOne({"_id": row["_id"], "stamp": row["stamp"] - 1}, row) for row in saved]
    if (await db["documents"].bulk_write(writes, session=session)).matched_count < len(rows):
        raise Moved
    moves = [(row["counted"], counted(row)) for row in rows]
    await tallies.note(db, rows[0]["project"], moves, session)


async def by_id(db: Database, access: Access, ids: Sequence[str]) -> dict[str, Row]:
    rows = await db["documents"].find({"_id": {"$in": list(ids)}}).to_list(None)
    return {row["_id"]: row for row in rows if row["project"] == access.id}


async def texts(db: Database, ids: Sequence[str]) -> dict[str, str]:
    rows = await db["texts"].find({"_id": {"$in": list(ids)}}).to_list(None)
    return {row["_id"]: row["text"] for row in rows}


def visible(access: Access, row: Row | None) -> Row:
    if row is None or row["project"] != access.id:
        raise NotFound("There is no such document in this project, or it has been erased.")
    if row["state"] == "withdrawn":
        raise NotFound("This document has been withdrawn. A manager can reinstate it.")
    return row
