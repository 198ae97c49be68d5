"""The three measures that are published as "RadGraph F1"."""

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias

from goldnote.graph import Graph
from goldnote.matching.scores import f1, mean, score

RadGraphVariant: TypeAlias = Literal["extraction", "overlap", "reward"]


def radgraph_f1(
    documents: Iterable[tuple[Graph, Graph]], variant: RadGraphVariant = "extraction"
) -> dict[str, float | None]:
    """`extraction` scores two graphs of one report: micro F1 of entities by exact span and type,
    and of relations by type and both ends. The other two ignore offsets, so they also compare
    two different reports, and are means over reports. `overlap` takes F1 of the sets of
    (words, type) and of relations between them, and `f1` is their mean. `reward` takes F1 of
    the sets of (words, type, whether a relation starts there).
    """
    if variant == "extraction":
        scores = score(documents, "exact")
        return {"entities": scores.entities.f1, "relations": scores.relations.f1}
    sets = [(_sets(gold), _sets(predicted)) for gold, predicted in documents]

    def each(name: str) -> list[float | None]:
        return [
            f1(len(a[name] & b[name]), len(b[name] - a[name]), len(a[name] - b[name]))
            for a, b in sets
        ]

    if variant == "reward":
        return {"f1": mean(each("reward"))}
    entities, relations = each("entities"), each("relations")
    return {
        "entities": mean(entities),
        "relations": mean(relations),
        "f1": mean(map(mean, zip(entities, relations, strict=True))),
    }


def _sets(graph: Graph) -> dict[str, set[Hashable]]:
    named = {entity.id: (entity.text.casefold(), entity.type) for entity in graph.entities}
    sources = {relation.source for relation in graph.relations}
    return {
        "entities": set(named.values()),
        "relations": {(r.type, named[r.source], named[r.target]) for r in graph.relations},
        "reward": {(name, entity in sources) for entity, name in named.items()},
    }
