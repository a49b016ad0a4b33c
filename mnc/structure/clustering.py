"""The clustering coefficients that igraph does not give in one call."""

from typing import Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.graphs import GraphLike, per_node
from mnc.core.notices import collect_notices
from mnc.core.preparation import prepare
from mnc.core.triangles import Triangles
from mnc.structure._kernels.neighbourhoods import arcs_among_neighbours


def clustering_coefficients(graph: GraphLike) -> tuple[float, float]:
    """Find C_glob and C_loc from one count of the triangles, where igraph takes two (1.11).

    C_loc is the mean of c(v) over the nodes with at least two neighbours, as in the book. The
    paper's average, in `mnc.geometry.triangle_statistics`, counts the other nodes as 0.
    Direction, loops, repeats and weights are left out. Both are NaN if no node has two neighbours.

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
        found = _triangles(graph)
    return found.global_clustering(), found.mean_clustering(below_degree_2="left out")


def _triangles(graph: GraphLike) -> Triangles:
    """Let igraph count: it is done before the edges could be copied out to `count_triangles`."""
    g = prepare(graph).g
    degrees = np.array(g.degree(), dtype=np.int64)
    closed = np.array(g.transitivity_local_undirected(mode="zero")) * degrees * (degrees - 1) / 2
    return Triangles(degrees, closed.round().astype(np.int64), weighted=np.nan)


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
    found = _triangles(graph)
    local = pd.Series(found.local_clustering(), pd.Index(found.degrees, name="degree"))
    return local[found.degrees > 1].groupby("degree").mean().rename("clustering")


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
    one_of("mode", mode, ("out", "in"))
    simple = prepare(graph, directed=True)
    matrix = simple.matrix if mode == "out" else simple.matrix.T.tocsr()
    degrees = np.diff(matrix.indptr).astype(float)
    possible = np.where(degrees > 1, degrees * (degrees - 1), np.nan)
    arcs = arcs_among_neighbours(matrix.indptr, matrix.indices)
    return per_node(simple.g, arcs / possible, f"{mode}_clustering")
