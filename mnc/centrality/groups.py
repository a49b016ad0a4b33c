"""Centrality of groups, and the centralization of a whole graph (section 3.6)."""

import functools
from collections.abc import Iterable
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from mnc.centrality._delta import efficiency, shares_lost
from mnc.centrality._members import members
from mnc.centrality._network import Network, summarise
from mnc.centrality._table import FROM_DISTANCES, SCORES, table, tabulate
from mnc.centrality.path_measures import from_distances, group_betweenness
from mnc.centrality.weighting import WALK_MEASURES, WEIGHTED, note_weights
from mnc.core.arguments import one_of
from mnc.core.arrays import ratio
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, Mode, as_graph, weight_in_use

GROUP_MEASURES = ("degree", *WALK_MEASURES, *FROM_DISTANCES, "betweenness", "efficiency")
# The measures for which no graph is more centralized than the star.
STAR_IS_EXTREME = ("degree", "closeness", "harmonic", "betweenness")
# Groups times nodes that one pass of group betweenness holds.
CELLS = 20_000_000


def group_table(
    graph: GraphLike,
    groups: Any,
    measures: str | Iterable[str] = ("degree", "pagerank", "harmonic"),
    *,
    weight: str | None = WEIGHT,
    length: str | None = None,
    mode: Mode = "out",
    alpha: float | None = None,
    damping: float = 0.85,
) -> pd.DataFrame:
    """Measure the centrality of groups of nodes (section 3.6).

    ``degree`` is the share of the other nodes that are one step from the group, whatever the
    weights. The other matrix measures are sums over the members. Distances are measured from the
    nearest member, ``betweenness`` counts the paths that meet any member, and ``efficiency`` closes
    all members at once. Odd graphs and undefined values are treated as in `table`.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    groups
        A set of node names, a list of such sets, or a dict from labels to such sets. They may
        overlap. Or a label per node, such as the name of a node attribute.
    measures
        Any of `table`'s, except coreness and the in- and out-degree.
    weight, length, mode, alpha, damping
        As for `table`. Here `mode` also sets the direction of the step for ``degree``.

    Returns
    -------
    pandas.DataFrame
        A row per group and a column per measure.

    Examples
    --------
    >>> leaders = {"leaders": {0, 33}}
    >>> karate = mnc.datasets.load("karate")
    >>> mnc.centrality.group_table(karate, leaders, ["degree", "betweenness"]).round(3)
             degree  betweenness
    group
    leaders   0.906        0.685
    """
    network = Network(graph, weight=weight, length=length, mode=mode, alpha=alpha, damping=damping)
    labels, sets = members(network.g, groups)
    others = network.n - np.array([len(nodes) for nodes in sets])

    @functools.cache
    def reach() -> np.ndarray:
        rows = (csgraph.dijkstra(network.steps, indices=nodes, min_only=True) for nodes in sets)
        return np.hstack([summarise(row[None]) for row in rows])

    def score(measure: str) -> np.ndarray:
        if measure in WALK_MEASURES:
            scores = SCORES[measure](network)
            return np.array([scores[nodes].sum() for nodes in sets])
        if measure in FROM_DISTANCES:
            return from_distances(measure, reach(), others, network.no_path)
        if measure == "degree":
            beside = [len(np.setdiff1d(network.steps[nodes].indices, nodes)) for nodes in sets]
            return ratio(np.array(beside), others)
        if measure == "efficiency":
            return shares_lost(network.g, lambda g: efficiency(g, length=length, mode=mode), sets)
        return _betweenness(network, sets)

    scores = tabulate(measures, GROUP_MEASURES, score, labels)
    note_weights(list(scores), network.weight, WALK_MEASURES)
    return scores


def _betweenness(network: Network, sets: list[np.ndarray]) -> np.ndarray:
    nodes, size, parts = np.arange(network.n), 1 + CELLS // network.n, []
    for start in range(0, len(sets), size):
        flags = np.array([np.isin(nodes, group) for group in sets[start : start + size]])
        parts.append(group_betweenness(network, flags))
    return np.concatenate(parts)


def centralization(
    graph: GraphLike, measure: str = "degree", *, scaled: bool = False, **options: Any
) -> float:
    """Find how far the most central node stands above the mean (section 3.6).

    It is NaN if any node's centrality is, or if there are no nodes.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    measure
        One of `table`'s.
    scaled
        Divide by the largest value that any graph of this size has, to get the book's C(G).
        That graph is the star for degree, closeness, harmonic and betweenness centrality on simple,
        undirected, unweighted graphs. Other cases are refused. Table 3.13 is not scaled.
    **options
        Passed to `table`, such as ``weight=None``.

    Examples
    --------
    >>> mnc.centrality.centralization(ig.Graph.Star(5))
    0.6
    >>> mnc.centrality.centralization(ig.Graph.Star(5), "closeness", scaled=True)
    1.0
    """
    g = as_graph(graph)
    weighted = measure in WEIGHTED and weight_in_use(g, options.get("weight", WEIGHT))
    plain = not (weighted or options.get("length") or g.is_directed())
    if scaled and not (measure in STAR_IS_EXTREME and plain and g.is_simple()):
        raise InputError(
            f"scaled=True needs one of {', '.join(STAR_IS_EXTREME)} on a simple, undirected, "
            "unweighted graph. Otherwise compare unscaled values between graphs of like size."
            + (" To ignore the weights, pass weight=None." if weighted else "")
        )
    scores = table(g, one_of("measure", measure, SCORES), **options)[measure]
    lead = (scores.max() - scores).mean(skipna=False)
    if scaled and g.vcount():
        lead = ratio(lead, centralization(ig.Graph.Star(g.vcount()), measure))
    return float(lead)
