"""Uploads and finished exports. Each belongs to one person in one project, for a day at most."""

import asyncio
import tempfile
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import IO, Literal, TypeAlias

import zstandard

from goldnote import limits
from goldnote.errors import Invalid, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_documents.access import Access
from goldnote_documents.transfer.reports import printable

Kind: TypeAlias = Literal["upload", "export"]


class Files:
    def __init__(self, runtime: Runtime) -> None:
        self.blobs = runtime.blobs
        self._rows = runtime.db["blobs.files"]

    async def put(
        self,
        access: Access,
        kind: Kind,
        name: str,
        content: AsyncIterable[bytes],
        packed: bool = False,
    ) -> str:
        return await self.blobs.put(content, name=name, packed=packed, **_tags(access, kind))

    async def find(self, access: Access, kind: Kind, ids: list[str]) -> list[Row]:
        mine = {f"metadata.{tag}": value for tag, value in _tags(access, kind).items()}
        found = {row["_id"]: row async for row in self._rows.find({"_id": {"$in": ids}, **mine})}
        if not found.keys() >= set(ids):
            raise NotFound(
                f"That {kind} is not yours, or is gone: it is kept for a day, and an erasure "
                f"in the project removes it. Make the {kind} again."
            )
        return [found[id] for id in ids]

    @asynccontextmanager
    async def opened(self, access: Access, upload: str) -> AsyncIterator[tuple[IO[bytes], str]]:
        """An upload and its name. The local copy has no name, so a crash leaves nothing behind."""
        [row] = await self.find(access, "upload", [upload])
        name, packed = row["metadata"]["name"], row["metadata"]["packed"]
        with tempfile.TemporaryFile() as sent, tempfile.TemporaryFile() as plain:
            async for chunk in self.blobs.chunks(upload):
                sent.write(chunk)
            sent.seek(0)
            if packed:
                await asyncio.to_thread(_unpack, sent, plain, name)
            yield plain if packed else sent, name

    async def expire(self) -> None:
        async for row in self._rows.find({"uploadDate": {"$lt": now() - timedelta(days=1)}}, {}):
            await self.blobs.delete(row["_id"])


def _unpack(sent: IO[bytes], plain: IO[bytes], name: str) -> None:
    """The size that the frame declares bounds the work, and shows whether it was cut short."""
    with suppress(zstandard.ZstdError):
        size = zstandard.frame_content_size(sent.read(18))
        sent.seek(0)
        reader = zstandard.ZstdDecompressor().stream_reader(sent, closefd=False)
        while plain.tell() <= size <= limits.UPLOAD_BYTES and (chunk := reader.read(2**18)):
            plain.write(chunk)
        if plain.tell() == size:
            plain.seek(0)
            return
    raise Invalid(
        f"{printable(name)}: the upload is not a whole Zstandard frame that declares a size of "
        f"up to {limits.UPLOAD_BYTES >> 30} GiB. Send it again."
    )


def _tags(access: Access, kind: Kind) -> dict[str, str]:
    return {"project": access.id, "user": access.caller.user, "kind": kind}
