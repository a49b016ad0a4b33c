"""Graphs made from a hypergraph."""

import math

import igraph as ig
import numpy as np
from scipy import sparse

from mnc.core.arguments import MAX_EDGES, integer, one_of
from mnc.core.arrays import from_edges, with_edges
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph, as_hypergraph


def two_section(hypergraph: Hypergraph, *, keep: str = "strength") -> ig.Graph:
    """Replace each hyperedge by a clique (section 7.2).

    Every node stays, with its attributes. Singleton hyperedges add no edge. Time and memory follow
    the number of pairs inside hyperedges, which is linear in the incidences if sizes are bounded.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    keep
        What the edge weights preserve. A hyperedge of weight w and size d gives each of its pairs
        w/(d − 1) for ``"strength"`` (of each node; the book's experiments), w/C(d, 2) for
        ``"total"`` (of all weights), or w for ``"count"``.

    Returns
    -------
    igraph.Graph
        A simple graph with ``es["weight"]``.

    Examples
    --------
    >>> g = mnc.hypergraphs.two_section(mnc.Hypergraph(["abc", "bc"]))
    >>> g.get_edgelist(), g.es["weight"]
    ([(0, 1), (0, 2), (1, 2)], [0.5, 0.5, 1.5])
    """
    h = as_hypergraph(hypergraph)
    others = np.maximum(h.sizes - 1, 1)
    divisors = {"strength": others, "total": others * (others + 1) / 2, "count": 1}
    pairs, weights = pair_sums(h, h.weights / divisors[one_of("keep", keep, divisors)])
    return _on_nodes(h, pairs, "weight", weights)


def s_graph(hypergraph: Hypergraph, *, s: int = 1) -> ig.Graph:
    """Join the nodes that share at least s hyperedges (section 7.6).

    Walks in this graph are the s-walks on nodes, so igraph's ``distances``, ``diameter`` and
    ``transitivity_undirected`` give the s-distances, s-diameter and s-clustering coefficient.
    Repeated hyperedges count and weights do not. Every node stays.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    s
        The smallest overlap that counts.

    Returns
    -------
    igraph.Graph
        ``es["shared"]`` is the number of hyperedges that hold both ends.

    Examples
    --------
    >>> g = mnc.hypergraphs.s_graph(mnc.datasets.load("toy-hypergraph"), s=2)
    >>> g.distances("B", ["A", "C", "D"])
    [[1, 2, inf]]
    """
    h, s = as_hypergraph(hypergraph), integer("s", s, at_least=1)
    pairs, shared = pair_sums(h, np.ones(len(h.sizes), np.int64))
    return _on_nodes(h, pairs[shared >= s], "shared", shared[shared >= s])


def line_graph(hypergraph: Hypergraph, *, s: int = 1) -> ig.Graph:
    """Join the hyperedges that share at least s nodes (sections 7.2, 7.6 and 7.7).

    Node j is hyperedge j, and walks in this graph are the s-walks on hyperedges.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    s
        The smallest overlap that counts.

    Returns
    -------
    igraph.Graph
        Edges carry two similarities: ``shared`` is |e ∩ f|, and ``jaccard`` is that over |e ∪ f|.

    Examples
    --------
    >>> g = mnc.hypergraphs.line_graph(mnc.Hypergraph(["abc", "bcd", "de"]))
    >>> g.get_edgelist(), g.es["shared"], g.es["jaccard"]
    ([(0, 1), (1, 2)], [2, 1], [0.5, 0.25])
    """
    h, s = as_hypergraph(hypergraph), integer("s", s, at_least=1)
    pairs, shared = pair_sums(h.dual(), np.ones(len(h.vs), np.int64))
    pairs, shared = pairs[shared >= s], shared[shared >= s]
    g = from_edges(len(h.sizes), pairs)
    g.es["shared"] = shared.tolist()
    g.es["jaccard"] = (shared / (h.sizes[pairs].sum(axis=1) - shared)).tolist()
    return g


def incidence_graph(hypergraph: Hypergraph) -> ig.Graph:
    """Join each node to its hyperedges, in a bipartite graph that loses nothing (section 7.2).

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Returns
    -------
    igraph.Graph
        The n nodes come first, and hyperedge j is at position n + j. ``vs["type"]`` is True for a
        hyperedge, ``vs["label"]`` holds names and hyperedge numbers, and ``es["weight"]`` is the
        hyperedge's weight.

    Examples
    --------
    >>> g = mnc.hypergraphs.incidence_graph(mnc.Hypergraph(["abc", "cd"]))
    >>> g.vs["label"], g.degree()
    (['a', 'b', 'c', 'd', 0, 1], [1, 1, 2, 1, 3, 2])
    """
    h = as_hypergraph(hypergraph)
    n, m = len(h.vs), len(h.sizes)
    g = from_edges(n + m, np.c_[h.members, n + h.owners])
    g.vs["type"], g.vs["label"] = [False] * n + [True] * m, [*h.nodes, *range(m)]
    g.es["weight"] = h.weights.repeat(h.sizes).tolist()
    return g


def pair_sums(h: Hypergraph, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """List the pairs u < v that share a hyperedge, in order, and add up their values."""
    check_pair_count(h)
    incidence = h.incidence()
    scaled = sparse.csr_array(
        (values.repeat(h.sizes), incidence.indices, incidence.indptr), shape=incidence.shape[::-1]
    )
    sums = incidence.tocsr() @ scaled
    sums.sort_indices()
    rows = np.arange(len(h.vs)).repeat(np.diff(sums.indptr))
    upper = rows < sums.indices
    return np.c_[rows[upper], sums.indices[upper]], sums.data[upper]


def check_pair_count(h: Hypergraph) -> None:
    """Refuse a hypergraph whose cliques would not fit in memory."""
    pairs = min(int(h.sizes @ (h.sizes - 1)) // 2, math.comb(len(h.vs), 2))
    if pairs > MAX_EDGES:
        raise InputError(
            f"This needs a graph of up to {pairs:,} edges, and the limit is {MAX_EDGES:,}. Leave "
            "out the largest hyperedges (for a line graph, the busiest nodes) with h.select."
        )


def _on_nodes(h: Hypergraph, pairs: np.ndarray, attribute: str, values: np.ndarray) -> ig.Graph:
    g = with_edges(h.node_graph, pairs)
    g.es[attribute] = values.tolist()
    for key in h.node_graph.attributes():
        g[key] = h[key]
    return g
