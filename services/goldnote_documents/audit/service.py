from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta

from bson import ObjectId

from goldnote.api.common import Page
from goldnote.api.documents_audit import AuditEntry, AuditEvent, AuditFilter
from goldnote.errors import Forbidden, Invalid
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.access import enter, is_id
from goldnote_documents.audit.events import plain_event

_EARLIEST, _LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
_SLACK = timedelta(minutes=5)


def _entry(row: Row) -> AuditEntry:
    return AuditEntry.model_validate({**row, "id": str(row["_id"])})


def _utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _id_near(moment: datetime, shift: timedelta) -> ObjectId:
    return ObjectId.from_datetime(min(max(moment, _EARLIEST), _LATEST) + shift)


class AuditService:
    def __init__(self, runtime: Runtime) -> None:
        self._db = runtime.db
        self._events = runtime.db["events"]

    async def record(self, events: list[AuditEvent]) -> None:
        grouped: dict[tuple[str, str, str | None], list[str]] = {}
        for each in events:
            documents = grouped.setdefault((each.user, each.action, each.project), [])
            documents += [each.document] if each.document else []
        # Two sign-ins in one batch are two entries; a thousand documents read are one.
        rows = [plain_event(*key, documents) for key, documents in grouped.items() if documents]
        rows += [plain_event(e.user, e.action, e.project, ()) for e in events if not e.document]
        if rows:
            await self._events.insert_many(rows)

    async def query(self, caller: Caller, wanted: AuditFilter) -> Row:
        """Administrators read it all, and managers their own project's part."""
        query: Row = {}
        if wanted.project and caller.admin and is_id(wanted.project):
            query["project"] = wanted.project
        elif wanted.project:
            access = await enter(self._db, caller, wanted.project)
            access.require("manager")
            query["project"] = access.id
        elif not caller.admin:
            raise Forbidden("Name a project that you manage. Only administrators read it all.")
        given = {"user": wanted.user, "action": wanted.action, "documents": wanted.document}
        query |= {field: value for field, value in given.items() if value}
        period = {"$gte": wanted.since, "$lte": wanted.until}
        if bounds := {bound: _utc(moment) for bound, moment in period.items() if moment}:
            # An id starts with the time of writing, which is never long after the event.
            first = _id_near(bounds.get("$gte", _EARLIEST), -_SLACK)
            last = _id_near(bounds.get("$lte", _LATEST), _SLACK)
            query |= {"at": bounds, "$and": [{"_id": {"$gte": first, "$lt": last}}]}
        return query

    async def page(self, query: Row, cursor: str | None, limit: int) -> Page[AuditEntry]:
        if cursor and not ObjectId.is_valid(cursor):
            raise Invalid("That cursor is not from this list. Pass the `next` of the page before.")
        query = query | ({"_id": {"$lt": ObjectId(cursor)}} if cursor else {})
        rows = await self._events.find(query).sort("_id", -1).limit(limit + 1).to_list(None)
        items = [_entry(row) for row in rows[:limit]]
        return Page(items=items, next=items[-1].id if len(rows) > limit else None)

    async def export(self, caller: Caller, query: Row) -> AsyncIterator[bytes]:
        await self._events.insert_one(
            plain_event(caller.user, "audit.export", query.get("project"), ())
        )
        cursor = self._events.find(query).sort("_id")
        while rows := await cursor.to_list(500):
            yield "".join(_entry(row).model_dump_json() + "\n" for row in rows).encode()
