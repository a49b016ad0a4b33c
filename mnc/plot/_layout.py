"""Decides where nodes go."""

import math
import numbers

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array, from_edges
from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.notices import progress
from mnc.core.seeds import Seed, seeded

# Past these sizes the better layout, which is quadratic, gives way to a faster one.
SPRING_NODES = 150
EXACT_FORCE_NODES = 1200
FORCE_NODES = 10_000
PIVOTS = 30


def layout(graph: GraphLike, *, own: bool = True, seed: Seed = 0) -> pd.DataFrame:
    """Place the nodes in the plane (section 1.12).

    Each component gets a force-directed layout or, past 10,000 nodes, one that only follows the
    distances to 30 of its nodes. The components are packed side by side.
    Direction, loops, repeats and weights play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    own
        Use the node attributes ``lon`` and ``lat``, or ``x`` and ``y``, if every node has them.
        Longitudes are shrunk by the cosine of the mean latitude, as on a map.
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
        edges = edge_array(ig.Graph(g.vcount(), g.get_edgelist()).simplify())
        with seeded(seed):
            xy = _packed(g.vcount(), edges)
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


def _packed(n: int, edges: np.ndarray) -> np.ndarray:
    """Put the largest component first, and stack the others in columns to its right."""
    xy = np.zeros((n, 2))
    height = 0.9 * math.sqrt(n)
    left = top = column_width = 0.0
    by_shape: dict[bytes, np.ndarray] = {}  # Thousands of small components have few shapes.
    for nodes, inside in progress(_components(n, edges), "layout"):
        side = math.sqrt(len(nodes))
        height = max(height, side)
        if top + side > height + 1e-9:
            left, top, column_width = left + column_width, 0.0, 0.0
        shape = inside.tobytes()
        if shape not in by_shape:
            by_shape[shape] = _connected_layout(from_edges(len(nodes), inside)) * (side - 0.8)
        xy[nodes] = by_shape[shape] + (left + side / 2, -top - side / 2)
        top, column_width = top + side, max(column_width, side)
    return xy


def _components(n: int, edges: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return the nodes and the renumbered edges of each component, the largest first."""
    component = np.array(from_edges(n, edges).connected_components().membership, dtype=np.int64)
    sizes = np.bincount(component)
    nodes, ends = np.argsort(component, kind="stable"), np.cumsum(sizes)
    within = np.argsort(nodes) - (ends - sizes)[component]
    home = component[edges[:, 0]]
    edge_ends = np.cumsum(np.bincount(home, minlength=len(sizes)))
    inside = np.split(within[edges[np.argsort(home, kind="stable")]], edge_ends)
    members = np.split(nodes, ends)
    return [(members[c], inside[c]) for c in np.argsort(-sizes, kind="stable")]


def _connected_layout(g: ig.Graph) -> np.ndarray:
    """Lay out a connected graph in the unit square around the origin, long side across."""
    n = g.vcount()
    if n <= 2:
        return np.array([[-0.5, 0], [0.5, 0]])[:n] * (n - 1)
    if n <= SPRING_NODES:
        start = g.layout_fruchterman_reingold(niter=200)
        xy = np.array(g.layout_kamada_kawai(seed=start.coords, maxiter=20 * n).coords)
        xy = _spread(xy, gap=0.52 * np.ptp(xy, axis=0).max() / np.sqrt(n))
    else:
        xy = _by_distances(g)
        # The grid that speeds up the forces is no help where nodes crowd into a few cells.
        crowded = g.maxdegree() > EXACT_FORCE_NODES or g.ecount() > 10 * FORCE_NODES
        if n <= EXACT_FORCE_NODES or (n <= FORCE_NODES and not crowded):
            # From a random start, the forces would leave a grid or a road map folded.
            start = (xy * n**0.75 / np.ptp(xy, axis=0).max()).tolist()
            grid = n > EXACT_FORCE_NODES
            xy = np.array(g.layout_fruchterman_reingold(seed=start, niter=200, grid=grid).coords)
    xy -= xy.mean(axis=0)
    xy = xy @ np.linalg.svd(xy, full_matrices=False)[2].T
    return (xy - (xy.max(axis=0) + xy.min(axis=0)) / 2) / np.ptp(xy, axis=0).max()


def _by_distances(g: ig.Graph) -> np.ndarray:
    """Scale the distances to a few nodes down to the plane: Brandes and Pich's pivot MDS."""
    scatter = np.array(g.layout_random().coords)
    squares = np.square(g.distances(np.argsort(scatter[:, 0])[-PIVOTS:].tolist()), dtype=float)
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(squares @ squares.T)
    xy = squares.T @ vectors[:, -2:] / np.maximum(values[-2:], 1e-9 * values[-1]) ** 0.25
    # Nodes at the same distances from the pivots, such as a hub's leaves, would coincide.
    step = np.median(np.hypot(*np.diff(xy[edge_array(g)], axis=1)[:, 0].T))
    return xy + 0.2 * (step or xy.std()) * scatter


def _spread(xy: np.ndarray, gap: float) -> np.ndarray:
    """Push apart nodes that are closer than `gap`, so that their labels do not overlap."""
    for _ in range(30):
        offsets = xy[:, None] - xy
        lengths = np.hypot(offsets[..., 0], offsets[..., 1])[..., None] + 1e-9
        xy = xy + 0.3 * (offsets / lengths * np.maximum(gap - lengths, 0)).sum(axis=1)
    return xy
