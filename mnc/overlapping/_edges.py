"""Edge clustering: partition the edges, and let the nodes inherit their edges' communities."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core.arguments import integer, number
from mnc.core.arrays import adjacency, edge_array
from mnc.core.covers import incidence, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_simple

MAX_PAIRS = 20_000_000


def edge_clustering(
    graph: GraphLike, *, threshold: float | None = None, min_size: int = 3
) -> list[set[Any]]:
    """Join similar edges into clusters, whose ends are the communities (section 8.3).

    The similarity of two edges ik and jk is the Jaccard index of the neighbours of i and of j.
    Direction, loops and repeats are left out, with a notice. A graph with over 20 million pairs of
    touching edges is refused; a hub of degree 6,400 has that many alone.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    threshold
        Edges are joined if their similarity is above this. By default it is the first maximum of
        `edge_modularity`.
    min_size
        Communities with fewer nodes are dropped.

    Returns
    -------
    list of set
        A cover, largest community first.

    Examples
    --------
    >>> [len(part) for part in mnc.overlapping.edge_clustering(ig.Graph.Famous("Zachary"))]
    [21, 18, 7, 4, 3]
    """
    g, min_size = as_simple(graph), integer("min_size", min_size, at_least=1)
    if threshold is not None:
        threshold = number("threshold", threshold, at_least=0, at_most=1)
    edges = edge_array(g)
    line = _line_graph(g, edges)
    if threshold is None:
        threshold = _modularities(line).fillna(0).idxmax()
    clusters = csgraph.connected_components(line > threshold, directed=False)[1]
    return write_cover(g, incidence(clusters.repeat(2), edges.ravel(), g.vcount()), min_size)


def edge_modularity(graph: GraphLike) -> pd.Series:
    """Score every level of `edge_clustering` by modularity on the line graph (section 8.3).

    The line graph is taken whole and unweighted. If no two edges touch, the score is NaN.
    Direction, loops and repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Returns
    -------
    pandas.Series
        Modularity by threshold: 0, and each similarity that occurs.

    Examples
    --------
    >>> scores = mnc.overlapping.edge_modularity(ig.Graph.Famous("Zachary"))
    >>> round(float(scores.idxmax()), 3), round(float(scores.max()), 3)
    (0.286, 0.398)
    """
    g = as_simple(graph)
    return _modularities(_line_graph(g, edge_array(g)))


def _line_graph(g: ig.Graph, edges: np.ndarray) -> sparse.csr_array:
    """Return the similarity of each pair of edges that touch, above the diagonal."""
    degrees = np.array(g.degree(), dtype=np.int64)
    pairs = int((degrees * (degrees - 1)).sum()) // 2
    if pairs > MAX_PAIRS:
        raise InputError(
            f"Edge clustering would compare {pairs:,} pairs of edges, and its limit is "
            f"{MAX_PAIRS:,}. Drop the largest hubs or the weakest edges, or use ego_splitting."
        )
    if pairs == 0:
        return sparse.csr_array((len(edges), len(edges)))
    ends = incidence(np.arange(len(edges)).repeat(2), edges.ravel(), g.vcount())
    # The product names the node that two edges share, counted from 1.
    touching = sparse.triu(ends.multiply(np.arange(1, g.vcount() + 1)) @ ends.T, 1)
    i, j = (edges.sum(axis=1)[side] - touching.data.astype(int) + 1 for side in touching.coords)
    links = adjacency(g)
    common = (links @ links).sorted_indices()[i, j]
    similarity = common / (degrees[i] + degrees[j] - common)
    return sparse.csr_array((similarity, touching.coords), shape=touching.shape)


def _modularities(line: sparse.csr_array) -> pd.Series:
    """Follow the merges from the most similar pair down, and keep modularity's two sums."""
    thresholds = pd.Index(np.unique(np.append(0.0, line.data)), name="threshold")
    if line.nnz == 0:
        return pd.Series(np.nan, thresholds, name="modularity")
    forest = csgraph.minimum_spanning_tree(-line).tocoo()
    order = np.argsort(forest.data, kind="stable")
    pairs = line.tocoo().coords
    volumes = np.bincount(np.concatenate(pairs), minlength=line.shape[0])
    parent, joined_at, squares = _merge(forest.row[order], forest.col[order], volumes)
    inside = np.bincount(
        _meeting_steps(pairs[0], pairs[1], parent, joined_at), minlength=len(squares)
    ).cumsum()
    scores = (4 * line.nnz * inside - squares) / (2 * line.nnz) ** 2
    steps = np.searchsorted(forest.data[order], -thresholds.to_numpy())
    return pd.Series(scores[steps], thresholds, name="modularity")


def _merge(
    tails: np.ndarray, heads: np.ndarray, volumes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Join clusters in order. Return the shallow tree of merges, and Σ volume² after each step."""
    parent, joined_at = list(range(len(volumes))), [len(tails) + 1] * len(volumes)
    volume, squares = volumes.tolist(), [int(volumes @ volumes)]
    for step, (u, v) in enumerate(zip(tails.tolist(), heads.tolist(), strict=True), start=1):
        while parent[u] != u:
            u = parent[u]
        while parent[v] != v:
            v = parent[v]
        small, large = (u, v) if volume[u] < volume[v] else (v, u)
        squares.append(squares[-1] + 2 * volume[u] * volume[v])
        parent[small], joined_at[small], volume[large] = large, step, volume[u] + volume[v]
    return np.array(parent), np.array(joined_at), np.array(squares)


def _meeting_steps(
    u: np.ndarray, v: np.ndarray, parent: np.ndarray, joined_at: np.ndarray
) -> np.ndarray:
    """List the steps at which the pairs come into one cluster, in no particular order."""
    steps = []
    while len(u):
        earlier = np.where(joined_at[u] < joined_at[v], u, v)
        u, v = parent[earlier], u + v - earlier
        met = u == v
        steps.append(joined_at[earlier[met]])
        u, v = u[~met], v[~met]
    return np.concatenate(steps)
