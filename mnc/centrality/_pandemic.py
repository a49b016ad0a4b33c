"""The pandemic measure of section 3.7, and delta centrality with respect to it."""

import numpy as np
import pandas as pd

from mnc.centrality._network import Network
from mnc.centrality._solvers import factorise
from mnc.centrality._table import join_ties
from mnc.centrality.matrix_measures import attenuation, katz
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, per_node
from mnc.core.notices import progress

MAX_NODES = 20_000
COLUMNS_AT_ONCE = 64


def pandemic(graph: GraphLike, *, alpha: float = 0.1) -> float:
    """Find P(G), the expected number of outbreaks that one random outbreak leads to (3.7).

    An outbreak lasts a round and crosses each outgoing edge, loops and repeats included, with
    probability α. P(G) is the mean Katz centrality, so it counts the first outbreak, and counts
    twice a node that is infected twice in a round. Weights play no part. NaN if there are no nodes.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    alpha
        The chance of crossing an edge, below ``1 / leading_eigenvalue(g, weight=None)``.

    Examples
    --------
    >>> round(mnc.centrality.pandemic(ig.Graph.Ring(5), alpha=0.25), 9)
    2.0
    """
    return float(katz(graph, alpha=alpha, weight=None).mean())


def pandemic_delta(graph: GraphLike, *, alpha: float = 0.1) -> pd.Series:
    """Find the share of `pandemic` that closing each node prevents (Figure 3.11).

    The values are those of `delta`, from one factorisation instead of one per node.

    Parameters
    ----------
    graph
        An igraph or networkx graph of up to 20,000 nodes.
    alpha
        As for `pandemic`.

    Examples
    --------
    >>> mnc.centrality.pandemic_delta(ig.Graph.Formula("a-b, z"), alpha=0.5).round(9).to_dict()
    {'a': 0.4, 'b': 0.4, 'z': 0.0}
    """
    network = Network(as_graph(graph, min_nodes=1), alpha=alpha)
    n = network.n
    if n > MAX_NODES:
        raise InputError(
            f"pandemic_delta takes up to {MAX_NODES:,} nodes, not {n:,}. Close a few candidates "
            "with delta(g, pandemic, groups=...)."
        )
    walks = factorise(network.incoming, attenuation(network))
    ending, starting = walks.solve(np.ones(n)), walks.solve(np.ones(n), "T")
    returning = np.concatenate(
        [
            walks.solve(np.eye(n, min(COLUMNS_AT_ONCE, n - first), -first)).diagonal(-first).copy()
            for first in progress(range(0, n, COLUMNS_AT_ONCE), "delta centrality")
        ]
    )
    # Split a walk through v at its first visit. Only v's walk of no steps survives the closure.
    through = ending / returning * starting
    return per_node(network.g, join_ties((through - 1) / ending.sum()), "delta")
