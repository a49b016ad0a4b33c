"""Moves edges between igraph and arrays. Each way costs more than most kernels: do it once."""

from itertools import chain
from typing import Any

import igraph as ig
import numpy as np
from scipy import sparse

from mnc.core.collector import collector_paused


def edge_array(g: ig.Graph) -> np.ndarray:
    """Return the edges as an m × 2 array of node positions."""
    # igraph makes a tuple for each edge, and searching those for cycles would add half the time.
    with collector_paused():
        ends = np.fromiter(chain.from_iterable(g.get_edgelist()), np.int64, 2 * g.ecount())
    return ends.reshape(-1, 2)


def from_edges(n: int, edges: np.ndarray, *, directed: bool = False) -> ig.Graph:
    """Build a graph on n nodes from an m × 2 array."""
    # igraph reads lazy pairs of ints three times as fast as an array.
    ends = iter(np.ascontiguousarray(edges, dtype=np.int64).ravel().data)
    return ig.Graph(n, zip(ends, ends, strict=True), directed)


def distinct_edges(n: int, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the different rows of `edges` in sorted order, and which of them each row is."""
    keys, copies = np.unique(edges[:, 0] * n + edges[:, 1], return_inverse=True)
    return np.column_stack(np.divmod(keys, n)), copies


def with_edges(g: ig.Graph, edges: np.ndarray, *, directed: bool | None = None) -> ig.Graph:
    """Build a graph with the nodes, node attributes and (by default) direction of `g`."""
    other = from_edges(
        g.vcount(), edges, directed=g.is_directed() if directed is None else directed
    )
    for attribute in g.vs.attributes():
        other.vs[attribute] = g.vs[attribute]
    return other


def adjacency(g: ig.Graph, weights: Any = None, *, mode: str = "out") -> sparse.csr_array:
    """Return A with sorted rows. Repeats add up, and rows sum to degrees (a loop counts twice).

    Row v holds the arcs that leave v (``"out"``), enter v (``"in"``) or do either (``"all"``).
    """
    edges = edge_array(g)[:, ::-1] if mode == "in" else edge_array(g)
    return edge_matrix(g.vcount(), edges, weights, directed=g.is_directed() and mode != "all")


def edge_matrix(n: int, edges: np.ndarray, values: Any, *, directed: bool) -> sparse.csr_array:
    """Do as `adjacency`, for edges that are already an array."""
    tails, heads = edges.astype(np.int32).T
    values = np.ones(len(edges)) if values is None else np.asarray(values, dtype=float)
    if not directed:
        tails, heads, values = np.r_[tails, heads], np.r_[heads, tails], np.r_[values, values]
    return sparse.csr_array((values, (tails, heads)), shape=(n, n))


def ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    """Divide, with NaN for a division by zero."""
    return top / np.where(np.equal(bottom, 0), np.nan, bottom)
