"""The largest component after each step, by union-find."""

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.union_find import union


@kernel
def largest_after_removals(
    starts: np.ndarray, neighbours: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Put the nodes back, last first, since union-find can join components, but not split them."""
    n = len(order)
    parent, present = np.full(n, -1), np.zeros(n, np.bool_)
    largest = np.zeros(n + 1, np.int64)
    for k in range(n - 1, -1, -1):
        v, best = order[k], max(1, largest[k + 1])
        present[v] = True
        for i in range(starts[v], starts[v + 1]):
            if present[neighbours[i]]:
                best = max(best, union(parent, v, np.int64(neighbours[i])))
        largest[k] = best
    return largest


@kernel
def largest_after_additions(
    n: int, starts: np.ndarray, members: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Join the members of each hyperedge in turn."""
    parent, largest = np.full(n, -1), np.ones(len(order) + 1, np.int64)
    for step, e in enumerate(order):
        best = largest[step]
        for i in range(starts[e] + 1, starts[e + 1]):
            best = max(best, union(parent, members[i - 1], members[i]))
        largest[step + 1] = best
    return largest
