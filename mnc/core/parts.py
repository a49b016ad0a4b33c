"""Chooses a part of a graph that is too large for a picture or a method."""

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.seeds import Seed, seeded


def small_part(g: ig.Graph, *, max_nodes: int, max_edges: int, seed: Seed = 0) -> np.ndarray:
    """Return the sorted positions of a part within the limits: all of them, if the graph is.

    A random walk keeps the part connected, and its mix of hubs and small nodes recognisable.
    If every component is small, the part is the largest few.
    """
    if g.vcount() <= max_nodes and g.ecount() <= max_edges:
        return np.arange(g.vcount())
    component = np.array(g.connected_components("weak").membership)
    sizes = np.bincount(component)
    if sizes.max() < max_nodes / 2:
        nodes = np.lexsort((component, -sizes[component]))[:max_nodes]
        beyond = np.bincount(component[nodes], minlength=len(sizes)) < sizes
        nodes = nodes[~beyond[component[nodes]]]
    else:
        start = int(np.argmax(np.where(component == sizes.argmax(), g.degree(), -1)))
        with seeded(seed):
            walk = g.random_walk(start, 200 * max_nodes, mode="all")
        nodes = pd.unique(np.array(walk))[:max_nodes]
    while len(nodes) > 2 and g.induced_subgraph(nodes).ecount() > max_edges:
        nodes = nodes[: int(0.85 * len(nodes))]
    return np.sort(nodes)
