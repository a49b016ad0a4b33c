"""The single numbers of chapter 4, side by side."""

import math

import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, graph_name
from mnc.core.preparation import prepare
from mnc.correlations.edge_ends import OUT_IN, Modes, degree_array, ends_of
from mnc.correlations.mixing import assortativity, exponent, neutral_knn


def structural_cutoff(graph: GraphLike) -> float:
    """Find k_s = √(⟨k⟩n) = √(2m), past which a simple graph cannot be neutral (section 4.4).

    Random wiring would put more than one edge between two nodes above it. In a directed graph
    it is √m, and applies to the out-degree of one node and the in-degree of the other. Loops and
    repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.

    Examples
    --------
    >>> mnc.correlations.structural_cutoff(ig.Graph.Star(9))
    4.0
    """
    g = prepare(graph, directed=True).g
    return math.sqrt(g.ecount() * (1 if g.is_directed() else 2))


def friendship_paradox(graph: GraphLike, *, modes: Modes = OUT_IN) -> float:
    """Find the share of nodes with a lower degree than their neighbours' mean (section 4.3).

    A tie is no paradox. Nodes with no neighbour are not counted, and with no edges the share is
    NaN. Loops and repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    modes
        In a directed graph, the degree to read at a node and at those that it points to.

    See Also
    --------
    igraph.Graph.knn : Its first list has each node's mean neighbour degree.

    Examples
    --------
    >>> mnc.correlations.friendship_paradox(ig.Graph.Star(5))
    0.8
    """
    g = prepare(graph, directed=True).g
    return ends_of(g, edge_array(g), modes).paradox_share()


def summary(graph: GraphLike, *, modes: Modes = OUT_IN) -> pd.Series:
    """Gather a graph's degree correlations, as in Table 4.11 (section 4.8).

    Loops and repeats are left out, and an undefined value is NaN; both come with a notice. Weights
    play no part.

    Parameters
    ----------
    graph, modes
        As for `knn`.

    Returns
    -------
    pandas.Series
        ``nodes``, ``edges``, ``r``, ``mu``, ``neutral_knn``, ``paradox_share``, the structural
        ``cutoff``, and how many nodes have an out- or in-degree ``above_cutoff``.

    Examples
    --------
    >>> mnc.correlations.summary(ig.Graph.Star(9))[["r", "above_cutoff"]].round(3).to_dict()
    {'r': -1.0, 'above_cutoff': 1.0}
    """
    g = prepare(graph, directed=True).g
    cutoff = structural_cutoff(g)
    above = (degree_array(g, "out") > cutoff) | (degree_array(g, "in") > cutoff)
    rows = {
        "nodes": g.vcount(),
        "edges": g.ecount(),
        "r": assortativity(g, modes=modes),
        "mu": exponent(g, modes=modes),
        "neutral_knn": neutral_knn(g, modes=modes),
        "paradox_share": friendship_paradox(g, modes=modes),
        "cutoff": cutoff,
        "above_cutoff": above.sum(),
    }
    return pd.Series(rows, dtype=float, name=graph_name(g))
