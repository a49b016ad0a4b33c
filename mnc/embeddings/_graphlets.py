"""Counts the connected induced subgraphs on two to four nodes, and each node's part in them."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, as_simple, node_index
from mnc.core.jit import kernel
from mnc.core.notices import progress
from mnc.embeddings._frames import notice_zero_rows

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
PIECE = 64


def graphlet_orbits(graph: GraphLike) -> pd.DataFrame:
    """Count the graphlets that each node is in, by its place in them (sections 6.2 and 6.6).

    A graphlet is a connected induced subgraph. The nine with two to four nodes have 15 kinds of
    place, or orbits, and a row of counts is a structural embedding. A paw is a triangle with a
    tail, and a diamond a 4-cycle with one chord. Loops and repeats are left out, and a directed
    graph is refused. An isolated node has zeros, with a notice.

    Parameters
    ----------
    graph
        An undirected igraph or networkx graph.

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


def _orbit_table(g: ig.Graph) -> pd.DataFrame:
    if g.is_directed():
        raise InputError("Graphlets are counted in undirected graphs. Pass g.as_undirected().")
    matrix, rank = by_degree(adjacency(as_simple(g)).astype(np.int64))
    counts = _subgraph_counts(matrix)
    for orbit, denser in reversed(list(enumerate(ORBITS.values()))):
        counts[orbit] -= sum(ways * counts[other] for other, ways in denser.items())
    return pd.DataFrame(counts.T[rank], index=node_index(g), columns=list(ORBITS))


def graphlet_counts(graph: GraphLike) -> pd.Series:
    """Count each of the nine graphlets on two to four nodes in the whole graph (section 6.6).

    Parameters
    ----------
    graph
        An undirected igraph or networkx graph. Loops and repeats are left out.

    Examples
    --------
    >>> counts = mnc.embeddings.graphlet_counts(ig.Graph.Ring(4))
    >>> counts[counts > 0].to_dict()
    {'edge': 4, '3-path': 4, '4-cycle': 1}
    """
    places = _orbit_table(as_graph(graph)).sum()
    totals = places.groupby(lambda orbit: orbit.split()[0], sort=False).sum()
    return (totals // [2, 3, 3, 4, 4, 4, 4, 4, 4]).rename("graphlets")


def by_degree(matrix: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """Renumber nodes by rising degree, so that each has few later neighbours; give the numbers."""
    order = np.argsort(np.diff(matrix.indptr), kind="stable")
    return matrix[order][:, order].sorted_indices(), np.argsort(order)


def triangle_sums(upper: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Count the triangles on each edge, and add up for each node the edges among its neighbours."""
    on_edge, opposite = np.zeros(upper.nnz, np.int64), np.zeros(upper.shape[0])
    _in_pieces(_triangles, upper, upper.data.astype(float), on_edge, opposite)
    return on_edge, opposite


def _subgraph_counts(a: sparse.csr_array) -> np.ndarray:
    """Count each orbit in subgraphs that need not be induced: most follow from degrees."""
    upper = sparse.triu(a, format="csr")
    upper.data = triangle_sums(upper)[0]
    opposite = triangle_sums(upper)[1].astype(np.int64)
    cycles, cliques = np.zeros((2, a.shape[0]), np.int64)
    _in_pieces(_four_cycles, a, cycles)
    _in_pieces(_four_cliques, upper, cliques)
    on_edge = upper + upper.T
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


def _in_pieces(count: Any, matrix: sparse.csr_array, *arrays: np.ndarray) -> None:
    n = matrix.shape[0]
    starts, targets = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
    scratch = np.zeros(n, np.int64)
    for first in progress(range(0, n, PIECE), "Counting subgraphs"):
        count(starts, targets, first, min(first + PIECE, n), scratch, *arrays)


@kernel
def _triangles(
    starts: np.ndarray,
    later: np.ndarray,
    first: int,
    last: int,
    edge_to: np.ndarray,
    values: np.ndarray,
    on_edge: np.ndarray,
    opposite: np.ndarray,
) -> None:
    for u in range(first, last):
        for uw in range(starts[u], starts[u + 1]):
            edge_to[later[uw]] = uw + 1
        for uv in range(starts[u], starts[u + 1]):
            v = later[uv]
            for vw in range(starts[v], starts[v + 1]):
                uw = edge_to[later[vw]] - 1
                if uw >= starts[u]:  # Marks of earlier nodes are smaller.
                    on_edge[uv] += 1
                    on_edge[uw] += 1
                    on_edge[vw] += 1
                    opposite[u] += values[vw]
                    opposite[v] += values[uw]
                    opposite[later[vw]] += values[uv]


@kernel
def _four_cycles(
    starts: np.ndarray,
    targets: np.ndarray,
    first: int,
    last: int,
    paths_to: np.ndarray,
    cycles: np.ndarray,
) -> None:
    """Find each cycle from its last node u, as two paths u-v-w. Count, credit, then clear."""
    for u in range(first, last):
        for stage in range(3):
            for v in targets[starts[u] : starts[u + 1]]:
                if v > u:
                    break
                for w in targets[starts[v] : starts[v + 1]]:
                    if w >= u:
                        break
                    if stage == 0:
                        cycles[u] += paths_to[w]
                        cycles[w] += paths_to[w]
                        paths_to[w] += 1
                    elif stage == 1:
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
    """A node's depth is 1 if it follows u, and 2 if it also follows v."""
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
