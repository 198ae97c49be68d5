"""Starting a round, and handing on the work of someone who leaves."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from goldnote.api.agreement_rounds import NewRound, Queue, Reassign
from goldnote.api.documents import CorpusQuery
from goldnote.api.documents_projects import DocumentName
from goldnote.api.documents_study import Assign, Assignment, Draw
from goldnote.errors import Conflict, Invalid, NotFound, TooLarge
from goldnote.kit.store import new_id, now
from goldnote_agreement.rounds.dealing import Dealer, side
from goldnote_agreement.rounds.repository import Placement, Seat, StoredRound
from goldnote_agreement.study import Study

ASSIGNMENTS = 100_000


async def start(study: Study, new: NewRound) -> StoredRound:
    seats = [Seat(user=user, team=team) for team, users in new.teams.items() for user in users]
    seats += [Seat(user=user) for user in new.annotators]
    copies = _copies(study, new, seats)
    drawn, random = await _draw(study, new, seats, ASSIGNMENTS // copies), Random(new.seed)
    round = StoredRound(
        **new.model_dump(exclude={"documents"}),
        id=new_id(),
        state="open",
        version=study.project.version,
        documents=len(drawn),
        user=study.caller.user,
        created=now(),
        queues=[Queue(**dict(seat), assigned=0, finished=0) for seat in seats],
    )
    dealer = Dealer(seats)
    order = int(round.created.timestamp() * 1e6)
    placements = [
        Placement(
            round=round.id,
            document=document.id,
            name=document.name,
            seats=dealer.deal(copies),
            practice=new.practice,
            order=order,
            rank=rank,
        )
        for document, rank in zip(drawn, random.sample(range(len(drawn)), len(drawn)), strict=True)
    ]
    await study.rounds.insert(round, placements)
    added = [_assignment(each, seat) for each in placements for seat in each.seats]
    try:
        await _assign(study, round, added)
    except Exception:
        await study.rounds.delete(round.id)
        await study.documents.unassign(study.caller, study.id, round.id)
        raise
    return round


async def reassign(study: Study, round: StoredRound, change: Reassign) -> None:
    seats = {queue.user: Seat(user=queue.user, team=queue.team) for queue in round.queues}
    leaver = seats.pop(change.user, None)
    if leaver is None:
        raise NotFound(f"{change.user} is not in round {round.name}.")
    _check_members(study, change.to)
    heirs = [seats.get(user) or Seat(user=user, team=leaver.team) for user in change.to]
    heirs = heirs or [seat for seat in seats.values() if seat.team == leaver.team]
    dealer = Dealer([heir for heir in heirs or seats.values() if heir.user != leaver.user])

    query = CorpusQuery(round=round.id, text=False, layers=False)
    documents = await study.unblinded().read(query)
    owed = {d.id: {a.user for a in d.assignments if not a.finished} for d in documents}
    placements = await study.rounds.placements(round=round.id)
    for placement in placements:
        for seat in placement.seats:
            if seat != leaver and seat.user in owed.get(placement.document, ()):
                dealer.note(seat)
    moved = [each for each in placements if leaver.user in owed.get(each.document, ())]
    added = []
    for placement in moved:
        placement.seats = [seat for seat in placement.seats if seat != leaver]
        heir = dealer.next(placement.seats)
        if heir is None:
            raise Conflict(
                f"Nobody is free to take {placement.name} from {leaver.user}: it needs someone "
                "whose side is not on it already. Name another annotator to take the work."
            )
        placement.seats.append(heir)
        added.append(_assignment(placement, heir))
    newcomers = [heir for heir in dealer.seats if heir.user not in seats]
    round.queues += [Queue(**dict(seat), assigned=0, finished=0) for seat in newcomers]
    await _assign(study, round, added, [_assignment(each, leaver) for each in moved])
    await study.rounds.save(round, moved)


def _assignment(placement: Placement, seat: Seat) -> Assignment:
    return Assignment(document=placement.document, user=seat.user, team=seat.team)


async def _assign(
    study: Study, round: StoredRound, add: list[Assignment], remove: Iterable[Assignment] = ()
) -> None:
    terms = round.model_dump(include={"suggestions", "practice", "version"})
    change = Assign(add=add, remove=list(remove), **terms)
    await study.documents.assign(study.caller, study.id, round.id, change)


def _check_members(study: Study, users: Iterable[str]) -> None:
    roles = {member.user: member.role for member in study.project.members}
    if outside := [user for user in users if roles.get(user, "viewer") == "viewer"]:
        raise Invalid(
            f"{', '.join(outside)} cannot annotate in {study.project.name}. "
            "Add them to the project as annotators first."
        )


def _copies(study: Study, new: NewRound, seats: list[Seat]) -> int:
    _check_members(study, [seat.user for seat in seats])
    names = Counter([*(seat.user for seat in seats), *new.teams, "gold"])
    if repeated := [name for name, count in names.items() if count > 1]:
        raise Invalid(f"{repeated[0]} is named twice. Each person and team needs its own name.")
    sides, least = len({side(seat) for seat in seats}), 1 if new.practice else 2
    copies = new.copies or (max(sides, 1) if new.practice else 2)
    if copies < least:
        raise Invalid("Outside practice, each document needs two copies or more.")
    if copies > sides:
        raise Invalid(f"The round needs {copies} annotators or teams, and it names {sides}.")
    return copies


async def _draw(study: Study, new: NewRound, seats: list[Seat], most: int) -> list[DocumentName]:
    too_large = TooLarge(f"A round holds at most {ASSIGNMENTS:,} assignments. Give it a size.")
    if (new.size or 0) > most:
        raise too_large
    if new.documents:
        named = CorpusQuery(names=new.documents, text=False, layers=False, limit=1000)
        if unknown := set(new.documents) - {each.name for each in await study.read(named)}:
            raise NotFound(
                f"{len(unknown)} of the documents are not there, such as {min(unknown)}."
            )
    asked = Draw(
        **new.model_dump(include={"metadata", "seed", "stratify"}),
        names=new.documents,
        size=new.size or most + 1,
        unassigned=True,
        excluded=await study.rounds.taken(closed=not (new.repeat or new.practice)),
        gold=True if new.practice else None if new.repeat else False,
    )
    if new.practice and not new.repeat:
        # Someone who annotated it before has seen, or made, the answer.
        asked.untouched_by = [seat.user for seat in seats]
    drawn = await study.documents.draw(study.caller, study.id, asked)
    if len(drawn) > most:
        raise too_large
    wanted = new.size or len(set(new.documents or ())) or 1
    if len(drawn) < wanted:
        need = "no gold and no round yet"
        need = "finished gold that no trainee annotated" if new.practice else need
        raise Invalid(
            f"The round needs {wanted:,} documents and can draw {len(drawn):,}: those with {need}. "
            "Lower its size, or allow repeats. A document is in one open round at a time."
        )
    return drawn
