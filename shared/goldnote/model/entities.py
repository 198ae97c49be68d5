"""From token and span scores to entities."""

from dataclasses import dataclass, field

import numpy as np

from goldnote.graph import Value
from goldnote.model.layout import Array, ranges

# The log-odds below which a token is not considered as a start, an inside or an end.
_UNLIKELY = -4.0
_LEAST = 0.01
_NESTED = 0.85


@dataclass(slots=True)
class Found:
    """An entity, in tokens of a layout."""

    first: int
    last: int
    type: int
    score: float
    attributes: dict[str, Value] = field(default_factory=dict)


def candidates(edges: Array, end: Array, longest: int) -> tuple[Array, Array]:
    """Spans worth scoring. `edges` is [tokens, start/inside/end, types]."""
    likely = edges > _UNLIKELY
    some = likely.any(axis=2) & (np.arange(len(end)) < end)[:, None]
    starts, ends = np.flatnonzero(some[:, 0] & some[:, 1]), np.flatnonzero(some[:, 2])
    gaps = np.append(np.flatnonzero(~some[:, 1]), len(end))
    stop = np.minimum(np.minimum(gaps[gaps.searchsorted(starts)], end[starts]), starts + longest)
    low = ends.searchsorted(starts)
    owner, which = ranges(low, ends.searchsorted(stop) - low)
    first, last = starts[owner], ends[which]
    alike = (likely[first, 0] & likely[last, 2]).any(axis=1)
    return first[alike], last[alike]


def choose(
    first: Array,
    last: Array,
    chances: Array,
    inside: Array,
    overlaps: set[tuple[int, int]],
    floor: float,
) -> list[Found]:
    """The best of each cluster of rival spans, in order.

    Annotators differ on where an entity ends, which spreads its probability over several spans.
    So a winner's score is that of its whole cluster, averaged with that of its surest token.
    """
    span, kind = np.nonzero(chances > _LEAST)
    chance = chances[span, kind]
    order = np.lexsort((kind, span, -chance))
    winners: dict[int, list[Found]] = {}
    chosen: list[Found] = []
    columns = (first[span], last[span], kind, chance)
    for start, end, type_, own in zip(*(each[order].tolist() for each in columns), strict=True):
        near = [other for token in range(start, end + 1) for other in winners.get(token, ())]
        same = next((other for other in near if other.type == type_), None)
        if same and not (own > _NESTED and (type_, type_) in overlaps):
            same.score += own
            continue
        found = Found(start, end, type_, own)
        chosen.append(found)
        for token in range(start, end + 1):
            winners.setdefault(token, []).append(found)
    for found in chosen:
        surest = float(inside[found.first : found.last + 1, found.type].max())
        found.score = (min(found.score, 1) + surest) / 2
    return without_clashes([found for found in chosen if found.score >= floor], overlaps)


def without_clashes(entities: list[Found], overlaps: set[tuple[int, int]]) -> list[Found]:
    """Types that never overlapped in training do not overlap here: the surer one stays."""
    kept: list[Found] = []
    taken: dict[int, list[int]] = {}
    for found in sorted(entities, key=lambda found: -found.score):
        tokens = range(found.first, found.last + 1)
        if all((found.type, kind) in overlaps for at in tokens for kind in taken.get(at, ())):
            kept.append(found)
            for at in tokens:
                taken.setdefault(at, []).append(found.type)
    return sorted(kept, key=lambda found: (found.first, -found.last, found.type))


def columns(entities: list[Found]) -> tuple[Array, Array, Array]:
    table = np.array([(each.first, each.last, each.type) for each in entities], np.int64)
    first, last, kind = np.ascontiguousarray(table.reshape(-1, 3).T)
    return first, last, kind
