"""Geometric inhomogeneous random graphs (GIRGs)."""

import math
from typing import Any, Literal

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator
from mnc.models._machinery.girg_sampler import sample_edges
from mnc.models._machinery.girg_scale import expected_edges
from mnc.models.irgs import pareto_mean, pareto_weights, weighted_graph, with_mean_degree

Form = Literal["standard", "paper"]
# Beyond these, the expected number of edges loses its digits.
MIN_GAMMA, MAX_GAMMA = 1.000001, 1e6
SMALLEST, LARGEST = 1e-60, 1e60


def girg(
    n: int,
    *,
    tau: float = 2.5,
    mean_degree: float | None = None,
    dimension: int = 1,
    gamma: float = 2,
    form: Form = "standard",
    seed: Seed = None,
) -> ig.Graph:
    """Draw a geometric inhomogeneous random graph (section II of the paper).

    Each node gets a Pareto weight h and a uniform position on a torus. Two nodes at distance r, in
    the maximum norm, are joined with probability K·min(1, h·h'/(S·r^d))^γ. The draw is exact, and
    takes time close to linear in the number of nodes and edges.

    Parameters
    ----------
    n
        Number of nodes.
    tau
        Exponent of the weights, above 2.
    mean_degree
        The expected mean degree, given the weights drawn, which are scaled to meet it. By default
        they start at 1, as in `irg`.
    dimension
        d, which is 1, 2 or 3.
    gamma
        How fast the probability falls with distance: above 1, or ``math.inf`` for a threshold.
    form
        Where the constant c = (1 − 1/γ)/2^d goes, which makes a degree tend to its weight.
        ``"standard"`` has K = 1 and S = μn/c, so that close pairs are always joined, as in a
        hyperbolic graph. ``"paper"`` is equation (2): K = c and S = μn.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. Nodes have ``weight`` and the first d of ``x``, ``y`` and ``z``.
        ``g["scale"]`` is S and ``g["ceiling"]`` is K.

    Examples
    --------
    >>> g = mnc.models.girg(5000, tau=2.5, mean_degree=6, dimension=2, seed=1)
    >>> round(2 * g.ecount() / g.vcount()), g.vs.attributes()
    (6, ['weight', 'x', 'y'])
    """
    rng = generator(seed)
    weights, positions, scale, ceiling = girg_nodes(
        n, tau, mean_degree, dimension, gamma, form, rng
    )
    edges = sample_edges(weights, positions, scale, ceiling, gamma, rng)
    g = weighted_graph(weights, edges, scale)
    for name, coordinates in zip("xyz", positions.T, strict=False):
        g.vs[name] = coordinates.tolist()
    g["name"], g["ceiling"] = "GIRG", ceiling
    return g


def girg_nodes(
    n: int,
    tau: float,
    mean_degree: float | None,
    dimension: int,
    gamma: float,
    form: Form,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Return the weights, the positions, S and K of `girg`."""
    d, gamma = arguments.integer("dimension", dimension, at_least=1, at_most=3), _decay(gamma)
    constant = (1 - 1 / gamma) / 2**d
    ceiling = constant if arguments.one_of("form", form, ("standard", "paper")) == "paper" else 1.0
    weights = pareto_weights(n, tau, rng)
    scale = pareto_mean(tau) * len(weights) * ceiling / constant
    weights, scale = with_mean_degree(weights, scale, mean_degree, d, ceiling, gamma)
    return weights, rng.random((d, len(weights))).T, scale, ceiling


def girg_edges(
    weights: Any,
    positions: Any,
    *,
    scale: float,
    gamma: float = 2,
    ceiling: float = 1,
    seed: Seed = None,
) -> np.ndarray:
    """Draw the edges of a GIRG on weights and positions of your own (section II of the paper).

    The rule is that of `girg`. The draw is exact for any positions, and quick if they are spread
    evenly.

    Parameters
    ----------
    weights
        A positive number for each node.
    positions
        A number for each node, or a row of two or three. The torus has side 1, so only their
        fractional parts count. Where both have names, they are matched to `weights` by name.
    scale, gamma, ceiling
        S, γ and K.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    numpy.ndarray
        A row for each edge, with the positions of its ends in `weights`.

    Examples
    --------
    >>> mnc.models.girg_edges([1, 1, 1], [0.05, 0.5, 0.95], scale=5, gamma=np.inf).tolist()
    [[0, 2]]
    """
    h, gamma = arguments.non_negative("weights", weights), _decay(gamma)
    if len(h) and not SMALLEST <= h.min() <= h.max() <= LARGEST:
        raise InputError(f"weights must be positive, from {SMALLEST:g} to {LARGEST:g}.")
    scale = arguments.number("scale", scale, at_least=SMALLEST, at_most=LARGEST)
    ceiling = arguments.number("ceiling", ceiling, above=0, at_most=1)
    x = _on_torus(arguments.in_order_of(weights, "positions", positions), len(h))
    d = x.shape[1]
    # The exact count sorts the weights, so try a bound first.
    if 2**d * h.sum() ** 2 / (2 * scale * (1 - 1 / gamma)) > arguments.MAX_EDGES:
        arguments.check_edge_count(expected_edges(h, d, ceiling, gamma)(scale))
    return sample_edges(np.array(h), x, scale, ceiling, gamma, seed)


def _decay(gamma: float) -> float:
    gamma = arguments.number("gamma", gamma, above=1, allow_infinite=True)
    if MAX_GAMMA < gamma < math.inf:
        raise InputError(f"gamma must be at most {MAX_GAMMA:,.0f}. For a threshold, use math.inf.")
    return arguments.number("gamma", gamma, at_least=MIN_GAMMA, allow_infinite=True)


def _on_torus(positions: Any, n: int) -> np.ndarray:
    rows = positions.tolist() if isinstance(positions, pd.Series) else positions
    x = arguments.finite_rows(rows, n)
    if x is None or not 1 <= x.shape[1] <= 3:
        raise InputError(
            f"positions must hold one, two or three finite numbers for each of the {n:,} weights."
        )
    # Rounding can turn the fractional part of a tiny negative number into 1.
    return np.minimum(x - np.floor(x), np.nextafter(1, 0))
