"""Active learning: the documents that the model is least sure of."""

import math
from collections import OrderedDict

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.suggest import Informative
from goldnote.errors import Conflict, NotReady
from goldnote.graph import Graph
from goldnote.kit.runtime import Runtime
from goldnote.model.layout import digest
from goldnote_suggest.access import Access
from goldnote_suggest.answers.service import Answers

FAINT = 0.1
_LISTED = 1_000
# Each model reads its own sample of this size, which keeps the wait to about a second.
_READ_CHARACTERS = 120_000
_KEPT = 20_000


def uncertainty(graph: Graph) -> float:
    """Bits of doubt in an answer. A phrase counts once, since its repeats teach nothing more."""
    chances = {(e.type, e.text.casefold()): e.confidence or 0 for e in graph.entities}
    every = [*chances.values(), *graph.label_confidence.values()]
    every += [each.confidence or 0 for each in (*graph.relations, *graph.sections)]
    return -sum(p * math.log2(p) + (1 - p) * math.log2(1 - p) for p in every if 0 < p < 1)


class Chooser:
    def __init__(self, runtime: Runtime) -> None:
        self._answers = runtime.part(Answers)
        self._scores: OrderedDict[tuple[str, int], float] = OrderedDict()

    async def best(self, access: Access, limit: int) -> list[Informative]:
        """From the caller's queue, or else from documents that nobody has begun or been given."""
        pool = await _listed(access, CorpusQuery(queue="me"))
        if not pool:
            untouched = await _listed(access, CorpusQuery(status="untouched"))
            pool = [each for each in untouched if not each.blind and each.split != "test"]
        try:
            serving = await self._answers.serving(access)
        except (Conflict, NotReady):
            return [Informative(id=each.id, name=each.name, score=0) for each in pool[:limit]]
        number, room, sample = serving.version.number, _READ_CHARACTERS, []
        for document in sorted(pool, key=lambda each: digest(f"{number} {each.id}")):
            if room > 0:
                sample.append(document)
                room -= document.characters
        scores = {
            d.id: self._scores[d.id, number] for d in sample if (d.id, number) in self._scores
        }
        if new := [each.id for each in sample if each.id not in scores]:
            found = [each async for each in access.corpus(CorpusQuery(ids=new, layers=False))]
            texts = [each.text[:_READ_CHARACTERS] for each in found]
            for each, graph in zip(
                found, await self._answers.run(serving, texts, FAINT), strict=True
            ):
                scores[each.id] = self._scores[each.id, number] = round(uncertainty(graph), 3)
            while len(self._scores) > _KEPT:
                self._scores.popitem(last=False)
        ranked = [Informative(id=d.id, name=d.name, score=scores.get(d.id, 0)) for d in sample]
        return sorted(ranked, key=lambda each: -each.score)[:limit]


async def _listed(access: Access, query: CorpusQuery) -> list[CorpusDocument]:
    query.text, query.layers, query.limit = False, False, _LISTED
    found: list[CorpusDocument] = []
    async for document in access.corpus(query):
        found.append(document)
        if len(found) == _LISTED:
            break
    return found
