"""Measures from shortest paths (section 3.3), for nodes and for groups (section 3.6)."""

import numpy as np

from mnc.centrality._network import Network
from mnc.core import brandes
from mnc.core.arrays import ratio
from mnc.core.dangling_trees import two_way_trips
from mnc.core.notices import notice, plural


def from_distances(
    measure: str, reach: np.ndarray, others: np.ndarray | int, no_path: float
) -> np.ndarray:
    """Turn the rows of `summarise` into closeness, harmonic or eccentricity centrality."""
    found, total, reciprocals, farthest = reach
    if measure == "closeness":
        return ratio(others, total + (others - found) * no_path)
    if measure == "harmonic":
        return ratio(reciprocals, others)
    if (found < others).any():
        notice(
            f"Eccentricity centrality is undefined in {plural(int((found < others).sum()), 'row')}"
            ", because some node is out of reach. Harmonic centrality needs no connected graph."
        )
    return ratio(1, np.where(found < others, 0, farthest))


def betweenness(network: Network) -> np.ndarray:
    """Return the mean share of the shortest paths between two other nodes that pass each node."""
    n, sample = network.n, network.sample
    if sample is None and (network.mode == "all" or not network.directed):
        paths = two_way_trips(network.arcs).through
    else:
        paths = brandes.trips(network.arcs, sample).through
    return ratio(paths if sample is None else paths * n / len(sample), (n - 1) * (n - 2))


def group_betweenness(network: Network, groups: np.ndarray) -> np.ndarray:
    """Return the betweenness of each group, which is a row of flags."""
    others = network.n - groups.sum(axis=1)
    return ratio(brandes.trips_meeting(network.arcs, groups), others * (others - 1))
