"""What is kept of a project's concepts.

`stale` lists the documents that changed. `uses` has a row for each code in each document.
`tallies` counts, for each phrase and code, the documents that confirm the pair.
"""

from collections import Counter
from collections.abc import Iterable

from pymongo import IndexModel, UpdateOne

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id, now

INDEXES = {
    "stale": [IndexModel([("project", 1), ("document", 1)], unique=True)],
    "uses": [
        IndexModel([("project", 1), ("document", 1)]),
        IndexModel([("project", 1), ("ontology", 1), ("code", 1)]),
    ],
    "tallies": [
        IndexModel([("project", 1), ("phrase", 1), ("ontology", 1), ("code", 1)], unique=True),
        IndexModel([("project", 1), ("count", 1)]),
    ],
}
# In place of a document's id: any of the project's documents may have changed.
EVERY = ""


def _votes(uses: Iterable[Row]) -> Counter[tuple[str, str, str]]:
    return Counter(
        (phrase, use["ontology"], use["code"]) for use in uses for phrase in use["phrases"]
    )


class Uses:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.stale, self.rows = runtime.db["stale"], runtime.db["uses"]
        self.tallies, self._stamps = runtime.db["tallies"], runtime.db["stamps"]

    async def mark(self, project: str, documents: Iterable[str]) -> list[Row]:
        fresh = {"mark": new_id(), "at": now()}
        keys = [{"project": project, "document": document} for document in documents]
        if keys:
            writes = [UpdateOne(key, {"$set": fresh}, upsert=True) for key in keys]
            await self.stale.bulk_write(writes, ordered=False)
        return [key | fresh for key in keys]

    async def replace(self, project: str, marks: list[Row], uses: list[Row]) -> None:
        """Set the uses of marked documents. One that was marked again meanwhile stays stale."""

        async def work(session: Session) -> None:
            read = {mark["document"]: mark["mark"] for mark in marks}
            asked = {"project": project, "document": {"$in": list(read)}}
            still = self.stale.find(asked, session=session)
            ids = {row["document"] async for row in still if read[row["document"]] == row["mark"]}
            theirs = {"project": project, "document": {"$in": list(ids)}}
            new = [dict(use) for use in uses if use["document"] in ids]
            change = _votes(new)
            change.subtract(_votes(await self.rows.find(theirs, session=session).to_list(None)))
            await self.stale.delete_many(theirs, session=session)
            await self.rows.delete_many(theirs, session=session)
            if new:
                await self.rows.insert_many(new, session=session)
            await self._count(project, change, session)

        await self._runtime.transaction(work)

    async def _count(
        self, project: str, change: Counter[tuple[str, str, str]], session: Session
    ) -> None:
        writes = [
            UpdateOne(
                {"project": project, "phrase": phrase, "ontology": ontology, "code": code},
                {"$inc": {"count": count}},
                upsert=True,
            )
            for (phrase, ontology, code), count in change.items()
            if count
        ]
        if writes:
            await self.tallies.bulk_write(writes, session=session)
            await self.tallies.delete_many({"project": project, "count": 0}, session=session)
            stamp = {"$set": {"stamp": new_id()}}
            await self._stamps.update_one({"_id": project}, stamp, upsert=True, session=session)

    async def stamp(self, project: str) -> str | None:
        """Changes whenever the project's tallies do."""
        return (await self._stamps.find_one({"_id": project}) or {}).get("stamp")

    async def drop(self, project: str) -> None:
        for rows in (self.stale, self.rows, self.tallies):
            await rows.delete_many({"project": project})
        await self._stamps.delete_one({"_id": project})
