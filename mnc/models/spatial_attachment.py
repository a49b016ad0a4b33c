"""Spatial preferential attachment, in time that is about linear in the size of the graph.

Given the positions, the arcs into one node depend on no other node's arcs. So time is cut into
epochs that double, the newcomers of an epoch go into a grid, and each node searches its own sphere.
"""

import math
from typing import Literal

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator
from mnc.models._kernels.spatial_attachment import Grid, Rule, arcs_into

Norm = Literal["euclidean", "maximum"]
MAX_DIMENSION = 4
NODES_PER_CALL = 20_000
POINTS_PER_CELL = 2


def spa(
    n: int,
    *,
    p: float,
    a1: float,
    a2: float,
    dimension: int = 2,
    norm: Norm = "euclidean",
    seed: Seed = None,
) -> ig.Graph:
    """Grow a spatial preferential attachment graph SPA(n, p, A₁, A₂) (section 4.6).

    Nodes land one by one on the unit torus. When t have landed, each has a sphere of influence
    of volume min(1, (A₁ · in-degree + A₂) / t). The next node links, with probability p, to each
    node in whose sphere it lands. In-degrees then follow a power law with exponent 1 + 1/(pA₁),
    and the mean out-degree slowly nears pA₂ / (1 − pA₁).

    Parameters
    ----------
    n
        Number of nodes. With one seed, a smaller n gives an earlier stage of the same graph.
    p
        The probability of a link.
    a1, a2
        The volume that each in-arc adds, below 1/p, and the volume to start with.
    dimension
        Of the torus, from 1 to 4.
    norm
        The spheres' shape. A ``"euclidean"`` ball that is wider than the torus overlaps itself, so
        the very first ones are a little small, as in the book's experiments. ``"maximum"`` gives
        cubes, which never do.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        Directed and simple, with nodes in order of birth and arcs from newer to older. The
        coordinates are the node attributes ``x``, ``y``, ``z`` and ``w``, as far as needed.

    Examples
    --------
    >>> g = mnc.models.spa(3000, p=2 / 3, a1=1, a2=3, seed=1)
    >>> g.is_dag(), 5 < g.ecount() / g.vcount() < 6
    (True, True)
    """
    points, arcs = spa_arrays(n, p=p, a1=a1, a2=a2, dimension=dimension, norm=norm, seed=seed)
    g = from_edges(len(points), arcs, directed=True)
    for name, coordinates in zip("xyzw", points.T, strict=False):
        g.vs[name] = coordinates.tolist()
    return g


def spa_arrays(
    n: int,
    *,
    p: float,
    a1: float,
    a2: float,
    dimension: int = 2,
    norm: Norm = "euclidean",
    seed: Seed = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Do the work of `spa`, and return the points and the arcs in order of arrival."""
    n = arguments.node_count(n)
    dimension = arguments.integer("dimension", dimension, at_least=1, at_most=MAX_DIMENSION)
    rng = generator(seed)
    rule = _rule(p, a1, a2, dimension, norm, rng)
    # A step adds p(A₁ · arcs / t + A₂) arcs at most, on average. This is where that leads.
    slack = 1 - rule.p * rule.a1
    per_node = rule.p * rule.a2 * -math.expm1(-slack * math.log(n + 1)) / slack
    arguments.check_edge_count(min(n * per_node, rule.p * math.comb(n, 2)))
    points, in_degrees = rng.random((n, dimension)), np.zeros(n, np.int64)
    found = [np.empty(0, np.int64)]
    epochs = [(1 << k, min(2 << k, n)) for k in range(max(n - 1, 0).bit_length())]
    with progress(None, "growing", total=sum(stop for _, stop in epochs)) as bar:
        for start, stop in epochs:
            grid = _grid(points, start, stop)
            for first in range(0, stop, NODES_PER_CALL):
                last = min(first + NODES_PER_CALL, stop)
                found.append(arcs_into(first, last, start, points, in_degrees, grid, rule))
                bar.update(last - first)
    keys = np.sort(np.concatenate(found))
    return points, np.c_[keys >> 32, keys & 0xFFFFFFFF]


def _rule(
    p: float, a1: float, a2: float, dimension: int, norm: Norm, rng: np.random.Generator
) -> Rule:
    p = arguments.number("p", p, at_least=0, at_most=1)
    a1, a2 = arguments.number("a1", a1, at_least=0), arguments.number("a2", a2, above=0)
    if p * a1 >= 1:
        raise InputError(
            f"The model needs p · A₁ < 1, or its mean degree grows without end. With p = {p:g}, "
            f"keep a1 below {1 / p:.4g}."
        )
    euclidean = arguments.one_of("norm", norm, ("euclidean", "maximum")) == "euclidean"
    ball = math.pi ** (dimension / 2) / math.gamma(dimension / 2 + 1)
    return Rule(
        p, a1, a2, euclidean, ball if euclidean else 2.0**dimension, int(rng.integers(2**62))
    )


def _grid(points: np.ndarray, start: int, stop: int) -> Grid:
    dimension = points.shape[1]
    side = max(1, int(((stop - start) / POINTS_PER_CELL) ** (1 / dimension)))
    cells = (points[start:stop] * side).astype(np.int64) @ side ** np.arange(dimension)
    nodes = start + np.argsort(cells)
    starts = np.append(0, np.bincount(cells, minlength=side**dimension).cumsum())
    return Grid(nodes, points[nodes], starts, side)
