"""Dealing a round's documents out evenly."""

from collections import Counter
from collections.abc import Sequence

from goldnote_agreement.rounds.repository import Seat


class Dealer:
    """Gives each document to those with least to do, and among them to those who met least."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self._loads: Counter[str] = Counter()
        self._side_loads: Counter[str] = Counter()
        self._met: Counter[tuple[str, str]] = Counter()

    def note(self, seat: Seat, beside: Sequence[Seat] = ()) -> None:
        self._loads[seat.user] += 1
        self._side_loads[side(seat)] += 1
        for other in beside:
            self._met[seat.user, other.user] += 1
            self._met[other.user, seat.user] += 1

    def next(self, taken: Sequence[Seat]) -> Seat | None:
        """Someone from a side that is not on the document yet."""
        sides, users = {side(seat) for seat in taken}, {seat.user for seat in taken}
        free = [seat for seat in self.seats if side(seat) not in sides and seat.user not in users]
        chosen = min(
            free,
            key=lambda seat: (
                self._side_loads[side(seat)],
                self._loads[seat.user],
                sum(self._met[seat.user, other.user] for other in taken),
            ),
            default=None,
        )
        if chosen:
            self.note(chosen, taken)
        return chosen

    def deal(self, copies: int) -> list[Seat]:
        taken: list[Seat] = []
        while len(taken) < copies and (seat := self.next(taken)):
            taken.append(seat)
        return taken


def side(seat: Seat) -> str:
    return seat.team or seat.user
