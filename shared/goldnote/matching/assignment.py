"""Maximum one-to-one matching. A greedy one would depend on the order of the annotations."""

from collections import Counter
from collections.abc import Callable, Iterable


def assign(
    candidates: Iterable[tuple[int, int]], likeness: Callable[[int, int], int]
) -> list[tuple[int, int]]:
    """As many pairs as can be made, and among such choices the one with most likeness."""
    edges = list(candidates)
    if len({i for i, _ in edges}) == len({j for _, j in edges}) == len(edges):
        return edges
    left, right = Counter(i for i, _ in edges), Counter(j for _, j in edges)
    sure = [(i, j) for i, j in edges if left[i] == right[j] == 1]
    contested = [(i, j) for i, j in edges if left[i] > 1 or right[j] > 1]
    return sure + _solve(contested, [likeness(i, j) for i, j in contested])


def _solve(edges: list[tuple[int, int]], likeness: list[int]) -> list[tuple[int, int]]:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = sorted({i for i, _ in edges}), sorted({j for _, j in edges})
    row_of = {i: n for n, i in enumerate(rows)}
    column_of = {j: n for n, j in enumerate(columns)}
    worst = max(likeness) + 1
    # Each row may fall back on a column of its own, dearer than any rearrangement of real pairs.
    cells: list[list[tuple[int, int]]] = [[] for _ in rows]
    for (i, j), alike in zip(edges, likeness, strict=True):
        cells[row_of[i]].append((column_of[j], worst - alike))
    costs: list[float] = []
    indices: list[int] = []
    bounds = [0]
    for n, row in enumerate(cells):
        for column, cost in [*sorted(row), (len(columns) + n, worst * len(rows) + 1)]:
            indices.append(column)
            costs.append(float(cost))
        bounds.append(len(indices))
    matrix = csr_array((costs, indices, bounds), shape=(len(rows), len(columns) + len(rows)))
    chosen = zip(
        *(side.tolist() for side in min_weight_full_bipartite_matching(matrix)), strict=True
    )
    return [(rows[n], columns[m]) for n, m in chosen if m < len(columns)]
