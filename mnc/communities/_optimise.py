"""Louvain and Leiden, as igraph runs them."""

import igraph as ig

from mnc.communities._network import Weights, listed
from mnc.core.seeds import Seed, seeded

OPTIMISERS = ("leiden", "louvain")


def optimise(
    g: ig.Graph, weights: Weights, method: str, resolution: float, seed: Seed
) -> list[int]:
    """Search for a partition of high modularity, in a graph from `merged`."""
    if g.ecount() == 0:
        return list(range(g.vcount()))
    with seeded(seed):
        if method == "louvain":
            return g.community_multilevel(listed(weights), resolution=resolution).membership
        # igraph's default objective is not modularity, and would leave every node alone.
        return g.community_leiden("modularity", listed(weights), resolution).membership
