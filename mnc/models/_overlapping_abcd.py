"""ABCD+o²: the benchmark with outliers and overlapping communities."""

import math
from typing import Any

import igraph as ig
import numpy as np
import scipy
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.notices import notice, progress
from mnc.core.seeds import Seed, generator, integer_seed
from mnc.models._abcd import DEFAULT_XI, report_outlier_community
from mnc.models._machinery import planting
from mnc.models._machinery.names import named_like
from mnc.models._machinery.wiring import report_mixing, wire

MAX_DIMENSION = 100
OUTLIER_RADIUS = 1.12


def overlapping_abcd(
    n: int | None = None,
    *,
    gamma: float = 2.5,
    min_degree: int = 5,
    max_degree: int | None = None,
    beta: float = 1.5,
    min_size: int | None = None,
    max_size: int | None = None,
    xi: float = DEFAULT_XI,
    eta: float = 1.5,
    rho: float = 0,
    dimension: int = 2,
    outliers: int = 0,
    degrees: Any = None,
    sizes: Any = None,
    seed: Seed = None,
) -> ig.Graph:
    """Draw an ABCD+o² graph, whose nodes are in η communities on average (section 8.6).

    The nodes are points in a ball, which is cut into compact communities. Each of those then grows
    by the factor η, taking in the nearest points, so that only neighbouring communities overlap.
    A node shares 1 − ξ of its degree evenly among its communities. Degrees are exact.

    Parameters
    ----------
    n, gamma, min_degree, max_degree, beta, xi, outliers, degrees
        As in `abcd`.
    min_size, max_size
        Range of the community sizes after they have grown.
    eta
        Mean number of communities of a node that is no outlier; 1 gives a partition.
    rho
        The correlation between a node's degree and its number of communities. A notice says if it
        is out of reach.
    dimension
        Dimension of the ball. The higher it is, the more pairs of communities overlap.
    sizes
        Community sizes before they grow, to use instead of drawing them.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. ``vs["communities"]`` holds a tuple of community numbers, empty for an
        outlier; `mnc.overlapping.cover` turns it into a cover. In two dimensions ``vs["x"]`` and
        ``vs["y"]`` are the points, with the outliers on a ring around them.

    Examples
    --------
    >>> g = mnc.models.overlapping_abcd(1000, min_size=50, max_size=200, eta=1.5, seed=1)
    >>> round(sum(map(len, g.vs["communities"])) / 1000, 1)
    1.5
    """
    xi = arguments.number("xi", xi, at_least=0, at_most=1)
    eta = arguments.number("eta", eta, at_least=1)
    rho = arguments.number("rho", rho, at_least=-1, at_most=1)
    dimension = arguments.integer("dimension", dimension, at_least=1, at_most=MAX_DIMENSION)
    rng = generator(seed)
    d = planting.planted_degrees(n, degrees, gamma, min_degree, max_degree, rng)
    outliers = arguments.integer("outliers", outliers, at_most=len(d) - 1)
    count = len(d) - outliers
    arguments.number("eta times n", eta * count, at_most=arguments.MAX_EDGES)
    primary, largest = _primary_sizes(count, sizes, beta, min_size, max_size, eta, d, rng)
    if eta == 1:  # With overlap, a node can find its neighbours in several communities.
        planting.check_room_inside(d, largest, "xi", xi)
    is_outlier = planting.choose_outliers(d, outliers, xi, rng)
    members = np.flatnonzero(~is_outlier)

    points = _directions(count, dimension, rng) * rng.random((count, 1)) ** (1 / dimension)
    ring = OUTLIER_RADIUS * _directions(outliers, 2, rng)
    at_point = _grow(points, _cut(points, primary, rng), eta, rng)
    needs = planting.share_inside(primary, xi, outliers) * d[members]
    place = _place_nodes(d[members], needs, at_point, rho, rng)
    belongs = at_point[place]
    inside = _share_out(planting.random_round((1 - xi) * d[members], rng), belongs, rng)
    nodes = members.repeat(np.diff(belongs.indptr))
    if xi == 0:  # No community may be left with half an edge.
        odd = _hand_on_odd_ends(inside, belongs)
        alone = np.diff(belongs.indptr) == 1
        at, labels = belongs.indptr[:-1][alone], belongs.indices
        order = planting.even_volumes(inside[at], labels[at], np.bincount(labels), odd)
        nodes[at], inside[at] = nodes[at][order], inside[at][order]
        place[alone] = place[alone][order]
    edges, as_asked = wire(d, nodes, belongs.indices, inside, rng)

    matrix = sparse.csr_array((belongs.data, (nodes, belongs.indices)), (len(d), len(primary)))
    if not as_asked:
        report_mixing(matrix[edges[:, 0]].multiply(matrix[edges[:, 1]]).sum(axis=1) == 0)
    report_outlier_community(d, members, xi)
    g = named_like(from_edges(len(d), edges), degrees)
    g["name"], g.vs["communities"] = "ABCD+o²", list(map(tuple, matrix.tolil().rows))
    if dimension == 2:
        xy = np.empty((len(d), 2))
        xy[members], xy[is_outlier] = points[place], ring
        g.vs["x"], g.vs["y"] = xy.T.tolist()
    return g


def _primary_sizes(
    count: int,
    given: Any,
    beta: float,
    min_size: int | None,
    max_size: int | None,
    eta: float,
    degrees: np.ndarray,
    rng: np.random.Generator,
) -> tuple[np.ndarray, int]:
    """Return the sizes before growth, and the largest that could be."""
    if given is None:
        if count < eta:
            raise InputError(
                f"No community can grow by eta = {eta:g}, since the nodes that are not outliers "
                f"number only {count:,}. Lower eta or outliers."
            )
        low, high = planting.size_range(count, degrees, min_size, max_size)
        min_size, max_size = math.ceil(low / eta), math.floor(min(high, count) / eta)
        if count // min_size * max_size < count:
            raise InputError(
                f"To grow by eta = {eta:g} to sizes from {low:,} to {high:,}, communities must "
                f"start with {min_size:,} to {max_size:,} nodes, and no sum of those is {count:,}. "
                "Widen the range from min_size to max_size, or lower eta."
            )
    sizes, largest = planting.planted_sizes(count, given, beta, min_size, max_size, degrees, rng)
    if eta * largest > count + 1e-9:
        raise InputError(
            f"A community of {largest:,} cannot grow by eta = {eta:g} among {count:,} nodes. "
            "Lower eta, or use smaller communities."
        )
    return sizes, largest


def _directions(count: int, dimension: int, rng: np.random.Generator) -> np.ndarray:
    vectors = rng.normal(size=(count, dimension))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _cut(points: np.ndarray, sizes: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """Let each community in turn take the free points nearest to the outermost free one."""
    free = np.ones(len(points), dtype=bool)
    from_outside = iter(np.argsort(-np.linalg.norm(points, axis=1)).tolist())
    parts, left = [np.empty(0, dtype=np.int64)] * len(sizes), len(points)
    indexed, tree = np.arange(len(points)), scipy.spatial.KDTree(points)
    for j in progress(rng.permutation(len(sizes)), "placing communities"):
        if 2 * left < len(indexed):  # Searching among taken points has become the main cost.
            indexed = np.flatnonzero(free)
            tree = scipy.spatial.KDTree(points[indexed])
        start, reach = next(filter(free.__getitem__, from_outside)), sizes[j]
        while len(parts[j]) < sizes[j]:
            reach = min(4 * reach, len(indexed))
            near = indexed[np.atleast_1d(tree.query(points[start], reach)[1])]
            parts[j] = near[free[near]][: sizes[j]]
        free[parts[j]] = False
        left -= sizes[j]
    return parts


def _grow(
    points: np.ndarray, parts: list[np.ndarray], eta: float, rng: np.random.Generator
) -> sparse.csr_array:
    """Add the points nearest to each part's centre. Return the point × community matrix."""
    tree, grown = scipy.spatial.KDTree(points), []
    sizes = planting.random_round(eta * np.array([len(part) for part in parts]), rng)
    for part, size in zip(progress(parts, "growing communities"), sizes, strict=True):
        near = np.atleast_1d(tree.query(points[part].mean(axis=0), size)[1])
        grown.append(np.append(part, near[~np.isin(near, part)][: size - len(part)]))
    columns = np.arange(len(parts)).repeat(sizes)
    return sparse.csr_array((np.ones(len(columns)), (np.concatenate(grown), columns)))


def _place_nodes(
    degrees: np.ndarray,
    needs: np.ndarray,
    at_point: sparse.csr_array,
    rho: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """Give each node a point, with odds k^α for a point in k communities; bisect α to reach ρ."""
    counts = np.diff(at_point.indptr)
    sizes = np.bincount(at_point.indices)
    capacities = counts * (np.minimum.reduceat(sizes[at_point.indices], at_point.indptr[:-1]) - 1)
    if np.ptp(counts) == 0 or np.ptp(degrees) == 0:
        if rho:
            notice("rho has no effect: all nodes have the same degree or number of communities.")
        return planting.assign_places(needs, capacities, rng)
    # The same dice for every α make the correlation nearly a monotone function of it.
    # The range is lopsided to avoid α = 0, where equal odds would use the dice differently.
    dice, low, high, closest = integer_seed(rng), -60.0, 60.1, math.inf
    while high - low > 0.001 and abs(closest - rho) > 0.01:
        alpha = (low + high) / 2
        place = planting.assign_places(needs, capacities, generator(dice), counts**alpha)
        reached = np.corrcoef(degrees, counts[place])[0, 1]
        if abs(reached - rho) < abs(closest - rho):
            best, closest = place, reached
        low, high = (low, alpha) if reached > rho else (alpha, high)
    if abs(closest - rho) > max(0.05, 2 / math.sqrt(len(degrees))):
        notice(f"rho = {rho:g} is out of reach with these parameters; it is {closest:.2f}.")
    return best


def _share_out(
    inside: np.ndarray, belongs: sparse.csr_array, rng: np.random.Generator
) -> np.ndarray:
    """Split each node's half-edges evenly among its communities, the remainder at random."""
    counts = np.diff(belongs.indptr)
    node = np.arange(len(counts)).repeat(counts)
    turn = np.lexsort((rng.random(len(node)), node)) - belongs.indptr[node]
    return inside[node] // counts[node] + (turn < inside[node] % counts[node])


def _hand_on_odd_ends(inside: np.ndarray, belongs: sparse.csr_array) -> np.ndarray:
    """Let a node move each odd half-edge to another of its communities. Flag those still odd."""
    labels, nodes = belongs.indices, belongs.tocoo().row
    odd = np.bincount(labels, inside) % 2 == 1
    # Every move is towards community 0, from the farthest inwards, so none undoes an earlier one.
    away = csgraph.dijkstra((belongs.T @ belongs).tocsr(), indices=0, unweighted=True)[labels]
    nearest = np.lexsort((away, nodes))[belongs.indptr[nodes]]
    givers = np.flatnonzero((away[nearest] < away) & (inside > 0))
    givers = givers[np.unique(labels[givers], return_index=True)[1]]
    for giver in givers[np.argsort(-away[givers], kind="stable")]:
        if odd[labels[giver]]:
            inside[[giver, nearest[giver]]] += -1, 1
            odd[labels[[giver, nearest[giver]]]] ^= True
    return odd
