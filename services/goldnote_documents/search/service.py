from collections.abc import AsyncIterator
from functools import reduce

from goldnote.api.documents_search import Search
from goldnote.errors import Invalid
from goldnote.graph import fold
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.answers import position
from goldnote_documents.audit.events import record_read
from goldnote_documents.documents import filters, rows
from goldnote_documents.search.index import Index, intersection
from goldnote_documents.search.patterns import GraphTest, has_values, occurrences
from goldnote_documents.search.terms import phrases, values
from goldnote_documents.storage import unpack
from goldnote_documents.versions.service import VersionService

_MATCHES = 3
_CONTEXT = 60
_FEW = 2000


class _Query:
    def __init__(self, access: Access, search: Search, test: GraphTest | None) -> None:
        self.access, self.search, self.test = access, search, test
        self.phrases = phrases(search.words)
        if search.words.strip() and not self.phrases:
            raise Invalid("words: a search needs a letter or a digit.")
        self.owner = search.owner and access.owner(search.owner)
        self.on_layers = bool(test or search.labels or search.flagged or self.owner)

    def needs(self) -> dict[str, list[set[str]]]:
        needs = {}
        if self.phrases:
            needs["texts"] = [{word} for word in {w for phrase in self.phrases for w in phrase}]
        if self.on_layers:
            sets = list(self.test.needs()) if self.test else []
            for name, value in self.search.labels.items():
                sets += [{f"label {fold(name)} {each}"} for each in values(value)]
            sets += [{"flag "}] if self.search.flagged else []
            needs["layers"] = [*sets, {f"owner {self.owner}" if self.owner else "layer "}]
        return needs

    def in_layers(self, document: Row, layers: list[Row]) -> list[Row] | None:
        """None unless a layer that the caller may see matches."""
        keys = self.access.names.groups["entities"]
        hit, matches = False, []
        for layer in sorted(layers, key=lambda layer: layer["kind"]):
            if layer["status"] == "untouched" or not self.access.sees(document, layer["owner"]):
                continue
            graph = unpack(layer["graph"])
            flags = (each["flagged"] for each in (layer, *graph["entities"], *graph["relations"]))
            if (self.search.flagged and not any(flags)) or not has_values(
                graph["labels"], self.search.labels
            ):
                continue
            entities = self.test.find(graph) if self.test else []
            hit = hit or bool(entities) or not self.test
            matches += [
                {
                    "span": (min(s for s, _ in e["spans"]), max(end for _, end in e["spans"])),
                    "owner": layer["owner"],
                    "entity": e["id"],
                    "type": keys.name(e["type"]),
                }
                for e in entities[:_MATCHES]
            ]
        return matches if hit else None

    def in_text(self, text: str) -> list[Row] | None:
        found = [occurrences(text, phrase, _MATCHES) for phrase in self.phrases]
        return [{"span": span} for spans in found for span in spans] if all(found) else None


class SearchService:
    def __init__(self, runtime: Runtime) -> None:
        self._db = runtime.db
        self._index = runtime.part(Index)
        self._versions = runtime.part(VersionService)

    async def search(self, access: Access, search: Search) -> Row:
        if (start := search.before or search.after) and not search.cursor:
            row = (await rows.by_id(self._db, access, [start])).get(start)
            search.cursor = str(row["seq"] if row else rows.visible(access, None))
        search.reverse = search.reverse or bool(search.before)
        test = None
        if search.pattern:
            test = GraphTest(search.pattern, await self._versions.schema(access), access.names)
        query = _Query(access, search, test)
        if search.state == "withdrawn" and query.needs():
            raise Invalid("Withdrawn documents can be listed, but not searched.")
        hits: list[tuple[Row, list[Row]]] = []
        async for documents in self._candidates(query):
            hits += await self._check(query, documents)
            if len(hits) > search.limit:
                break
        page = hits[: search.limit]
        action = "document.search" if query.needs() else "document.list"
        await record_read(self._db, access, action, [row["_id"] for row, _ in page])
        return {
            "items": [rows.summary(access, row) | {"matches": found} for row, found in page],
            "next": str(page[-1][0]["seq"]) if len(hits) > search.limit else None,
        }

    async def _candidates(self, query: _Query) -> AsyncIterator[list[Row]]:
        access, search, documents = query.access, query.search, self._db["documents"]
        after, size = position(search.cursor), search.limit + 1
        wanted = filters.query(access, search, search.name)
        if not (needs := query.needs()):
            if search.reverse and after:
                wanted["seq"] = {"$lt": after}
            elif after:
                wanted["seq"] = {"$gt": after}
            order = -1 if search.reverse else 1
            yield await documents.find(wanted).sort("seq", order).limit(size).to_list(None)
            return
        start = 0 if search.reverse else after
        seqs = reduce(intersection, await self._index.candidates(access.id, needs, start))
        if "$and" in wanted and len(seqs) > _FEW:
            # A narrow filter, such as one patient, is a better start than a common word.
            few = await documents.find(wanted, ["seq"]).limit(_FEW).to_list(None)
            seqs = intersection(seqs, [row["seq"] for row in few]) if len(few) < _FEW else seqs
        if search.reverse:
            seqs = (seqs[seqs < after] if after else seqs)[::-1]
        while len(seqs):
            found = await documents.find(wanted | {"seq": {"$in": seqs[:size].tolist()}}).to_list(
                None
            )
            yield sorted(found, key=lambda row: row["seq"], reverse=search.reverse)
            seqs, size = seqs[size:], min(size * 2, 500)

    async def _check(self, query: _Query, documents: list[Row]) -> list[tuple[Row, list[Row]]]:
        hits: list[tuple[Row, list[Row]]] = [(row, []) for row in documents]
        if query.on_layers and documents:
            theirs: Row = {
                "project": query.access.id,
                "seq": {"$in": [r["seq"] for r in documents]},
            }
            theirs |= {"owner": query.owner} if query.owner else {}
            layers: dict[int, list[Row]] = {row["seq"]: [] for row in documents}
            for layer in await self._db["layers"].find(theirs).to_list(None):
                layers[layer["seq"]].append(layer)
            checked = ((row, query.in_layers(row, layers[row["seq"]])) for row in documents)
            hits = [(row, found) for row, found in checked if found is not None]
        if not (hits and (query.phrases or query.test)):
            return hits
        texts = await rows.texts(self._db, [row["_id"] for row, _ in hits])
        quoted = []
        for row, found in hits:
            text = texts.get(row["_id"], "")
            if (more := query.in_text(text)) is not None:
                quoted.append((row, [_quoted(match, text) for match in (found + more)[:_MATCHES]]))
        return quoted


def _quoted(match: Row, text: str) -> Row:
    start, end = match["span"]
    end = min(end, start + 5 * _CONTEXT)
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    blank = dict.fromkeys(("owner", "entity", "type"))
    return blank | match | {"before": before, "text": text[start:end], "after": after}
