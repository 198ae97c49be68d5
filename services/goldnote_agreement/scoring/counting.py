"""Which layers agreement compares, and on which side each stands."""

from collections.abc import AsyncIterator

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_layers import Layer
from goldnote.matching.crowding import Crowded
from goldnote_agreement.ledger import Counted, View
from goldnote_agreement.rounds.repository import Placement
from goldnote_agreement.scoring import lean
from goldnote_agreement.scoring.measure import Measure
from goldnote_agreement.study import Study


def sides_in(placement: Placement, document: CorpusDocument) -> dict[str, Layer]:
    """A round's finished layers by team or else by person; in practice, with gold."""
    names = placement.sides()
    sides = {
        names.get(layer.owner, layer.owner): layer
        for layer in document.layers
        if layer.status == "finished"
        and (layer.owner in names or (placement.practice and layer.kind == "gold"))
    }
    return sides if "gold" in sides or not placement.practice else {}


async def compared(
    study: Study, round_id: str | None, ids: list[str] | None, *, text: bool, whole: bool = True
) -> AsyncIterator[tuple[CorpusDocument, dict[str, Layer]]]:
    """Unless `whole`, documents and layers are `lean`'s stand-ins."""
    query = CorpusQuery(ids=ids, text=text, kinds=["person"], finished=True, annotated=True)
    if round_id:
        round = await study.rounds.get(round_id)
        query.kinds = ["person", "gold"] if round.practice else ["person"]
        if round.state == "closed":
            query.snapshot = round.id
        else:
            query.round = round.id
    async for page in study.pages(query) if whole else study.pages(query, lean.decode):
        placements = await study.rounds.placements_of([d.id for d in page]) if round_id else {}
        for document in page:
            if round_id:
                own = [each for each in placements.get(document.id, []) if each.round == round_id]
                sides = sides_in(own[0], document) if own else {}
            else:
                sides = {layer.owner: layer for layer in document.layers if not layer.practice}
            if len(sides) > 1:
                yield document, sides


async def count(study: Study, view: View, ids: list[str] | None) -> AsyncIterator[Counted]:
    measure = Measure(study.schema, view.match)
    text = view.match == "token"
    async for document, sides in compared(study, view.round, ids, text=text, whole=False):
        try:
            yield Counted(document, measure(sides, document.text))
        except Crowded:
            yield Counted(document, crowded=True)
