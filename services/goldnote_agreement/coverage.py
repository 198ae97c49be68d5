"""What a finished layer answers for. Silence outside it is no disagreement."""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter

from goldnote.api.documents_layers import Coverage, Layer
from goldnote.graph import Graph, Span
from goldnote.matching import restrict
from goldnote.matching.spans import place

GROUPS = ("entities", "relations", "sections", "labels")
_limits = attrgetter("regions", *GROUPS)


def _used(graph: Graph, group: str) -> set[str]:
    return set(graph.labels) if group == "labels" else {a.type for a in getattr(graph, group)}


class Scope:
    """A layer's coverage, and any other type that it uses."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.regions = layer.coverage.regions if layer.coverage else None

    @cached_property
    def types(self) -> dict[str, set[str]]:
        return {
            group: {*names, *_used(self.layer, group)}
            for group in GROUPS
            if (names := getattr(self.layer.coverage, group, None)) is not None
        }

    def covers(self, group: str, name: str, spans: Sequence[Span] = ()) -> bool:
        if group in self.types and name not in self.types[group]:
            return False
        areas = None if self.regions is None else place(self.regions)
        return areas is None or all(any(a <= c and d <= b for a, b in areas) for c, d in spans)

    def cut(self, graph: Graph) -> Graph:
        graph = restrict(graph, self.regions)
        for group, names in self.types.items():
            if _used(graph, group) <= names:
                continue
            if group == "entities":
                graph = restrict(graph, types=names)
            elif group == "labels":
                labels = {name: value for name, value in graph.labels.items() if name in names}
                graph = graph.model_copy(update={group: labels})
            else:
                kept = [item for item in getattr(graph, group) if item.type in names]
                graph = graph.model_copy(update={group: kept})
        return graph


def _partial(coverage: Coverage | None) -> bool:
    return coverage is not None and _limits(coverage).count(None) <= len(GROUPS)


def common(ours: Layer, theirs: Layer) -> tuple[Graph, Graph]:
    """Both graphs, cut down to what both answer for. A system answers for everything."""
    a: Graph = ours
    b: Graph = theirs
    for layer in (ours, theirs):
        if layer.kind != "system" and _partial(layer.coverage):
            scope = Scope(layer)
            a, b = scope.cut(a), scope.cut(b)
    return a, b


def joint(layers: Sequence[Layer]) -> Coverage:
    """What any of the layers answers for."""
    scopes = [Scope(layer) for layer in layers]
    coverage = Coverage()
    if all(scope.regions is not None for scope in scopes):
        coverage.regions = list(place([span for scope in scopes for span in scope.regions or ()]))
    for group in GROUPS:
        if all(group in scope.types for scope in scopes):
            setattr(coverage, group, sorted({n for scope in scopes for n in scope.types[group]}))
    return coverage
