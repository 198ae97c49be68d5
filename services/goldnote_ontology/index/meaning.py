"""Search by meaning: each entry's embedding, and an inverted file of their compressed copies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import pairwise
from typing import Any, TypeAlias

import faiss
import numpy as np

from goldnote_ontology.index.columns import Columns, Floats, Ints, Mask, Progress
from goldnote_ontology.index.metric import Metric

Embed: TypeAlias = Callable[[Sequence[str]], Floats]

# Vectors are whole numbers, so their products are exact in any order, and so in any batch.
_SCALE = 400
_SCAN = 10_000
_PROBES = 16
_CHUNK = 512


def phrase(text: str) -> str:
    """What is embedded of a term or a mention. The encoder's cost grows with its length."""
    return text[:300].lower()


def quantise(unit_vectors: Floats) -> Ints:
    return np.asarray(np.clip(np.rint(unit_vectors * _SCALE), -127, 127), np.int8)


@dataclass(eq=False)
class Meaning(Columns):
    vectors: Ints
    # Of each phrase, so that the next release embeds only what is new in it.
    hashes: Ints
    inverted_file: Ints
    metric: Metric

    def __post_init__(self) -> None:
        self._index: Any = None
        if len(self.inverted_file):
            self._index = faiss.deserialize_index(self.inverted_file)
            self._index.nprobe = _PROBES

    @classmethod
    def build(
        cls,
        phrases: Sequence[str],
        concepts: Ints,
        embed: Embed,
        progress: Progress,
        known: "Meaning | None" = None,
    ) -> "Meaning":
        digests = b"".join([blake2b(each.encode(), digest_size=8).digest() for each in phrases])
        hashes = np.frombuffer(digests, np.uint64)
        vectors = np.empty((len(phrases), embed(phrases[:1]).shape[1]), np.int8)
        new = np.arange(len(phrases))
        if known:
            order = np.argsort(known.hashes)
            places = order[np.searchsorted(known.hashes, hashes, sorter=order) % len(order)]
            vectors = known.vectors[places]
            new = np.flatnonzero(known.hashes[places] != hashes)
        for at in range(0, len(new), _CHUNK):
            progress(at, len(new))
            chunk = new[at : at + _CHUNK]
            vectors[chunk] = quantise(embed([phrases[number] for number in chunk.tolist()]))
        count, width = vectors.shape
        metric = Metric.build(vectors, concepts)
        if count <= _SCAN:
            return cls(vectors, hashes, np.empty(0, np.uint8), metric)
        lists = int(np.sqrt(count) * 1.5)
        sample = vectors[:: max(1, count // (40 * lists))].astype(np.float32)
        means = faiss.Kmeans(width, lists, niter=8, spherical=True, min_points_per_centroid=1)
        means.train(sample)
        centres = faiss.IndexFlatIP(width)
        centres.add(quantise(np.asarray(means.centroids)).astype(np.float32))
        index = faiss.IndexIVFPQFastScan(
            centres, width, lists, width // 4, 4, faiss.METRIC_INNER_PRODUCT
        )
        index.train(sample)
        for at in range(0, count, _CHUNK):
            index.add(vectors[at : at + _CHUNK].astype(np.float32))
        return cls(vectors, hashes, faiss.serialize_index(index), metric)

    def search(self, queries: Ints, count: int, scope: Mask | None) -> tuple[Ints, Ints]:
        """Each query's nearest entries, as pairs of query and entry."""
        floats = queries.astype(np.float32)
        size = len(self.vectors) if scope is None else int(scope.sum())
        if size <= _SCAN:
            among = np.arange(size) if scope is None else np.flatnonzero(scope)
            products = floats @ self.vectors[among].astype(np.float32).T
            count = min(count, size)
            found = among[np.argpartition(-products, count - 1)[:, :count]] if size else products
        else:
            # The thread count is per calling thread, and idle OpenMP threads spin.
            faiss.omp_set_num_threads(1)
            options = None
            if scope is not None:
                bits = np.packbits(scope, bitorder="little")
                selector = faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))
                options = faiss.SearchParametersIVF()
                options.sel, options.nprobe = selector, _PROBES * len(scope) // size
            found = self._index.search(floats, count, params=options)[1]
        rows, columns = np.nonzero(found >= 0)
        return rows, found[rows, columns].astype(np.int64)

    def compare(self, queries: Ints, rows: Ints, entries: Ints) -> tuple[Floats, Floats]:
        """The plain cosine of each pair, and the fitted one. `rows` must be sorted."""
        turned, offsets = self.metric.turn(queries)
        both = np.stack([queries, turned], axis=2, dtype=np.float32)
        ends = np.searchsorted(rows, np.arange(len(queries) + 1)).tolist()
        # A query at a time stays in the processor's cache, and is the same sum in any batch.
        plain, fitted = np.concatenate(
            [
                self.vectors[entries[start:end]].astype(np.float32) @ own
                for own, (start, end) in zip(both, pairwise(ends), strict=True)
            ]
        ).T
        return plain / _SCALE**2, (fitted - offsets[rows]) / self.metric.lengths[entries]
