"""What igraph's `coreness` leaves out: rounds of peeling, weights and theory (section 3.5)."""

import heapq

import numpy as np
import pandas as pd
from scipy import special

from mnc.centrality._network import Network
from mnc.core.arguments import integer, number
from mnc.core.arrays import adjacency
from mnc.core.graphs import GraphLike, per_node
from mnc.core.jit import kernel


def peel(
    graph: GraphLike,
    *,
    k: float = 2,
    k_in: float = 0,
    k_out: float = 0,
    weight: str | None = None,
) -> pd.Series:
    """Peel a graph down to its k-core, and say in which round each node goes (section 3.5).

    A round removes all the nodes whose degree among those left is too low. Loops and repeats count.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    k
        The least degree in the core: in plus out, if the graph is directed.
    k_in, k_out
        The least in-degree and out-degree. Set ``k=0`` to use these alone.
    weight
        Edge attribute holding strengths, whose sums then replace degrees.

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
    least = [number(*given, at_least=0) for given in [("k", k), ("k_in", k_in), ("k_out", k_out)]]
    if not network.directed:  # Each edge is then an arc both ways.
        least[0] *= 2
    into, out_of = network.incoming, network.incoming.T.tocsr()
    degrees = np.array([into.sum(axis=1), out_of.sum(axis=1)])
    # Subtracting weights leaves rounding errors, which must not decide a tie with k.
    bounds = np.array(least) - 1e-12 * degrees.sum(axis=0)[:, None]
    arcs = tuple((m.indptr, m.indices.astype(np.int64), m.data) for m in (out_of, into))
    return per_node(network.g, _rounds(arcs, degrees, bounds), "round")


@kernel
def _rounds(arcs: tuple, degrees: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Row 0 of `degrees` falls along `arcs[0]` and row 1 along `arcs[1]`."""

    def too_low(v: int) -> bool:
        into, out_of = degrees[0, v], degrees[1, v]
        return into + out_of < bounds[v, 0] or into < bounds[v, 1] or out_of < bounds[v, 2]

    rounds = np.full(len(bounds), np.inf)
    queue = [v for v in range(len(bounds)) if too_low(v)]
    for v in queue:
        rounds[v] = 1
    done = 0
    while done < len(queue):
        u = queue[done]
        done += 1
        for side in range(2):
            starts, targets, weights = arcs[side]
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                degrees[side, v] -= weights[e]
                if rounds[v] == np.inf and too_low(v):
                    rounds[v] = rounds[u] + 1
                    queue.append(v)
    return rounds


def weighted_coreness(network: Network) -> np.ndarray:
    """Return the largest k for which each node is in the core of total strength k."""
    matrix = adjacency(network.g, network.weights, mode="all")
    targets = matrix.indices.astype(np.int64)
    return _weakest_first(matrix.indptr, targets, matrix.data, matrix.sum(axis=1))


@kernel
def _weakest_first(
    starts: np.ndarray, targets: np.ndarray, weights: np.ndarray, strength: np.ndarray
) -> np.ndarray:
    coreness, level = np.full(len(strength), np.nan), 0.0
    heap = [(strength[v], v) for v in range(len(strength))]
    heapq.heapify(heap)
    while heap:
        weakest, u = heapq.heappop(heap)
        if np.isnan(coreness[u]):
            coreness[u] = level = max(level, weakest)
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                if np.isnan(coreness[v]):
                    strength[v] -= weights[e]
                    heapq.heappush(heap, (strength[v], v))
    return coreness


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
