"""95% percentile intervals of F1, by resampling documents."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Interval: TypeAlias = tuple[float, float]
Counts: TypeAlias = NDArray[np.float64]

RESAMPLES = 1_000
# Past this many, documents are dealt into groups that are resampled whole. The variance is the
# same, and the cost stops growing.
GROUPS = 1_000


def groups(documents: int) -> NDArray[np.intp]:
    """Each document's group. The deal is shuffled, as a corpus's order may have a rhythm."""
    return np.random.default_rng(0).permutation(documents) % GROUPS


def resample(counts: Counts) -> Counts:
    """From counts by group and column, the columns' totals in each resample."""
    return _weights(len(counts)) @ counts


@lru_cache(maxsize=4)
def _weights(size: int) -> Counts:
    drawn = np.random.default_rng(0).integers(size, size=(RESAMPLES, size))
    drawn += size * np.arange(RESAMPLES)[:, None]
    counts = np.bincount(drawn.ravel(), minlength=RESAMPLES * size)
    return counts.reshape(RESAMPLES, size).astype(np.float64)


def f1_interval(matches: Counts, misfits: Counts) -> Interval | None:
    """Both are by resample and pair of raters. F1 is the mean over the pairs that have one."""
    counted = 2 * matches + misfits
    pairs = (counted > 0).sum(axis=1)
    if not pairs.any():
        return None
    means = (2 * matches / np.maximum(counted, 1)).sum(axis=1)[pairs > 0] / pairs[pairs > 0]
    low, high = np.quantile(means, [0.025, 0.975])
    return float(low), float(high)
