"""Measures from shortest paths (section 3.3), for nodes and for groups (section 3.6)."""

import numpy as np

from mnc.centrality._network import Network, ratio
from mnc.core.arrays import from_edges
from mnc.core.jit import kernel
from mnc.core.notices import notice, plural, progress
from mnc.core.routes import SAME_LENGTH

# Edges that igraph crosses between two updates of the progress bar.
BETWEENNESS_PIECE = 100_000_000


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
    g, n, lengths = network.g, network.n, network.lengths
    directed = network.directed and network.mode != "all"
    if g.has_multiple() or directed != network.directed:  # igraph counts a path once per repeat.
        steps = network.steps.tocoo()
        once = directed | (steps.row < steps.col)
        g = from_edges(n, np.c_[steps.row, steps.col][once], directed=directed)
        lengths = None if lengths is None else steps.data[once]
    weights = None if lengths is None else (lengths / lengths.min(initial=np.inf)).tolist()
    size = 1 + BETWEENNESS_PIECE // (1 + n + 2 * g.ecount())
    paths = np.zeros(n)
    chosen = np.arange(n) if network.sample is None else network.sample
    for start in progress(range(0, len(chosen), size), "betweenness"):
        sources = chosen[start : start + size].tolist()
        paths += g.betweenness(weights=weights, sources=None if len(sources) == n else sources)
    if network.sample is not None:
        paths *= n / len(chosen)
    return ratio(paths * (1 if directed else 2), (n - 1) * (n - 2))


def group_betweenness(network: Network, groups: np.ndarray) -> np.ndarray:
    """Return the betweenness of each group, which is a row of flags."""
    steps, totals = network.steps, np.zeros(len(groups))
    for _, block in network.distance_blocks(np.arange(network.n)):
        for distances in block:
            order = np.argsort(distances)[: np.isfinite(distances).sum()]
            _add_shares(steps.indptr, steps.indices, steps.data, distances, order, groups, totals)
    others = network.n - groups.sum(axis=1)
    return ratio(totals, others * (others - 1))


@kernel
def _add_shares(
    starts: np.ndarray,
    targets: np.ndarray,
    lengths: np.ndarray,
    distances: np.ndarray,
    order: np.ndarray,
    groups: np.ndarray,
    totals: np.ndarray,
) -> None:
    """From the source `order[0]`, count all shortest paths and those that avoid each group."""
    paths = np.zeros(len(distances))
    avoiding = np.zeros((len(distances), len(groups)))
    paths[order[0]] = avoiding[order[0]] = 1
    for u in order:
        for k in range(len(groups)):
            if groups[k, u]:
                avoiding[u, k] = 0
            elif not groups[k, order[0]]:
                totals[k] += 1 - avoiding[u, k] / paths[u]
        for e in range(starts[u], starts[u + 1]):
            v = targets[e]
            if distances[u] < distances[v] >= (distances[u] + lengths[e]) * (1 - SAME_LENGTH):
                paths[v] += paths[u]
                for k in range(len(groups)):
                    avoiding[v, k] += avoiding[u, k]
