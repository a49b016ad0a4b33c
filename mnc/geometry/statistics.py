"""Triangles, average clustering and weighted triangles."""

from itertools import chain

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, graph_name
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.triangles import count_triangles

STATISTICS = ["triangles", "clustering", "weighted_triangles"]
EDGES_AT_ONCE = 5_000_000
NODES_PER_READ = 100_000


def weighted_triangles(graph: GraphLike) -> float:
    """Add up 1/(d_i·d_j·d_k) over all triangles: W, equation (5) in section V of the paper.

    A triangle with a hub in it counts for almost nothing, because the degrees alone explain it.
    W stays near 0.1 in a graph that has degrees and no other structure, and grows in proportion
    to n in a geometric one. Direction, loops and repeats are left out first, with a notice. A
    graph with no triangles, the empty one too, has W = 0. Edge weights play no part: the name
    refers to the degrees. Section 13.3 of the lesson builds W from this definition.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Examples
    --------
    >>> mnc.geometry.weighted_triangles(ig.Graph.Full(3))
    0.125
    """
    g = prepare(graph).g
    return count_triangles(g.vcount(), simple_edges(g)).weighted


def triangle_statistics(graph: GraphLike) -> pd.Series:
    """Compute the three statistics that the paper compares (sections III to V), in one pass.

    Direction, loops and repeats are left out first, with a notice. Edge weights play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Returns
    -------
    pandas.Series
        ``nodes``, ``edges``, ``triangles``, ``clustering``, ``weighted_triangles`` and
        ``baseline``. The last is the W of a large configuration model with these degrees,
        (1 − n₊/2m)³/6, where n₊ nodes have an edge. It is NaN with no edges.

        ``clustering`` is the paper's equation (4): the mean of c(v) over *all* nodes, with 0 below
        degree 2, and NaN with no nodes. The book's C_loc, in `mnc.structure.summary`, leaves
        those nodes out. On the karate club, which has one, they are 0.571 and 0.588.

    Examples
    --------
    >>> mnc.geometry.triangle_statistics(ig.Graph.Famous("Zachary")).round(3)
    nodes                 34.000
    edges                 78.000
    triangles             45.000
    clustering             0.571
    weighted_triangles     0.170
    baseline               0.080
    Name: your graph, dtype: float64
    """
    g = prepare(graph).g
    return pd.Series(measure(g.vcount(), simple_edges(g)), dtype=float, name=graph_name(g))


def measure(n: int, edges: np.ndarray) -> dict[str, float]:
    """Do the work of `triangle_statistics` on the edge array of a simple graph."""
    found, m = count_triangles(n, edges), len(edges)
    return {
        "nodes": n,
        "edges": m,
        "triangles": int(found.at_node.sum()) // 3,
        "clustering": found.mean_clustering(below_degree_2="zero"),
        "weighted_triangles": found.weighted,
        "baseline": (1 - np.count_nonzero(found.degrees) / (2 * m)) ** 3 / 6 if m else np.nan,
    }


def simple_edges(g: ig.Graph) -> np.ndarray:
    """Read the edges of a simple undirected graph, in pieces if there are many.

    igraph's edge list takes 150 bytes an edge, which at the paper's largest size is 3 GB.
    """
    if g.ecount() <= EDGES_AT_ONCE:
        return edge_array(g)
    pieces = [np.empty((0, 2), np.int32)]
    for first in progress(range(0, g.vcount(), NODES_PER_READ), "reading edges"):
        nodes = np.arange(first, min(first + NODES_PER_READ, g.vcount()), dtype=np.int32)
        lists = g.neighborhood(nodes.tolist(), mindist=1)
        tails = nodes.repeat(list(map(len, lists)))
        heads = np.fromiter(chain.from_iterable(lists), np.int32, len(tails))
        once = np.flatnonzero(tails < heads)
        pieces.append(np.column_stack([tails[once], heads[once]]))
    return np.concatenate(pieces)
