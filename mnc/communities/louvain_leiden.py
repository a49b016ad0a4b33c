"""Louvain and Leiden, as igraph runs them."""

from contextlib import AbstractContextManager
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.notices import status
from mnc.core.seeds import Seed, seeded

OPTIMISERS = ("leiden", "louvain")
# The number of edges up to which a method takes a second or two.
QUICK_EDGES = dict.fromkeys([*OPTIMISERS, "label_propagation"], 300_000)
QUICK_EDGES |= {"cnm": 30_000, "infomap": 10_000}


def searching(g: ig.Graph, method: str) -> AbstractContextManager[object]:
    """Say that igraph is at work, if it may be for seconds. It reports no progress."""
    slow = g.ecount() > QUICK_EDGES[method]
    return status(f"Running {method} on {g.ecount():,} edges…", when=slow, at_once=True)


def optimise(
    g: ig.Graph, weights: np.ndarray | None, method: str, resolution: float, seed: Seed
) -> list[int]:
    """Search for a partition of high modularity, in a graph from `prepare`."""
    if g.ecount() == 0:
        return list(range(g.vcount()))
    listed = None if weights is None else weights.tolist()  # igraph reads a list faster.
    with searching(g, method), seeded(seed):
        if method == "louvain":
            return g.community_multilevel(listed, resolution=resolution).membership
        return leiden(g, listed, resolution=resolution)


def leiden(g: ig.Graph, weights: Any, **options: Any) -> list[int]:
    """Run igraph's Leiden on the modularity that `modularity` computes."""
    if not g.is_simple():  # igraph's own node weights leave out loops.
        options["node_weights"] = g.strength(mode="out", weights=weights)
        if g.is_directed():
            options["node_in_weights"] = g.strength(mode="in", weights=weights)
    # igraph's default objective is not modularity, and would leave every node alone.
    return g.community_leiden("modularity", weights, **options).membership
