"""What the index has yet to take in: a row for each write, with its documents' numbers."""

from collections.abc import Collection

from goldnote.kit.store import Database, Row, Session

# A search reads this many unindexed documents in a few milliseconds.
DOCUMENTS = 100
_WRITES = 500


async def note(
    db: Database, project: str, source: str, seqs: Collection[int], session: Session
) -> None:
    if seqs:
        row = {"project": project, "source": source, "seqs": sorted(seqs)}
        await db["backlog"].insert_one(row, session=session)


async def behind(db: Database) -> list[str]:
    """The projects that are worth a job."""
    group = {"_id": "$project", "seqs": {"$addToSet": "$seqs"}, "writes": {"$sum": 1}}
    enough = [{f"seqs.{DOCUMENTS - 1}": {"$exists": True}}, {"writes": {"$gte": _WRITES}}]
    steps: list[Row] = [
        {"$project": {"project": 1, "seqs": {"$slice": ["$seqs", DOCUMENTS]}}},
        {"$unwind": "$seqs"},
        {"$group": group},
        {"$match": {"$or": enough}},
        {"$project": {"_id": 1}},
    ]
    return [row["_id"] async for row in db["backlog"].aggregate(steps)]
