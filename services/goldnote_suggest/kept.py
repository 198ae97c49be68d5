"""Things that are slow to make and never change, kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """Callers who ask for the same thing at once share one making of it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._made: OrderedDict[Hashable, asyncio.Future[T]] = OrderedDict()

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        made = self._made.pop(key, None) or asyncio.ensure_future(make())
        self._made[key] = made
        if len(self._made) > self._size:
            self._made.popitem(last=False)
        try:
            return await asyncio.shield(made)
        except Exception:
            self._made.pop(key, None)
            raise

    def clear(self) -> None:
        self._made.clear()
