"""Rounds, and each document's place in them. Assignments themselves are the documents service's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import Field
from pymongo import IndexModel, UpdateOne
from pymongo.errors import BulkWriteError, DuplicateKeyError

from goldnote.api.agreement_rounds import Round, Route, Verdict
from goldnote.base import Data
from goldnote.errors import Conflict, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session

INDEXES = {
    "rounds": [IndexModel([("project", 1), ("name", 1)], unique=True)],
    "placements": [
        IndexModel([("project", 1), ("document", 1), ("round", 1)], unique=True),
        IndexModel([("project", 1), ("round", 1), ("rank", 1)]),
        # Two rounds drawn at the same moment cannot both take a document.
        IndexModel("document", unique=True, partialFilterExpression={"open": True}),
    ],
}


class StoredRound(Round):
    revision: int = Field(default=0, description="Rises when its layers or sides change.")


class Seat(Data):
    user: str
    team: str | None = None


class Placement(Data):
    round: str
    document: str
    name: str
    seats: list[Seat]
    practice: bool
    order: int = Field(description="Its round's, among the project's rounds.")
    rank: int = Field(description="Its place in the random order in which reviews are drawn.")
    open: bool = True
    f1: float | None = None
    route: Route | None = None
    verdict: Verdict | None = None
    withdrawn: bool = False

    def sides(self) -> dict[str, str]:
        return {seat.user: seat.team or seat.user for seat in self.seats}


def latest(placements: Sequence[Placement]) -> Placement | None:
    """The round whose layers are adjudicated."""
    real = [each for each in placements if not each.practice and each.route != "incomplete"]
    return max(real, key=lambda each: each.order, default=None)


class Rounds:
    def __init__(self, runtime: Runtime, project: str) -> None:
        self._runtime, self._mine = runtime, Row(project=project)
        self._rounds, self._placements = runtime.db["rounds"], runtime.db["placements"]

    async def all(self) -> list[StoredRound]:
        rows = self._rounds.find(self._mine).sort("created")
        return [StoredRound.model_validate(row) async for row in rows]

    async def get(self, name: str) -> StoredRound:
        row = await self._rounds.find_one({**self._mine, "$or": [{"name": name}, {"_id": name}]})
        if row is None:
            raise NotFound(f"There is no round called {name}.")
        return StoredRound.model_validate(row)

    async def insert(self, round: StoredRound, placements: Sequence[Placement]) -> None:
        async def write(session: Session) -> None:
            row = {"_id": round.id, **self._mine, **round.model_dump()}
            await self._rounds.insert_one(row, session=session)
            rows = [{**self._mine, **placement.model_dump()} for placement in placements]
            await self._placements.insert_many(rows, session=session)

        try:
            await self._runtime.transaction(write)
        except DuplicateKeyError:
            raise Conflict(f"There is already a round called {round.name}.") from None
        except BulkWriteError:
            raise Conflict("Another round just took some of these documents. Try again.") from None

    async def save(self, round: StoredRound, placements: Sequence[Placement] = ()) -> None:
        """Conflict if the round was saved since it was read."""

        async def write(session: Session) -> None:
            fields = round.model_dump() | {"revision": round.revision + 1}
            unchanged = {"_id": round.id, "revision": round.revision}
            saved = await self._rounds.update_one(unchanged, {"$set": fields}, session=session)
            if not saved.matched_count:
                raise Conflict(f"Round {round.name} changed meanwhile. Try again.")
            updates = [
                UpdateOne(self._one(each), {"$set": each.model_dump(exclude={"withdrawn"})})
                for each in placements
            ]
            if updates:
                await self._placements.bulk_write(updates, session=session)
            if round.state == "closed":
                # What was withdrawn missed the closing, and returns to the pool if reinstated.
                left = {**self._mine, "round": round.id, "open": True}
                missed = {"$set": {"open": False, "route": "incomplete"}}
                await self._placements.update_many(left, missed, session=session)

        await self._runtime.transaction(write)
        round.revision += 1

    async def delete(self, round: str) -> None:
        await self._placements.delete_many({**self._mine, "round": round})
        await self._rounds.delete_one({"_id": round})

    async def drop(self, documents: list[str]) -> None:
        await self._placements.delete_many({**self._mine, "document": {"$in": documents}})

    async def withdraw(self, documents: list[str], *, withdrawn: bool = True) -> None:
        """A verdict or a place in a round must still be there if the document comes back."""
        these = {**self._mine, "document": {"$in": documents}, "withdrawn": not withdrawn}
        await self._amend(these, {"withdrawn": withdrawn}, recount=not withdrawn)

    async def hand_over(self, document: str, correction: str) -> None:
        """A correction takes its document's place in an open round, as it takes its assignments."""
        place = {**self._mine, "document": document, "open": True}
        await self._amend(place, {"document": correction}, recount=True)

    async def _amend(self, query: Row, fields: Row, *, recount: bool) -> None:
        async def write(rounds: list[str], session: Session) -> None:
            await self._placements.update_many(query, {"$set": fields}, session=session)
            if recount:
                later = {"$inc": {"revision": 1}}
                await self._rounds.update_many({"_id": {"$in": rounds}}, later, session=session)

        if rounds := await self._placements.distinct("round", query):
            await self._runtime.transaction(partial(write, rounds))

    async def placements(self, **fields: Any) -> list[Placement]:
        rows = await self._placements.find({**self._mine, "withdrawn": False, **fields}).to_list(
            None
        )
        return sorted(map(Placement.model_validate, rows), key=lambda each: each.rank)

    async def placements_of(self, documents: list[str] | None) -> dict[str, list[Placement]]:
        found = defaultdict(list)
        among = {} if documents is None else {"document": {"$in": documents}}
        for placement in await self.placements(**among):
            found[placement.document].append(placement)
        return found

    async def taken(self, *, closed: bool) -> list[str]:
        """The documents of open rounds, and with `closed` those that any round completed."""
        query = self._mine | ({"route": {"$ne": "incomplete"}} if closed else {"open": True})
        rows = await self._placements.find(query, {"_id": 0, "document": 1}).to_list(None)
        return [row["document"] for row in rows]

    async def judge(self, placement: Placement, verdict: Verdict) -> None:
        unjudged = {**self._one(placement), "verdict": None}
        saved = await self._placements.update_one(
            unjudged, {"$set": {"verdict": verdict.model_dump()}}
        )
        if not saved.matched_count:
            raise Conflict(f"{placement.name} has been reviewed already.")

    def _one(self, placement: Placement) -> Row:
        return {**self._mine, "round": placement.round, "document": placement.document}
