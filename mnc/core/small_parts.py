"""Chooses a part of a graph that is too large for a picture or a method."""

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.graphs import largest_component
from mnc.core.seeds import Seed, seeded

HUB_DEGREE = 20
# A walk this long that has shown no hub never will.
LONG_WALK = 500


def small_part(g: ig.Graph, *, max_nodes: int, max_edges: int, seed: Seed = 0) -> np.ndarray:
    """Return the sorted positions of a part within the limits: all of them, if the graph is.

    A random walk keeps the part connected, and its mix of hubs and small nodes recognisable.
    Where it would leave only a thin trail, as in a lattice, the part is a `ball`.
    If every component is small, the part is the largest few.
    """
    if g.vcount() <= max_nodes and g.ecount() <= max_edges:
        return np.arange(g.vcount())
    component = np.array(g.connected_components("weak").membership)
    sizes = np.bincount(component)
    if sizes.max() < max_nodes / 2:
        by_component_size = np.lexsort((component, -sizes[component]))
        nodes = by_component_size[:max_nodes]
        is_whole = np.bincount(component[nodes], minlength=len(sizes)) == sizes
        return _first(g, nodes[is_whole[component[nodes]]], max_edges)
    if g.maxdegree() >= HUB_DEGREE:
        with seeded(seed):
            walk = g.random_walk(_centre(g), 200 * max_nodes, mode="all")
        nodes = pd.unique(np.array(walk))[:max_nodes]
        if len(nodes) < LONG_WALK or g.induced_subgraph(nodes).maxdegree() >= HUB_DEGREE:
            return _first(g, nodes, max_edges)
    return ball(g, max_nodes=max_nodes, max_edges=max_edges)


def ball(g: ig.Graph, *, max_nodes: int, max_edges: int) -> np.ndarray:
    """Return the sorted nodes nearest to the largest component's best-connected one."""
    return _first(g, np.array(g.bfs(_centre(g), mode="all")[0][:max_nodes]), max_edges)


def subgraph(g: ig.Graph, nodes: np.ndarray) -> ig.Graph:
    """Return the subgraph on sorted nodes, with no copy if they are all of them."""
    return g if len(nodes) == g.vcount() else g.induced_subgraph(nodes.tolist())


def _centre(g: ig.Graph) -> int:
    giant = largest_component(g)
    return int(giant[np.argmax(g.degree(giant.tolist()))])


def _first(g: ig.Graph, nodes: np.ndarray, max_edges: int) -> np.ndarray:
    """Drop nodes from the end until few enough edges join them, and sort the rest."""
    while len(nodes) > 2 and subgraph(g, nodes).ecount() > max_edges:
        nodes = nodes[: int(0.85 * len(nodes))]
    return np.sort(nodes)
