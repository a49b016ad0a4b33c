"""The adaptive betweenness attack: remove a node with the highest score, and score again.

A removal changes scores only in its own component, and an attack soon leaves little else than
trees, which need no search. That is the gain over calling igraph's `betweenness` each time.
"""

import numpy as np
from scipy import sparse

from mnc.core.brandes import arcs_of
from mnc.core.dangling_trees import rescore
from mnc.core.errors import InputError
from mnc.core.notices import progress

MAX_NODES = 100_000
TIE = 1e-9  # Equal scores differ in their last digits, since sums run in different orders.


def by_betweenness(matrix: sparse.csr_array, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return the positions of the first `count` victims in a simple graph."""
    n, arcs = matrix.shape[0], arcs_of(matrix)
    if n > MAX_NODES:
        raise InputError(
            f"The betweenness attack takes up to {MAX_NODES:,} nodes, not {n:,}: every removal "
            "needs all shortest paths again. Use strategy='degree', or a part of the graph."
        )
    scores, alive = np.zeros(n), np.ones(n, dtype=bool)
    order, touched = np.empty(count, np.int64), np.arange(n, dtype=arcs.heads.dtype)
    for step in progress(range(count), "removals"):
        rescore(arcs, alive, touched, scores)
        best = scores.max()
        if best == 0:  # Only cliques are left, so all scores stay 0.
            order[step:] = rng.permutation(np.flatnonzero(alive))[: count - step]
            break
        tied = np.flatnonzero(scores >= best * (1 - TIE))
        order[step] = v = tied[rng.integers(len(tied))]
        alive[v], scores[v], touched = False, 0, arcs.heads[arcs.starts[v] : arcs.starts[v + 1]]
    return order
