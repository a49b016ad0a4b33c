"""Edge clustering: partition the edges, and let the nodes inherit their edges' communities."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.communities.merge_scores import modularity_by_merge
from mnc.core.arguments import integer, number
from mnc.core.covers import incidence, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.preparation import Prepared, prepare

MAX_PAIRS = 20_000_000


def edge_clustering(
    graph: GraphLike, *, threshold: float | None = None, min_size: int = 3
) -> list[set[Any]]:
    """Join similar edges into clusters, whose ends are the communities (section 8.3).

    The similarity of two edges ik and jk is the Jaccard index of the neighbours of i and of j.
    Direction, loops and repeats are left out, with a notice. A graph with over 20 million pairs of
    touching edges is refused; a hub of degree 6,400 has that many alone. Weights play no part.
    Lesson 8 builds the plain version, ``edge_communities``.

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
    network, min_size = prepare(graph), integer("min_size", min_size, at_least=1)
    if threshold is not None:
        threshold = number("threshold", threshold, at_least=0, at_most=1)
    g, edges, line = network.g, network.edges, _line_graph(network)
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
    return _modularities(_line_graph(prepare(graph)))


def _line_graph(network: Prepared) -> sparse.csr_array:
    """Return the similarity of each pair of edges that touch, above the diagonal."""
    g, edges, links = network.g, network.edges, network.matrix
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
    # Taking that node from the sum of an edge's ends leaves its other end.
    i, j = (edges.sum(axis=1)[side] - touching.data.astype(int) + 1 for side in touching.coords)
    common = (links @ links).sorted_indices()[i, j]
    similarity = common / (degrees[i] + degrees[j] - common)
    # Before SciPy 1.17.1, its spanning trees take only 32-bit indices.
    coords = tuple(side.astype(np.int32) for side in touching.coords)
    return sparse.csr_array((similarity, coords), shape=touching.shape)


def _modularities(line: sparse.csr_array) -> pd.Series:
    """Score each threshold. As it falls, clusters merge along a maximum spanning forest."""
    thresholds = pd.Index(np.unique(np.append(0.0, line.data)), name="threshold")
    if line.nnz == 0:
        return pd.Series(np.nan, thresholds, name="modularity")
    forest = csgraph.minimum_spanning_tree(-line).tocoo()
    order = np.argsort(forest.data, kind="stable")
    joins = zip(forest.row[order].tolist(), forest.col[order].tolist(), strict=True)
    scores = modularity_by_merge(line.shape[0], line.tocoo().coords, joins)
    steps = np.searchsorted(forest.data[order], -thresholds.to_numpy())
    return pd.Series(scores[steps], thresholds, name="modularity")
