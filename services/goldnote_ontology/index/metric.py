"""A cosine fitted to one terminology.

The directions in which one concept's terms differ say little about meaning, so they count for less
(within-class covariance normalisation). With few synonyms, this is the plain cosine.
"""

from dataclasses import dataclass

import numpy as np

from goldnote_ontology.index.columns import Columns, Floats, Ints

_SAMPLE = 50_000
_PRIOR = 1_000
_FLOOR = 0.3
_STEPS = 4_096
_CHUNK = 16_384


@dataclass(eq=False)
class Metric(Columns):
    """`centre` and `form` hold whole numbers, so products are exact in any batch."""

    centre: Floats
    form: Floats
    lengths: Floats

    @classmethod
    def build(cls, vectors: Ints, concepts: Ints) -> "Metric":
        pairs = np.flatnonzero(np.diff(concepts) == 0)
        pairs = pairs[:: 1 + len(pairs) // _SAMPLE]
        gaps = vectors[pairs].astype(np.float32) - vectors[pairs + 1]
        spread = (gaps.T @ gaps).astype(np.float64)
        spread /= max(spread.diagonal().mean(), 1)
        trust = len(pairs) / (len(pairs) + _PRIOR)
        form = np.rint(
            _STEPS * np.linalg.inv(trust * spread + (1 - trust + _FLOOR) * np.eye(len(spread)))
        )
        centre = np.rint(vectors.sum(axis=0) / (len(vectors) + _PRIOR))
        lengths = np.empty(len(vectors), np.float32)
        for at in range(0, len(vectors), _CHUNK):
            chunk = (vectors[at : at + _CHUNK] - centre).astype(np.float32)
            lengths[at : at + _CHUNK] = np.sqrt(
                (chunk @ form.astype(np.float32) * chunk).sum(axis=1)
            )
        return cls(centre, form, np.maximum(lengths, 1))

    def turn(self, queries: Ints) -> tuple[Floats, Floats]:
        """A query's fitted cosine with an entry is (turned · entry − offset) / entry's length."""
        centred = queries - self.centre
        turned = centred @ self.form
        turned /= np.maximum(np.sqrt((turned * centred).sum(axis=1, keepdims=True)), 1)
        return turned, (turned * self.centre).sum(axis=1)
