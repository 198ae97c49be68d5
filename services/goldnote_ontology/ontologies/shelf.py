"""The indexes that this process holds in memory."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from goldnote.encoder import Encoder
from goldnote.errors import NotFound, NotReady
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_ontology.index.meaning import Meaning
from goldnote_ontology.index.whole import Index
from goldnote_ontology.licences.service import Licences
from goldnote_ontology.ontologies import files
from goldnote_ontology.ontologies.repository import Ontologies, require_version, serving
from goldnote_ontology.ontologies.service import Library

T = TypeVar("T")
_PATIENCE = 30
# Versions that do not serve, but that a pinned model or a report has asked for.
_SPARE = 2


@dataclass
class Opened:
    name: str
    id: str
    version: str
    index: Index
    # None while only spelling is searched.
    encoder: Encoder | None


async def patiently(task: "asyncio.Task[T]", message: str) -> T:
    """Wait a while for work that goes on even if this caller leaves."""
    if not task.done():
        await asyncio.wait([task], timeout=_PATIENCE)
    if not task.done():
        raise NotReady(message, retry_after=2)
    return task.result()


class Shelf:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._ontologies = runtime.part(Ontologies)
        self._licences = runtime.part(Licences)
        # By version, the most recently used last.
        self._held: dict[str, dict[str, asyncio.Task[Any]]] = {}
        self._encoder: Encoder | None = None
        self._opening = asyncio.Lock()

    async def open(self, caller: Caller, name: str, version: str | None = None) -> Opened:
        row = await self._ontologies.get(name)
        if row.get("licence"):
            await self._licences.require(caller, name)
        chosen = serving(row) if version is None else require_version(row, version)
        if chosen is None or chosen["status"] == "loading":
            raise NotReady(f"The index of {name} is still being built.", retry_after=1)
        waiting = f"The index of {name} is being read into memory."
        index: Index = await patiently(self._part(chosen, "files", Index.open), waiting)
        encoder = None
        if chosen["status"] == "ready":
            shared = await self._open_encoder()
            # Vectors made by another encoder cannot be compared with this one's.
            if chosen["encoder"] == shared.digest:
                index.meaning = await patiently(
                    self._part(chosen, "meaning", Meaning.open), waiting
                )
                encoder = shared
        return Opened(name, chosen["id"], chosen["version"], index, encoder)

    async def _open_encoder(self) -> Encoder:
        async with self._opening:
            if self._encoder is None:
                self._encoder = await asyncio.to_thread(files.open_encoder, self._runtime)
            return self._encoder

    def _part(self, version: Row, part: str, open: Callable[..., T]) -> "asyncio.Task[T]":
        held = self._held[version["id"]] = self._held.pop(version["id"], {})
        if part not in held or (held[part].done() and held[part].exception()):
            held[part] = asyncio.create_task(files.fetch(self._runtime, version[part], open))
        return held[part]

    def prune(self, rows: list[Row]) -> None:
        stored = {version["id"] for row in rows for version in row["versions"]}
        live = {row["serving"] for row in rows}
        spare = [id for id in self._held if id in stored - live][-_SPARE:]
        self._held = {id: held for id, held in self._held.items() if id in live or id in spare}


async def keep_warm(runtime: Runtime) -> None:
    """Read each serving version before anyone asks for it, and let go of the others."""
    shelf, library = runtime.part(Shelf), runtime.part(Library)
    warmed: set[tuple[str, str]] = set()
    while True:
        rows = await runtime.part(Ontologies).all()
        shelf.prune(rows)
        for row in rows:
            await library.tidy(row)
            if (version := serving(row)) and (version["id"], version["status"]) not in warmed:
                with suppress(NotFound, NotReady):
                    await shelf.open(runtime.system, row["_id"])
                    warmed.add((version["id"], version["status"]))
        await asyncio.sleep(1)
