"""The (k, t)-cores."""

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number
from mnc.core.graphs import per_node
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.hypergraphs._kernels.cores import peel


def coreness(hypergraph: Hypergraph, *, t: float = 1) -> pd.Series:
    """Find the largest k for which each node is in the (k, t)-core (section 7.7).

    A hyperedge counts while it keeps the share t of its nodes, and at least two. So singletons
    never count. Repeats do, and weights do not. Time and memory are linear in the incidences.
    Lesson 7 builds the plain version, under "Cores".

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
    levels = peel(h.starts, h.members, stars.indptr, stars.indices, h.sizes - _needed(h, t))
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
