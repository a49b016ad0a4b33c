"""The modularity after every merge of a hierarchy, without scoring each level from scratch."""

from collections.abc import Iterable

import numpy as np


def modularity_by_merge(
    n: int,
    ends: tuple[np.ndarray, ...],
    joins: Iterable[tuple[int, int]],
    *,
    weights: np.ndarray | None = None,
    resolution: float = 1,
) -> np.ndarray:
    """Return the modularity with all n nodes alone, and then after each merge.

    `ends` holds the tails and the heads of at least one edge. Each of the `joins` names a node in
    either of the two clusters that merge. In the end every edge must be inside a cluster.
    """
    tails, heads = ends
    volumes = np.bincount(tails, weights, n) + np.bincount(heads, weights, n)
    parent, joined_at, squares = _merge(joins, volumes)
    steps = _meeting_steps(tails, heads, parent, joined_at)
    inside, total = np.bincount(steps, weights, len(squares)).cumsum(), volumes.sum()
    # Dividing last keeps equal scores exactly equal when there are no weights.
    return (2 * total * inside - resolution * squares) / total**2


def _merge(
    joins: Iterable[tuple[int, int]], volumes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Hang the lighter cluster's root under the heavier one's, which keeps the tree shallow.

    Return each node's parent, the step at which it got one, and Σ volume² after each step.
    """
    n = len(volumes)
    parent, joined_at = list(range(n)), [n] * n
    volume, squares = volumes.tolist(), [volumes @ volumes]
    for step, (u, v) in enumerate(joins, start=1):
        while parent[u] != u:
            u = parent[u]
        while parent[v] != v:
            v = parent[v]
        light, heavy = (u, v) if volume[u] < volume[v] else (v, u)
        squares.append(squares[-1] + 2 * volume[u] * volume[v])
        parent[light], joined_at[light], volume[heavy] = heavy, step, volume[u] + volume[v]
    return np.array(parent), np.array(joined_at), np.array(squares)


def _meeting_steps(
    u: np.ndarray, v: np.ndarray, parent: np.ndarray, joined_at: np.ndarray
) -> np.ndarray:
    """Return the step at which each edge's ends come into one cluster, by climbing the tree."""
    steps, apart = np.zeros(len(u), dtype=np.int64), np.flatnonzero(u != v)
    u, v = u[apart], v[apart]
    while len(apart):
        earlier = np.where(joined_at[u] < joined_at[v], u, v)
        later = u + v - earlier
        met = parent[earlier] == later
        steps[apart[met]] = joined_at[earlier[met]]
        apart, u, v = apart[~met], parent[earlier[~met]], later[~met]
    return steps
