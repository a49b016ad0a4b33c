"""Union-find for kernels, in one array that starts as all -1: a root holds minus its size."""

import numpy as np

from mnc.core.jit import kernel


@kernel
def find(parent: np.ndarray, node: int) -> int:
    """Return the root of a node's component."""
    while parent[node] >= 0:
        above = parent[node]
        if parent[above] >= 0:
            parent[node] = parent[above]
        node = above
    return node


@kernel
def union(parent: np.ndarray, u: int, v: int) -> int:
    """Join two nodes. Return the size of the new component, or 0 if they shared one already."""
    larger, smaller = find(parent, u), find(parent, v)
    if larger == smaller:
        return 0
    if parent[larger] > parent[smaller]:
        larger, smaller = smaller, larger
    parent[larger] += parent[smaller]
    parent[smaller] = larger
    return -parent[larger]
