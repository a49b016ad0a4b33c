"""The clustering coefficients that igraph does not give in one call."""

from typing import Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.arrays import adjacency
from mnc.core.graphs import GraphLike, as_simple, per_node
from mnc.core.jit import kernel
from mnc.core.notices import collect_notices


def clustering_coefficients(graph: GraphLike) -> tuple[float, float]:
    """Find C_glob and C_loc from one count of the triangles, where igraph takes two (1.11).

    Direction, loops and repeats are left out. Both are NaN if no node has two neighbours.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Examples
    --------
    >>> np.round(mnc.structure.clustering_coefficients(ig.Graph.Formula("a-b-c-a, c-d")), 2)
    array([0.6 , 0.78])
    """
    with collect_notices():
        local, degrees = _local_clustering(graph)
    if len(local) == 0:
        return np.nan, np.nan
    return np.average(local, weights=degrees * (degrees - 1)), local.mean()


def _local_clustering(graph: GraphLike) -> tuple[np.ndarray, np.ndarray]:
    """Return c(v) and the degree of each node with at least two neighbours."""
    g = as_simple(graph)
    degrees = np.array(g.degree(), dtype=np.int64)
    return np.array(g.transitivity_local_undirected())[degrees > 1], degrees[degrees > 1]


def clustering_by_degree(graph: GraphLike) -> pd.Series:
    """Average the local clustering coefficient over the nodes of each degree: C(d), section 1.11.

    Direction, loops and repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Returns
    -------
    pandas.Series
        C(d) for each degree d ≥ 2 that occurs.

    Examples
    --------
    >>> mnc.structure.clustering_by_degree(ig.Graph.Formula("a-b-c-a, c-d")).round(2).to_dict()
    {2: 1.0, 3: 0.33}
    """
    local, degrees = _local_clustering(graph)
    return pd.Series(local, name="clustering").groupby(degrees).mean().rename_axis("degree")


def directed_clustering(graph: GraphLike, *, mode: Literal["out", "in"] = "out") -> pd.Series:
    """Find the share of possible arcs among each node's out- or in-neighbours (section 1.11).

    igraph ignores direction, and networkx uses another definition. An undirected edge counts as
    two arcs, which gives the usual c(v). Loops and repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    mode
        Which neighbours: ``"out"`` or ``"in"``.

    Returns
    -------
    pandas.Series
        The coefficient of each node; NaN with fewer than two such neighbours.

    Examples
    --------
    >>> mnc.structure.directed_clustering(ig.Graph.Formula("a->b->c, a->c")).to_dict()
    {'a': 0.5, 'b': nan, 'c': nan}
    """
    g = as_simple(graph, keep_direction=True)
    matrix = adjacency(g, mode=one_of("mode", mode, ("out", "in")))
    degrees = np.diff(matrix.indptr).astype(float)
    possible = np.where(degrees > 1, degrees * (degrees - 1), np.nan)
    arcs = _arcs_among_neighbours(matrix.indptr, matrix.indices)
    return per_node(g, arcs / possible, f"{mode}_clustering")


@kernel
def _arcs_among_neighbours(starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Row sums of (A·A) ∘ A, without the product, which hubs make nearly dense."""
    arcs = np.zeros(len(starts) - 1)
    neighbour_of = np.full(len(starts) - 1, -1)
    for v in range(len(arcs)):
        mine = targets[starts[v] : starts[v + 1]]
        for u in mine:
            neighbour_of[u] = v
        for u in mine:
            theirs = targets[starts[u] : starts[u + 1]]
            if len(theirs) > 32 * len(mine):  # Search a hub's sorted list instead of reading it.
                for w in mine:
                    place = np.searchsorted(theirs, w)
                    arcs[v] += place < len(theirs) and theirs[place] == w
            else:
                for w in theirs:
                    arcs[v] += neighbour_of[w] == v
    return arcs
