"""A model's folder as a zip in GridFS. An encoder that models share is stored once."""

import asyncio
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from goldnote.encoder import Encoder
from goldnote.encoder.folder import FILES
from goldnote.errors import TooLarge
from goldnote.kit.runtime import Runtime
from goldnote.model.reader import NETWORKS
from goldnote_suggest.registry.repository import Stored

UNPACKED_BYTES = 2 * 2**30
_OWN = (
    "model.json",
    "lexicon.npz",
    "concepts.json",
    "rules.json",
    *(f"{n}.onnx" for n in NETWORKS),
)
_ENCODER = tuple(f"encoder/{name}" for name in FILES)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="goldnote-model-") as folder:
        yield Path(folder)


def pack(folder: Path, names: Iterable[str] = (*_OWN, *_ENCODER)) -> Path:
    target = folder / "model.zip"
    with zipfile.ZipFile(target, "w") as archive:
        for name in names:
            if (folder / name).is_file():
                method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
                archive.write(folder / name, name, method)
    return target


def unpack(source: Path, folder: Path) -> None:
    """Only a model's own files, from the top of the zip or from the folder that was zipped."""
    with zipfile.ZipFile(source) as archive:
        members = {member.filename: member for member in archive.infolist()}
        cards = [name for name in members if name.rpartition("/")[2] == "model.json"]
        top = min(cards, key=len, default="").removesuffix("model.json")
        wanted = {name: members[top + name] for name in (*_OWN, *_ENCODER) if top + name in members}
        if sum(member.file_size for member in wanted.values()) > UNPACKED_BYTES:
            raise TooLarge(f"A model unpacks to at most {UNPACKED_BYTES // 2**30} GiB.")
        for name, member in wanted.items():
            (folder / name).parent.mkdir(exist_ok=True)
            with archive.open(member) as packed, (folder / name).open("wb") as file:
                shutil.copyfileobj(packed, file)


class Archives:
    def __init__(self, runtime: Runtime) -> None:
        self._blobs, self._encoders = runtime.blobs, runtime.db["encoders"]

    async def put(self, project: str, folder: Path, shared: Encoder | None = None) -> str:
        """`shared` is the folder's encoder, if other models use it too."""
        if shared and not await self._encoders.find_one({"_id": shared.digest}):
            blob = await self._blobs.put(await asyncio.to_thread(pack, folder, _ENCODER))
            first = {"$setOnInsert": {"blob": blob}}
            await self._encoders.update_one({"_id": shared.digest}, first, upsert=True)
        packed = await asyncio.to_thread(pack, folder, _OWN if shared else (*_OWN, *_ENCODER))
        return await self._blobs.put(packed, project=project)

    async def fetch(self, model: Stored, folder: Path, at_hand: Encoder | None = None) -> None:
        blobs = [model.blob]
        needed = model.encoder and not (at_hand and at_hand.digest == model.encoder)
        if needed and (row := await self._encoders.find_one({"_id": model.encoder})):
            blobs.append(row["blob"])
        for blob in blobs:
            await self._blobs.download(blob, folder / "stored.zip")
            await asyncio.to_thread(unpack, folder / "stored.zip", folder)
