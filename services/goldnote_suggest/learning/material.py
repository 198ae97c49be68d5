"""Gather what a project can learn from."""

import heapq
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count

from pydantic_core import to_json

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_layers import Coverage
from goldnote.clinical.rules import Rules
from goldnote.errors import NotFound
from goldnote.graph import Entity, Graph
from goldnote.kit.runtime import Runtime
from goldnote.templates import Item, Subset, Templates
from goldnote_suggest.access import Access
from goldnote_suggest.feedback.repository import Refusal, Verdicts
from goldnote_suggest.feedback.service import teaches
from goldnote_suggest.packs.service import Packs
from goldnote_suggest.packs.starting import start
from goldnote_suggest.settings import SuggestSettings
from goldnote_suggest.templates.service import TemplateService
from goldnote_suggest.templates.subsets import Subsets
from goldnote_suggest.training import Example

_REPORTS = 2_000
_REPORT_CHARACTERS = 20_000


@dataclass
class Material:
    examples: list[Example]
    templates: Templates
    coded: dict[str, list[Item]] = field(default_factory=dict)
    ontologies: dict[str, str] = field(default_factory=dict)
    rules: Rules | None = None
    uses_encoder: bool = True

    def digest(self, *more: object) -> str:
        total = sha256(to_json([self.templates, self.ontologies, self.rules, *more]))
        for example in self.examples:
            total.update(to_json(example))
        return total.hexdigest()


async def gather(runtime: Runtime, access: Access, release: str | None, full: bool) -> Material:
    subsets = Subsets(runtime, access.caller)
    templates = await subsets.fill(await runtime.part(TemplateService).get(access))
    material = Material(await read_examples(runtime, access, release, 3 if full else 1), templates)
    for kind in access.schema.entities:
        lineage = (access.schema.entity_types[name] for name in access.schema.lineage(kind.name))
        binding = next((each.binding for each in lineage if each.binding), None)
        if binding and not kind.abstract:
            material.coded[kind.name] = await subsets.of_binding(Subset(**dict(binding)))
    material.ontologies = subsets.versions
    if pack := await runtime.part(Packs).of(access.project):
        real = [each for each in material.examples if not each.open]
        reports: list[tuple[str, Graph | None]] = [(each.text, each.graph) for each in real]
        if pack.rules.sections.types and not release:
            reports += [(text, None) for text in await _unannotated(runtime, access)]
        started = start(pack, access.schema, templates, reports)
        material.examples += started.examples
        material.templates, material.rules = started.templates, started.rules
        material.uses_encoder = pack.encoder or bool(real) or full
    return material


async def _unannotated(runtime: Runtime, access: Access) -> list[str]:
    """Their headers teach a pack's section classifier."""
    texts: list[str] = []
    query = CorpusQuery(status="untouched", layers=False)
    async for document in access.documents.corpus(runtime.system, access.id, query):
        texts += [document.text[:_REPORT_CHARACTERS]] if document.split != "test" else []
        if len(texts) == _REPORTS:
            break
    return texts


async def read_examples(
    runtime: Runtime, access: Access, release: str | None = None, allowance: int = 1
) -> list[Example]:
    """Past the limit on characters, a sample that the texts themselves decide."""
    room = SuggestSettings().training_characters * allowance
    heap: list[tuple[bool, int, int, list[Example]]] = []
    order = count()
    async for examples in _documents(runtime, access, release):
        first = examples[0]
        heapq.heappush(heap, (not first.open, int(first.key, 16), next(order), examples))
        room -= len(first.text)
        while room < 0 and len(heap) > 1:
            room += len(heapq.heappop(heap)[-1][0].text)
    return [example for *_, examples in sorted(heap, reverse=True) for example in examples]


async def _documents(
    runtime: Runtime, access: Access, release: str | None
) -> AsyncIterator[list[Example]]:
    query = CorpusQuery(training=True, limit=200)
    rejected = {} if release else await runtime.part(Verdicts).rejected(access.id)
    if release:
        query.snapshot, query.split = await release_id(access, release), "train"

    def read(query: CorpusQuery) -> AsyncIterator[CorpusDocument]:
        # As the service, so that what is learned does not depend on who asked.
        return access.documents.corpus(runtime.system, access.id, query)

    async for document in read(query):
        yield _examples(document, rejected.pop(document.id, []), access)
    if rejected:
        async for document in read(CorpusQuery(ids=[*rejected], layers=False)):
            if teaches(document):
                yield _examples(document, rejected[document.id], access)


async def release_id(access: Access, name: str) -> str:
    for snapshot in await access.documents.snapshots(access.caller, access.id):
        if snapshot.kind == "release" and name in (snapshot.name, snapshot.id):
            return snapshot.id
    raise NotFound(f"The project has no release {name}. See `goldnote release list`.")


def _examples(
    document: CorpusDocument, refusals: Sequence[Refusal], access: Access
) -> list[Example]:
    """Finished gold, or else people's finished layers, or else what has been said so far."""
    finished = [layer for layer in document.layers if layer.status == "finished"]
    if layers := [layer for layer in finished if layer.kind == "gold"] or finished:
        return [
            Example(
                document.text,
                _graph(layer),
                layer.coverage or Coverage(),
                1 / len(layers),
                document.id,
            )
            for layer in layers
        ]
    names = {each.key: each.name for each in access.schema.entities}
    rejected = [
        Entity(id="x", type=names[key], spans=[at]) for _, key, at in refusals if key in names
    ]
    graphs = [_graph(layer) for layer in document.layers] or [Graph()]
    return [
        Example(
            document.text,
            graph,
            weight=1 / len(graphs),
            id=document.id,
            open=True,
            rejected=rejected,
        )
        for graph in graphs
    ]


def _graph(layer: Graph) -> Graph:
    return Graph(**{name: getattr(layer, name) for name in Graph.model_fields})
