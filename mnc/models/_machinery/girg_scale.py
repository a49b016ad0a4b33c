"""The number of edges that a GIRG or an IRG expects at finite n, and the scale that sets it."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from mnc.core.errors import InputError


def expected_edges(
    weights: np.ndarray, dimension: int, ceiling: float, gamma: float
) -> Callable[[float], float]:
    """Return the expected number of edges over uniform positions, as a function of the scale.

    With q = 2^d·h·h'/scale, a pair is joined with probability K·(γq − q^γ)/(γ − 1) if q < 1, and
    K otherwise (appendix A). The IRG has K = 1 and probability min(1, q) at dimension 0.
    """
    h, n = np.sort(weights), len(weights)
    soft = dimension > 0 and gamma < math.inf
    # Sums over the k lightest nodes, and over their pairs. Powers are logarithms, or they overflow.
    sums = np.append(0, np.cumsum(h))
    pair_sums = np.append(0, np.cumsum(h * sums[:-1]))
    if soft:
        powers = gamma * np.log(h)
        power_sums = np.append(-np.inf, np.logaddexp.accumulate(powers))
        pair_power_sums = np.append(-np.inf, np.logaddexp.accumulate(powers + power_sums[:-1]))

    def edges(scale: float) -> float:
        c = 2**dimension / scale
        # Two light nodes have q < 1, and so has a heavy node with the first `cuts` others.
        light = np.searchsorted(h, c**-0.5)
        cuts = np.minimum(np.searchsorted(h, 1 / (c * h[light:])), light)
        below = c * (pair_sums[light] + h[light:] @ sums[cuts])
        if soft:
            logs = np.append(pair_power_sums[light], powers[light:] + power_sums[cuts])
            below = (gamma * below - np.exp(gamma * math.log(c) + logs).sum()) / (gamma - 1)
        return ceiling * (below + np.sum(np.arange(light, n) - cuts))

    return edges


def scale_of_mean_degree(
    mean_degree: float, weights: np.ndarray, dimension: int, ceiling: float, gamma: float
) -> float:
    """Find the scale at which these weights have the given expected mean degree."""
    n = len(weights)
    if n < 2:
        raise InputError("One node can have no edges. Add nodes, or leave out mean_degree.")
    if mean_degree >= ceiling * (n - 1):
        raise InputError(
            f"mean_degree must be below {ceiling * (n - 1):,.6g}, which is what {n:,} nodes have "
            f"if every pair is joined with this model's highest probability, {ceiling:.3g}. "
            "Lower it, or add nodes."
        )
    edges, wanted = expected_edges(weights, dimension, ceiling, gamma), n * mean_degree / 2
    # Every pair is saturated at the lower end, and the upper end ignores saturation.
    slope = 1 / (1 - 1 / gamma) if dimension else 1
    low = math.log(2**dimension * weights.min() ** 2) - 1
    high = math.log(2**dimension * ceiling * slope * weights.sum() ** 2 / wanted)
    root = scipy.optimize.brentq(
        lambda s: math.log(edges(math.exp(s)) / wanted), low, high, xtol=1e-7
    )
    return math.exp(root)
