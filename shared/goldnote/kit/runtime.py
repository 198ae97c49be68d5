"""What a service's code stands on, the same in its HTTP process and in its workers."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from goldnote.kit import store
from goldnote.kit.identity import Caller, Signer
from goldnote.kit.jobs import Jobs
from goldnote.kit.peers import Peer
from goldnote.kit.settings import Settings

T = TypeVar("T")


class Runtime:
    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.system = Caller.system(name)
        self.signer = Signer(settings.secret.get_secret_value())
        self.db = store.connect(
            settings.mongo_url.get_secret_value(), f"{settings.database_prefix}_{name}"
        )
        self.blobs = store.Blobs(self.db)
        self.jobs = Jobs(name, self.db, settings)
        self._peers: dict[str, Peer] = {}
        self._parts: dict[Callable[[Runtime], Any], Any] = {}

    def peer(self, name: str) -> Peer:
        if name not in self._peers:
            self._peers[name] = Peer(name, getattr(self.settings, f"{name}_url"), self.signer)
        return self._peers[name]

    def part(self, build: Callable[["Runtime"], T]) -> T:
        """This process's one `build(runtime)`, made on first use."""
        if build not in self._parts:
            self._parts[build] = build(self)
        part: T = self._parts[build]
        return part

    async def transaction(self, work: Callable[[store.Session], Awaitable[T]]) -> T:
        return await store.transaction(self.db, work)

    async def close(self) -> None:
        for peer in self._peers.values():
            await peer.client.aclose()
        self.db.client.close()
