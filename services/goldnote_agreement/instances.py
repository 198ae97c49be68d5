"""Paging through places in documents, for the confusion matrix and the error browser."""

from collections.abc import Awaitable, Callable, Sequence

from goldnote.api.agreement import Instance, Paging
from goldnote.api.common import Page
from goldnote.excerpts import extent
from goldnote_agreement.ledger import Entry

AT_ONCE = 50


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
