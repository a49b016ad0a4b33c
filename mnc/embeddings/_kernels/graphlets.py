"""Counts the two subgraphs on four nodes that do not follow from degrees and triangles."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.notices import progress

NODES_PER_CALL = 64
# The passes over the paths u-v-w: count those to each w, credit each v, and clear the counts.
COUNT, CREDIT, CLEAR = 0, 1, 2


def cycles_and_cliques(a: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Count the 4-cycles, with chords or without, and the 4-cliques at each node."""
    # Numbered by rising degree, each node has few later neighbours.
    order = np.argsort(np.diff(a.indptr), kind="stable")
    a, rank = a[order][:, order].sorted_indices(), np.argsort(order)
    cycles = _at_each_node(_four_cycles, a)
    cliques = _at_each_node(_four_cliques, sparse.triu(a, format="csr"))
    return cycles[rank], cliques[rank]


def _at_each_node(count: Callable[..., None], matrix: sparse.csr_array) -> np.ndarray:
    """Run a kernel on a few nodes at a time, so that it can be interrupted."""
    n = matrix.shape[0]
    starts, targets = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
    scratch, counts = np.zeros((2, n), np.int64)
    for first in progress(range(0, n, NODES_PER_CALL), "Counting subgraphs"):
        count(starts, targets, first, min(first + NODES_PER_CALL, n), scratch, counts)
    return counts


@kernel
def _four_cycles(
    starts: np.ndarray,
    targets: np.ndarray,
    first: int,
    last: int,
    paths_to: np.ndarray,
    cycles: np.ndarray,
) -> None:
    """Find each cycle from its last node u, as two paths u-v-w."""
    for u in range(first, last):
        for stage in (COUNT, CREDIT, CLEAR):
            for v in targets[starts[u] : starts[u + 1]]:
                if v > u:
                    break
                for w in targets[starts[v] : starts[v + 1]]:
                    if w >= u:
                        break
                    if stage == COUNT:
                        cycles[u] += paths_to[w]
                        cycles[w] += paths_to[w]
                        paths_to[w] += 1
                    elif stage == CREDIT:
                        cycles[v] += paths_to[w] - 1
                    else:
                        paths_to[w] = 0


@kernel
def _four_cliques(
    starts: np.ndarray,
    later: np.ndarray,
    first: int,
    last: int,
    depth: np.ndarray,
    cliques: np.ndarray,
) -> None:
    """Find u < v < w < z. A node's depth is 1 if it follows u, and 2 if it also follows v."""
    for u in range(first, last):
        for v in later[starts[u] : starts[u + 1]]:
            depth[v] = 1
        for v in later[starts[u] : starts[u + 1]]:
            after_v = later[starts[v] : starts[v + 1]]
            for w in after_v:
                depth[w] *= 2
            for w in after_v:
                if depth[w] == 2:
                    for z in later[starts[w] : starts[w + 1]]:
                        if depth[z] == 2:
                            cliques[u] += 1
                            cliques[v] += 1
                            cliques[w] += 1
                            cliques[z] += 1
            for w in after_v:
                depth[w] //= 2
        for v in later[starts[u] : starts[u + 1]]:
            depth[v] = 0
