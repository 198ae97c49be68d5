"""How many active documents have each status, without counting them.

Each transaction appends its own changes, so that annotators never queue on one counter.
"""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from pymongo.read_concern import ReadConcern

from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Database, Row, Session

_LOOSE = 20


async def note(
    db: Database, project: str, moves: Iterable[tuple[str | None, str | None]], session: Session
) -> None:
    """Each move is the status under which a document was counted, and the one it has now."""
    changes: Counter[str] = Counter()
    for (old, new), count in Counter(moves).items():
        if old != new:
            changes.update({status: by for status, by in ((old, -count), (new, count)) if status})
    if changes:
        await db["tallies"].insert_one({"project": project, "changes": changes}, session=session)


def _total(rows: list[Row]) -> Counter[str]:
    total: Counter[str] = Counter()
    for row in rows:
        total.update(row["changes"])
    return total


async def read(db: Database, project: str) -> Counter[str]:
    # From one moment, or a fold could be seen half done.
    tallies = db.get_collection("tallies", read_concern=ReadConcern("snapshot"))
    return _total(await tallies.find({"project": project}).to_list(None))


async def fold(runtime: Runtime) -> None:
    tallies = runtime.db["tallies"]

    async def one(project: str, session: Session) -> None:
        found = tallies.find({"project": project}, session=session).limit(10_000)
        if rows := await found.to_list(None):
            these = {"_id": {"$in": [row["_id"] for row in rows]}}
            await tallies.delete_many(these, session=session)
            await tallies.insert_one({"project": project, "changes": _total(rows)}, session=session)

    group = {"$group": {"_id": "$project", "rows": {"$sum": 1}}}
    async for row in tallies.aggregate([group, {"$match": {"rows": {"$gt": _LOOSE}}}]):
        await runtime.transaction(partial(one, row["_id"]))
