"""Datasheets. A release's gold is a snapshot in the documents service."""

from pymongo import IndexModel
from pymongo.errors import DuplicateKeyError

from goldnote.api.agreement_releases import Datasheet
from goldnote.errors import Conflict, NotFound
from goldnote_agreement.study import Study

INDEXES = {"releases": [IndexModel([("project", 1), ("name", 1)], unique=True)]}


class Releases:
    def __init__(self, study: Study) -> None:
        self._rows, self._mine = study.runtime.db["releases"], {"project": study.id}

    async def all(self) -> list[Datasheet]:
        rows = self._rows.find(self._mine).sort("created")
        return [Datasheet.model_validate_json(row["datasheet"]) async for row in rows]

    async def find(self, name: str) -> Datasheet | None:
        row = await self._rows.find_one({**self._mine, "$or": [{"name": name}, {"_id": name}]})
        return Datasheet.model_validate_json(row["datasheet"]) if row else None

    async def get(self, name: str) -> Datasheet:
        if found := await self.find(name):
            return found
        raise NotFound(f"There is no release called {name}.")

    async def insert(self, sheet: Datasheet) -> None:
        fields = {
            "name": sheet.name,
            "created": sheet.created,
            "datasheet": sheet.model_dump_json(),
        }
        try:
            await self._rows.insert_one({"_id": sheet.id, **self._mine, **fields})
        except DuplicateKeyError:
            raise taken(sheet.name) from None


def taken(name: str) -> Conflict:
    return Conflict(f"Release {name} exists, and a release never changes. Choose another name.")
