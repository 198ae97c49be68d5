"""Where annotations lie, and which of them touch."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from goldnote.graph import Span
from goldnote.matching.crowding import check_candidates

Place: TypeAlias = tuple[Span, ...]


def place(spans: Sequence[Span]) -> Place:
    """Spans in one spelling: in order, with those that touch joined."""
    if len(spans) == 1:
        return (spans[0],)
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def shared_length(ours: Place, theirs: Place) -> int:
    return sum(max(0, min(b, d) - max(a, c)) for a, b in ours for c, d in theirs)


def overlap_ratio(ours: Place, theirs: Place) -> float:
    if ours == theirs:
        return 1.0
    shared = shared_length(ours, theirs)
    return shared and shared / (sum(end - start for start, end in ours + theirs) - shared)


def touching(ours: Sequence[Place], theirs: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """Positions of every two places that are equal or share a character. A gap is not shared."""
    sides = (ours, theirs)
    starts = sorted((p[0][0], side, i) for side in (0, 1) for i, p in enumerate(sides[side]))
    active: list[list[int]] = [[], []]
    candidates = 0
    for start, side, i in starts:
        mine, others = sides[side][i], sides[1 - side]
        active[1 - side] = [j for j in active[1 - side] if others[j][-1][1] >= start]
        check_candidates(candidates := candidates + len(active[1 - side]))
        for j in active[1 - side]:
            if mine == others[j] or shared_length(mine, others[j]):
                yield (j, i) if side else (i, j)
        active[side].append(i)
