"""Several people's annotations of one text, grouped by what they stand for."""

from collections.abc import Iterable

from goldnote.matching.matcher import A


def group(links: Iterable[tuple[str, A, str, A]]) -> list[dict[str, A]]:
    """Join matched pairs, surest first, into groups that hold one annotation an owner."""
    homes: dict[tuple[str, str], dict[str, A]] = {}
    for ours, a, theirs, b in links:
        here, there = homes.get((ours, a.id)), homes.get((theirs, b.id))
        if here is None and there is None:
            homes[ours, a.id] = homes[theirs, b.id] = {ours: a, theirs: b}
            continue
        here, there = here or {ours: a}, there or {theirs: b}
        if here.keys().isdisjoint(there):
            here.update(there)
            for owner, item in here.items():
                homes[owner, item.id] = here
    return list({id(home): home for home in homes.values()}.values())
