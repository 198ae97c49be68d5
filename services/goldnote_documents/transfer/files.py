"""Uploads and finished exports. Each belongs to one person in one project, for a day at most."""

import tempfile
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import IO, Literal, TypeAlias

from goldnote.errors import NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_documents.access import Access

Kind: TypeAlias = Literal["upload", "export"]


class Files:
    def __init__(self, runtime: Runtime) -> None:
        self.blobs = runtime.blobs
        self._rows = runtime.db["blobs.files"]

    async def put(
        self, access: Access, kind: Kind, name: str, content: Path | AsyncIterable[bytes]
    ) -> str:
        return await self.blobs.put(content, name=name, **_tags(access, kind))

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
        with tempfile.TemporaryFile() as file:
            async for chunk in self.blobs.chunks(upload):
                file.write(chunk)
            file.seek(0)
            yield file, row["metadata"]["name"]

    async def expire(self) -> None:
        async for row in self._rows.find({"uploadDate": {"$lt": now() - timedelta(days=1)}}, {}):
            await self.blobs.delete(row["_id"])


def _tags(access: Access, kind: Kind) -> dict[str, str]:
    return {"project": access.id, "user": access.caller.user, "kind": kind}
