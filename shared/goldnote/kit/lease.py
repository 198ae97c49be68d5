"""Letting one replica at a time do something."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from pymongo.errors import DuplicateKeyError, PyMongoError

from goldnote.kit.store import Database, new_id, now

TERM = timedelta(seconds=15)


async def exclusively(db: Database, name: str, work: Callable[[], Awaitable[None]]) -> None:
    """Wait for the lease, then run `work`. If the lease is lost, stop and wait for it again."""
    leases, holder = db["leases"], new_id()

    async def hold() -> bool:
        free = {"_id": name, "$or": [{"holder": holder}, {"until": {"$lt": now()}}]}
        taken = {"$set": {"holder": holder, "until": now() + TERM}}
        try:
            await leases.update_one(free, taken, upsert=True)
        except DuplicateKeyError:
            return False
        return True

    while True:
        while not await hold():
            await asyncio.sleep(1)
        task = asyncio.ensure_future(work())
        try:
            while True:
                await asyncio.wait([task], timeout=TERM.total_seconds() / 4)
                if task.done():
                    return task.result()
                if not await hold():
                    break
        finally:
            task.cancel()
            with suppress(PyMongoError):
                await leases.delete_one({"_id": name, "holder": holder})
