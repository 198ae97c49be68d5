"""The pairs of entities that a relation may join, and how the two lie."""

from collections.abc import Sequence

import numpy as np

from goldnote.model.card import Link
from goldnote.model.layout import Array, Layout, ranges

# Entities further apart than this many others are not paired, so a long list costs linear time.
_REACH = 24
_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 24])
_COUNTS = 6
_KINDS = 16
CUES = 5 * 2 * _KINDS


def permitted(links: Sequence[Link], types: int) -> Array:
    """[source type, target type, link]."""
    table = np.zeros((types, types, len(links)), bool)
    for column, link in enumerate(links):
        for source, target in link.ends:
            table[source, target, column] = True
    return table


def pairs(
    layout: Layout, first: Array, last: Array, kind: Array, joinable: Array
) -> tuple[Array, Array, Array]:
    """Sources, targets and their cues. Entities must be in order of `first`."""
    index = np.arange(len(first))
    low = np.maximum(first.searchsorted(layout.start[first]), index - _REACH)
    high = np.minimum(first.searchsorted(layout.end[first]), index + _REACH + 1)
    source, target = ranges(low, high - low)
    keep = (source != target) & joinable[kind[source], kind[target]]
    source, target = source[keep], target[keep]

    left, right = np.minimum(last[source], last[target]), np.maximum(first[source], first[target])
    starts, ends = first[target] - first[source], last[target] - last[source]
    by_type = np.sort(kind * layout.size + first)
    distinct = np.unique(first)

    def between(keys: Array, shift: Array | int) -> Array:
        count = keys.searchsorted(shift + right) - keys.searchsorted(shift + left, side="right")
        clipped: Array = count.clip(0, _COUNTS)
        return clipped

    cues = np.stack(
        [
            np.sign(starts) * 3 + np.sign(ends) + 4,
            _STEPS.searchsorted(right - left, side="right"),
            between(distinct, 0),
            between(by_type, kind[source] * layout.size),
            between(by_type, kind[target] * layout.size),
        ],
        axis=1,
    )
    return source, target, cues + (starts < 0)[:, None] * _KINDS + np.arange(5) * 2 * _KINDS
