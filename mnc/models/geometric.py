"""The largest component of the random geometric graph, for many radii at once."""

import math
from typing import Any

import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.seeds import Seed
from mnc.models._kernels.geometric import close_pairs, into_cells, join_by_radius
from mnc.models._machinery.coupling import coupled_runs

# At this mean degree, nearly all points are in one component.
GIANT_DEGREE = 6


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

    return coupled_runs(run, n, "radius", radius, runs, seed)


def largest_by_radius(points: np.ndarray, radii: np.ndarray, torus: bool) -> np.ndarray:
    """Return the size of the largest component of the points' graph at each ascending radius."""
    parent = np.full(len(points), -1, np.int32)
    # Once there is a giant component, only the few points outside it need a wider search.
    giant_radius = math.sqrt(GIANT_DEGREE / (math.pi * len(points)))
    early = np.searchsorted(radii, giant_radius)
    if early == len(radii):
        return _grow(parent, points, radii, torus)
    before = _grow(parent, points, np.append(radii[:early], giant_radius), torus)
    return np.append(before[:-1], _grow(parent, points, radii[early:], torus))


def _grow(parent: np.ndarray, points: np.ndarray, radii: np.ndarray, torus: bool) -> np.ndarray:
    # In cells as wide as the largest radius, neighbours lie in adjacent cells.
    side = int(min(1 / max(radii[-1], 1e-12), math.sqrt(len(points))))
    grid, bounds = into_cells(points, side if side >= 3 else 1), np.square(radii, dtype=float)
    capacity = GIANT_DEGREE * len(points)
    while True:
        pairs, squares = np.empty((capacity, 2), np.int32), np.empty(capacity)
        found = close_pairs(grid, parent, bounds[-1], bool(torus), pairs, squares)
        if found >= 0:
            return join_by_radius(parent, pairs, squares[:found], bounds)
        capacity *= 2
