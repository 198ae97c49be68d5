"""Verdicts, and the log of those that are shared.

A shared verdict is copied into `lessons` with the revisions between which it held, so that any
earlier version can be answered again.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from pymongo import DeleteOne, IndexModel, ReplaceOne

from goldnote.graph import Span
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session
from goldnote.schema import Schema
from goldnote_suggest.feedback.lessons import Lesson, Lessons
from goldnote_suggest.registry.repository import Registry, Stored

INDEXES = {
    "verdicts": [
        IndexModel([("project", 1), ("document", 1), ("user", 1)]),
        IndexModel([("project", 1), ("user", 1), ("at", -1)]),
    ],
    "lessons": [
        IndexModel([("project", 1), ("since", -1), ("_id", -1)]),
        IndexModel([("project", 1), ("document", 1)]),
    ],
}
LESSONS = TypeAdapter(list[Lesson])
# Older verdicts than these count only through training.
_LATEST = 3_000
_STILL = 2**62


class Refusal(NamedTuple):
    id: str
    key: str | None
    span: Span


def _refusal(row: Row) -> Refusal:
    return Refusal(row["suggestion"], row["key"], tuple(row["span"]))


class Verdicts:
    def __init__(self, runtime: Runtime) -> None:
        self.rows, self._log = runtime.db["verdicts"], runtime.db["lessons"]
        self._runtime, self._registry = runtime, runtime.part(Registry)

    async def record(
        self, project: str, document: str, rows: Mapping[str, Row | None], shared: bool
    ) -> None:
        """By id; None takes a verdict back."""

        async def write(session: Session) -> None:
            old = {
                r["_id"]: r
                async for r in self.rows.find({"_id": {"$in": [*rows]}}, session=session)
            }
            new = {id: row for id, row in rows.items() if _said(row) != _said(old.get(id))}
            if not new:
                return
            writes = [
                ReplaceOne({"_id": id}, row, upsert=True) if row else DeleteOne({"_id": id})
                for id, row in new.items()
            ]
            await self.rows.bulk_write(writes, session=session)
            counts = Counter(f"verdicts.{row['action']}" for row in new.values() if row)
            counts.subtract(f"verdicts.{old[id]['action']}" for id in new if id in old)
            await self._registry.change(project, {"$inc": counts}, session)
            await self._share(project, document, shared, session)

        await self._runtime.transaction(write)

    async def share(self, project: str, document: str, shared: bool) -> None:
        await self._runtime.transaction(lambda s: self._share(project, document, shared, s))

    async def _share(self, project: str, document: str, shared: bool, session: Session) -> None:
        own = {"project": project, "document": document}
        teaching = {**own, "practice": False, "lessons": {"$ne": "[]"}}
        rows = await self.rows.find(teaching, session=session).sort("at").to_list(None)
        wanted = {(row["_id"], row["lessons"]): row for row in rows if shared}
        live = self._log.find({**own, "until": _STILL}, session=session)
        logged = {(row["verdict"], row["lessons"]): row["_id"] async for row in live}
        if wanted.keys() == logged.keys():
            return
        revision = (await self._registry.change(project, {"$inc": {"feedback": 1}}, session))[
            "feedback"
        ]
        if ended := [id for key, id in logged.items() if key not in wanted]:
            until = {"$set": {"until": revision}}
            await self._log.update_many({"_id": {"$in": ended}}, until, session=session)
        term = {"since": revision, "until": _STILL}
        if begun := [key for key in wanted if key not in logged]:
            entries = [{**own, **term, "verdict": id, "lessons": said} for id, said in begun]
            await self._log.insert_many(entries, session=session)

    async def lessons(
        self, model: Stored, revision: int, schema: Schema, user: str | None
    ) -> Lessons:
        """What the model has not learned of the shared verdicts, and of those by `user`."""
        unlearned = {"document": {"$nin": model.finished}}
        shared: Row = {
            "project": model.project,
            "since": {"$lte": revision},
            "until": {"$gt": revision},
        }
        shared["$or"] = [{"since": {"$gt": model.feedback}}, unlearned]
        rows = self._log.find(shared).sort([("since", -1), ("_id", -1)]).limit(_LATEST)
        said = {row["verdict"]: row["lessons"] for row in reversed(await rows.to_list(None))}
        if user:
            own = {"project": model.project, "user": user}
            rows = self.rows.find({**own, "$or": [{"at": {"$gt": model.created}}, unlearned]})
            for row in reversed(await rows.sort("at", -1).limit(_LATEST).to_list(None)):
                said.pop(row["_id"], None)
                said[row["_id"]] = row["lessons"]
        lessons = [lesson for each in said.values() for lesson in LESSONS.validate_json(each)]
        names = {each.key: each.name for each in schema.entities}
        for lesson in lessons:
            lesson.type = names.get(lesson.key, lesson.type)
        return Lessons(lessons)

    async def refusals(self, project: str, document: str, user: str) -> list[Refusal]:
        own = {"project": project, "document": document, "user": user, "action": "reject"}
        return [_refusal(row) async for row in self.rows.find(own)]

    async def rejected(self, project: str) -> dict[str, list[Refusal]]:
        """The latest rejected entities by document, whether or not that may train."""
        wanted = {"project": project, "action": "reject", "practice": False, "key": {"$ne": None}}
        found = defaultdict(list)
        async for row in self.rows.find(wanted).sort("at", -1).limit(_LATEST):
            found[row["document"]].append(_refusal(row))
        return found

    async def erase(self, project: str, documents: Sequence[str]) -> None:
        own = {"project": project, "document": {"$in": documents}}
        await self.rows.delete_many(own)
        if (await self._log.delete_many(own)).deleted_count:
            await self._registry.change(project, {"$inc": {"feedback": 1}})


def _said(row: Row | None) -> tuple[str, str] | None:
    return (row["action"], row["lessons"]) if row else None
