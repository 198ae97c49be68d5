"""Every service's database at one instant, as a zip of BSON, and back again."""

import itertools
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeAlias

import bson
from bson.codec_options import CodecOptions
from bson.raw_bson import RawBSONDocument
from pymongo import MongoClient
from pymongo.errors import OperationFailure

import goldnote
from goldnote.errors import Conflict, GoldnoteError, Invalid
from goldnote.topology import SERVICES

Mongo: TypeAlias = MongoClient[dict[str, Any]]

FORMAT = 1
RAW = CodecOptions(document_class=RawBSONDocument)
_SNAPSHOT_TOO_OLD = 239
_WINDOW = "minSnapshotHistoryWindowInSeconds"


def backup(mongo: Mongo, prefix: str, secret: str, target: Path) -> int:
    """Write the backup, and give how many records it holds. Work may go on meanwhile."""
    counts: dict[str, int] = {}
    draft = target.with_name(f"{target.name}.partial")
    try:
        with (
            os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file,
            _long_history(mongo),
            mongo.start_session(snapshot=True) as snapshot,
        ):
            # The first read fixes the instant, so collections are listed after it.
            mongo[f"{prefix}_gateway"]["storage"].find_one(session=snapshot)
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for service in SERVICES:
                    db = mongo.get_database(f"{prefix}_{service}", codec_options=RAW)
                    for name in sorted(set(db.list_collection_names()) - {"leases"}):
                        entry, count = f"{service}/{name}", 0
                        with archive.open(f"{entry}.bson", "w", force_zip64=True) as out:
                            for record in db[name].find(session=snapshot):
                                out.write(bson.encode(record))
                                count += 1
                        counts[entry] = count
                facts = {"format": FORMAT, "version": goldnote.__version__, "secret": secret}
                facts |= {"made": datetime.now(UTC).isoformat(), "counts": counts}
                archive.writestr("manifest.json", json.dumps(facts, indent=2))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OperationFailure as error:
        if error.code != _SNAPSHOT_TOO_OLD:
            raise
        raise GoldnoteError(f"The backup outlasted MongoDB's history. Raise {_WINDOW}.") from None
    finally:
        draft.unlink(missing_ok=True)
    return sum(counts.values())


@contextmanager
def _long_history(mongo: Mongo) -> Iterator[None]:
    """MongoDB keeps a snapshot for five minutes. Ask for a day, if this user may."""
    before = None
    with suppress(OperationFailure):
        before = mongo.admin.command({"setParameter": 1, _WINDOW: 86_400})["was"]
    try:
        yield
    finally:
        if before is not None:
            mongo.admin.command({"setParameter": 1, _WINDOW: before})


def read_manifest(source: Path) -> dict[str, Any]:
    """Checks the whole file, so that a damaged one changes nothing."""
    try:
        with zipfile.ZipFile(source) as archive:
            manifest: dict[str, Any] = json.loads(archive.read("manifest.json"))
            damaged = archive.testzip()
    except Exception as error:
        cause = type(error).__name__
        raise Invalid(f"{source} is not a whole Goldnote backup ({cause}).") from None
    if damaged:
        raise Invalid(f"{source} is damaged at {damaged}. Use another copy.")
    if manifest["format"] > FORMAT:
        raise Invalid(f"{source} was made by Goldnote {manifest['version']}. Upgrade first.")
    return manifest


def restore(mongo: Mongo, prefix: str, source: Path, manifest: dict[str, Any]) -> int:
    """Fill an empty installation. Its services build their indexes when they next start."""
    databases = {service: mongo[f"{prefix}_{service}"] for service in SERVICES}
    gateway, unfinished = databases["gateway"], {"_id": "restoring"}
    if gateway["leases"].find_one({"until": {"$gt": datetime.now(UTC)}}):
        raise Conflict("Goldnote is running on this database. Stop it, then restore.")
    used = (
        databases["documents"]["projects"].find_one()
        or databases["ontology"]["ontologies"].find_one()
        or gateway["accounts"].count_documents({}) > 1
    )
    if used and not gateway["storage"].find_one(unfinished):
        raise Conflict("This installation is not empty. Restore into a new home or database.")

    for db in databases.values():
        db["storage"].replace_one(unfinished, unfinished, upsert=True)
        db["storage"].delete_many({"_id": {"$ne": "restoring"}})
        for name in set(db.list_collection_names()) - {"storage"}:
            db.drop_collection(name)
    with zipfile.ZipFile(source) as archive:
        for entry in manifest["counts"]:
            service, name = entry.split("/", 1)
            with archive.open(f"{entry}.bson") as file:
                records = bson.decode_file_iter(file, RAW)
                size = 32 if name.endswith(".chunks") else 500
                while batch := list(itertools.islice(records, size)):
                    databases[service][name].insert_many(batch)
    for db in reversed(databases.values()):
        db["storage"].delete_one(unfinished)
    return sum(manifest["counts"].values())
