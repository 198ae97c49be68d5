"""Sealing events into a hash chain.

Only committed events can be sealed, and seals are numbered without gaps. So a follower who has
read up to a seal has missed nothing, in whatever order the writers' transactions ended.
"""

import asyncio
import hashlib
import hmac
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import orjson
from pymongo.errors import DuplicateKeyError

from goldnote.api.documents_audit import AuditCheck
from goldnote.keys import derive
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session

_START: Row = {"_id": 0, "hash": ""}
_SEAL_EVENTS = 200
_FIELDS = ("_id", "at", "user", "action", "project", "documents", "owner", "change")


def _link(previous: str, events: Iterable[Row]) -> str:
    ordered = sorted(events, key=lambda row: row["_id"])
    content = [previous, *([row.get(field) for field in _FIELDS] for row in ordered)]
    return hashlib.sha256(orjson.dumps(content, default=str)).hexdigest()


class Chain:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._events, self._seals = runtime.db["events"], runtime.db["seals"]
        self._key = derive(runtime.settings.secret.get_secret_value(), "audit")
        self._lock = asyncio.Lock()
        self._head, self._looked = 0, float("-inf")

    def _sign(self, link: str) -> str:
        return hmac.new(self._key, link.encode(), "sha256").hexdigest()

    async def head(self, max_age: float = 0) -> int:
        """The last seal's number, once all that was committed `max_age` seconds ago is sealed."""
        asked = time.monotonic()
        async with self._lock:
            if self._looked < asked - max_age:
                started = time.monotonic()
                while await self._seal_some():
                    pass
                self._looked = started
            return self._head

    async def _seal_some(self) -> bool:
        last = await self._seals.find_one(sort=[("_id", -1)]) or _START
        events = await self._events.find({"seal": None}).limit(_SEAL_EVENTS).to_list(None)
        if not events:
            self._head = (await self._seals.find_one(sort=[("_id", -1)]) or _START)["_id"]
            return False
        link = _link(last["hash"], events)
        seal = {"_id": last["_id"] + 1, "hash": link, "signature": self._sign(link)}
        # If another replica took this number, it sealed these events too.
        with suppress(DuplicateKeyError):
            await self._runtime.transaction(partial(self._write, seal, events))
            self._head = seal["_id"]
            return len(events) == _SEAL_EVENTS
        return True

    async def _write(self, seal: Row, events: list[Row], session: Session) -> None:
        await self._seals.insert_one(seal, session=session)
        these = {"_id": {"$in": [row["_id"] for row in events]}}
        await self._events.update_many(these, {"$set": {"seal": seal["_id"]}}, session=session)

    async def verify(self, earlier_head: str | None) -> AuditCheck:
        head = await self.head()
        check = AuditCheck(intact=False, entries=0, seals=0, head="")
        found = not earlier_head
        seals = self._seals.find({"_id": {"$lte": head}}).sort("_id")
        while batch := await seals.to_list(200):
            groups: dict[int, list[Row]] = {}
            sealed = {"seal": {"$gt": check.seals, "$lte": batch[-1]["_id"]}}
            async for row in self._events.find(sealed):
                groups.setdefault(row["seal"], []).append(row)
            for seal in batch:
                check.seals += 1
                events = groups.get(check.seals, [])
                check.entries += len(events)
                check.head = _link(check.head, events)
                found = found or check.head == earlier_head
                if (seal["_id"], seal["hash"]) != (check.seals, check.head):
                    check.problem = f"Seal {check.seals}: an entry was changed, added or removed."
                    return check
                if not hmac.compare_digest(seal["signature"], self._sign(check.head)):
                    check.problem = f"Seal {check.seals} was not made with this server's secret."
                    return check
        if await self._events.count_documents({"seal": {"$lte": 0}}, limit=1):
            check.problem = "An entry was added outside the chain."
        elif not found:
            check.problem = "The earlier head is not in the chain: its end was cut or rewritten."
        check.intact = check.problem is None
        return check


async def keep_sealing(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(1)
        await runtime.part(Chain).head(max_age=1)
