"""Score a model on documents that it has not seen, and calibrate its confidence there."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from goldnote.api.suggest import HeldOut, PartScore
from goldnote.graph import Graph, fold
from goldnote.matching import match, restrict, score
from goldnote.model.card import Card, Scale, logit
from goldnote.schema import Schema
from goldnote_suggest.training.examples import Example

# Calibration starts from no change, with the weight of this many observations.
_PRIOR = 8.0


def asked(example: Example, graph: Graph) -> Graph:
    """The part of a graph that the example's annotator answered for."""
    coverage = example.coverage

    def covers(names: list[str] | None, name: str) -> bool:
        return names is None or name in names

    graph = restrict(graph, coverage.regions, coverage.entities)
    return Graph(
        entities=graph.entities,
        relations=[each for each in graph.relations if covers(coverage.relations, each.type)],
        sections=[each for each in graph.sections if covers(coverage.sections, each.type)],
        labels={k: v for k, v in graph.labels.items() if covers(coverage.labels, k)},
        label_confidence=graph.label_confidence,
    )


def held_out(examples: Sequence[Example], graphs: Sequence[Graph], schema: Schema) -> HeldOut:
    pairs = [(asked(e, e.graph), asked(e, g)) for e, g in zip(examples, graphs, strict=True)]
    loose = score(pairs, "overlap", schema)
    names = ("entities", "attributes", "relations", "concepts", "sections", "labels")
    parts = {name: getattr(loose, name) for name in names}
    parts["exact"] = score(pairs, "exact", schema).entities
    parts = {name: part for name, part in parts.items() if part.tp + part.fn}
    right = 2 * sum(part.tp for part in parts.values())
    wrong = sum(part.fp + part.fn for part in parts.values())

    def row(part: Any) -> dict[str, Any]:
        return {"gold": part.tp + part.fn, **part.model_dump(include={"precision", "recall", "f1"})}

    return HeldOut(
        documents=len({example.key for example in examples}),
        overall=right / (right + wrong) if parts else None,
        parts={
            name: PartScore(**row(part), types={kind: row(s) for kind, s in part.types.items()})
            for name, part in parts.items()
        },
    )


def calibrate(
    card: Card, examples: Sequence[Example], graphs: Sequence[Graph], schema: Schema
) -> None:
    """`graphs` must come from this card before it was calibrated."""
    seen: dict[str, list[tuple[float | None, bool]]] = {
        name: [] for name in ("entity", "relation", "section", "label", "concept")
    }
    for example, graph in zip(examples, graphs, strict=True):
        gold, graph = asked(example, example.graph), asked(example, graph)
        found = match(gold, graph, "overlap", schema)
        for name, pairing in (
            ("entity", found.entities),
            ("relation", found.relations),
            ("section", found.sections),
        ):
            seen[name] += [(theirs.confidence, True) for _, theirs in pairing.pairs]
            seen[name] += [(theirs.confidence, False) for theirs in pairing.only_theirs]
        for ours, theirs in found.entities.pairs:
            codes = {concept.code for concept in ours.concepts}
            seen["concept"] += [(c.confidence, c.code in codes) for c in theirs.concepts if codes]
        for name, value in graph.labels.items():
            right = fold(value) == fold(gold.labels.get(name))
            seen["label"].append((graph.label_confidence.get(name), right))
    for name, observed in seen.items():
        _fit(getattr(card, f"{name}_scale"), [(c, right) for c, right in observed if c is not None])


def _fit(scale: Scale, observed: list[tuple[float, bool]]) -> None:
    from scipy.optimize import minimize

    if not observed:
        return
    scores = np.array([logit(chance) for chance, _ in observed])
    signs = np.array([1 if right else -1 for _, right in observed])

    def cost(x: Any) -> float:
        surprise = np.logaddexp(0, -signs * (x[0] * scores + x[1])).sum()
        return float(surprise + _PRIOR / 2 * ((x[0] - 1) ** 2 + x[1] ** 2 / 4))

    slope, shift = minimize(cost, [1, 0], bounds=[(0.2, 4), (-3, 3)]).x
    scale.slope, scale.shift = round(float(slope), 4), round(float(shift), 4)
