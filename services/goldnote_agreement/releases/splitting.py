"""Train, dev and test splits that share no patient and no text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from scipy.cluster.hierarchy import DisjointSet

from goldnote.api.documents import DocumentSummary, Split

# Where a patient's documents were in several splits, they go to the one most held out.
HELD_OUT: tuple[Split, ...] = ("test", "dev", "train")


def patients(document: DocumentSummary) -> set[str]:
    """A document may name several, and a spreadsheet may have saved 7 as 7.0."""
    found = document.metadata.get("patient")
    found = int(found) if isinstance(found, float) and found.is_integer() else found
    named = found if isinstance(found, list) else [] if found is None else [found]
    return {str(each).strip().casefold() for each in named} - {""}


def split(
    documents: Sequence[DocumentSummary],
    shares: Mapping[Split, float],
    seed: int,
    others: Sequence[DocumentSummary] = (),
) -> dict[str, Split]:
    """Documents keep the split they have. `others` are outside the release, but hold a split."""
    linked = DisjointSet()
    for document in (*documents, *others):
        linked.add(text := ("text", document.digest))
        for patient in patients(document):
            linked.add(("patient", patient))
            linked.merge(text, ("patient", patient))
    earlier = defaultdict(set)
    for document in (*documents, *others):
        earlier[linked["text", document.digest]].add(document.split)
    groups = defaultdict(list)
    for document in sorted(documents, key=lambda document: document.name):
        groups[linked["text", document.digest]].append(document.id)

    kept = {key: next((s for s in HELD_OUT if s in earlier[key]), None) for key in groups}
    order = list(groups)
    Random(seed).shuffle(order)
    order.sort(key=lambda key: kept[key] is None)
    sizes: Counter[Split] = Counter()
    splits: dict[str, Split] = {}
    wanted = [name for name in reversed(HELD_OUT) if shares.get(name)]
    for key in order:
        size = len(groups[key])
        chosen = kept[key] or min(wanted, key=lambda s: (sizes[s] + size / 2) / shares[s])
        sizes[chosen] += size
        splits |= dict.fromkeys(groups[key], chosen)
    return splits
