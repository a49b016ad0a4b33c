"""The count behind the directed clustering coefficient."""

import numpy as np

from mnc.core.jit import kernel


@kernel
def arcs_among_neighbours(starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Row sums of (A·A) ∘ A, without the product, which hubs make nearly dense."""
    arcs = np.zeros(len(starts) - 1)
    neighbour_of = np.full(len(starts) - 1, -1)
    for v in range(len(arcs)):
        mine = targets[starts[v] : starts[v + 1]]
        for u in mine:
            neighbour_of[u] = v
        for u in mine:
            theirs = targets[starts[u] : starts[u + 1]]
            if len(theirs) > 32 * len(mine):  # Search a hub's sorted list instead of reading it.
                for w in mine:
                    place = np.searchsorted(theirs, w)
                    arcs[v] += place < len(theirs) and theirs[place] == w
            else:
                for w in theirs:
                    arcs[v] += neighbour_of[w] == v
    return arcs
