"""The graph that shows the resolution limit."""

import igraph as ig
import numpy as np

from mnc.core.arguments import check_edge_count, integer
from mnc.core.arrays import from_edges


def ring_of_cliques(cliques: int, size: int = 3) -> ig.Graph:
    """Join cliques in a ring, with one edge from each to the next (Figure 5.14).

    Parameters
    ----------
    cliques
        How many cliques, at least 2.
    size
        Nodes per clique, at least 2.

    Returns
    -------
    igraph.Graph
        ``community`` is each node's clique, and ``x`` and ``y`` place the cliques on a circle.

    Examples
    --------
    >>> ring = mnc.communities.ring_of_cliques(10, 3)
    >>> ring.vcount(), ring.ecount()
    (30, 40)
    """
    cliques, size = integer("cliques", cliques, at_least=2), integer("size", size, at_least=2)
    check_edge_count(cliques * (size * (size - 1) // 2 + 1))
    n, firsts = cliques * size, np.arange(cliques) * size
    inside = firsts[:, None, None] + np.transpose(np.triu_indices(size, 1))
    bridges = np.c_[firsts, (firsts + 2 * size - 1) % n]
    g = from_edges(n, np.vstack([inside.reshape(-1, 2), bridges]))
    clique, place = np.divmod(np.arange(n), size)
    # Each clique turns its first and last nodes, which carry the bridges, to the centre.
    corner = -np.exp(-2j * np.pi * (place + 0.5) / size) * 0.55 * np.sin(np.pi / cliques)
    points = (1 + corner) * np.exp(2j * np.pi * clique / cliques)
    g.vs["community"] = clique.tolist()
    g.vs["x"], g.vs["y"] = points.real.tolist(), points.imag.tolist()
    g["name"] = f"Ring of {cliques} cliques of {size}"
    return g
