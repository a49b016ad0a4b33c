"""How the degrees at the two ends of an edge go together."""

import math

import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.notices import notice
from mnc.correlations.edge_ends import (
    OUT_IN,
    Modes,
    by_degree,
    checked_modes,
    degree_array,
    ends_of,
    graph_to_measure,
    log_slope,
)


def joint_degrees(
    graph: GraphLike, *, modes: Modes = OUT_IN, multigraph: bool = False
) -> pd.DataFrame:
    """Tabulate the degree correlation matrix P (section 4.2).

    Entry (ℓ₁, ℓ₂) is the probability that a random edge, entered from a random end, leads from
    degree ℓ₁ to degree ℓ₂. Only degrees that occur at such an end have a row or a column.

    Parameters
    ----------
    graph, modes, multigraph
        As for `knn`. An arc is always entered from its source, so P need not be symmetric.

    Examples
    --------
    >>> mnc.correlations.joint_degrees(ig.Graph.Formula("a-b-c-d-e"))
    neighbour     1     2
    degree
    1          0.00  0.25
    2          0.25  0.50
    """
    g = graph_to_measure(graph, multigraph)
    ends = ends_of(g, edge_array(g), modes)
    (row, rows), (column, columns) = (pd.factorize(end, sort=True) for end in (ends.x, ends.y))
    arcs = np.bincount(row * len(columns) + column, minlength=len(rows) * len(columns))
    return pd.DataFrame(
        arcs.reshape(len(rows), len(columns)) / len(row),
        index=pd.Index(rows, name="degree"),
        columns=pd.Index(columns, name="neighbour"),
    )


def knn(graph: GraphLike, *, modes: Modes = OUT_IN, multigraph: bool = False) -> pd.Series:
    """Find k_nn(ℓ), the mean degree of the neighbours of nodes of degree ℓ (sections 4.3, 4.5).

    Weights play no part, and neither do isolated nodes. All components are pooled.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    modes
        In a directed graph, the degree (``"out"``, ``"in"`` or ``"all"``) to read at an arc's
        source and at its target. Arcs are always followed forwards, as in the book; networkx
        follows them backwards when the first mode is ``"in"``.
    multigraph
        Count loops and repeats. By default they are left out, with a notice.

    Returns
    -------
    pandas.Series
        By the degrees that occur at the start of an edge.

    Examples
    --------
    >>> mnc.correlations.knn(ig.Graph.Formula("a-b-c-d")).to_dict()
    {1: 2.0, 2: 1.5}
    """
    g, modes = graph_to_measure(graph, multigraph), checked_modes(modes)
    if g.is_directed() or multigraph:
        return ends_of(g, edge_array(g), modes).knn()
    # igraph covers this case in less time than it takes to fetch the edges.
    curve = np.array(g.knn()[1], dtype=float)
    seen = np.flatnonzero(~np.isnan(curve))
    return by_degree(curve[seen], seen + 1, "knn")


def neutral_knn(graph: GraphLike, *, modes: Modes = OUT_IN, multigraph: bool = False) -> float:
    """Find the level at which k_nn would lie with no correlation: ⟨k²⟩/⟨k⟩, equation (4.3).

    Arcs reach a node in proportion to its in-degree, so in a directed graph the level is
    ⟨k_in · k⟩/⟨k_in⟩, where k is the degree read at the target. It is NaN with no edges.

    Parameters
    ----------
    graph, modes, multigraph
        As for `knn`.

    Examples
    --------
    >>> mnc.correlations.neutral_knn(ig.Graph.Star(5))
    2.5
    """
    g, modes = graph_to_measure(graph, multigraph), checked_modes(modes)
    if g.ecount() == 0:
        return math.nan
    return float(np.average(degree_array(g, modes[1]), weights=degree_array(g, "in")))


def assortativity(graph: GraphLike, *, modes: Modes = OUT_IN, multigraph: bool = False) -> float:
    """Find the degree correlation coefficient r, from −1 to 1 (sections 4.3 and 4.5).

    It is Pearson's correlation of the degrees at the two ends of an edge. Where the degree at one
    end never varies, as in a regular graph, it is NaN and a notice says why.

    Parameters
    ----------
    graph, modes, multigraph
        As for `knn`.

    Examples
    --------
    >>> round(mnc.correlations.assortativity(ig.Graph.Formula("a-b-c-d")), 3)
    -0.5
    """
    g, modes = graph_to_measure(graph, multigraph), checked_modes(modes)
    if g.ecount() == 0:
        notice("r is undefined: the graph has no edges.")
        return math.nan
    if not g.is_directed():
        degrees = set(g.degree()) - {0}
        if len(degrees) > 1:
            return g.assortativity_degree()
        notice("r is undefined: all degrees are equal, among the nodes that have an edge.")
        return math.nan
    for end, mode, arcs in zip(("source", "target"), modes, OUT_IN, strict=True):
        if np.ptp(degree_array(g, mode)[degree_array(g, arcs) > 0]) == 0:
            notice(f"r is undefined: all degrees are equal at the arcs' {end}s (mode {mode!r}).")
            return math.nan
    return g.assortativity(*(g.degree(mode=mode) for mode in modes))


def exponent(graph: GraphLike, *, modes: Modes = OUT_IN, multigraph: bool = False) -> float:
    """Find the correlation exponent μ in k_nn(ℓ) ≈ a · ℓ^μ (sections 4.3 and 4.5).

    It is the least-squares slope of ln k_nn on ln ℓ, with one point for each degree that occurs.
    Rare high degrees therefore count far more than they do in r, and the two can differ in sign.
    Points with a zero are left out. With fewer than two others, μ is NaN and a notice says why.

    Parameters
    ----------
    graph, modes, multigraph
        As for `knn`.

    Examples
    --------
    >>> round(mnc.correlations.exponent(ig.Graph.Star(5)), 3)
    -1.0
    """
    mu = log_slope(knn(graph, modes=modes, multigraph=multigraph))
    if math.isnan(mu):
        notice("μ is undefined: it needs a positive k_nn at two different positive degrees.")
    return mu
