"""Seeded samples, in two steps, so that the cost follows the sample and not the project.

A first sample is a stretch of the documents' shuffled order, from a place that the seed sets. It
is the whole pool unless that is large, and the sample proper is drawn from it.
"""

from collections import defaultdict
from random import Random

from goldnote.api.documents_layers import GOLD
from goldnote.api.documents_projects import DocumentName
from goldnote.api.documents_study import Draw
from goldnote.errors import Invalid
from goldnote.graph import fold
from goldnote.kit.store import Database, Row
from goldnote_documents.access import Access
from goldnote_documents.documents import filters, plans, rows
from goldnote_documents.storage import BY_LOT

_FIRST = 1000
_FIRST_STRATIFIED = 5000


async def draw(db: Database, access: Access, asked: Draw) -> list[DocumentName]:
    first = max(_FIRST_STRATIFIED, 20 * asked.size) if asked.stratify else max(_FIRST, asked.size)
    pool = await _stretch(db, _pool(access, asked), asked, first)
    strata: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in sorted(pool, key=lambda row: row["name"]):
        strata[_stratum(row, asked.stratify)].append(row)
    for at, field in enumerate(asked.stratify if pool else ()):
        if not any(key[at] for key in strata):
            raise Invalid(f"No document has the metadata field {field} to stratify by.")
    groups = [strata[key] for key in sorted(strata)]
    drawn = _in_proportion(groups, min(asked.size, len(pool)), Random(asked.seed))
    return [DocumentName(id=row["_id"], name=row["name"]) for row in drawn]


def _pool(access: Access, asked: Draw) -> Row:
    wanted, gold = filters.query(access, asked), f"finished:{GOLD}"
    barred = [f"person:{user}" for user in asked.untouched_by]
    barred += [gold] if asked.gold is False else []
    barred += [] if asked.test else ["split:test"]
    wanted |= {"$nor": [{"tags": {"$in": barred}}, {"_id": {"$in": asked.excluded}}]}
    wanted |= {"assignments": {"$size": 0}} if asked.unassigned else {}
    if asked.gold:
        wanted.setdefault("$and", []).append({"tags": {"$in": [gold]}})
    return wanted


async def _stretch(db: Database, wanted: Row, asked: Draw, size: int) -> list[Row]:
    plan = plans.Plan(wanted, BY_LOT)
    if await plans.is_narrow(db, wanted, 10 * size):
        plan = await plans.plan(db, wanted)
    start, fields = rows.lot(str(asked.seed)), ["name", *(["metadata"] if asked.stratify else [])]
    found: list[Row] = []
    for side in ("$gte", "$lt"):
        if len(found) < size:
            part = db["documents"].find(
                plan.query | {"lot": {side: start}}, fields, hint=plan.index
            )
            found += await part.sort("lot").limit(size - len(found)).batch_size(size).to_list(None)
    return found


def _stratum(row: Row, fields: list[str]) -> tuple[str, ...]:
    held = {name.casefold(): v for name, v in rows.metadata_of(row).items()} if fields else {}
    return tuple(fold(held.get(field.casefold())) for field in fields)


def _in_proportion(groups: list[list[Row]], size: int, random: Random) -> list[Row]:
    """By largest remainder. A stratum's documents stay together."""
    random.shuffle(groups)
    total = sum(map(len, groups))
    shares = [divmod(size * len(group), total) for group in groups]
    by_remainder = sorted(range(len(groups)), key=lambda n: -shares[n][1])
    topped = set(by_remainder[: size - sum(whole for whole, _ in shares)])
    return [
        row
        for n, group in enumerate(groups)
        for row in random.sample(group, shares[n][0] + (n in topped))
    ]
