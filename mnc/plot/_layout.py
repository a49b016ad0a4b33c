"""Decides where nodes go, and which part of a large graph to draw."""

import math
import numbers

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.seeds import Seed, seeded

# Past these sizes the better layout, which is quadratic, gives way to a faster one.
SPRING_NODES = 150
EXACT_FORCE_NODES = 1200


def layout(graph: GraphLike, *, own: bool = True, seed: Seed = 0) -> pd.DataFrame:
    """Place the nodes in the plane (section 1.12).

    Each component gets a force-directed layout, and the components are packed side by side.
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
        bare = ig.Graph(g.vcount(), g.get_edgelist()).simplify()
        bare.vs["position"] = range(g.vcount())
        with seeded(seed):
            xy = _packed(bare)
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


def _packed(g: ig.Graph) -> np.ndarray:
    """Put the largest component first, and stack the others in columns to its right."""
    xy = np.zeros((g.vcount(), 2))
    parts = sorted(g.decompose(), key=ig.Graph.vcount, reverse=True)
    sides = np.sqrt([part.vcount() for part in parts])
    height = max(sides.max(initial=0), 0.9 * np.sqrt(g.vcount()))
    left = top = column_width = 0.0
    for part, side in zip(parts, sides, strict=True):
        if top + side > height + 1e-9:
            left, top, column_width = left + column_width, 0.0, 0.0
        inside = _connected_layout(part) * (side - 0.8)
        xy[part.vs["position"]] = inside + np.array([left + side / 2, -top - side / 2])
        top, column_width = top + side, max(column_width, side)
    return xy


def _connected_layout(g: ig.Graph) -> np.ndarray:
    """Lay out a connected graph in the unit square around the origin, long side across."""
    if g.vcount() <= 2:
        return np.array([[-0.5, 0], [0.5, 0]])[: g.vcount()] * (g.vcount() - 1)
    if g.vcount() <= SPRING_NODES:
        start = g.layout_fruchterman_reingold(niter=200)
        xy = np.array(g.layout_kamada_kawai(seed=start.coords, maxiter=20 * g.vcount()).coords)
        xy = _spread(xy, gap=0.52 * np.ptp(xy, axis=0).max() / np.sqrt(g.vcount()))
    else:
        grid = g.vcount() > EXACT_FORCE_NODES
        xy = np.array(g.layout_fruchterman_reingold(niter=300, grid=grid).coords)
    xy -= xy.mean(axis=0)
    xy = xy @ np.linalg.svd(xy, full_matrices=False)[2].T
    return (xy - (xy.max(axis=0) + xy.min(axis=0)) / 2) / np.ptp(xy, axis=0).max()


def _spread(xy: np.ndarray, gap: float) -> np.ndarray:
    """Push apart nodes that are closer than `gap`, so that their labels do not overlap."""
    for _ in range(30):
        offsets = xy[:, None] - xy
        lengths = np.hypot(offsets[..., 0], offsets[..., 1])[..., None] + 1e-9
        xy = xy + 0.3 * (offsets / lengths * np.maximum(gap - lengths, 0)).sum(axis=1)
    return xy


def drawable_part(g: ig.Graph, *, max_nodes: int, max_edges: int, seed: Seed = 0) -> np.ndarray:
    """Choose the nodes of a part that is small enough to draw: all of them, if the graph is.

    A random walk keeps the part connected, and its mix of hubs and small nodes recognisable.
    """
    if g.vcount() <= max_nodes and g.ecount() <= max_edges:
        return np.arange(g.vcount())
    start = int(np.argmax(g.degree()))
    with seeded(seed):
        nodes = pd.unique(np.array(g.random_walk(start, 200 * max_nodes, mode="all")))[:max_nodes]
    while len(nodes) > 2 and g.induced_subgraph(nodes).ecount() > max_edges:
        nodes = nodes[: int(0.85 * len(nodes))]
    return np.sort(nodes)
