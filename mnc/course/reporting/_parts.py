"""Parts of a graph, for what cannot take the whole."""

import igraph as ig
import numpy as np

from mnc.core.graphs import largest_component


def subgraph(g: ig.Graph, nodes: np.ndarray) -> ig.Graph:
    """Return the subgraph on sorted nodes, with no copy if they are all of them."""
    return g if len(nodes) == g.vcount() else g.induced_subgraph(nodes.tolist())


def ball(g: ig.Graph, *, max_nodes: int, max_edges: int) -> np.ndarray:
    """Return the sorted nodes nearest to the largest component's best-connected one."""
    giant = largest_component(g)
    centre = giant[np.argmax(g.degree(giant.tolist()))]
    nearest = np.array(g.bfs(int(centre), mode="all")[0][:max_nodes])
    while subgraph(g, np.sort(nearest)).ecount() > max_edges:
        nearest = nearest[: len(nearest) * 2 // 3]
    return np.sort(nearest)
