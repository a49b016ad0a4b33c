"""What igraph's `coreness` leaves out: rounds of peeling, weights and theory (section 3.5)."""

import numpy as np
import pandas as pd
from scipy import special

from mnc.centrality._kernels.peeling import links_of, removal_rounds, weakest_first
from mnc.centrality._network import Network
from mnc.core.arguments import integer, number
from mnc.core.arrays import adjacency
from mnc.core.graphs import WEIGHT, GraphLike, per_node


def peel(
    graph: GraphLike,
    *,
    k: float = 2,
    k_in: float = 0,
    k_out: float = 0,
    weight: str | None = WEIGHT,
) -> pd.Series:
    """Peel a graph down to its k-core, and say in which round each node goes (section 3.5).

    A round removes all the nodes whose degree among those left is too low. Loops and repeats count.
    Section 3.5 of the lesson builds the plain version, ``core``.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    k
        The least degree in the core: in plus out, if the graph is directed.
    k_in, k_out
        The least in-degree and out-degree. Set ``k=0`` to use these alone.
    weight
        Edge attribute holding strengths: ``"weight"``, if the graph has it. ``None`` ignores it.
        Sums of strengths then replace degrees.

    Returns
    -------
    pandas.Series
        The round, from 1, or infinity for the nodes of the core.

    Examples
    --------
    >>> mnc.centrality.peel(ig.Graph.Formula("a-b-c-a, c-d-e"), k=2).to_dict()
    {'a': inf, 'b': inf, 'c': inf, 'd': 2.0, 'e': 1.0}
    """
    network = Network(graph, weight=weight)
    k = number("k", k, at_least=0)
    k_in, k_out = number("k_in", k_in, at_least=0), number("k_out", k_out, at_least=0)
    total = k if network.directed else 2 * k  # An undirected edge is an arc both ways.
    into, out_of = network.incoming, network.incoming.T.tocsr()
    degrees = np.array([into.sum(axis=1), out_of.sum(axis=1)])
    # Subtracting weights leaves rounding errors, which must not decide a tie with k.
    least = np.array([k_in, k_out, total]) - 1e-12 * degrees.sum(axis=0)[:, None]
    rounds = removal_rounds(links_of(out_of), links_of(into), degrees, least)
    return per_node(network.g, rounds, "round")


def weighted_coreness(network: Network) -> np.ndarray:
    """Return the largest k for which each node is in the core of total strength k."""
    matrix = adjacency(network.g, network.weights, mode="all")
    return weakest_first(links_of(matrix), matrix.sum(axis=1))


def core_share(mean_degree: float, *, k: int) -> float:
    """Predict the share of a large G(n, p) that lies in its k-core (Figure 3.1).

    It is P(Poisson(μ) ≥ k), where μ is the largest solution of μ = c · P(Poisson(μ) ≥ k − 1) and
    c is the mean degree.

    Parameters
    ----------
    mean_degree
        The expected degree c.
    k
        The least degree in the core.

    Examples
    --------
    >>> [round(mnc.centrality.core_share(c, k=3), 3) for c in (3.3, 3.4, 4)]
    [0.0, 0.368, 0.665]
    """
    c, k = number("mean_degree", mean_degree, at_least=0), integer("k", k)
    if k <= 1:
        return float(-np.expm1(-c)) if k else 1.0
    # The right side rises with μ, so the iteration falls from c to the largest solution.
    mu, previous = c, np.inf
    while previous - mu > 1e-10:
        mu, previous = c * special.gammainc(k - 1, mu), mu
    return float(special.gammainc(k, mu)) if mu > 1e-4 else 0.0
