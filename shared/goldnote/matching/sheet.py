"""Counts by document, summed and resampled with arrays so that a large corpus reports at once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from goldnote.matching import bootstrap
from goldnote.matching.bootstrap import Interval

Key: TypeAlias = tuple[str, ...]
# One line for each key that a document has: its column, then tp, fp and fn.
Cells: TypeAlias = NDArray[np.int32]
K = TypeVar("K", bound=Hashable)


class Columns:
    def __init__(self, keys: Iterable[Key] = ()) -> None:
        self.index: defaultdict[Key, int] = defaultdict(None, {k: n for n, k in enumerate(keys)})
        self.index.default_factory = self.index.__len__

    def encode(self, counts: Mapping[Key, Sequence[int]]) -> Cells:
        cells = np.empty((size := len(counts), 4), np.int32)
        cells[:, 0] = np.fromiter(map(self.index.__getitem__, counts), np.int32, size)
        flat = np.fromiter(chain.from_iterable(counts.values()), np.int32, 3 * size)
        cells[:, 1:] = flat.reshape(size, 3)
        return cells


class Sheet:
    def __init__(self, columns: Columns, documents: Sequence[Cells]) -> None:
        self.size = len(documents)
        self._index = dict(columns.index)
        cells = np.concatenate([np.empty((0, 4), np.int32), *documents])
        self._columns, self._counts = cells[:, 0].astype(np.intp), cells[:, 1:].T
        self._rows = np.repeat(np.arange(self.size), [len(each) for each in documents])
        width = len(self._index)
        sums = [np.bincount(self._columns, each, width).astype(int) for each in self._counts]
        self.totals: dict[Key, list[int]] = {
            key: three
            for key, three in zip(self._index, np.stack(sums, 1).tolist(), strict=True)
            if any(three)
        }

    def by_document(self, keys: Iterable[Key]) -> NDArray[np.int64]:
        """Each document's tp, fp and fn, summed over these keys."""
        chosen = self._cells_of(keys)
        sums = [np.bincount(self._rows[chosen], each[chosen], self.size) for each in self._counts]
        return np.stack(sums, 1).astype(np.int64)

    def intervals(self, measures: Mapping[K, Sequence[Sequence[Key]]]) -> dict[K, Interval | None]:
        """A measure is the mean F1 of its parts, and a part pools the counts of its keys."""
        if self.size < 2 or not measures:
            return dict.fromkeys(measures)
        found: dict[K, Interval | None] = {}
        for batch in _batches(measures):
            matches, misfits = self._resample([part for name in batch for part in measures[name]])
            bounds = np.cumsum([0, *(len(measures[name]) for name in batch)])
            for name, a, b in zip(batch, bounds, bounds[1:], strict=False):
                found[name] = bootstrap.f1_interval(matches[:, a:b], misfits[:, a:b])
        return found

    def _cells_of(self, keys: Iterable[Key]) -> NDArray[np.intp]:
        wanted = np.zeros(len(self._index), bool)
        wanted[[self._index[key] for key in keys]] = True
        return np.flatnonzero(wanted[self._columns])

    def _resample(self, parts: Sequence[Sequence[Key]]) -> list[bootstrap.Counts]:
        """Matches, then misfits, by resample and part."""
        keys = list(dict.fromkeys(key for part in parts for key in part))
        position = np.zeros(len(self._index), np.intp)
        position[[self._index[key] for key in keys]] = range(len(keys))
        pool = np.zeros((len(keys), len(parts)))
        for n, part in enumerate(parts):
            pool[position[[self._index[key] for key in part]], n] = 1
        chosen, height = self._cells_of(keys), min(self.size, bootstrap.GROUPS)
        groups = bootstrap.groups(self.size)[self._rows[chosen]]
        where = groups * len(keys) + position[self._columns[chosen]]
        tp, fp, fn = (each[chosen] for each in self._counts)
        by_group = (np.bincount(where, each, height * len(keys)) for each in (tp, fp + fn))
        return [bootstrap.resample(each.reshape(height, -1) @ pool) for each in by_group]


def _batches(measures: Mapping[K, Sequence[Sequence[Key]]]) -> Iterable[list[K]]:
    """A few hundred keys at a time, which bounds memory however many pairs and types there are."""
    batches: dict[int, list[K]] = defaultdict(list)
    keys = 0
    for name, measure in measures.items():
        batches[keys // 512].append(name)
        keys += sum(map(len, measure))
    return batches.values()
