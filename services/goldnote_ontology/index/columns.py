"""Arrays, sparse matrices and plain values, saved with no pickle."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy import sparse

Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
# How much is done, of how much.
Progress: TypeAlias = Callable[[int, int], None]


def links(pairs: Any, shape: tuple[int, int]) -> sparse.csr_array:
    """A yes-or-no matrix from (row, column) pairs, which may repeat."""
    rows, columns = np.asarray(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)


def row(matrix: sparse.csr_array, number: int) -> list[int]:
    found: list[int] = matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]].tolist()
    return found


def spread(starts: Ints, groups: Ints) -> tuple[Ints, Ints, Ints]:
    """Every item of these groups: its place, which of `groups` it came from, and their starts."""
    sizes = starts[groups + 1] - starts[groups]
    firsts = np.cumsum(sizes) - sizes
    owners = np.repeat(np.arange(len(groups)), sizes)
    return np.arange(len(owners)) + (starts[groups] - firsts)[owners], owners, firsts


@dataclass(eq=False)
class Columns:
    def save(self, folder: Path) -> None:
        name, plain = type(self).__name__.lower(), {}
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, Columns):
                value.save(folder)
            elif isinstance(value, np.ndarray):
                np.save(folder / f"{name}.{field.name}.npy", value)
            elif sparse.issparse(value):
                sparse.save_npz(folder / f"{name}.{field.name}.npz", value, compressed=False)
            else:
                plain[field.name] = value
        (folder / f"{name}.json").write_bytes(orjson.dumps(plain))

    @classmethod
    def open(cls, folder: Path) -> Self:
        name = cls.__name__.lower()
        values = orjson.loads((folder / f"{name}.json").read_bytes())
        # The garbage collector stops walking a tuple of strings, but never a list.
        values = {key: tuple(each) if type(each) is list else each for key, each in values.items()}
        for suffix, load in (("npy", np.load), ("npz", sparse.load_npz)):
            values |= {p.name.split(".")[1]: load(p) for p in folder.glob(f"{name}.*.{suffix}")}
        for field in fields(cls):
            if isinstance(field.type, type) and issubclass(field.type, Columns):
                values[field.name] = field.type.open(folder)
        return cls(**values)
