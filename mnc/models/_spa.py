"""Spatial preferential attachment, in time that is about linear in the size of the graph.

Given the positions, the arcs into one node depend on no other node's arcs. So time is cut into
epochs that double, the newcomers of an epoch go into a grid, and each node searches its own sphere.
"""

import math
from typing import Literal, NamedTuple

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.jit import kernel
from mnc.core.jit.draws import uniform
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator

Norm = Literal["euclidean", "maximum"]
MAX_DIMENSION = 4
NODES_PER_CALL = 20_000
POINTS_PER_CELL = 2


class Rule(NamedTuple):
    """When a newcomer links to a node. `unit_ball` is the volume of a ball of radius 1."""

    p: float
    a1: float
    a2: float
    euclidean: bool
    unit_ball: float
    key: int


class Grid(NamedTuple):
    """The newcomers of an epoch, cell by cell. Cell c has the rows from starts[c] on."""

    nodes: np.ndarray
    points: np.ndarray
    starts: np.ndarray
    side: int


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
                found.append(_arcs_into(first, last, start, points, in_degrees, grid, rule))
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


@kernel
def _arcs_into(
    first: int,
    last: int,
    start: int,
    points: np.ndarray,
    in_degrees: np.ndarray,
    grid: Grid,
    rule: Rule,
) -> np.ndarray:
    """List the epoch's arcs into nodes first to last - 1, each packed as source << 32 | target."""
    arcs = [np.int64(0) for _ in range(0)]
    near, state = np.empty(len(grid.nodes), np.int64), np.empty(1, np.uint64)
    for u in range(first, last):
        # Node v arrives when v nodes are there, so v is also the time that sets the volumes.
        since, searching = max(start, u + 1), True
        while searching:
            # One search serves until the in-degree passes this ceiling.
            ceiling, searching = in_degrees[u] + in_degrees[u] // 2 + 2, False
            bound = min(1.0, (rule.a1 * ceiling + rule.a2) / since)
            for row in near[: _search(points, u, since, bound, grid, rule, near)]:
                v = grid.nodes[row]
                sphere = min(1.0, (rule.a1 * in_degrees[u] + rule.a2) / v)
                if _volume(points, u, grid.points, row, rule) >= sphere:
                    continue
                # The coin depends on the pair alone, so the order of the work changes nothing.
                arc = v << 32 | u
                state[0] = np.uint64(rule.key ^ arc * 0x2545F4914F6CDD1D)
                if uniform(state) < rule.p:
                    arcs.append(arc)
                    in_degrees[u] += 1
                    if in_degrees[u] > ceiling:
                        since, searching = v + 1, True
                        break
    return np.array(arcs)


@kernel
def _search(
    points: np.ndarray, u: int, since: int, volume: float, grid: Grid, rule: Rule, near: np.ndarray
) -> int:
    """Put the rows of the later newcomers in a ball around u into `near`, oldest first."""
    dimension, side, count = points.shape[1], grid.side, 0
    radius = (volume / rule.unit_ball) ** (1 / dimension)
    span = min(side, int(2 * radius * side) + 2)
    for offsets in range(span**dimension):
        cell = 0
        for axis in range(dimension - 1, -1, -1):
            lowest = math.floor((points[u, axis] - radius) * side)
            cell = cell * side + (lowest + offsets % span) % side
            offsets //= span
        for row in range(grid.starts[cell], grid.starts[cell + 1]):
            if grid.nodes[row] >= since and _volume(points, u, grid.points, row, rule) < volume:
                near[count] = grid.nodes[row] << 32 | row
                count += 1
    if count > 1:
        near[:count].sort()
    for i in range(count):
        near[i] &= 0xFFFFFFFF
    return count


@kernel
def _volume(points: np.ndarray, u: int, others: np.ndarray, row: int, rule: Rule) -> float:
    """Return the volume of the smallest ball around u that reaches another point."""
    square = 0.0
    for axis in range(points.shape[1]):
        gap = abs(points[u, axis] - others[row, axis])
        gap = min(gap, 1 - gap)
        square = square + gap * gap if rule.euclidean else max(square, gap * gap)
    volume, radius = rule.unit_ball, math.sqrt(square)
    for _ in range(points.shape[1]):
        volume *= radius
    return volume
