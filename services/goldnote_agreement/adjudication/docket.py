"""Reading the documents that need adjudication, each with its layers, gold and round."""

from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from goldnote.api.agreement_adjudication import CaseState, CaseSummary
from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_layers import GOLD, Edit, Layer
from goldnote.matching.crowding import Crowded
from goldnote.schema import Schema
from goldnote_agreement.adjudication.bench import Bench
from goldnote_agreement.adjudication.draft import graph_of
from goldnote_agreement.adjudication.records import Record, records
from goldnote_agreement.coverage import joint
from goldnote_agreement.rounds.repository import Placement, StoredRound, latest
from goldnote_agreement.rounds.review import Sample, sample
from goldnote_agreement.scoring.gate import gate_score, passes
from goldnote_agreement.study import Study


@dataclass
class File:
    """`layers` are a closed round's frozen ones, or else the live ones."""

    document: CorpusDocument
    layers: list[Layer]
    gold: Layer
    placement: Placement | None
    waiting: bool
    schema: Schema

    @cached_property
    def bench(self) -> Bench:
        return Bench(self.layers, self.gold, self.schema)

    @cached_property
    def gate(self) -> tuple[float | None, bool]:
        return gate_score(self.layers, self.schema)

    @cached_property
    def obstacle(self) -> Literal["waiting", "crowded"] | None:
        """Why it cannot be adjudicated now."""
        if self.waiting:
            return "waiting"
        try:
            _ = self.bench, self.gate
        except Crowded:
            return "crowded"
        return None

    def facts(self) -> dict[str, Any]:
        if self.obstacle:
            return {"obstacle": self.obstacle, "open": 0, "settled": 0, "gate": (None, False)}
        draft = self.bench.draft
        return {
            "obstacle": None,
            "open": len(self.bench.open()),
            "settled": self.bench.settled(),
            "unsaved": bool(draft.changed() or draft.removed()),
            "finished": self.gold.status == "finished",
            "gate": self.gate,
        }

    def edit(self, id: str, reason: str | None, *, finish: bool) -> Edit:
        draft, revisions = self.bench.draft, {a.owner: a.revision for a in self.layers}
        record = Record(
            settles=draft.settles(),
            decided=self.bench.decided,
            revisions=revisions,
            standing=draft.standing,
        )
        frozen = self.placement is not None and not self.placement.open
        covering = [*self.layers, self.gold] if self.gold.coverage else self.layers
        return Edit(
            id=id,
            revision=self.gold.revision,
            put=graph_of(draft.changed()),
            delete=draft.removed(),
            reason=reason,
            basis={} if frozen else revisions,
            decision=record.model_dump(mode="json"),
            strict=True,
            finish=finish,
            coverage=joint(covering) if finish else None,
        )


class Docket:
    """Where each document stands, which depends on its round's gate and review."""

    def __init__(self, study: Study, rounds: list[StoredRound]) -> None:
        self._study, self.rounds = study, {round.id: round for round in rounds}
        self._samples: dict[str, Sample] = {}

    @classmethod
    async def of(cls, study: Study) -> "Docket":
        return cls(study, await study.rounds.all())

    async def sample(self, round: str) -> Sample:
        if round not in self._samples:
            placements = await self._study.rounds.placements(round=round, route="consensus")
            self._samples[round] = sample(placements, self.rounds[round].review_share)
        return self._samples[round]

    async def held(self, placement: Placement | None, facts: dict[str, Any]) -> bool:
        """Whether its gold must wait for a review."""
        if placement is None:
            return False
        if placement.open:
            return passes(facts["gate"], self.rounds[placement.round].threshold)
        if placement.route != "consensus" or failed(placement):
            return False
        return not (await self.sample(placement.round)).review.complete

    async def finishable(self, file: File) -> bool:
        facts, placement = file.facts(), file.placement
        return not (facts["open"] or failed(placement) or await self.held(placement, facts))

    async def summary(
        self, document: str, name: str, placement: Placement | None, facts: dict[str, Any]
    ) -> CaseSummary:
        state: CaseState = "ready"
        if facts["obstacle"]:
            state = facts["obstacle"]
        elif facts["open"]:
            state = "open"
        elif await self.held(placement, facts):
            state = "review"
        elif facts["finished"] and not facts["unsaved"]:
            state = "done"
        return CaseSummary(
            document=document,
            name=name,
            state=state,
            open=facts["open"],
            settled=facts["settled"],
            f1=facts["gate"][0],
            round=self.rounds[placement.round].name if placement else None,
            route=("adjudication" if failed(placement) else placement.route) if placement else None,
            sampled=bool(placement and document in (await self.sample(placement.round)).documents),
            verdict=placement.verdict if placement else None,
        )


def failed(placement: Placement | None) -> bool:
    return bool(placement and placement.verdict and not placement.verdict.passed)


async def files(
    study: Study, ids: list[str] | None, *, text: bool = False
) -> AsyncIterator[tuple[CorpusDocument, File | None]]:
    """Each annotated document, with its file if two people or more annotate it."""
    query = CorpusQuery(ids=ids, text=text, kinds=["person", "gold"], decisions=True, limit=200)
    query.annotated = ids is None
    async for page in study.pages(query):
        placements = await study.rounds.placements_of([document.id for document in page])
        closed: dict[str, list[str]] = defaultdict(list)
        for id, placed in placements.items():
            if (placement := latest(placed)) and not placement.open:
                closed[placement.round].append(id)
        frozen = {
            document.id: document.layers
            for round, some in closed.items()
            for document in await study.read(CorpusQuery(snapshot=round, ids=some, text=False))
        }
        for document in page:
            layers = frozen.get(document.id, document.layers)
            yield document, _file(document, layers, placements.get(document.id, []), study.schema)


def _file(
    document: CorpusDocument, layers: list[Layer], placed: list[Placement], schema: Schema
) -> File | None:
    untouched = Layer(owner=GOLD, kind="gold", status="untouched", revision=0)
    gold = next((layer for layer in document.layers if layer.kind == "gold"), untouched)
    placement = latest(placed)
    people = [
        layer
        for layer in layers
        if layer.kind == "person"
        and (layer.owner in placement.sides() if placement else not layer.practice)
    ]
    finished = [layer for layer in people if layer.status == "finished"]
    # Once decisions rest on a layer, its absence would look like a withdrawal of all it said.
    relied_on = {owner for _, record in records(gold)[-1:] for owner in record.revisions}
    reopened = any(layer.owner in relied_on for layer in people if layer.status == "open")
    if placement:
        waiting = placement.open and (document.blind or len(finished) < len(placement.seats))
    else:
        waiting = reopened or any(not a.practice and not a.finished for a in document.assignments)
    waiting = waiting or bool(document.hidden)
    if len(finished) < 2 and not waiting:
        return None
    return File(document, finished, gold, placement, waiting, schema)
