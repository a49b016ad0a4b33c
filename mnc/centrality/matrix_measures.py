"""Measures from the adjacency matrix (section 3.2)."""

import contextlib
import functools
import random
import warnings

import igraph as ig
import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from mnc.centrality._network import Network, Undefined
from mnc.centrality._solvers import DENSE_ROWS, TIE, walk_sums
from mnc.core.arrays import ratio
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, Mode, per_node
from mnc.core.seeds import igraph_drawing_from

# Below this, an entry of an eigenvector is rounding noise.
DECIMALS = 14
USE_OTHERS = "Use Katz or PageRank"
_thread_pools = functools.cache(ThreadpoolController)


def leading_eigenvalue(graph: GraphLike, *, weight: str | None = WEIGHT) -> float:
    """Find the leading eigenvalue λ of the adjacency matrix (section 3.2).

    Katz centrality needs α < 1/λ. Any graph will do: λ is 0 if it is acyclic or has no edges.
    Repeats add up, and an undirected loop counts twice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    weight
        Edge attribute holding strengths: ``"weight"``, if the graph has it. ``None`` ignores it.

    Examples
    --------
    >>> round(mnc.centrality.leading_eigenvalue(ig.Graph.Star(5)), 9)
    2.0
    """
    return float(Network(graph, weight=weight).spectrum.value)


def katz(graph: GraphLike, *, alpha: float | None = None, weight: str | None = WEIGHT) -> pd.Series:
    """Count the walks that end at each node, a walk of k steps as α to the power k (section 3.2).

    The values are not rescaled, so each is at least 1. Walks follow edge directions, and the graph
    need not be connected. Repeats add up, and an undirected loop counts twice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    alpha
        The attenuation factor, below 1 and below 1/λ (see `leading_eigenvalue`). The default is
        1/(2λ), with λ taken to be at least 1 and at least the largest strength.
    weight
        Edge attribute holding strengths: ``"weight"``, if the graph has it. ``None`` ignores it.
        Strengths multiply along a walk.

    Raises
    ------
    mnc.InputError
        If α is too large. The message states the bound.

    Examples
    --------
    >>> mnc.centrality.katz(ig.Graph.Formula("a->b->c->d, a->c"), alpha=0.5).to_dict()
    {'a': 1.0, 'b': 1.5, 'c': 2.25, 'd': 2.125}
    """
    network = Network(graph, weight=weight, alpha=alpha)
    return per_node(network.g, katz_scores(network), "katz")


def attenuation(network: Network) -> float:
    """Return Katz's α: the caller's if the sum over walks converges, or else the default."""
    alpha = network.alpha
    # No eigenvalue exceeds the largest row sum, and on a large grid λ itself takes seconds.
    if alpha is not None and alpha * network.incoming.sum(axis=1).max(initial=1) < 1 - TIE:
        return alpha
    value = network.spectrum.value
    if alpha is None:
        return 0.5 / max(value, network.incoming.data.max(initial=1))
    if value >= 1 and alpha * value >= 1 - TIE:
        raise InputError(
            f"alpha must be below 1/λ = {1 / value:.6g}, where λ = {value:.6g} is the graph's "
            f"leading eigenvalue. At alpha = {alpha:g} the sum over walks is infinite."
        )
    if alpha >= 1:
        raise InputError(f"alpha must be below 1, so that long walks count less, not {alpha:g}.")
    return alpha


def katz_scores(network: Network) -> np.ndarray:
    """Return Katz centrality in node order."""
    scores = walk_sums(network.incoming, attenuation(network))
    if not np.isfinite(scores).all():
        raise InputError("The number of walks overflows. Use a smaller alpha.")
    return scores


def degree(network: Network, mode: Mode) -> np.ndarray:
    """Return degree centrality. The book's weights are at most 1, so larger ones are scaled."""
    g, weights = network.g, network.weights
    if weights is None:
        sums = g.degree(mode=mode)
    else:
        sums = g.strength(mode=mode, weights=(weights / weights.max(initial=1)).tolist())
    ways = 2 if network.directed and mode == "all" else 1
    return ratio(np.array(sums, dtype=float), ways * (network.n - 1))


def eigenvector(network: Network) -> np.ndarray:
    """Return eigenvector centrality, which flows along the arcs."""
    if (scores := _eigenvector_by_igraph(network)) is not None:
        return scores.round(DECIMALS)
    spectrum = network.spectrum
    if spectrum.value == 0:
        cause = "is acyclic" if network.incoming.nnz else "has no edges (it is disconnected)"
        raise Undefined(f"Eigenvector centrality is undefined: the graph {cause}. {USE_OTHERS}.")
    if spectrum.components > 1:
        kind = "strong " if network.directed else ""
        raise Undefined(
            "Eigenvector centrality is undefined: the graph is disconnected, with "
            f"{spectrum.components:,} {kind}components. {USE_OTHERS}, or keep the largest "
            "component with g.connected_components().giant()."
        )
    return spectrum.vector.round(DECIMALS)


class _NoNoise(random.Random):
    """igraph adds noise to its starting scores, which gives one of two twin clusters all."""

    def random(self) -> float:
        return 0.5

    def getrandbits(self, k: int) -> int:
        return 1 << (k - 1)


def _eigenvector_by_igraph(network: Network) -> np.ndarray | None:
    """Let igraph solve the common, easy case: copying the edges out takes as long as solving."""
    g, weights = network.g, network.weights
    if network.n <= DENSE_ROWS or network.directed or weights is not None or not g.is_connected():
        return None
    options = ig.ARPACKOptions()
    options.maxiter, options.tol = 10, 1e-14
    with (
        igraph_drawing_from(_NoNoise()),
        warnings.catch_warnings(action="always", record=True) as doubts,
        contextlib.suppress(ig.InternalError),
    ):
        scores = g.eigenvector_centrality(arpack_options=options)
        return None if doubts else np.array(scores)
    return None


def pagerank(network: Network) -> np.ndarray:
    """Return PageRank."""
    weights = None if network.weights is None else network.weights.tolist()
    # On several threads igraph's solver races, and its last digits change between calls.
    with _thread_pools().limit(limits=1, user_api="openmp"):
        return np.array(network.g.pagerank(damping=network.damping, weights=weights))


def hits(network: Network, *, authority: bool) -> np.ndarray:
    """Return the hub or the authority scores."""
    found = network.hits
    if found.value == 0 or found.tied:
        cause = "disconnected sets of links tie for the lead" if found.tied else "there is no edge"
        raise Undefined(f"Hub and authority scores are undefined: {cause}. {USE_OTHERS}.")
    scores = np.split(found.vector, 2)[authority]
    return (scores / scores.max()).round(DECIMALS)
