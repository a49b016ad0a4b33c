"""Two measures of how well a partition fits a graph."""

from typing import Any

import numpy as np
from scipy import special

from mnc.core.arguments import number
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, edge_values
from mnc.core.partitions import part_count, read_partition
from mnc.core.preparation import prepare


def modularity(
    graph: GraphLike, partition: Any, *, weight: str | None = WEIGHT, resolution: float = 1
) -> float:
    """Score a partition by its edge contribution minus its degree tax (section 5.4).

    This is ``igraph.Graph.modularity`` for labels of any kind, aligned by name. A directed graph
    gets the directed formula. Loops and repeats count, and a graph with no edges gives NaN.
    Lesson 5 builds it as ``contribution_and_tax``.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        A label per node (a Series, dict, list, attribute's name or ``VertexClustering``), or a
        list of sets of nodes.
    weight
        Edge attribute holding strengths, or None to ignore them.
    resolution
        The γ of (5.6), which multiplies the degree tax.

    Examples
    --------
    >>> g = ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d")
    >>> round(mnc.communities.modularity(g, [set("abc"), set("def")]), 3)
    0.357
    """
    g = as_graph(graph)
    parts, _ = read_partition(g, partition)
    resolution = number("resolution", resolution, at_least=0)
    weights = edge_values(g, weight, "weight")
    return g.modularity(parts.tolist(), None if weights is None else weights.tolist(), resolution)


def map_equation(graph: GraphLike, partition: Any, *, weight: str | None = WEIGHT) -> float:
    """Find the bits per step that describe a random walk, given a code book per part (5.7).

    Lower is better; Infomap (section 5.6) minimises it. Direction is ignored, with a notice. Loops
    and repeats count, and a graph with no edges gives NaN. Lesson 5 builds it under "Infomap".

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        As for `modularity`.
    weight
        Edge attribute holding strengths, or None to ignore them.

    Examples
    --------
    >>> round(mnc.communities.map_equation(ig.Graph.Ring(8), [0] * 8), 3)
    3.0
    """
    g = as_graph(graph)
    parts, _ = read_partition(g, partition)
    network = prepare(g, weight=weight, loops=True, repeats="add")
    if network.g.ecount() == 0:
        return np.nan
    weights = np.ones(network.g.ecount()) if network.values is None else network.values
    ends, flow = network.edges.ravel(), np.repeat(weights / (2 * weights.sum()), 2)
    crossing = np.repeat(parts[ends[::2]] != parts[ends[1::2]], 2)
    visits = np.bincount(ends, flow, minlength=g.vcount())
    exits = np.bincount(parts[ends], flow * crossing, minlength=part_count(parts))
    uses = exits + np.bincount(parts, visits)
    # A code book used at rate p = Σx costs p·H(x/p) = Σ entr(x) − entr(p).
    between = special.entr(exits).sum() - special.entr(exits.sum())
    within = special.entr(np.r_[exits, visits]).sum() - special.entr(uses).sum()
    return float((between + within) / np.log(2))
