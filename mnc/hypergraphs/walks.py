"""Components and centralities along s-walks."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc import centrality
from mnc.core.graphs import per_node
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.hypergraphs.projections import pair_sums, s_graph


def s_components(hypergraph: Hypergraph, *, s: int = 1) -> pd.Series:
    """Group the nodes that s-walks connect (section 7.6).

    Each step of an s-walk joins two nodes that share at least s hyperedges. Repeated hyperedges
    count and weights do not. A node that can take no step is a component of its own.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. For components of hyperedges, pass ``h.dual()``.
    s
        The smallest overlap that counts.

    Examples
    --------
    >>> mnc.hypergraphs.s_components(mnc.datasets.load("toy-hypergraph"), s=2).to_dict()
    {'A': 0, 'B': 0, 'C': 0, 'D': 1, 'E': 1, 'F': 1, 'G': 2}
    """
    g = s_graph(hypergraph, s=s)
    return per_node(g, np.array(g.connected_components().membership, np.int64), "component")


def s_profile(hypergraph: Hypergraph) -> pd.DataFrame:
    """Follow the s-components from s = 1 until every node is alone (section 7.6).

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. For components of hyperedges, pass ``h.dual()``.

    Returns
    -------
    pandas.DataFrame
        By s: the number of ``components``, and the nodes in the ``largest``.

    Examples
    --------
    >>> mnc.hypergraphs.s_profile(mnc.datasets.load("toy-hypergraph"))
       components  largest
    s
    1           1        7
    2           3        3
    3           7        1
    """
    h = as_hypergraph(hypergraph)
    n = len(h.vs)
    pairs, shared = pair_sums(h, np.ones(len(h.sizes), np.int64))
    # Components change only at an overlap that occurs, and hold for the values of s below it.
    levels = np.append(np.unique(shared), shared.max(initial=0) + 1)
    rows = []
    for s in levels:
        pairs, shared = pairs[shared >= s], shared[shared >= s]
        links = sparse.coo_array((shared, tuple(pairs.T)), shape=(n, n))
        count, labels = csgraph.connected_components(links, directed=False)
        rows.append((count, np.bincount(labels).max(initial=0)))
    return pd.DataFrame(
        np.repeat(rows, np.diff(levels, prepend=0), axis=0),
        index=pd.RangeIndex(1, levels[-1] + 1, name="s"),
        columns=["components", "largest"],
    )


def s_centrality(hypergraph: Hypergraph, *, s: int = 1) -> pd.DataFrame:
    """Measure each node along s-walks (section 7.6, Table 7.4).

    Scores are scaled by the whole number of nodes, not by component, and ignore weights.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. To measure hyperedges, pass ``h.dual()``.
    s
        The smallest overlap that counts.

    Returns
    -------
    pandas.DataFrame
        ``harmonic``, ``betweenness``, and ``clustering``: the share of the s-wedges around a node
        that close, which is NaN if it has none.

    Examples
    --------
    >>> table = mnc.hypergraphs.s_centrality(mnc.datasets.load("toy-hypergraph"), s=2)
    >>> table.loc["A"].round(3).to_dict()
    {'harmonic': 0.333, 'betweenness': 0.067, 'clustering': 0.0}
    """
    g = s_graph(hypergraph, s=s)
    table = centrality.table(g, ["harmonic", "betweenness"], weight=None)
    return table.assign(clustering=np.array(g.transitivity_local_undirected(), dtype=float))
