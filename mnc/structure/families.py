"""The two families on which the clustering coefficients disagree."""

import math

import igraph as ig
import numpy as np

from mnc.core.arguments import check_edge_count, node_count
from mnc.core.arrays import from_edges


def bike_wheel(n: int) -> ig.Graph:
    """Build B_n: two adjacent hubs, each joined to every one of n rim nodes (section 1.11).

    Parameters
    ----------
    n
        Number of rim nodes. The hubs are nodes 0 and 1.

    Examples
    --------
    >>> mnc.structure.bike_wheel(3).degree()
    [4, 4, 2, 2, 2]
    """
    wheel = ig.Graph.Full_Bipartite(2, node_count(n, at_least=1))
    del wheel.vs["type"]
    wheel.add_edge(0, 1)
    wheel["name"] = "bike wheel"
    return wheel


def lollipop(n: int) -> ig.Graph:
    """Build L_n: a clique on ⌈n^(2/3)⌉ nodes with a path of n edges attached (section 1.11).

    Parameters
    ----------
    n
        Length of the path. The clique's nodes come first.

    Examples
    --------
    >>> mnc.structure.lollipop(5).degree()
    [2, 2, 3, 2, 2, 2, 2, 1]
    """
    n = node_count(n, at_least=1)
    clique = math.ceil(round(n ** (2 / 3), 9))
    check_edge_count(math.comb(clique, 2) + n)
    path = np.arange(clique, clique + n)
    edges = np.vstack([np.transpose(np.triu_indices(clique, 1)), np.c_[path - 1, path]])
    g = from_edges(clique + n, edges)
    g["name"] = "lollipop"
    return g
