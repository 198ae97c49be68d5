"""Writing events. A write's event goes into its own transaction, so neither exists alone."""

import secrets
from collections.abc import Iterable

from bson import ObjectId
from pymongo import WriteConcern

from goldnote.api.documents_audit import ChangeKind
from goldnote.kit.store import Database, Row, now
from goldnote_documents.access import Access

# A read is logged before it is answered, but does not wait for the disk.
_PROMPT = WriteConcern(w=1, j=False)


def plain_event(user: str, action: str, project: str | None, documents: Iterable[str]) -> Row:
    at = now()
    # The log is listed by id, and within a second MongoDB's own ids sort by process.
    moment = int(at.timestamp()).to_bytes(4) + at.microsecond.to_bytes(3)
    return {
        "_id": ObjectId(moment + secrets.token_bytes(5)),
        "at": at,
        "user": user,
        "action": action,
        "project": project,
        "documents": list(documents),
        "owner": None,
        "change": None,
        "seal": None,
    }


def event(
    access: Access,
    action: str,
    documents: Iterable[str] = (),
    *,
    owner: str | None = None,
    change: ChangeKind | None = None,
) -> Row:
    """With `change`, the event is in the feed too."""
    row = plain_event(access.caller.user, action, access.id, documents)
    return row | {"owner": owner, "change": change}


async def record_read(
    db: Database, access: Access, action: str, documents: list[str], owner: str | None = None
) -> None:
    if documents:
        events = db.get_collection("events", write_concern=_PROMPT)
        await events.insert_one(event(access, action, documents, owner=owner))
