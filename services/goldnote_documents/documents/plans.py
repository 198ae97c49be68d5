"""Choosing the index for a filter. MongoDB would lead with the first tag, however common."""

import asyncio
import math
from dataclasses import dataclass

from goldnote.kit.store import Database, Row
from goldnote_documents.storage import BY_TAG, IN_ORDER

_DEPTH = 100


@dataclass
class Plan:
    query: Row
    index: list[tuple[str, int]] | None


async def plan(db: Database, wanted: Row) -> Plan:
    """`wanted` is from `filters.query`. Documents are then read off its rarest tag."""
    clauses = wanted.get("$and", [])
    if any("_id" in clause or "name" in clause for clause in clauses):
        return Plan(wanted, None)
    tagged = _tagged(clauses)
    if len(tagged) < 2:
        return Plan(wanted, BY_TAG if tagged else IN_ORDER)
    reaches = await _reaches(db, wanted["project"], tagged, _DEPTH)
    rarest = tagged[reaches.index(max(reaches))]
    # No index serves a double negation, which leaves the rarest alone to bound the scan.
    others = [{"$nor": [{"tags": {"$nin": c["tags"]["$in"]}}]} for c in tagged if c is not rarest]
    untagged = [clause for clause in clauses if clause not in tagged]
    return Plan(wanted | {"$and": [rarest, *others, *untagged]}, BY_TAG)


async def is_narrow(db: Database, wanted: Row, most: int) -> bool:
    """Whether its plan reads no more than about this many documents."""
    clauses = wanted.get("$and", [])
    if any("_id" in clause or "name" in clause for clause in clauses):
        return True
    tagged = _tagged(clauses)
    return bool(tagged) and math.inf in await _reaches(db, wanted["project"], tagged, most)


def _tagged(clauses: list[Row]) -> list[Row]:
    return [clause for clause in clauses if "$in" in clause.get("tags", ())]


async def _reaches(db: Database, project: str, clauses: list[Row], depth: int) -> list[float]:
    """How far into the project each clause finds `depth` documents, from the index alone."""

    async def reach(clause: Row) -> float:
        found = db["documents"].find({"project": project, **clause}, {"_id": 0, "seq": 1})
        rows = await found.hint(BY_TAG).sort("seq").skip(depth).limit(1).to_list(None)
        return rows[0]["seq"] if rows else math.inf

    return await asyncio.gather(*map(reach, clauses))
