"""Versioned storage: a database records how many migrations it has had."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeAlias

from pymongo import IndexModel

from goldnote.errors import GoldnoteError
from goldnote.kit.lease import exclusively
from goldnote.kit.store import Database

Migration: TypeAlias = Callable[[Database], Awaitable[None]]
Indexes: TypeAlias = Mapping[str, Sequence[IndexModel]]


async def migrate(db: Database, migrations: Sequence[Migration], indexes: Indexes) -> None:
    """Bring a database up to date. A migration must be safe to run again after a crash."""
    storage, current = db["storage"], len(migrations)

    async def version() -> int:
        # A new database starts at the current version.
        update = {"$setOnInsert": {"version": current}}
        row = await storage.find_one_and_update({"_id": "version"}, update, upsert=True)
        return int(row["version"]) if row else current

    async def upgrade() -> None:
        for number in range(await version(), current):
            await migrations[number](db)
            await storage.update_one({"_id": "version"}, {"$set": {"version": number + 1}})

    if await storage.find_one({"_id": "restoring"}):
        raise GoldnoteError(f"A restore of {db.name} did not finish. Run `goldnote restore` again.")
    stored = await version()
    if stored > current:
        raise GoldnoteError(
            f"{db.name} was written by a newer Goldnote (storage version {stored}; this one reads "
            f"up to {current}). Upgrade, or restore a backup."
        )
    if stored < current:
        await exclusively(db, "migrate", upgrade)
    await asyncio.gather(*(db[name].create_indexes(list(each)) for name, each in indexes.items()))
