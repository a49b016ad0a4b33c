"""The largest component of the random geometric graph, for many radii at once."""

import math
from typing import Any

import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.jit import kernel
from mnc.core.jit.union_find import union
from mnc.core.seeds import Seed
from mnc.models._growth import coupled_runs

LOOKUP_BINS = 4096


def largest_component_geometric(
    n: int, *, radius: Any, runs: int, torus: bool = False, seed: Seed = None
) -> pd.DataFrame:
    """Simulate the largest component of RGG(n, r) for many r at once (Figures 2.9 and 2.10).

    Each run scatters n points on the unit square once and lets the radius grow. Every entry has
    exactly the right distribution; entries of one row are dependent, and rows are independent.

    Parameters
    ----------
    n
        Number of nodes.
    radius
        Distances up to which nodes are joined.
    runs
        Number of independent runs.
    torus
        Let the square wrap around.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        Nodes in the largest component, with a row per run and a column per radius.

    Examples
    --------
    >>> mnc.models.largest_component_geometric(50, radius=[0, 1.5], runs=2, seed=1)
    radius  0.0  1.5
    run
    0         1   50
    1         1   50
    """
    n = arguments.node_count(n, at_least=1)
    widest = arguments.non_negative("radius", np.atleast_1d(radius)).max(initial=0)
    arguments.check_edge_count(math.comb(n, 2) * min(1, math.pi * widest**2))

    def run(ascending: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return largest_by_radius(rng.random((n, 2)), ascending, torus)

    return coupled_runs(run, "radius", radius, runs, seed)


def largest_by_radius(points: np.ndarray, radii: np.ndarray, torus: bool) -> np.ndarray:
    """Return the size of the largest component of the points' graph at each ascending radius."""
    n, reach = len(points), max(radii[-1], 1e-12)
    # In cells as wide as the largest radius, neighbours lie in adjacent cells.
    side = int(min(1 / reach, math.sqrt(n)))
    side = side if side >= 3 else 1
    cells = (points * side).astype(np.int64) @ [side, 1]
    x, y = points[np.argsort(cells)].T.copy()
    starts = np.append(0, np.bincount(cells, minlength=side * side).cumsum())
    capacity = int(math.comb(n, 2) * min(1, 4 * reach**2)) + 2 * n
    while True:
        pairs, squares = np.empty((capacity, 2), np.int32), np.empty(capacity)
        found = _close_pairs(x, y, starts, side, reach**2, bool(torus), pairs, squares)
        if found >= 0:
            break
        capacity *= 2
    # Where to start looking for the first radius that reaches a squared length.
    lookup = np.searchsorted(radii**2, (np.arange(LOOKUP_BINS + 1) - 1e-6) * reach**2 / LOOKUP_BINS)
    bounds = np.append(radii**2, np.inf)
    return _join_by_radius(n, pairs, squares[:found], bounds, lookup, LOOKUP_BINS / reach**2)


@kernel
def _close_pairs(
    x: np.ndarray,
    y: np.ndarray,
    starts: np.ndarray,
    side: int,
    reach_squared: float,
    torus: bool,
    pairs: np.ndarray,
    squares: np.ndarray,
) -> int:
    """Fill in the pairs within reach and their squared lengths. Return how many, or -1 if full."""
    found = 0
    for cell in range(side * side):
        # The cell itself and half of its neighbours, so that each pair is met once.
        for step in range(4, 9 if side > 1 else 5):
            row, column = cell // side + step // 3 - 1, cell % side + step % 3 - 1
            other = row % side * side + column % side
            for u in range(starts[cell], starts[cell + 1]):
                if found + starts[other + 1] - starts[other] >= len(squares):
                    return -1
                for v in range(u + 1 if other == cell else starts[other], starts[other + 1]):
                    dx, dy = abs(x[u] - x[v]), abs(y[u] - y[v])
                    if torus:
                        dx, dy = min(dx, 1 - dx), min(dy, 1 - dy)
                    square = dx * dx + dy * dy
                    pairs[found, 0], pairs[found, 1], squares[found] = u, v, square
                    found += square <= reach_squared
    return found


@kernel
def _join_by_radius(
    n: int,
    pairs: np.ndarray,
    squares: np.ndarray,
    bounds: np.ndarray,
    lookup: np.ndarray,
    scale: float,
) -> np.ndarray:
    # A linked list of pairs per radius takes the place of sorting them by length.
    head, following = np.full(len(bounds), -1), np.empty(len(squares), np.int32)
    for pair in range(len(squares)):
        step = lookup[int(squares[pair] * scale)]
        while bounds[step] < squares[pair]:
            step += 1
        following[pair], head[step] = head[step], pair
    parent = np.full(n, -1, np.int32)
    sizes = np.empty(len(bounds) - 1, np.int64)
    largest = 1
    for step in range(len(sizes)):
        pair = head[step]
        while pair >= 0 and largest < n:
            largest = max(
                largest, union(parent, np.int64(pairs[pair, 0]), np.int64(pairs[pair, 1]))
            )
            pair = following[pair]
        sizes[step] = largest
    return sizes
