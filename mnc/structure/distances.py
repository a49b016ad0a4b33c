"""Distances in hops: the diameter, and the number of pairs at each distance."""

import itertools

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.arrays import adjacency
from mnc.core.bit_searches import pairs_by_distance
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.notices import notice, progress
from mnc.core.seeds import Seed, generator

# One plain search takes about as long as this many sources of the word-parallel one.
SOURCES_PER_SEARCH = 100


def distance_counts(
    graph: GraphLike, *, sources: int | None = None, seed: Seed = None
) -> pd.Series:
    """Count the pairs of nodes at each finite distance (sections 1.7 and 1.12).

    Distances are in hops and follow edge directions. Pairs are unordered in an undirected graph
    and ordered in a directed one. Pairs with no path are left out. Loops and repeats
    change nothing.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    sources
        Search from only this many random nodes, as Figure 1.4 does, and count
        (source, target) pairs. By default the counts are exact.
    seed
        Fixes the choice of sources.

    Returns
    -------
    pandas.Series
        Pairs by distance, from 1. Empty if the graph has no edges.

    Examples
    --------
    >>> mnc.structure.distance_counts(ig.Graph.Formula("a-b-c-d, x-y")).to_dict()
    {1: 4, 2: 2, 3: 1}
    """
    g = as_graph(graph)
    starts = np.arange(g.vcount())
    if sources is not None:
        starts = generator(seed).permutation(starts)[: integer("sources", sources, at_least=1)]
    counts = pairs_by_distance(adjacency(g), starts)[1:]
    if sources is None and not g.is_directed():
        counts //= 2
    return pd.Series(counts, index=pd.RangeIndex(1, len(counts) + 1, name="distance"), name="pairs")


def diameter(graph: GraphLike, *, sources: int | None = None) -> float:
    """Find the largest finite distance in hops, exactly (section 1.7).

    The value is that of ``igraph.Graph.diameter``, which searches from every node. Here a few
    searches rule out most nodes of an undirected graph. Paths follow edge directions.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    sources
        Search from at most about this many nodes. If they do not settle it, the result is a
        lower bound, with a notice. A large directed or random graph otherwise takes many seconds.

    Returns
    -------
    float
        A whole number: 0 for a graph with no edges, and NaN for one with no nodes.

    Examples
    --------
    >>> mnc.structure.diameter(ig.Graph.Formula("a-b-c-d, x-y"))
    3
    """
    g = as_graph(graph)
    if g.vcount() == 0:
        return np.nan
    allowed = g.vcount() if sources is None else integer("sources", sources, at_least=1)
    if g.is_directed():
        # Far trips tend to start at nodes with few arcs.
        degrees = np.array(g.outdegree())
        longest, candidates = 0, np.argsort(degrees, kind="stable")[np.sum(degrees == 0) :]
    else:
        longest, candidates = _rule_out(g, allowed)
    if len(candidates):
        longest = max(longest, len(pairs_by_distance(adjacency(g), candidates[:allowed])) - 1)
    if len(candidates) > allowed:
        notice(f"The diameter is the longest distance from {allowed:,} nodes: a lower bound.")
    return longest


def _rule_out(g: ig.Graph, allowed: int) -> tuple[int, np.ndarray]:
    """Return the longest distance found, and the nodes from which a longer one may yet start.

    A search from s, whose farthest node is e away, puts the eccentricity of v between
    max(d, e - d) and e + d, where d is the distance from s to v.
    """
    membership = np.array(g.connected_components().membership)
    upper = np.bincount(membership)[membership] - 1.0
    lower = np.zeros(g.vcount())
    tie_break = np.array(g.degree()) / (g.maxdegree(loops=True) + 1)
    longest, candidates = 0, np.flatnonzero(upper > 0)
    for searches in progress(itertools.count(), "diameter"):
        # Stop when this has cost as much as searching from all that is left, as on a cycle.
        if min(len(candidates), allowed) <= SOURCES_PER_SEARCH * searches:
            break
        # Outlying nodes raise the longest distance; central ones lower the upper bounds.
        promise = -lower if searches % 2 else upper
        source = candidates[np.argmax((promise + tie_break)[candidates])]
        distances = np.array(g.distances(source)[0], dtype=float)
        reached = np.flatnonzero(np.isfinite(distances))
        d = distances[reached]
        eccentricity = int(d.max())
        lower[reached] = np.maximum(lower[reached], np.maximum(d, eccentricity - d))
        upper[reached] = np.minimum(upper[reached], eccentricity + d)
        longest = max(longest, eccentricity)
        candidates = candidates[upper[candidates] > longest]
    return longest, candidates[np.argsort(-lower[candidates], kind="stable")]
