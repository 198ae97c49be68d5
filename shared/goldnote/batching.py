"""Cutting a long list into parts that each fit one request."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from goldnote import limits

T = TypeVar("T")


def batches(items: Iterable[T], most: int, size: Callable[[Any], int] = len) -> Iterator[list[T]]:
    """Runs of up to `BATCH_ITEMS`, whose sizes add up to `most` at most. A larger item is alone."""
    batch: list[T] = []
    total = 0
    for item in items:
        needed = size(item)
        if batch and (len(batch) == limits.BATCH_ITEMS or total + needed > most):
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += needed
    if batch:
        yield batch
