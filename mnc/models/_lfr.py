"""The benchmark of Lancichinetti, Fortunato and Radicchi."""

import math
from typing import Any

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.core.seeds import Seed, generator
from mnc.models._machinery import planting
from mnc.models._machinery.names import named_like
from mnc.models._machinery.wiring import crossing, report_mixing, wire


def lfr(
    n: int | None = None,
    *,
    gamma: float = 2.5,
    min_degree: int = 5,
    max_degree: int | None = None,
    beta: float = 1.5,
    min_size: int | None = None,
    max_size: int | None = None,
    mu: float = 0.2,
    degrees: Any = None,
    sizes: Any = None,
    seed: Seed = None,
) -> ig.Graph:
    """Draw an LFR-type graph, where a share μ of every node's edges leads outside (section 5.3).

    The original model rewires one graph until it converges. This builds the edges inside and
    between communities directly, to the same constraints. Degrees and sizes are exact, and one seed
    gives the same ones at every μ. If the communities are too small for the degrees, or one holds
    more than half of all edge ends, a notice gives the mixing that was reached.

    Parameters
    ----------
    n
        Number of nodes.
    gamma, min_degree, max_degree, beta, min_size, max_size, degrees, sizes
        The degrees and community sizes, as in `abcd`.
    mu
        The mixing, from 0 (separate communities) to 1 (no edge inside any community).
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. ``vs["community"]`` counts from 0.

    Examples
    --------
    >>> g = mnc.models.lfr(1000, max_degree=50, min_size=50, max_size=100, mu=0.3, seed=1)
    >>> round(np.mean(ig.VertexClustering.FromAttribute(g, "community").crossing()).item(), 1)
    0.3
    """
    mu = arguments.number("mu", mu, at_least=0, at_most=1)
    rng = generator(seed)
    d = planting.planted_degrees(n, degrees, gamma, min_degree, max_degree, rng)
    sizes, largest = planting.planted_sizes(len(d), sizes, beta, min_size, max_size, d, rng)
    planting.check_room_inside(d, largest, "mu", mu)
    _check_room_outside(d, sizes, mu)

    community = planting.assign_communities(d, 1 - mu, sizes, rng)
    inside = planting.random_round((1 - mu) * d, rng)
    edges, as_asked = wire(d, np.arange(len(d)), community, inside, rng, sides=community)
    if not as_asked:
        report_mixing(crossing(edges, community))
    g = named_like(from_edges(len(d), edges), degrees)
    g["name"], g.vs["community"] = "LFR", community.tolist()
    return g


def _check_room_outside(degrees: np.ndarray, sizes: np.ndarray, mu: float) -> None:
    lowest, outside = int(degrees.min()), int(sizes.sum() - sizes.min())
    needed = math.ceil(round(mu * lowest, 9))
    if needed > outside:
        raise InputError(
            f"At mu = {mu:g}, even a node of degree {lowest:,} needs {plural(needed, 'neighbour')} "
            f"outside its community, but at most {outside:,} nodes lie outside one. Lower mu or "
            "the degrees, or use smaller communities."
        )
