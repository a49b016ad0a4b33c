"""A small part of a large hypergraph, for pictures and explorers."""

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.hypergraph import Hypergraph, as_hypergraph

STEPS = 50


def dense_part(
    hypergraph: Hypergraph, *, max_nodes: int = 350, max_edges: int = 400
) -> tuple[np.ndarray, np.ndarray]:
    """Choose nodes near the busiest one, and the whole hyperedges among them (section 7.9).

    A hypergraph within both limits is chosen whole. Weights play no part.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    max_nodes, max_edges
        The most to choose.

    Returns
    -------
    nodes, edges : numpy.ndarray
        Sorted positions, for ``h.select(edges, nodes=nodes)``.

    Examples
    --------
    >>> h = mnc.Hypergraph(["ab", "bc", "cd", "def", "de", "df"])
    >>> nodes, edges = mnc.hypergraphs.dense_part(h, max_nodes=3)
    >>> h.select(edges, nodes=nodes).nodes
    ('d', 'e', 'f')
    """
    h = as_hypergraph(hypergraph)
    max_nodes = integer("max_nodes", max_nodes, at_least=1)
    max_edges = integer("max_edges", max_edges, at_least=1)
    if len(h.vs) <= max_nodes and len(h.sizes) <= max_edges:
        return np.arange(len(h.vs)), np.arange(len(h.sizes))
    order = _nearest_first(h.select((h.sizes > 1) & (h.sizes <= max_nodes)))
    last_member = np.zeros(len(h.sizes), np.int64)
    np.maximum.at(last_member, h.owners, np.argsort(order)[h.members])
    edges = np.argsort(last_member, kind="stable")[:max_edges]
    edges = edges[last_member[edges] < max_nodes]
    count = last_member[edges].max() + 1 if len(edges) else max_nodes
    return np.sort(order[:count]), np.sort(edges)


def _nearest_first(h: Hypergraph) -> np.ndarray:
    """List the nodes hyperedge by hyperedge, in the order that walks from the busiest favour.

    The busiest nodes alone will not do: in a large sparse hypergraph they seldom share one.
    """
    degrees, incidence = h.degree().to_numpy(), h.incidence()
    busiest = np.argsort(-degrees, kind="stable")
    walkers, visits = np.bincount(busiest[:1], minlength=len(degrees)), np.zeros(len(h.sizes))
    for _ in range(STEPS):
        inside = incidence.T @ (walkers / np.maximum(degrees, 1))
        walkers, visits = incidence @ (inside / h.sizes), visits + inside
    nearest = np.argsort(-visits.astype(np.float32), kind="stable")
    return pd.unique(np.r_[h.select(nearest).members, busiest])
