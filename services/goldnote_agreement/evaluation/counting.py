"""Gold beside one owner's layer."""

from collections.abc import AsyncIterator

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_layers import GOLD, Layer
from goldnote.graph import Graph
from goldnote.matching import compare
from goldnote.matching.crowding import Crowded
from goldnote.matching.report import score_keys
from goldnote.schema import Schema
from goldnote_agreement.coverage import common
from goldnote_agreement.ledger import Counted, View
from goldnote_agreement.study import Study


async def compared(
    study: Study, view: View, ids: list[str] | None, *, text: bool
) -> AsyncIterator[tuple[CorpusDocument, Layer, Layer | None]]:
    system = view.system or ""
    query = CorpusQuery(
        ids=ids,
        text=text,
        owners=[GOLD] if view.release else [GOLD, system],
        finished=True,
        decisions=text,
        snapshot=view.release,
        annotated=True,
    )
    async for page in study.pages(query):
        answering = page
        if view.release:
            live = CorpusQuery(ids=[d.id for d in page], text=False, owners=[system], finished=True)
            answering = await study.read(live)
        answers = {document.id: document for document in answering}
        for document in page:
            gold, answered = _layer(document, GOLD), answers.get(document.id)
            if gold and answered and system not in answered.hidden:
                if view.release:
                    _rename(gold, study.schema)
                yield document, gold, _layer(answered, system)


def graphs(gold: Layer, answer: Layer | None) -> tuple[Graph, Graph]:
    return common(gold, answer or Layer(owner="", kind="system", status="untouched", revision=0))


async def count(study: Study, view: View, ids: list[str] | None) -> AsyncIterator[Counted]:
    async for document, gold, answer in compared(study, view, ids, text=view.match == "token"):
        facts = {"answered": answer is not None, "model": answer and answer.model_version}
        try:
            tally = compare(*graphs(gold, answer), view.match, study.schema, document.text)
        except Crowded:
            yield Counted(document, facts=facts, crowded=True)
        else:
            yield Counted(document, score_keys(tally), facts)


def _layer(document: CorpusDocument, owner: str) -> Layer | None:
    return next((layer for layer in document.layers if layer.owner == owner), None)


def _rename(gold: Graph, schema: Schema) -> None:
    """A release keeps the type names of its day, and a live layer has today's."""
    for group in ("entities", "relations", "sections"):
        types = getattr(schema, group)
        today = {old: t.name for t in types for old in t.former_names}
        today |= {t.name: t.name for t in types}
        for annotation in getattr(gold, group):
            annotation.type = today.get(annotation.type, annotation.type)
