"""A discrepancy with the text around it."""

from collections.abc import Iterable

from goldnote.api.agreement import Excerpt, Instance
from goldnote.graph import Graph, Span
from goldnote.matching.discrepancies import Discrepancy

AROUND = 100
LONGEST = 2_000


def extent(graphs: Iterable[Graph]) -> Span | None:
    spans = [
        span
        for graph in graphs
        for span in [
            *(s for e in graph.entities for s in e.spans),
            *(s.span for s in graph.sections),
        ]
    ]
    return (min(a for a, _ in spans), max(b for _, b in spans)) if spans else None


def excerpt(text: str, span: Span) -> Excerpt:
    """The span with whole words around it, within its lines."""
    start, end = span[0], min(span[1], span[0] + LONGEST)
    low, high = max(0, start - AROUND), min(len(text), end + AROUND)
    low = text.rfind("\n", low, start) + 1 or (low and text.find(" ", low, start) + 1) or low
    if (line := text.find("\n", end, high)) >= 0:
        high = line
    elif high < len(text):
        high = max(end, text.rfind(" ", end, high))
    return Excerpt(start=low, text=text[low:high])


def instance(
    document: str, name: str, text: str, sides: tuple[str, str], found: Discrepancy
) -> Instance:
    span = extent([found.ours, found.theirs])
    return Instance(
        document=document,
        name=name,
        kind=found.kind,
        subject=found.subject,
        sides=sides,
        ours=found.ours,
        theirs=found.theirs,
        excerpt=span and excerpt(text, span),
    )
