"""Partitions apart from any edges: matching their numbers, and counting them."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.graphs import GraphLike, as_graph, per_node
from mnc.core.partitions import matched, read_partition


def match(graph: GraphLike, partition: Any, reference: Any) -> pd.Series:
    """Renumber a partition so that its colours agree with another's, as in Figure 5.6.

    Parts are paired one to one so that as many nodes as possible keep their number. A part left
    over gets a new number. The edges play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        The partition to renumber.
    reference
        The partition to agree with. Labels that are not whole numbers count in sorted order.

    Examples
    --------
    >>> mnc.communities.match(ig.Graph(5), list("bbaac"), [0, 0, 1, 1, 1]).tolist()
    [0, 0, 1, 1, 2]
    """
    g = as_graph(graph)
    known, labels = read_partition(g, reference, "reference")
    numbers = matched(read_partition(g, partition)[0], known)
    if len(labels) and pd.api.types.is_integer_dtype(labels):
        fresh = max(labels.max(), -1) + 1 + np.arange(g.vcount())
        numbers = np.r_[labels, fresh][numbers]
    return per_node(g, numbers, "community")


def partition_count(n: int) -> int:
    """Count the partitions of n nodes: the Bell number of section 5.2.

    Parameters
    ----------
    n
        The number of nodes, up to 1,000.

    Examples
    --------
    >>> [mnc.communities.partition_count(n) for n in range(6)]
    [1, 1, 2, 5, 15, 52]
    """
    row = [1]  # Bell's triangle needs only additions.
    for _ in range(integer("n", n, at_most=1000)):
        row = list(itertools.accumulate(row, initial=row[-1]))
    return row[0]
