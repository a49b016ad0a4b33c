"""Covers apart from any edges: their standard form, and each node's memberships."""

from typing import Any

import numpy as np
import pandas as pd

from mnc.core.covers import as_sets, read_cover
from mnc.core.graphs import GraphLike, as_graph, per_node


def cover(graph: GraphLike, communities: Any) -> list[set[Any]]:
    """Turn communities in any accepted form into a cover: a list of sets of names (chapter 8).

    Every function of `mnc.overlapping` accepts these forms. The edges play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    communities
        A list of sets of names; or a value per node, as a Series, a dict, an attribute's name, a
        flat list or a `VertexClustering`. In the first three, a value may be a tuple of labels.
        A missing label, or −1, means no community. Labels are taken in sorted order.

    Examples
    --------
    >>> mnc.overlapping.cover(ig.Graph(4), {0: [0], 1: [0, 1], 2: [1], 3: []})
    [{0, 1}, {1, 2}]
    >>> mnc.overlapping.cover(ig.Graph(4), [1, 1, 0, -1])
    [{2}, {0, 1}]
    """
    g = as_graph(graph)
    return as_sets(g, read_cover(g, communities))


def membership_counts(graph: GraphLike, cover: Any) -> pd.Series:
    """Count the communities of each node: 0 for an outlier, 2 or more in an overlap (chapter 8).

    Parameters
    ----------
    graph
        An igraph or networkx graph, whose edges play no part.
    cover
        Communities in any form that `cover` takes.

    Examples
    --------
    >>> mnc.overlapping.membership_counts(ig.Graph(4), [{0, 1}, {1, 2}]).tolist()
    [1, 2, 1, 0]
    """
    g = as_graph(graph)
    return per_node(g, read_cover(g, cover).sum(axis=0).astype(np.int64), "communities")
