"""The parts of an index, to and from GridFS, and the encoder that they depend on."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from goldnote.encoder import Encoder, prepare
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row

T = TypeVar("T")


def open_encoder(runtime: Runtime) -> Encoder:
    settings = runtime.settings
    return Encoder(prepare(settings.encoder, settings.cache), settings.threads)


async def store(runtime: Runtime, version: str, save: Callable[[Path], None]) -> list[Row]:
    with TemporaryDirectory() as folder:
        save(Path(folder))
        paths = list(Path(folder).iterdir())
        blobs = await asyncio.gather(*(runtime.blobs.put(path, version=version) for path in paths))
        return [{"name": path.name, "blob": blob} for path, blob in zip(paths, blobs, strict=True)]


async def fetch(runtime: Runtime, files: list[Row], open: Callable[[Path], T]) -> T:
    with TemporaryDirectory() as folder:
        for file in files:
            await runtime.blobs.download(file["blob"], Path(folder, file["name"]))
        return await asyncio.to_thread(open, Path(folder))
