"""The collections and their indexes."""

import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, TypeVar

import orjson
import zstandard
from pymongo import IndexModel

from goldnote.errors import Invalid, TooLarge
from goldnote.kit.store import Database, Row

T = TypeVar("T")

IN_ORDER = [("project", 1), ("seq", 1)]
BY_TAG = [("project", 1), ("tags", 1), ("seq", 1)]
BY_LOT = [("project", 1), ("lot", 1)]
_BLOB_BYTES = 15 * 2**20

INDEXES = {
    "projects": [IndexModel("name", unique=True)],
    "versions": [IndexModel([("project", 1), ("version", 1)], unique=True)],
    "documents": [
        IndexModel([("project", 1), ("name", 1), ("superseded_by", 1)], unique=True),
        IndexModel(BY_TAG),
        IndexModel(IN_ORDER),
        IndexModel(BY_LOT),
    ],
    "texts": [IndexModel(IN_ORDER)],
    "layers": [IndexModel(IN_ORDER)],
    "history": [IndexModel([("layer", 1), ("revision", 1)])],
    "snapshots": [IndexModel([("project", 1), ("kind", 1), ("name", 1)])],
    "frozen": [
        IndexModel([("snapshot", 1), ("seq", 1)]),
        IndexModel("document"),
        IndexModel("project"),
    ],
    "postings": [IndexModel([("project", 1), ("bucket", 1)]), IndexModel("segment")],
    "backlog": [IndexModel([("project", 1), ("source", 1)])],
    "segments": [IndexModel("project")],
    "imported_types": [IndexModel([("project", 1), ("key", 1)], unique=True)],
    "tallies": [IndexModel("project")],
    "tombstones": [IndexModel([("project", 1), ("indexed", 1)])],
    "events": [
        IndexModel([("seal", 1), ("change", 1)]),
        IndexModel([("project", 1), ("_id", 1)]),
        IndexModel([("user", 1), ("_id", 1)]),
        IndexModel([("action", 1), ("_id", 1)]),
        IndexModel("documents"),
        IndexModel("patient", sparse=True),
    ],
}


class Moved(Exception):
    """A row changed between reading and writing it."""


async def until_settled(attempt: Callable[[], Awaitable[T]]) -> T:
    """Read, decide and write again whenever another writer came first."""
    while True:
        try:
            return await attempt()
        except Moved:
            continue


async def find_each(db: Database, **ids: str) -> dict[str, Row]:
    """A row by id from each of these collections that has it, in one trip to MongoDB."""

    def steps(collection: str) -> list[Row]:
        return [{"$match": {"_id": ids[collection]}}, {"$replaceWith": {collection: "$$ROOT"}}]

    first, *others = ids
    unions = [{"$unionWith": {"coll": each, "pipeline": steps(each)}} for each in others]
    found = await db[first].aggregate([*steps(first), *unions]).to_list(None)
    return {collection: row for each in found for collection, row in each.items()}


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:
        raise Invalid(
            "This holds something that cannot be stored: a lone surrogate, a number beyond "
            "64 bits, or values nested too deeply."
        ) from None


class _Zstandard(threading.local):
    """Making a context takes longer than packing a graph, and threads cannot share one."""

    def __init__(self) -> None:
        self.pack = zstandard.ZstdCompressor(level=1).compress
        self.unpack = zstandard.ZstdDecompressor().decompress


_zstandard = _Zstandard()


def pack(content: bytes) -> bytes:
    """Graphs are kept as compressed JSON: the largest layer then fits in one row."""
    packed = _zstandard.pack(content)
    if len(packed) > _BLOB_BYTES:
        raise TooLarge("The layer is over 15 MiB even when compressed. Split the document.")
    return packed


def unpacked(packed: bytes) -> bytes:
    return _zstandard.unpack(packed)


def unpack(packed: bytes) -> Any:
    return orjson.loads(unpacked(packed))


def batches(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[at : at + size] for at in range(0, len(items), size))
