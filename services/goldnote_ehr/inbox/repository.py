"""Kept messages. They hold patient text: reading one is audited, and erasure reaches them."""

import asyncio
import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress

from pydantic import TypeAdapter
from pymongo import IndexModel
from pymongo.errors import BulkWriteError

from goldnote.api.ehr import Message, MessageStatus, Outcome
from goldnote.errors import NotFound
from goldnote.formats.ehr_notes import Item, Notice, PassedOver
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_ehr.inbox.arrivals import Arrival

INDEXES = [
    IndexModel([("connector", 1), ("status", 1), ("order", -1)]),
    IndexModel("order"),
    IndexModel("queued", sparse=True),
    IndexModel("patients"),
    IndexModel("outcomes.document", sparse=True),
]
STATUSES: tuple[MessageStatus, ...] = ("pending", "stored", "passed_over", "refused", "erased")
SUMMARY = {"raw": 0, "items": 0}
# Anything larger goes to GridFS, since a row holds 16 MiB.
INLINE_BYTES = 2**20

_ITEMS = TypeAdapter(list[Item])
_DUPLICATE_KEY = 11000


def patient_digest(patient: str) -> str:
    return hashlib.sha256(patient.encode()).hexdigest() if patient else ""


def passed_over(item: PassedOver) -> Outcome:
    result = "refused" if item.failed else "passed_over"
    return Outcome.model_validate({"name": item.name, "result": result, "reason": item.reason})


def status_of(outcomes: Sequence[Outcome]) -> MessageStatus:
    results = {outcome.result for outcome in outcomes}
    if "refused" in results:
        return "refused"
    return "stored" if results - {"passed_over"} else "passed_over"


def shown(row: Row) -> Message:
    return Message.model_validate({**row, "id": row["_id"]})


class MessageStore:
    def __init__(self, runtime: Runtime) -> None:
        self.rows = runtime.db["messages"]
        self.arrived = asyncio.Event()
        self._blobs = runtime.blobs

    async def keep(self, arrivals: Sequence[Arrival], transport: str) -> None:
        """Durable on return. A resend changes nothing, unless the first was not stored."""
        rows = [await self._row(arrival, transport) for arrival in arrivals]
        try:
            if rows:
                await self.rows.insert_many(rows, ordered=False)
        except BulkWriteError as error:
            errors = error.details["writeErrors"]
            if error.details["writeConcernErrors"] or {e["code"] for e in errors} != {
                _DUPLICATE_KEY
            }:
                raise
            for each in errors:
                await self._resent(rows[each["index"]])
        self.arrived.set()

    async def _resent(self, row: Row) -> None:
        counted = {"$inc": {"resent": 1}}
        again = {"_id": row["_id"], "status": {"$in": ["refused", "passed_over"]}}
        old = await self.rows.find_one_and_update(again, {"$set": row, **counted})
        if old is None:
            await self.rows.update_one({"_id": row["_id"]}, counted)
        await self._drop_blobs(old or row)

    async def replace(self, old: Row, arrival: Arrival) -> None:
        """Queue a kept message again, under its own id."""
        row = await self._row(arrival, old["transport"])
        row |= {"_id": old["_id"], "received": old["received"]}
        was = await self.rows.find_one_and_update(
            {"_id": old["_id"], "status": old["status"]}, {"$set": row}
        )
        await self._drop_blobs(was or row)
        self.arrived.set()

    async def _row(self, arrival: Arrival, transport: str) -> Row:
        patients = arrival.patients | {i.patient for i in arrival.items if isinstance(i, Notice)}
        skipped = [passed_over(item) for item in arrival.items if isinstance(item, PassedOver)]
        order = time.time_ns()
        return {
            "_id": arrival.id,
            "connector": arrival.connector,
            "protocol": arrival.protocol,
            "transport": transport,
            "received": now(),
            "order": order,
            "queued": order,
            "type": arrival.type,
            "sender": arrival.sender,
            "control_id": arrival.control_id,
            "bytes": len(arrival.raw),
            "patients": [patient_digest(patient) for patient in patients if patient],
            "status": status_of(skipped) if len(skipped) == len(arrival.items) else "pending",
            "outcomes": [outcome.model_dump(exclude_none=True) for outcome in skipped],
            "raw": await self._stowed(arrival.raw),
            "items": await self._stowed(_ITEMS.dump_json(arrival.items)),
        }

    async def _stowed(self, content: bytes) -> bytes | str:
        return content if len(content) <= INLINE_BYTES else await self._blobs.put(content)

    async def _drop_blobs(self, row: Row) -> None:
        for part in ("raw", "items"):
            if isinstance(row.get(part), str):
                await self._blobs.delete(row[part])

    async def content(self, stowed: bytes | str) -> bytes:
        return await self._blobs.read(stowed) if isinstance(stowed, str) else stowed

    async def items(self, row: Row) -> list[Item]:
        return _ITEMS.validate_json(await self.content(row["items"]))

    async def get(self, id: str) -> Row:
        if row := await self.rows.find_one({"_id": id}):
            return row
        raise NotFound("There is no such message. Stored ones are kept for a limited time.")

    async def counts(self, where: Row) -> dict[MessageStatus, int]:
        counts = {s: await self.rows.count_documents({**where, "status": s}) for s in STATUSES}
        return {status: count for status, count in counts.items() if count}

    async def settled(self, ids: list[str], patience: float) -> list[Message]:
        """These messages once they are filed, or as they stand when patience runs out."""
        waiting = {"_id": {"$in": ids}, "status": "pending"}
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while await self.rows.find_one(waiting, {"_id": 1}):
                    await asyncio.sleep(0.03)
        rows = {row["_id"]: row async for row in self.rows.find({"_id": {"$in": ids}}, SUMMARY)}
        return [shown(rows[id]) for id in ids if id in rows]

    async def delete(self, where: Row) -> None:
        await self._drop_large(where)
        await self.rows.delete_many(where)

    async def erase(self, where: Row) -> None:
        """The fingerprint stays, so that a resend does not bring the text back."""
        await self._drop_large(where)
        gone = dict.fromkeys(("raw", "items", "queued", "patients", "outcomes", "control_id"), "")
        await self.rows.update_many(where, {"$set": {"status": "erased"}, "$unset": gone})

    async def _drop_large(self, where: Row) -> None:
        large = {"$or": [{part: {"$type": "string"}} for part in ("raw", "items")]}
        async for row in self.rows.find({"$and": [where, large]}):
            await self._drop_blobs(row)
