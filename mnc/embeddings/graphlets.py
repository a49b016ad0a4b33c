"""Counts the connected induced subgraphs on two to four nodes, and each node's part in them."""

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.preparation import prepare
from mnc.core.triangles import triangle_sides
from mnc.embeddings._kernels.graphlets import cycles_and_cliques
from mnc.embeddings.frames import notice_zero_rows

# In Pržulj's order. Each orbit lists the denser ones that contain it, and in how many ways.
ORBITS: dict[str, dict[int, int]] = {
    "edge": {},
    "3-path end": {3: 2},
    "3-path middle": {3: 1},
    "triangle": {},
    "4-path end": {8: 2, 9: 2, 10: 1, 12: 4, 13: 2, 14: 6},
    "4-path middle": {8: 2, 10: 1, 11: 2, 12: 2, 13: 4, 14: 6},
    "star leaf": {9: 1, 10: 1, 12: 2, 13: 1, 14: 3},
    "star centre": {11: 1, 13: 1, 14: 1},
    "4-cycle": {12: 1, 13: 1, 14: 3},
    "paw tail": {12: 2, 14: 3},
    "paw side": {12: 2, 13: 2, 14: 6},
    "paw centre": {13: 2, 14: 3},
    "diamond tip": {14: 3},
    "diamond middle": {14: 3},
    "4-clique": {},
}


def graphlet_orbits(graph: GraphLike) -> pd.DataFrame:
    """Count the graphlets that each node is in, by its place in them (sections 6.2 and 6.6).

    A graphlet is a connected induced subgraph. The nine with two to four nodes have 15 kinds of
    place, or orbits, and a row of counts is a structural embedding. A paw is a triangle with a
    tail, and a diamond a 4-cycle with one chord. Weights play no part. Directions, loops and
    repeats are left out, and an isolated node has zeros, each with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Examples
    --------
    >>> counts = mnc.embeddings.graphlet_orbits(ig.Graph.Formula("a-b-c-a, c-d")).loc["d"]
    >>> counts[counts > 0].to_dict()
    {'edge': 1, '3-path end': 2, 'paw tail': 1}
    """
    g = as_graph(graph)
    counts = _orbit_table(g)
    notice_zero_rows(g, counts["edge"].to_numpy() > 0)
    return counts


def graphlet_counts(graph: GraphLike) -> pd.Series:
    """Count each of the nine graphlets on two to four nodes in the whole graph (section 6.6).

    Parameters
    ----------
    graph
        An igraph or networkx graph. Directions, loops, repeats and weights are left out.

    Examples
    --------
    >>> counts = mnc.embeddings.graphlet_counts(ig.Graph.Ring(4))
    >>> counts[counts > 0].to_dict()
    {'edge': 4, '3-path': 4, '4-cycle': 1}
    """
    places = _orbit_table(as_graph(graph)).sum()
    totals = places.groupby(lambda orbit: orbit.split()[0], sort=False).sum()
    return (totals // [2, 3, 3, 4, 4, 4, 4, 4, 4]).rename("graphlets")


def _orbit_table(g: ig.Graph) -> pd.DataFrame:
    counts = _subgraph_counts(prepare(g).matrix.astype(np.int64))
    # A subgraph is induced unless it lies in a denser one on the same nodes.
    for orbit, denser in reversed(list(enumerate(ORBITS.values()))):
        counts[orbit] -= sum(ways * counts[other] for other, ways in denser.items())
    return pd.DataFrame(counts.T, index=node_index(g), columns=list(ORBITS))


def _subgraph_counts(a: sparse.csr_array) -> np.ndarray:
    """Count each orbit in subgraphs that need not be induced: most follow from degrees."""
    n, upper = a.shape[0], sparse.triu(a, format="csr")
    edges = np.transpose(upper.tocoo().coords)
    upper.data = triangle_sides(n, edges)[0]
    on_edge = upper + upper.T
    # For each node: the triangles on the edges between its neighbours.
    opposite = triangle_sides(n, edges, upper.data)[1].astype(np.int64)
    cycles, cliques = cycles_and_cliques(a)
    d, t = a.sum(axis=1), on_edge.sum(axis=1) // 2
    ends, pairs = a @ (d - 1), d * (d - 1) // 2
    counts = {
        "edge": d,
        "3-path end": ends,
        "3-path middle": pairs,
        "triangle": t,
        "4-path end": a @ ends - 2 * pairs - 2 * t,
        "4-path middle": (d - 1) * ends - 2 * t,
        "star leaf": a @ (pairs - d + 1),
        "star centre": pairs * (d - 2) // 3,
        "4-cycle": cycles,
        "paw tail": a @ t - 2 * t,
        "paw side": on_edge @ (d - 2),
        "paw centre": t * (d - 2),
        "diamond tip": opposite - t,
        "diamond middle": (on_edge * on_edge).sum(axis=1) // 2 - t,
        "4-clique": cliques,
    }
    return np.array([counts[orbit] for orbit in ORBITS], dtype=np.int64)
