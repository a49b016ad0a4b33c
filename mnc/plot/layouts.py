"""Decides which nodes a picture shows, and where they go."""

import math
import numbers
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import distinct_edges, edge_array, edge_matrix, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, edge_values, in_node_order, node_index
from mnc.core.notices import progress
from mnc.core.seeds import Seed, seeded
from mnc.core.small_parts import small_part
from mnc.plot._forces import relaxed

# Without given positions, a larger graph would be a hairball that takes long to lay out.
MAX_NODES, MAX_EDGES = 1000, 5000
# Past these sizes the better layout, which is quadratic, gives way to a faster one.
SPRING_NODES = 150
EXACT_FORCE_NODES = 1200
PIVOTS = 30
# How many times as hard as its neighbours an edge may pull, or as softly.
MAX_PULL = 30


def layout(
    graph: GraphLike, *, own: bool = True, weight: str | None = WEIGHT, seed: Seed = 0
) -> pd.DataFrame:
    """Place the nodes in the plane (section 1.12).

    Each component gets a force-directed layout. Past 1,200 nodes the forces are those of the
    LinLog model, which draws communities apart. The components are packed side by side.
    Direction and loops play no part, and repeats only in that their weights add up.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    own
        Use the node attributes ``lon`` and ``lat``, or ``x`` and ``y``, if every node has them.
        Longitudes are shrunk by the cosine of the mean latitude, as on a map.
    weight
        The edge attribute that holds strengths; by default ``"weight"``, if the graph has it.
        An edge pulls with the square root of its weight, so that a few heavy ones do not crush
        the picture. One of weight 0 does not pull. None ignores weights.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        Columns ``x`` and ``y``, by node.

    Examples
    --------
    >>> mnc.plot.layout(ig.Graph.Formula("a-b-c, z")).shape
    (4, 2)
    """
    g = as_graph(graph)
    xy = own_positions(g) if own else None
    if xy is None:
        with seeded(seed):
            xy = _packed(g.vcount(), *_springs(g, weight))
    return pd.DataFrame(xy, index=node_index(g), columns=["x", "y"])


def own_positions(g: ig.Graph) -> np.ndarray | None:
    """Return the coordinates that the graph carries, or None."""
    for pair in [("lon", "lat"), ("x", "y")]:
        if g.vcount() and set(pair) <= set(g.vs.attributes()):
            columns = [g.vs[name] for name in pair]
            if all(isinstance(v, numbers.Real) and math.isfinite(v) for c in columns for v in c):
                xy = np.array(columns, dtype=float).T
                return xy * [np.cos(np.radians(xy[:, 1].mean())) if "lon" in pair else 1, 1]
    return None


def read_positions(g: ig.Graph, positions: Any) -> np.ndarray:
    """Return ``positions=`` as two coordinates for each node, in node order."""
    if isinstance(positions, pd.DataFrame):
        positions = np.transpose([in_node_order(g, positions[c], "positions") for c in positions])
    elif isinstance(positions, dict):
        positions = in_node_order(g, positions, "positions").tolist()
    xy = np.array(getattr(positions, "coords", positions), dtype=float)
    if xy.shape != (g.vcount(), 2) or not np.isfinite(xy).all():
        raise InputError(
            f"positions must have two finite numbers for each of {g.vcount():,} nodes."
        )
    return xy


def legible_part(g: ig.Graph, seed: Seed) -> np.ndarray:
    """Return the sorted nodes to lay out for a still picture: all, unless there are too many."""
    return small_part(g, max_nodes=MAX_NODES, max_edges=MAX_EDGES, seed=seed)


def _springs(g: ig.Graph, weight: str | None) -> tuple[np.ndarray, np.ndarray]:
    """Return the pairs of nodes that pull at each other, and how hard."""
    edges, weights = np.sort(edge_array(g), axis=1), edge_values(g, weight, "weight")
    kept = (edges[:, 0] != edges[:, 1]) & (weights is None or weights > 0)
    pairs, pair_of_edge = distinct_edges(g.vcount(), edges[kept])
    if weights is None or not len(pairs):
        return pairs, np.ones(len(pairs))
    pulls = np.sqrt(np.bincount(pair_of_edge, weights[kept]))
    # Measured against the other edges at its ends, or a node with only light edges would fly off.
    ends = pairs.ravel()
    usual = np.bincount(ends, pulls.repeat(2))[pairs] / np.bincount(ends)[pairs]
    pulls /= np.sqrt(usual).prod(axis=1)
    return pairs, np.clip(pulls.round(6), 1 / MAX_PULL, MAX_PULL)


def _packed(n: int, edges: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """Put the largest component first, and stack the others in columns to its right."""
    xy = np.zeros((n, 2))
    height = 0.9 * math.sqrt(n)
    left = top = column_width = 0.0
    by_shape: dict[bytes, np.ndarray] = {}  # Thousands of small components have few shapes.
    for nodes, inside, pull in progress(_components(n, edges, pulls), "layout"):
        side = math.sqrt(len(nodes))
        height = max(height, side)
        if top + side > height + 1e-9:
            left, top, column_width = left + column_width, 0.0, 0.0
        shape = inside.tobytes() + pull.tobytes()
        if shape not in by_shape:
            by_shape[shape] = _connected_layout(len(nodes), inside, pull) * (side - 0.8)
        xy[nodes] = by_shape[shape] + (left + side / 2, -top - side / 2)
        top, column_width = top + side, max(column_width, side)
    return xy


def _components(n: int, edges: np.ndarray, pulls: np.ndarray) -> list[tuple[np.ndarray, ...]]:
    """Return the nodes, renumbered edges and pulls of each component, the largest first."""
    component = np.array(from_edges(n, edges).connected_components().membership, dtype=np.int64)
    sizes = np.bincount(component)
    nodes, ends = np.argsort(component, kind="stable"), np.cumsum(sizes)
    within = np.argsort(nodes) - (ends - sizes)[component]
    home = component[edges[:, 0]]
    edge_ends = np.cumsum(np.bincount(home, minlength=len(sizes)))
    by_home = np.argsort(home, kind="stable")
    inside, pull = np.split(within[edges[by_home]], edge_ends), np.split(pulls[by_home], edge_ends)
    members = np.split(nodes, ends)
    return [(members[c], inside[c], pull[c]) for c in np.argsort(-sizes, kind="stable")]


def _connected_layout(n: int, edges: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """Lay out a connected graph in the unit square around the origin, long side across."""
    if n <= 2:
        return np.array([[-0.5, 0], [0.5, 0]]) if n == 2 else np.zeros((n, 2))
    g, weights = from_edges(n, edges), (pulls / pulls.mean()).tolist() if np.ptp(pulls) else None
    if n <= SPRING_NODES:
        start = g.layout_fruchterman_reingold(niter=200)
        springs = g.layout_kamada_kawai(seed=start.coords, maxiter=20 * n)
        if weights:  # Kamada and Kawai's springs know only distances.
            springs = g.layout_fruchterman_reingold(weights, seed=springs.coords, niter=200)
        xy = np.array(springs.coords)
        xy = pushed_apart(xy, gap=0.52 * np.ptp(xy, axis=0).max() / np.sqrt(n))
    else:
        # From a random start, the forces would leave a grid or a road map folded.
        xy = _by_distances(g, edges)
        if n <= EXACT_FORCE_NODES:
            start = (xy * n**0.75 / np.ptp(xy, axis=0).max()).tolist()
            xy = np.array(
                g.layout_fruchterman_reingold(weights, niter=200, seed=start, grid=False).coords
            )
        else:
            xy = relaxed(xy, edge_matrix(n, edges, pulls, directed=False))
    xy -= xy.mean(axis=0)
    xy = xy @ np.linalg.svd(xy, full_matrices=False)[2].T
    return (xy - (xy.max(axis=0) + xy.min(axis=0)) / 2) / np.ptp(xy, axis=0).max()


def _by_distances(g: ig.Graph, edges: np.ndarray) -> np.ndarray:
    """Scale the distances to a few nodes down to the plane: Brandes and Pich's pivot MDS."""
    scatter = np.array(g.layout_random().coords)
    squares = np.square(g.distances(np.argsort(scatter[:, 0])[-PIVOTS:].tolist()), dtype=float)
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(squares @ squares.T)
    xy = squares.T @ vectors[:, -2:] / np.maximum(values[-2:], 1e-9 * values[-1]) ** 0.25
    # Nodes at the same distances from the pivots, such as a hub's leaves, would coincide.
    step = np.median(np.hypot(*np.diff(xy[edges], axis=1)[:, 0].T))
    return xy + 0.2 * (step or xy.std()) * scatter


def pushed_apart(xy: np.ndarray, gap: float) -> np.ndarray:
    """Push apart nodes that are closer than `gap`, so that their labels do not overlap."""
    for _ in range(30):
        offsets = xy[:, None] - xy
        lengths = np.hypot(offsets[..., 0], offsets[..., 1])[..., None] + 1e-9
        xy = xy + 0.3 * (offsets / lengths * np.maximum(gap - lengths, 0)).sum(axis=1)
    return xy
