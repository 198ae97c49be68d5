"""Paging through places in documents, for the confusion matrix and the error browser."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from goldnote.api.agreement import Excerpt, Instance, Paging
from goldnote.api.common import Page
from goldnote.api.documents import CorpusDocument
from goldnote.graph import Graph, Span
from goldnote.matching.discrepancies import Discrepancy
from goldnote_agreement.ledgers import Entry

AROUND = 100
LONGEST = 2_000
AT_ONCE = 50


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


def instance(document: CorpusDocument, sides: tuple[str, str], found: Discrepancy) -> Instance:
    span = extent([found.ours, found.theirs])
    return Instance(
        document=document.id,
        name=document.name,
        kind=found.kind,
        subject=found.subject,
        sides=sides,
        ours=found.ours,
        theirs=found.theirs,
        excerpt=span and excerpt(document.text, span),
    )


async def browse(
    entries: Sequence[Entry],
    paging: Paging,
    find: Callable[[list[str]], Awaitable[list[Instance]]],
) -> Page[Instance]:
    """The cursor is the position of a batch of documents, then of an instance among theirs."""
    first, _, skip = (paging.cursor or "0").partition(".")
    items: list[Instance] = []
    for at in range(int(first), len(entries), AT_ONCE):
        found = await find([entry.id for entry in entries[at : at + AT_ONCE]])
        found.sort(key=lambda each: (each.name, extent([each.ours, each.theirs]) or (0, 0)))
        start = int(skip or 0) if at == int(first) else 0
        end = start + paging.limit - len(items)
        items += found[start:end]
        if end < len(found):
            return Page(items=items, next=f"{at}.{end}")
    return Page(items=items)
