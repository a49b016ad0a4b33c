"""The (k, t)-cores."""

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number
from mnc.core.graphs import per_node
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.jit import kernel


def coreness(hypergraph: Hypergraph, *, t: float = 1) -> pd.Series:
    """Find the largest k for which each node is in the (k, t)-core (section 7.7).

    A hyperedge counts while it keeps the share t of its nodes, and at least two. So singletons
    never count. Repeats do, and weights do not. Time and memory are linear in the incidences.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    t
        From 0 to 1. At 1, a hyperedge goes as soon as any of its nodes does.

    Examples
    --------
    >>> h = mnc.Hypergraph(["abx", "aby", "abz"])
    >>> [mnc.hypergraphs.coreness(h, t=t).tolist() for t in (0.6, 1)]
    [[3, 3, 1, 1, 1], [1, 1, 1, 1, 1]]
    """
    h = as_hypergraph(hypergraph)
    stars = h.incidence().tocsr()
    levels = _peel(h.starts, h.members, stars.indptr, stars.indices, h.sizes - _needed(h, t))
    return per_node(h.node_graph, levels, "coreness")


def core(hypergraph: Hypergraph, *, k: int, t: float = 1) -> Hypergraph:
    """Extract the (k, t)-core (section 7.7, Figure 7.16).

    It is the largest part in which every node has k hyperedges, and every hyperedge has the share t
    of its original nodes, and at least two. Hyperedges that shrink to the same set stay apart.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    k
        The smallest degree.
    t
        From 0 to 1.

    Examples
    --------
    >>> mnc.hypergraphs.core(mnc.Hypergraph(["abx", "aby", "abz"]), k=3, t=0.6)
    <Hypergraph: 2 nodes, 3 hyperedges of size 2 to 2>
    """
    h = as_hypergraph(hypergraph)
    kept = coreness(h, t=t).to_numpy() >= integer("k", k)
    left = np.bincount(h.owners, kept[h.members], len(h.sizes))
    return h.select(left >= _needed(h, t), nodes=kept)


def _needed(h: Hypergraph, t: float) -> np.ndarray:
    # 0.28 × 25 is a hair above 7 in floating point.
    exact = number("t", t, at_least=0, at_most=1) * h.sizes - 1e-9
    return np.maximum(2, np.ceil(exact)).astype(np.int64)


@kernel
def _peel(
    starts: np.ndarray,
    members: np.ndarray,
    star_starts: np.ndarray,
    star_edges: np.ndarray,
    spare: np.ndarray,
) -> np.ndarray:
    """Remove nodes by rising k. `spare` is how many nodes each hyperedge can still lose."""
    n = len(star_starts) - 1
    degrees, levels = np.zeros(n, np.int64), np.zeros(n, np.int64)
    for e in range(len(spare)):
        for i in range(starts[e], starts[e + 1]):
            degrees[members[i]] += spare[e] >= 0
    left, doomed = np.arange(n), np.zeros(n, np.int64)
    count, k = n, 0
    # A node is scanned once for each k up to its coreness, which is at most its degree.
    while count:
        waiting, scanned, count = 0, count, 0
        for i in range(scanned):
            v = left[i]
            if degrees[v] == k:
                doomed[waiting] = v
                waiting += 1
            elif degrees[v] > k:
                left[count] = v
                count += 1
        while waiting:
            waiting -= 1
            v = doomed[waiting]
            levels[v] = k
            for i in range(star_starts[v], star_starts[v + 1]):
                e = star_edges[i]
                spare[e] -= 1
                if spare[e] == -1:
                    for j in range(starts[e], starts[e + 1]):
                        degrees[members[j]] -= 1
                        if degrees[members[j]] == k:
                            doomed[waiting] = members[j]
                            waiting += 1
        k += 1
    return levels
