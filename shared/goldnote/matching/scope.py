"""Views of a graph to score: a part of it, or its types at a level of the hierarchy."""

from collections.abc import Collection, Sequence

from goldnote.graph import Graph, Span
from goldnote.matching.spans import place
from goldnote.schema import Schema


def restrict(
    graph: Graph, regions: Sequence[Span] | None = None, types: Collection[str] | None = None
) -> Graph:
    """Entities of these types that lie inside these regions, with the relations among them."""
    if regions is None and types is None:
        return graph
    areas = None if regions is None else place(regions)
    entities = [
        entity
        for entity in graph.entities
        if (types is None or entity.type in types)
        and (
            areas is None
            or all(any(a <= start and end <= b for a, b in areas) for start, end in entity.spans)
        )
    ]
    kept = {entity.id for entity in entities}
    relations = [r for r in graph.relations if r.source in kept and r.target in kept]
    return graph.model_copy(update={"entities": entities, "relations": relations})


def at_level(graph: Graph, schema: Schema, level: int) -> Graph:
    """Each entity under its ancestor at this depth; 1 is the top of the hierarchy."""
    lifted = {name: schema.lineage(name)[-level:][0] for name in {e.type for e in graph.entities}}
    entities = [
        e if lifted[e.type] == e.type else e.model_copy(update={"type": lifted[e.type]})
        for e in graph.entities
    ]
    return graph.model_copy(update={"entities": entities})
