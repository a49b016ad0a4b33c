"""What is left of a graph once given nodes are gone."""

from collections.abc import Iterable
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, node_index, node_position
from mnc.robustness._kernels.components import largest_after_removals


def order_parameter(graph: GraphLike, order: Iterable[Any]) -> pd.Series:
    """Follow the largest component as nodes are removed in a given order (section 10.1).

    Its size is divided by the *original* number of nodes, so the curve never rises. The whole
    curve takes near-linear time. Direction, loops and repeats play no part. The empty graph gives
    NaN.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    order
        Some or all of the nodes, each once: names, or positions if the graph has no names.

    Returns
    -------
    pandas.Series
        The order parameter by number of nodes removed, from 0.

    Examples
    --------
    >>> mnc.robustness.order_parameter(ig.Graph.Formula("a-b-c-d-e"), ["b", "d"]).tolist()
    [1.0, 0.6, 0.2]
    """
    g = as_graph(graph)
    return as_curve(largest_sizes(adjacency(g, mode="all"), _positions(g, "order", order)), g)


def component_sizes(graph: GraphLike, removed: Iterable[Any]) -> pd.Series:
    """List the sizes of the components that are left without some nodes (section 10.1).

    Direction, loops and repeats play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    removed
        Nodes, each once: names, or positions if the graph has no names.

    Returns
    -------
    pandas.Series
        Sizes by rank, from 1 for the largest.

    Examples
    --------
    >>> mnc.robustness.component_sizes(ig.Graph.Formula("a-b-c-d-e"), ["b"]).to_dict()
    {1: 3, 2: 1}
    """
    g = as_graph(graph)
    kept = np.delete(np.arange(g.vcount()), _positions(g, "removed", removed))
    sizes = sorted(g.induced_subgraph(kept).connected_components("weak").sizes(), reverse=True)
    return pd.Series(sizes, pd.RangeIndex(1, len(sizes) + 1, name="rank"), np.int64, "size")


def _positions(g: ig.Graph, what: str, nodes: Any) -> np.ndarray:
    if isinstance(nodes, str | dict) or not isinstance(nodes, Iterable):
        raise InputError(f"{what} must be a list of nodes, not {type(nodes).__name__}.")
    try:
        given = pd.Index(list(nodes), tupleize_cols=False)
        positions = node_index(g).get_indexer(given)
    except (TypeError, pd.errors.InvalidIndexError):
        raise InputError(f"{what} must be a flat list of node names.") from None
    if (positions < 0).any():
        try:
            node_position(g, given[positions < 0].tolist()[0])
        except InputError as error:
            raise InputError(f"{error} Give names, or positions if there are no names.") from None
    if (positions < 0).any():
        raise InputError(f"{what} must list nodes, not True or False for each.")
    if not given.is_unique:
        repeated = given[given.duplicated()].tolist()[0]
        raise InputError(f"{what} lists {repeated!r} twice. A node can be removed only once.")
    return positions.astype(np.int64)


def as_curve(sizes: np.ndarray, g: ig.Graph) -> pd.Series:
    """Label sizes of the largest component as an order parameter."""
    index = pd.RangeIndex(len(sizes), name="removed")
    return pd.Series(sizes / (g.vcount() or np.nan), index, name="order parameter")


def largest_sizes(matrix: sparse.csr_array, order: np.ndarray) -> np.ndarray:
    """Return the size of the largest component after 0, 1, … of the positions in `order` go."""
    whole = np.r_[order, np.delete(np.arange(matrix.shape[0]), order)]
    return largest_after_removals(matrix.indptr, matrix.indices, whole)[: len(order) + 1]
