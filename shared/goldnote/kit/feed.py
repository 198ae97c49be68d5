"""Following the documents service's feed of what changed."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime

Handler: TypeAlias = Callable[[Runtime, list[dict[str, Any]]], Awaitable[None]]


def follow(name: str, handle: Handler) -> Callable[[Runtime], Awaitable[None]]:
    """A background task that hands each batch of changes to `handle`, on one replica.

    The cursor moves only after `handle` returns, so a batch may come twice but is never lost.
    """

    async def background(runtime: Runtime) -> None:
        cursors, documents = runtime.db["cursors"], runtime.peer("documents")

        async def read() -> None:
            cursor = (await cursors.find_one({"_id": name}) or {}).get("cursor")
            while True:
                params = {"cursor": cursor, "wait": 10}
                page = await documents.call(
                    "GET", "/internal/changes", runtime.system, params=params
                )
                if page["items"]:
                    await handle(runtime, page["items"])
                if page["cursor"] != cursor:
                    cursor = page["cursor"]
                    moved = {"$set": {"cursor": cursor}}
                    await cursors.update_one({"_id": name}, moved, upsert=True)

        await exclusively(runtime.db, f"feed:{name}", read)

    return background
