"""The hyperbolic random graph, and the GIRG that it is close to."""

import functools
import math
from typing import Any

import igraph as ig
import numpy as np
import scipy
from scipy import special

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator
from mnc.models._machinery.girg_sampler import sample_edges
from mnc.models.irgs import MIN_MEAN_DEGREE, in_order

MAX_TAU = 10
MIN_DISC, MAX_DISC = 0.01, 120.0
# Points of the quadrature for the mean degree, which is then right to about 0.1%.
RADII, THRESHOLDS = 48, 40
EDGES_AT_ONCE = 1_000_000


def hyperbolic(
    n: int,
    *,
    tau: float = 2.5,
    mean_degree: float = 10,
    temperature: float = 0,
    seed: Seed = None,
) -> ig.Graph:
    """Draw a hyperbolic random graph (Krioukov et al., 2010; section II of the paper).

    Nodes lie in a hyperbolic disc of radius R, with uniform angles and with radii of density
    proportional to sinh(αr), where α = (τ − 1)/2. Two nodes at distance D are joined with
    probability 1/(1 + exp((D − R)/2T)), which at T = 0 means whenever D ≤ R. The draw is exact,
    and takes time close to linear in the number of nodes and edges.

    Parameters
    ----------
    n
        Number of nodes, at least 2.
    tau
        Exponent of the degrees, above 2 and at most 10.
    mean_degree
        The expected mean degree. R is searched for until these very nodes meet it, since the usual
        formula for R holds only as n → ∞.
    temperature
        T, from 0 up to but not including 1.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. Nodes have ``radius`` and ``angle``, and the same point as ``x`` and ``y``
        for drawing. ``g["disc_radius"]`` is R.

    Examples
    --------
    >>> g = mnc.models.hyperbolic(5000, tau=2.5, mean_degree=6, temperature=0.3, seed=1)
    >>> round(2 * g.ecount() / g.vcount())
    6
    """
    n, rng = arguments.node_count(n, at_least=2), generator(seed)
    tau = arguments.number("tau", tau, above=2, at_most=MAX_TAU)
    temperature = arguments.number("temperature", temperature, at_least=0, below=1)
    mean_degree = arguments.number("mean_degree", mean_degree, at_least=MIN_MEAN_DEGREE)
    arguments.check_edge_count(n * mean_degree / 2)
    radii, angles, disc = hyperbolic_nodes(n, tau, mean_degree, temperature, rng)
    g = from_edges(n, in_order(hyperbolic_edges(radii, angles, disc, temperature, rng)))
    g.vs["radius"], g.vs["angle"] = radii.tolist(), angles.tolist()
    g.vs["x"], g.vs["y"] = (radii * np.cos(angles)).tolist(), (radii * np.sin(angles)).tolist()
    g["name"], g["disc_radius"] = "Hyperbolic graph", disc
    return g


def hyperbolic_to_girg(radii: Any, angles: Any, *, disc_radius: float) -> dict[str, Any]:
    """Turn points of a hyperbolic disc into a GIRG of dimension 1 (section II of the paper).

    Away from the centre D ≈ r + r' + 2·ln(Δθ/2). So with h = exp((R − r)/2), x = θ/2π and
    S = π·exp(R/2), the rule D ≤ R becomes Δx ≤ h·h'/S. A temperature T becomes γ = 1/T.

    Parameters
    ----------
    radii, angles
        Polar coordinates of the nodes, with angles in radians. Names are matched.
    disc_radius
        R.

    Returns
    -------
    dict
        ``weights``, ``positions`` and ``scale``: the arguments of `girg_edges`.

    Examples
    --------
    >>> mapped = mnc.models.hyperbolic_to_girg([10, 8], [0, np.pi], disc_radius=10)
    >>> mapped["weights"].round(2).tolist(), mapped["positions"].tolist()
    ([1.0, 2.72], [0.0, 0.5])
    """
    disc = arguments.number("disc_radius", disc_radius, above=0, at_most=MAX_DISC)
    r = arguments.non_negative("radii", radii)
    rows = arguments.finite_rows(arguments.in_order_of(radii, "angles", angles), len(r))
    if rows is None or rows.shape[1] != 1:
        raise InputError(f"angles must hold a finite number for each of the {len(r):,} radii.")
    return {
        "weights": np.exp((disc - r) / 2),
        "positions": rows[:, 0] / (2 * np.pi),
        "scale": math.pi * math.exp(disc / 2),
    }


def hyperbolic_nodes(
    n: int, tau: float, mean_degree: float, temperature: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, float]:
    """Return the radii, the angles and R of `hyperbolic`."""
    roots, alpha = np.sqrt(1 - rng.random(n)), (tau - 1) / 2

    def radii(disc: float) -> np.ndarray:
        return 2 * np.arcsinh(math.sinh(alpha * disc / 2) * roots) / alpha

    @functools.cache
    def surplus(disc: float) -> float:
        return math.log(_mean_degree(radii(disc), disc, temperature) / mean_degree)

    # The degree falls about like exp(−R/2), so steps of this size soon pass the root.
    low = high = min(max(2 * math.log(4 * n / mean_degree), 1), MAX_DISC)
    while surplus(low) < 0 and low > MIN_DISC:
        high, low = low, max(low + 2.5 * surplus(low) - 0.01, MIN_DISC)
    while surplus(high) > 0 and high < MAX_DISC:
        low, high = high, min(high + 2.5 * surplus(high) + 0.01, MAX_DISC)
    if surplus(low) < 0 or surplus(high) > 0:
        raise InputError(
            f"No disc gives {n:,} nodes a mean degree of {mean_degree:g}: even the smallest joins "
            "only about half of all pairs. Lower mean_degree, or add nodes."
        )
    disc = scipy.optimize.brentq(surplus, low, high, xtol=1e-3)
    return radii(disc), 2 * np.pi * rng.random(n), disc


def _mean_degree(radii: np.ndarray, disc: float, temperature: float) -> float:
    """Average the mean degree over the angles, by moving the nodes onto a few circles."""
    # The chance of an edge is nearly linear in exp(−r/2), so share a node out in that measure.
    grid = np.linspace(radii.min(), disc + 1e-9, RADII)
    step = grid[1] - grid[0]
    inner, past = np.divmod(radii - grid[0], step)
    inner, outward = inner.astype(np.int64), np.expm1(-past / 2) / np.expm1(-step / 2)
    stays, moves = np.bincount(inner, 1 - outward, RADII), np.bincount(inner + 1, outward, RADII)
    pairs = np.outer(stays + moves, stays + moves)
    # No node is paired with itself.
    pairs -= np.diag(np.bincount(inner, (1 - outward) ** 2, RADII))
    pairs -= np.diag(np.bincount(inner + 1, outward**2, RADII))
    pairs -= np.diag(np.bincount(inner, 2 * outward * (1 - outward), RADII - 1), 1)
    a, b = np.triu_indices(RADII)
    pairs = (pairs + pairs.T)[a, b] / (1 + (a == b))
    # A temperature moves the threshold R by 2T times a logistic variable.
    thresholds, chances = np.array([disc]), np.ones(1)
    if temperature > 0:
        last = min(disc / (2 * temperature) + 1, 9 / (1 - temperature))
        shifts, spacing = np.linspace(-9, last, THRESHOLDS, retstep=True)
        chances = special.expit(shifts) * special.expit(-shifts) * spacing
        chances[-1] += special.expit(-last - spacing / 2)
        thresholds = np.maximum(disc + 2 * temperature * shifts, 0)
    room = np.cosh(thresholds)[:, None] - np.cosh(grid[a] - grid[b])
    sines = np.clip(room / (2 * np.sinh(grid[a]) * np.sinh(grid[b])), 0, 1)
    return float(chances @ np.arcsin(np.sqrt(sines)) @ pairs) * 2 / np.pi / len(radii)


def hyperbolic_edges(
    radii: np.ndarray, angles: np.ndarray, disc: float, temperature: float, rng: np.random.Generator
) -> np.ndarray:
    """Draw a GIRG in which every edge is at least as likely, and thin it."""
    # exp(D) ≥ 4·sin²(πΔx)·sinh r·sinh r', and sin(πΔx) ≥ 2Δx.
    weights, x = np.sinh(radii) ** -0.5, angles / (2 * np.pi) % 1
    scale, gamma = 4 * math.exp(-disc / 2), 1 / temperature if temperature else math.inf
    edges = sample_edges(weights, x[:, None], scale, 1, gamma, rng)
    kept = [edges[:0]]
    for first in range(0, len(edges), EDGES_AT_ONCE):
        part = edges[first : first + EDGES_AT_ONCE]
        u, v = part.T
        gaps = np.abs(x[u] - x[v])
        reach = weights[u] * weights[v] / scale
        bounds = (reach / np.maximum(reach, np.minimum(gaps, 1 - gaps))) ** gamma
        chances = edge_chances(radii[u], radii[v], 2 * np.pi * gaps, disc, temperature)
        kept.append(part[rng.random(len(part)) * bounds < chances])
    return np.concatenate(kept)


def edge_chances(
    r: np.ndarray, other: np.ndarray, angle: np.ndarray, disc: float, temperature: float
) -> np.ndarray:
    """Return the probability of an edge between points at two radii, an angle apart."""
    # The textbook difference of products loses every digit at small angles.
    cosh = np.cosh(r - other) + 2 * np.sin(angle / 2) ** 2 * np.sinh(r) * np.sinh(other)
    if temperature == 0:
        return (cosh <= math.cosh(disc)).astype(float)
    return special.expit((disc - np.arccosh(cosh)) / (2 * temperature))
