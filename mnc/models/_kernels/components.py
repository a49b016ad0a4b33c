"""Components of a graph that gains edges, kept by union-find."""

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below
from mnc.core.jit.union_find import union


@kernel
def follow_edges(n: int, edges: np.ndarray) -> np.ndarray:
    """After each edge, count the largest component, the components and the isolated nodes."""
    parent = np.full(n, -1)
    rows = np.empty((len(edges) + 1, 3), np.int64)
    largest, components, isolated = min(n, 1), n, n
    for i in range(len(rows)):
        if i:
            u, v = edges[i - 1, 0], edges[i - 1, 1]
            alone = int(parent[u] == -1) + int(parent[v] == -1)
            size = union(parent, u, v)
            if size:
                largest, components, isolated = max(largest, size), components - 1, isolated - alone
        rows[i, 0], rows[i, 1], rows[i, 2] = largest, components, isolated
    return rows


@kernel
def throw_pairs(n: int, throws: np.ndarray, state: np.ndarray) -> np.ndarray:
    """Join ``throws[step]`` random pairs in each step, and note the largest component."""
    parent = np.full(n, -1, np.int32)
    sizes = np.empty(len(throws), np.int64)
    largest = 1
    for step in range(len(throws)):
        for _ in range(throws[step]):
            if largest == n:
                break
            largest = max(largest, union(parent, below(state, n), below(state, n)))
        sizes[step] = largest
    return sizes
