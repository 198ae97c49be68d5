"""Accounts and their passwords."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import cached_property

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from pymongo import IndexModel, ReturnDocument
from pymongo.errors import DuplicateKeyError

from goldnote import keys
from goldnote.api.accounts import CreatedUser, NewUser, User, UserChange
from goldnote.api.common import Page
from goldnote.errors import Conflict, NotFound, RateLimited, Unauthorized
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_gateway import audit
from goldnote_gateway.credentials import ADMIN
from goldnote_gateway.settings import gateway_settings

INDEXES = {
    "accounts": [
        IndexModel("folded", unique=True),
        IndexModel("subject", unique=True, sparse=True),
    ],
    "attempts": [IndexModel("until", expireAfterSeconds=0)],
}


def as_user(row: Row) -> User:
    return User(
        username=row["_id"],
        has_password=bool(row["hash"]),
        **{field: row[field] for field in ("name", "admin", "disabled", "created")},
    )


class Accounts:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings = runtime.part(gateway_settings)
        self.rows = runtime.db["accounts"]
        self._attempts = runtime.db["attempts"]
        self._hasher = PasswordHasher()
        # Each hash takes 64 MiB.
        self._hashing = asyncio.Semaphore(2)

    async def create(self, new: NewUser, by: str) -> CreatedUser:
        password = new.password or keys.new_password()
        row = await self.insert(new.username, new.name, new.admin, hash=await self._hash(password))
        await audit.record(self._runtime, by, f"account.create {new.username}")
        return CreatedUser(**dict(as_user(row)), password=None if new.password else password)

    async def insert(self, username: str, name: str, admin: bool, **fields: object) -> Row:
        row: Row = {"_id": username, "folded": username.casefold(), "name": name, "admin": admin}
        row |= {"hash": None, "disabled": False, "created": now(), **fields}
        try:
            await self.rows.insert_one(row)
        except DuplicateKeyError:
            raise Conflict(f"There is already an account named {username}.") from None
        return row

    async def get(self, username: str) -> User:
        if (row := await self.rows.find_one({"_id": username})) is None:
            raise NotFound(f"There is no account named {username}.")
        return as_user(row)

    async def page(self, cursor: str, limit: int) -> Page[User]:
        rows = await self.rows.find({"_id": {"$gt": cursor}}).sort("_id").to_list(limit)
        more = rows[-1]["_id"] if len(rows) == limit else None
        return Page(items=[as_user(row) for row in rows], next=more)

    async def change(self, username: str, change: UserChange, by: str, keep: str) -> User:
        """A new password or a disabled account ends its sessions, except the one in `keep`."""
        if username == ADMIN and (change.disabled or change.admin is False):
            raise Conflict("admin is the way back in, so it stays an enabled administrator.")
        await self.get(username)
        fields = change.model_dump(exclude_none=True, exclude={"password"})
        if change.password:
            fields["hash"] = await self._hash(change.password)
            await self._attempts.delete_one({"_id": keys.digest(username.casefold())})
        await self.rows.update_one({"_id": username}, {"$set": fields})
        if change.password or change.disabled:
            sessions = {"username": username, "kind": "session", "_id": {"$ne": keep}}
            await self._runtime.db["credentials"].delete_many(sessions)
        changed = ",".join(fields).replace("hash", "password")
        await audit.record(self._runtime, by, f"account.change {username} {changed}")
        return await self.get(username)

    async def verify(self, username: str, password: str) -> User:
        """An unknown name takes as long, and locks the same way, as a known one."""
        folded = username.strip().casefold()
        await self._count_attempt(folded)
        row = await self.rows.find_one({"folded": folded})
        async with self._hashing:
            right = await asyncio.to_thread(self._matches, row["hash"] if row else None, password)
        if row is None or row["disabled"] or not right:
            # What was typed as an unknown name may be a password.
            await audit.record(self._runtime, row["_id"] if row else "unknown", "sign-in.refused")
            raise Unauthorized("The username or password is wrong.")
        await self._attempts.delete_one({"_id": keys.digest(folded)})
        return as_user(row)

    async def _count_attempt(self, folded: str) -> None:
        who, window = keys.digest(folded), timedelta(minutes=self._settings.lockout_minutes)
        await self._attempts.delete_one({"_id": who, "until": {"$lt": now()}})
        attempts = await self._attempts.find_one_and_update(
            {"_id": who},
            {"$inc": {"count": 1}, "$setOnInsert": {"until": now() + window}},
            upsert=True,
            return_document=ReturnDocument.AFTER,
        )
        if attempts["count"] > self._settings.lockout_attempts:
            seconds = int((attempts["until"] - now()).total_seconds()) + 1
            raise RateLimited(
                f"Too many wrong passwords. Wait {seconds // 60 + 1} minutes, "
                "or ask an administrator for a new password.",
                retry_after=seconds,
            )

    @cached_property
    def _decoy(self) -> str:
        return self._hasher.hash(keys.new_password())

    def _matches(self, stored: str | None, password: str) -> bool:
        try:
            return self._hasher.verify(stored or self._decoy, password)
        except VerificationError:
            return False

    async def _hash(self, password: str) -> str:
        async with self._hashing:
            return await asyncio.to_thread(self._hasher.hash, password)


async def create_first(runtime: Runtime) -> None:
    accounts, password = runtime.part(Accounts), runtime.part(gateway_settings).admin_password
    if await accounts.rows.find_one({"_id": ADMIN}) is None:
        first = NewUser(
            username=ADMIN, admin=True, password=password.get_secret_value() if password else None
        )
        # Another replica may be doing the same.
        with suppress(Conflict):
            await accounts.create(first, runtime.system.user)
