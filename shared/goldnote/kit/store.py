"""MongoDB. The only module that imports motor."""

import secrets
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from gridfs.errors import NoFile
from motor.motor_asyncio import (
    AsyncIOMotorClient,
    AsyncIOMotorClientSession,
    AsyncIOMotorCollection,
    AsyncIOMotorDatabase,
    AsyncIOMotorGridFSBucket,
)
from pymongo import WriteConcern
from pymongo.errors import ConnectionFailure, OperationFailure

from goldnote.errors import NotFound, NotReady

Row: TypeAlias = dict[str, Any]
Database: TypeAlias = AsyncIOMotorDatabase[Row]
Collection: TypeAlias = AsyncIOMotorCollection[Row]
Session: TypeAlias = AsyncIOMotorClientSession
T = TypeVar("T")

DURABLE = WriteConcern(w="majority", j=True)
# What MongoDB answers around a restart or an election, or when it is overloaded.
_PASSING = {
    *("NotYetInitialized", "KeyNotFound", "ReadConcernMajorityNotAvailableYet"),
    *("CursorNotFound", "CursorKilled", "QueryPlanKilled", "SnapshotUnavailable"),
    *("NoSuchTransaction", "TransactionExceededLifetimeLimitSeconds", "WriteConflict"),
    *("LockTimeout", "ExceededTimeLimit"),
}


def is_passing(error: BaseException) -> bool:
    """Whether the same work may well succeed in a moment."""
    if isinstance(error, OperationFailure):
        labels = ("TransientTransactionError", "UnknownTransactionCommitResult")
        named = (error.details or {}).get("codeName") in _PASSING
        return named or any(map(error.has_error_label, labels))
    return isinstance(error, ConnectionFailure | NotReady)


def connect(url: str, name: str) -> Database:
    """Call this on the event loop that will use it, and after any fork."""
    client: AsyncIOMotorClient[Row] = AsyncIOMotorClient(
        url, tz_aware=True, serverSelectionTimeoutMS=10_000
    )
    return client.get_database(name, write_concern=DURABLE)


async def transaction(db: Database, work: Callable[[Session], Awaitable[T]]) -> T:
    """Run `work` in one journaled transaction. It runs again after a write conflict."""

    async def attempt(session: Session) -> T:
        return await work(session)

    async with await db.client.start_session() as session:
        result: T = await session.with_transaction(attempt, write_concern=DURABLE)
        return result


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return secrets.token_hex(12)


class Blobs:
    """Files in GridFS, by id. Keyword arguments tag a file, so that it can be deleted by tag."""

    def __init__(self, db: Database) -> None:
        self._bucket = AsyncIOMotorGridFSBucket(db, "blobs", chunk_size_bytes=2**20)
        self._files = db["blobs.files"]

    async def put(self, content: bytes | Path | AsyncIterable[bytes], **tags: Any) -> str:
        blob = new_id()
        stream = self._bucket.open_upload_stream_with_id(blob, blob, metadata=tags)
        try:
            if isinstance(content, bytes):
                await stream.write(content)
            elif isinstance(content, Path):
                with content.open("rb") as file:
                    await stream.write(file)
            else:
                async for chunk in content:
                    await stream.write(chunk)
        except BaseException:
            await stream.abort()
            raise
        await stream.close()
        return blob

    async def chunks(self, blob: str) -> AsyncIterator[bytes]:
        try:
            stream = await self._bucket.open_download_stream(blob)
        except NoFile:
            raise NotFound(f"The stored file {blob} is gone.") from None
        while chunk := await stream.readchunk():
            yield chunk

    async def read(self, blob: str) -> bytes:
        return b"".join([chunk async for chunk in self.chunks(blob)])

    async def download(self, blob: str, target: Path) -> None:
        with target.open("wb") as file:
            async for chunk in self.chunks(blob):
                file.write(chunk)

    async def delete(self, blob: str) -> None:
        with suppress(NoFile):
            await self._bucket.delete(blob)

    async def delete_tagged(self, **tags: Any) -> None:
        async for row in self._files.find({f"metadata.{k}": v for k, v in tags.items()}, {}):
            await self.delete(row["_id"])
