"""The score by which a document joins the consensus set."""

from collections.abc import Sequence
from itertools import combinations

from goldnote.api.documents_layers import Layer
from goldnote.matching import compare
from goldnote.matching.scores import f1
from goldnote.schema import Schema
from goldnote_agreement.coverage import common

GATED = ("entities", "attributes", "relations")


def gate_score(layers: Sequence[Layer], schema: Schema) -> tuple[float | None, bool]:
    """Exact F1 of entities, attributes and relations together, and whether nothing differs."""
    tallies = [compare(*common(a, b), "exact", schema) for a, b in combinations(layers, 2)]
    counts = [(facet, three) for tally in tallies for (facet, _), three in tally.items()]
    gated = (sum(three[n] for facet, three in counts if facet in GATED) for n in range(3))
    return f1(*gated), not any(three[1] or three[2] for _, three in counts)


def passes(score: tuple[float | None, bool], threshold: float) -> bool:
    """With no entity to score, a document passes only if its sections and labels agree too."""
    overall, identical = score
    return identical if overall is None else overall > threshold
