"""An ontology is one row that holds its versions, so a switch between them is one write."""

from typing import Any

from pymongo import ReturnDocument
from pymongo.errors import DuplicateKeyError

from goldnote.api.ontology import VERSIONS, LoadOptions
from goldnote.errors import Conflict, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now


def version_with(row: Row, field: str, value: Any) -> Row | None:
    return next((version for version in row["versions"] if version[field] == value), None)


def serving(row: Row) -> Row | None:
    return version_with(row, "id", row["serving"])


def unfinished(row: Row) -> Row | None:
    return next((version for version in row["versions"] if version["status"] != "ready"), None)


def require_version(row: Row, name: str) -> Row:
    if version := version_with(row, "version", name):
        return version
    raise NotFound(f"The ontology {row['_id']} has no version {name}.")


def system(row: Row) -> str:
    """The ontology's address in FHIR."""
    return row.get("url") or f"urn:goldnote:ontology:{row['_id']}"


class Ontologies:
    def __init__(self, runtime: Runtime) -> None:
        self.rows = runtime.db["ontologies"]
        self._blobs = runtime.blobs

    async def all(self) -> list[Row]:
        return await self.rows.find().sort("_id").to_list(None)

    async def exist(self) -> bool:
        return await self.rows.find_one({}, {"_id": 1}) is not None

    async def get(self, name: str) -> Row:
        if row := await self.rows.find_one({"_id": name}):
            return row
        raise NotFound(f"There is no ontology {name}. Load one with `goldnote ontology load`.")

    def check_room(self, row: Row, options: LoadOptions) -> None:
        name = row["_id"]
        if unfinished(row):
            raise Conflict(f"A version of {name} is still loading. Wait for it, or cancel it.")
        if options.version and version_with(row, "version", options.version):
            raise Conflict(f"{name} already has a version {options.version}. Choose another name.")
        if len(row["versions"]) >= VERSIONS:
            raise Conflict(f"{name} has {VERSIONS} versions, the limit. Delete an old one.")

    async def begin(self, name: str, owner: str, id: str, file: str, options: LoadOptions) -> None:
        fresh: Row = {"owner": owner, "serving": None, "versions": [], "loads": 0}
        row = await self.rows.find_one_and_update(
            {"_id": name},
            {"$setOnInsert": fresh},
            upsert=True,
            return_document=ReturnDocument.AFTER,
        )
        self.check_room(row, options)
        number = row["loads"] + 1
        while version_with(row, "version", str(number)):
            number += 1
        version: Row = {"id": id, "version": options.version or str(number), "status": "loading"}
        version |= {"file": file, "created": now(), "job": None}
        try:
            # With an upsert, losing a race to another load shows as a duplicate key.
            await self.rows.update_one(
                {"_id": name, "versions": row["versions"]},
                {"$push": {"versions": version}},
                upsert=True,
            )
        except DuplicateKeyError:
            raise Conflict(f"{name} changed during the upload. Try again.") from None

    async def update(self, name: str, id: str, fields: Row, **outer: Any) -> bool:
        """Set a version's fields, and the ontology's. False if the version has gone."""
        change = {f"versions.$.{field}": value for field, value in fields.items()} | outer
        result = await self.rows.update_one({"_id": name, "versions.id": id}, {"$set": change})
        return bool(result.matched_count)

    async def discard(self, name: str, id: str) -> None:
        """Drop a load that did not finish, and the ontology if that was its first."""
        mine = {"id": id, "status": {"$ne": "ready"}}
        if await self.rows.count_documents(
            {"_id": name, "versions": {"$elemMatch": {"id": id, "status": "ready"}}}
        ):
            return
        await self.rows.update_one({"_id": name}, {"$pull": {"versions": mine}})
        await self.rows.delete_one({"_id": name, "versions": []})
        await self._blobs.delete_tagged(version=id)
