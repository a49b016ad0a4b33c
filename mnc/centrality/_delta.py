"""Graph efficiency, and delta centrality for any measure of performance (sections 3.3 and 3.6)."""

import numbers
from collections.abc import Callable
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.centrality._kernels.detours import add_losses
from mnc.centrality._members import members
from mnc.centrality._network import Network, Undefined
from mnc.core.arrays import ratio
from mnc.core.brandes import arcs_of
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, Mode, as_graph, node_index, without_edges_at
from mnc.core.notices import progress


def efficiency(graph: GraphLike, *, length: str | None = None, mode: Mode = "out") -> float:
    """Find the mean of 1/distance over all ordered pairs of nodes, F(G) (section 3.3).

    A pair with no path adds 0. Loops and repeats change nothing. NaN with fewer than two nodes.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    length
        Edge attribute holding distances. By default every edge is one step.
    mode
        ``"all"`` ignores edge directions.

    Examples
    --------
    >>> round(mnc.centrality.efficiency(ig.Graph.Formula("a-b-c")), 3)
    0.833
    """
    network = Network(graph, length=length, mode=mode)
    return float(ratio(network.reach[2].sum(), network.n * (network.n - 1)))


def delta(
    graph: GraphLike, performance: Callable[[ig.Graph], float], *, groups: Any = None
) -> pd.Series:
    """Find the share of a performance that is lost when a node or a group closes (3.3 and 3.6).

    Closed nodes stay in the graph and lose their edges. This calls `performance` once per node;
    for the book's two measures, ``table(g, "efficiency")`` and `pandemic_delta` are far faster.
    Section 3.3 of the lesson builds the plain version.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    performance
        Maps an `igraph.Graph` to a number that is positive for the whole graph.
    groups
        Close these groups, given as for `group_table`, instead of single nodes.

    Examples
    --------
    >>> mnc.centrality.delta(ig.Graph.Formula("a-b-c"), ig.Graph.ecount).to_dict()
    {'a': 0.5, 'b': 1.0, 'c': 0.5}
    """
    g = as_graph(graph)
    if not callable(performance):
        raise InputError("performance must be a function of a graph, such as ig.Graph.ecount.")
    if groups is None:
        index, closed = node_index(g), list(np.arange(g.vcount())[:, None])
    else:
        index, closed = members(g, groups)
    return pd.Series(shares_lost(g, performance, closed), index, name="delta")


def efficiency_lost(network: Network) -> np.ndarray:
    """Return `delta` with respect to `efficiency`, from one search per node instead of n."""
    if network.steps.nnz == 0:
        raise Undefined("Delta centrality is undefined: with no edge, there is nothing to lose.")
    forwards, backwards = (
        arcs_of(matrix, lengths=True) for matrix in (network.steps, network.steps.T.tocsr())
    )
    lost = np.zeros(network.n)
    sources = progress(range(network.n), "delta centrality")
    total = sum(add_losses(forwards, backwards, source, lost) for source in sources)
    return np.minimum(lost / total, 1)


def shares_lost(
    g: ig.Graph, performance: Callable[[ig.Graph], float], groups: list[np.ndarray]
) -> np.ndarray:
    """Return the delta centrality of each array of node positions."""
    whole = performance(g.copy())
    if not isinstance(whole, numbers.Real):
        raise InputError(f"performance must return one number, not {type(whole).__name__}.")
    if not 0 < float(whole) < np.inf:
        raise Undefined(
            f"Delta centrality is undefined: the whole graph's performance is {whole:g}, "
            "so there is nothing to lose."
        )
    left = [
        performance(without_edges_at(g, nodes)) for nodes in progress(groups, "delta centrality")
    ]
    return 1 - np.array(left, dtype=float) / whole
