"""The inhomogeneous random graph (IRG), and two relatives that have triangles but no geometry."""

import math

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator
from mnc.models._machinery.girg_sampler import sample_edges
from mnc.models._machinery.girg_scale import expected_edges, scale_of_mean_degree

MIN_MEAN_DEGREE = 1e-6


def irg(
    n: int, *, tau: float = 2.5, mean_degree: float | None = None, seed: Seed = None
) -> ig.Graph:
    """Draw an inhomogeneous random graph: equation (3) in section II of the paper.

    Each node gets a Pareto weight h, and each pair is joined with probability min(1, h·h'/S).
    S is μn, where μ is the mean of the Pareto distribution. One seed gives `irg` and `girg` the
    same weights, up to a factor.

    Parameters
    ----------
    n
        Number of nodes.
    tau
        Exponent of the weights, above 2.
    mean_degree
        The expected mean degree, given the weights drawn, which are scaled to meet it. By default
        they start at 1. The mean degree then tends to μ = (τ − 1)/(τ − 2), but for τ near 2 it
        stays far below that at any n that a computer holds.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. Nodes have a ``weight``, and ``g["scale"]`` is S.

    Examples
    --------
    >>> g = mnc.models.irg(5000, tau=2.1, mean_degree=6, seed=1)
    >>> round(2 * g.ecount() / g.vcount())
    6
    """
    rng = generator(seed)
    weights = pareto_weights(n, tau, rng)
    return _join("IRG", weights, pareto_mean(tau) * len(weights), mean_degree, rng)


def two_type(n: int, *, mean_degree: float | None = None, seed: Seed = None) -> ig.Graph:
    """Draw the IRG of appendix F, which keeps its clustering as it grows and has no geometry.

    A node has weight √(μn) with probability 1/√(μn), and 2 otherwise. The paper leaves μ open. It
    is 3 here, which is what the mean weight tends to.

    Parameters
    ----------
    n, seed
        As for `irg`.
    mean_degree
        If given, all weights are scaled to meet it.

    Examples
    --------
    >>> sorted(set(mnc.models.two_type(1200, seed=1).vs["weight"]))
    [2.0, 60.0]
    """
    n, rng = arguments.node_count(n, at_least=1), generator(seed)
    heavy = math.sqrt(3 * n)
    weights = np.where(rng.random(n) < 1 / heavy, heavy, 2.0)
    return _join("2-type IRG", weights, 3.0 * n, mean_degree, rng)


def household(
    n: int,
    *,
    size: int = 4,
    tau: float = 2.5,
    mean_degree: float | None = None,
    seed: Seed = None,
) -> ig.Graph:
    """Draw an IRG and add small cliques to it: a household model (section VII of the paper).

    Its weighted triangles grow in proportion to n, although it has no geometry.

    Parameters
    ----------
    n, tau, seed
        As for `irg`.
    size
        Nodes in a household. Consecutive nodes share one, and the last may be smaller.
    mean_degree
        The expected mean degree, the edges inside households included.

    Returns
    -------
    igraph.Graph
        A simple graph. Nodes have ``weight`` and ``household``.

    Examples
    --------
    >>> g = mnc.models.household(4000, size=4, mean_degree=6, seed=1)
    >>> min(g.degree()), round(2 * g.ecount() / g.vcount())
    (3, 6)
    """
    n, rng = arguments.node_count(n, at_least=1), generator(seed)
    size = arguments.integer("size", size, at_least=1, at_most=n)
    inside = n // size * math.comb(size, 2) + math.comb(n % size, 2)
    arguments.check_edge_count(inside)
    if mean_degree is not None:
        at_home = 2 * inside / n
        if arguments.number("mean_degree", mean_degree, below=n - 1) < at_home + MIN_MEAN_DEGREE:
            raise InputError(
                f"mean_degree must be above {at_home:.6g}, which households of {size} have "
                "with no other edges. Raise it, or lower size."
            )
        # Some edges of the IRG fall inside a household, and add nothing.
        mean_degree = (mean_degree - at_home) / (1 - at_home / (n - 1))
    weights = pareto_weights(n, tau, rng)
    weights, scale = with_mean_degree(weights, pareto_mean(tau) * n, mean_degree)
    edges = irg_edges(weights, scale, rng)
    pairs = np.transpose(np.triu_indices(size, 1))
    cliques = (np.arange(0, n, size)[:, None, None] + pairs).reshape(-1, 2)
    between = edges[edges[:, 0] // size != edges[:, 1] // size]
    g = weighted_graph(weights, np.r_[between, cliques[cliques[:, 1] < n]], scale)
    g["name"], g.vs["household"] = "Households", (np.arange(n) // size).tolist()
    return g


def _join(
    name: str, weights: np.ndarray, scale: float, mean_degree: float | None, seed: Seed
) -> ig.Graph:
    weights, scale = with_mean_degree(weights, scale, mean_degree)
    g = weighted_graph(weights, irg_edges(weights, scale, seed), scale)
    g["name"] = name
    return g


def irg_edges(weights: np.ndarray, scale: float, seed: Seed) -> np.ndarray:
    """Join each pair with probability min(1, h·h'/scale): a GIRG with no dimensions."""
    return sample_edges(weights, np.empty((len(weights), 0)), scale, 1, 1, seed)


def pareto_weights(n: int, tau: float, rng: np.random.Generator) -> np.ndarray:
    """Draw n weights from 1 up, with density proportional to h^−τ: equation (1)."""
    n, tau = arguments.node_count(n, at_least=1), arguments.number("tau", tau, above=2)
    return (1 - rng.random(n)) ** (-1 / (tau - 1))


def pareto_mean(tau: float) -> float:
    """Return μ for weights that start at 1."""
    return (tau - 1) / (tau - 2)


def with_mean_degree(
    weights: np.ndarray,
    scale: float,
    mean_degree: float | None,
    dimension: int = 0,
    ceiling: float = 1,
    gamma: float = 1,
) -> tuple[np.ndarray, float]:
    """Multiply the weights and S = μn by the factor that meets a mean degree, if one is given."""
    n = len(weights)
    if mean_degree is None:
        if weights.sum() ** 2 / scale * 2**dimension > arguments.MAX_EDGES:
            arguments.check_edge_count(expected_edges(weights, dimension, ceiling, gamma)(scale))
        return weights, scale
    mean_degree = arguments.number("mean_degree", mean_degree, at_least=MIN_MEAN_DEGREE)
    arguments.check_edge_count(n * mean_degree / 2)
    factor = scale / scale_of_mean_degree(mean_degree, weights, dimension, ceiling, gamma)
    return weights * factor, scale * factor


def weighted_graph(weights: np.ndarray, edges: np.ndarray, scale: float) -> ig.Graph:
    """Build a model's graph, with its weights and its scale."""
    g = from_edges(len(weights), in_order(edges))
    g.vs["weight"], g["scale"] = weights.tolist(), scale
    return g


def in_order(edges: np.ndarray) -> np.ndarray:
    """Sort undirected edges, which igraph then indexes faster."""
    u, v = edges.T
    keys = np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v)
    keys.sort()
    return np.column_stack([(keys >> 32).astype(np.int32), keys.astype(np.int32)])
