import numpy as np

from goldnote.api.documents_search import Search
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.answers import position
from goldnote_documents.audit.events import record_read
from goldnote_documents.documents import filters, plans, rows
from goldnote_documents.search.index import Index, Numbers
from goldnote_documents.search.patterns import GraphTest
from goldnote_documents.search.query import Query
from goldnote_documents.storage import IN_ORDER
from goldnote_documents.versions.service import VersionService

_AHEAD = 200
# A page ends after this many proposals, so that no one search holds the service.
_CHECKED = 10_000

Hits = list[tuple[Row, list[Row]]]


class SearchService:
    def __init__(self, runtime: Runtime) -> None:
        self._db = runtime.db
        self._index = runtime.part(Index)
        self._versions = runtime.part(VersionService)

    async def search(self, access: Access, search: Search) -> Row:
        test = None
        if search.pattern:
            test = GraphTest(search.pattern, await self._versions.schema(access), access.names)
        query = Query(access, search, test)
        # Only the index of names can find the start of a name quickly, so its order is used.
        by_name = search.name and search.state == "active" and not query.needs
        order = "name" if by_name else "seq"
        if (start := search.before or search.after) and not search.cursor:
            row = (await rows.by_id(self._db, access, [start])).get(start)
            search.cursor = str((row or rows.visible(access, None))[order])
        search.reverse = search.reverse or bool(search.before)
        hits, stopped = (
            await self._found(query) if query.needs else await self._listed(query, order)
        )
        page = hits[: search.limit]
        action = "document.search" if query.needs else "document.list"
        await record_read(self._db, access, action, [row["_id"] for row, _ in page])
        return {
            "items": [rows.summary(access, row) | {"matches": found} for row, found in page],
            "next": str(page[-1][0][order]) if len(hits) > search.limit else stopped,
        }

    async def _listed(self, query: Query, order: str) -> tuple[Hits, None]:
        search = query.search
        wanted = filters.query(query.access, search, search.name)
        if search.cursor:
            start = search.cursor if order == "name" else position(search.cursor)
            wanted[order] = {"$lt" if search.reverse else "$gt": start}
        plan = await plans.plan(self._db, wanted)
        found = self._db["documents"].find(plan.query, hint=plan.index)
        found = found.sort(order, -1 if search.reverse else 1).limit(search.limit + 1)
        return [(row, []) for row in await found.to_list(None)], None

    async def _found(self, query: Query) -> tuple[Hits, str | None]:
        search, way = query.search, -1 if query.search.reverse else 1
        wanted = filters.query(query.access, search, search.name)
        seqs = (await self._index.candidates(query.access.id, query.needs))[::way]
        if after := position(search.cursor):
            seqs = seqs[way * seqs > way * after]
        hits: Hits = []
        checked, size = 0, search.limit + 1
        while len(seqs) and len(hits) <= search.limit:
            batch, seqs = seqs[:size].tolist(), seqs[size:]
            found = self._db["documents"].find(wanted | {"seq": {"$in": batch}}, hint=IN_ORDER)
            documents = await found.sort("seq", way).to_list(None)
            hits += await self._check(query, documents)
            checked += size
            if checked >= _CHECKED and len(seqs):
                return hits, str(batch[-1])
            if 4 * len(documents) < size < len(seqs) and len(hits) <= search.limit:
                seqs = await self._skip(wanted, seqs, way)
            elif hits:
                size = min(500, 10 + (search.limit + 1 - len(hits)) * checked // len(hits))
            else:
                size = min(500, 2 * size)
        return hits, None

    async def _skip(self, wanted: Row, seqs: Numbers, way: int) -> Numbers:
        """When the filters turn most proposals down, their own index says where to go on."""
        ahead = wanted | {"seq": {"$gte" if way > 0 else "$lte": int(seqs[0])}}
        plan = await plans.plan(self._db, ahead)
        found = self._db["documents"].find(plan.query, ["seq"], hint=plan.index)
        passing = [row["seq"] for row in await found.sort("seq", way).limit(_AHEAD).to_list(None)]
        unknown = way * seqs > way * passing[-1] if len(passing) == _AHEAD else False
        kept: Numbers = seqs[np.isin(seqs, passing) | unknown]
        return kept

    async def _check(self, query: Query, documents: list[Row]) -> Hits:
        hits: Hits = [(row, []) for row in documents]
        if "layers" in query.needs and documents:
            layers: dict[int, list[Row]] = {row["seq"]: [] for row in documents}
            theirs: Row = {"project": query.access.id, "seq": {"$in": list(layers)}}
            theirs |= {"owner": query.owner} if query.owner else {}
            fields = ["seq", "owner", "kind", "status", "flagged", "graph"]
            for layer in await self._db["layers"].find(theirs, fields).to_list(None):
                layers[layer["seq"]].append(layer)
            checked = ((row, query.in_layers(row, layers[row["seq"]])) for row in documents)
            hits = [(row, found) for row, found in checked if found is not None]
        if not (hits and (query.phrases or query.test)):
            return hits
        texts = await rows.texts(self._db, [row["_id"] for row, _ in hits])
        quoted = ((row, query.in_text(texts.get(row["_id"], ""), found)) for row, found in hits)
        return [(row, found) for row, found in quoted if found is not None]
