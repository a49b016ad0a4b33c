"""Louvain and Leiden, as igraph runs them."""

from contextlib import AbstractContextManager

import igraph as ig

from mnc.communities._network import Weights, listed
from mnc.core.notices import status
from mnc.core.seeds import Seed, seeded

OPTIMISERS = ("leiden", "louvain")
QUICK_EDGES = dict.fromkeys([*OPTIMISERS, "label_propagation"], 300_000)
QUICK_EDGES |= {"cnm": 30_000, "infomap": 10_000}


def searching(g: ig.Graph, method: str) -> AbstractContextManager[None]:
    """Say that igraph is at work, if it may be for seconds. It reports no progress."""
    slow = g.ecount() > QUICK_EDGES[method]
    return status(f"Running {method} on {g.ecount():,} edges…", when=slow)


def optimise(
    g: ig.Graph, weights: Weights, method: str, resolution: float, seed: Seed
) -> list[int]:
    """Search for a partition of high modularity, in a graph from `merged`."""
    if g.ecount() == 0:
        return list(range(g.vcount()))
    with searching(g, method), seeded(seed):
        if method == "louvain":
            return g.community_multilevel(listed(weights), resolution=resolution).membership
        # igraph's default objective is not modularity, and would leave every node alone.
        return g.community_leiden("modularity", listed(weights), resolution).membership
