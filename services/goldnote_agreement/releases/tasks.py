"""Making a release: check that nothing is open, split, freeze, and describe."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from goldnote.api.agreement import AgreementQuery
from goldnote.api.agreement_releases import Datasheet, Decider, NewRelease, SplitCounts
from goldnote.api.documents import CorpusQuery, DocumentSummary, Split
from goldnote.api.documents_layers import Layer
from goldnote.api.documents_study import Freeze
from goldnote.errors import Conflict
from goldnote.kit.running import Running
from goldnote.matching.values import choices
from goldnote_agreement.adjudication.docket import Docket, File, files
from goldnote_agreement.adjudication.records import rulings
from goldnote_agreement.ledger import Counted, Ledger
from goldnote_agreement.releases.repository import Releases
from goldnote_agreement.releases.splitting import HELD_OUT, patients, split
from goldnote_agreement.rounds.service import describe
from goldnote_agreement.scoring.measure import Measure
from goldnote_agreement.scoring.report import report
from goldnote_agreement.scoring.service import by_kind
from goldnote_agreement.study import Study

WHY = {
    "open": "have open differences",
    "review": "await the review of their consensus set",
    "ready": "are adjudicated, but their gold is not finished",
    "waiting": "have gold, but are being annotated again",
    "crowded": "have too many annotations on one place to be adjudicated",
}


@dataclass
class Contents:
    documents: list[DocumentSummary] = field(default_factory=list)
    revisions: dict[str, int] = field(default_factory=dict)
    counts: dict[str, SplitCounts] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=lambda: Ledger("", ""))
    deciders: dict[str, Decider] = field(default_factory=dict)
    rounds: set[str] = field(default_factory=set)
    unfinished: int = 0

    def decider(self, user: str) -> Decider:
        return self.deciders.setdefault(user, Decider(user=user))


async def release(job: Running) -> Datasheet:
    study, new = await Study.of(job), NewRelease.model_validate(job.params)
    if made := await Releases(study).find(job.id):
        return made
    contents = await _gather(job, study.unblinded(), new)
    listings = (CorpusQuery(split=each, text=False, layers=False, limit=1000) for each in HELD_OUT)
    listed = [document for query in listings for document in await study.unblinded().read(query)]
    others = [document for document in listed if document.id not in contents.revisions]
    splits = split(contents.documents, new.shares, new.seed, others)
    job.progress(stage="freezing")
    freeze = Freeze(
        id=job.id, kind="release", name=new.name, splits=splits, revisions=contents.revisions
    )
    snapshot = await study.documents.freeze(study.caller, study.id, freeze)

    ledger = contents.ledger
    entries = sorted(ledger.entries.values(), key=lambda entry: entry.name)
    kinds = {kind: ledger.sheet(some) for kind, some in sorted(by_kind(entries).items())}
    sheet = Datasheet(
        **dict(snapshot),
        description=new.description,
        seed=new.seed,
        splits=_totals(contents, splits),
        project=study.project.name,
        without_patient=sum(not patients(document) for document in contents.documents),
        moved=sum(d.split not in (None, splits[d.id]) for d in contents.documents),
        unfinished=contents.unfinished,
        agreement=report(ledger.sheet(entries), study.schema, AgreementQuery(), kinds),
        agreement_by_kind={
            k: report(s, study.schema, AgreementQuery(kind=k), {}) for k, s in kinds.items()
        },
        rounds=[
            await describe(study, r) for r in await study.rounds.all() if r.id in contents.rounds
        ],
        deciders=[contents.deciders[user] for user in sorted(contents.deciders)],
    )
    await Releases(study).insert(sheet)
    return sheet


async def _gather(job: Running, study: Study, new: NewRelease) -> Contents:
    rounds = [(await study.rounds.get(name)).id for name in new.rounds]
    placed = await study.rounds.placements(round={"$in": rounds})
    ids = sorted({each.document for each in placed}) if rounds else None
    docket, measure, contents = await Docket.of(study), Measure(study.schema, "exact"), Contents()
    blocked: dict[str, list[str]] = defaultdict(list)
    async for document, file in files(study, ids, text=True):
        job.progress(len(contents.documents), None, "checking")
        gold = next((layer for layer in document.layers if layer.kind == "gold"), None)
        if file and (gold or not file.waiting):
            case = await docket.summary(document.id, document.name, file.placement, file.facts())
            if case.state != "done":
                blocked[case.state].append(document.name)
                continue
            _credit(contents, file, measure)
        if gold and gold.status == "finished":
            contents.documents.append(DocumentSummary(**dict(document)))
            contents.revisions[document.id] = gold.revision
            contents.counts[document.id] = _counts(gold, document.text)
        elif gold:
            contents.unfinished += 1
    if blocked:
        causes = [
            f"{len(names):,} {WHY[state]} ({', '.join(sorted(names)[:5])}{'…' * (len(names) > 5)})"
            for state, names in blocked.items()
        ]
        raise Conflict(f"Some documents block the release: {'; '.join(causes)}.")
    if not contents.documents:
        raise Conflict("There is no finished gold to release. Adjudicate or import some first.")
    return contents


def _credit(contents: Contents, file: File, measure: Measure) -> None:
    placement = file.placement
    names = placement.sides() if placement else {}
    sides = {names.get(layer.owner, layer.owner): layer for layer in file.layers}
    contents.ledger.add(Counted(file.document, measure(sides, "")))
    for ruling, decided in rulings(file.gold).values():
        decisions = contents.decider(ruling.user).decisions
        decisions[decided.kinds[0]] = decisions.get(decided.kinds[0], 0) + 1
    if placement:
        contents.rounds.add(placement.round)
        if placement.verdict:
            contents.decider(placement.verdict.user).reviews += 1


def _counts(gold: Layer, text: str) -> SplitCounts:
    return SplitCounts(
        documents=1,
        words=len(text.split()),
        entities=Counter(entity.type for entity in gold.entities),
        relations=Counter(relation.type for relation in gold.relations),
        sections=Counter(section.type for section in gold.sections),
        labels={name: 1 for name, value in gold.labels.items() if choices(value)},
    )


def _totals(contents: Contents, splits: dict[str, Split]) -> dict[Split, SplitCounts]:
    totals: dict[Split, SplitCounts] = {}
    names: tuple[Split, ...] = ("train", "dev", "test")
    for name in names:
        documents = [document for document in contents.documents if splits[document.id] == name]
        counts = [contents.counts[document.id] for document in documents]
        totals[name] = SplitCounts(
            documents=len(documents),
            patients=len({patient for each in documents for patient in patients(each)}),
            words=sum(each.words for each in counts),
        )
        for group in ("entities", "relations", "sections", "labels"):
            total: Counter[str] = Counter()
            for each in counts:
                total.update(getattr(each, group))
            setattr(totals[name], group, dict(sorted(total.items())))
    return totals
