"""How alike two partitions are."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import special

from mnc.communities._kernels.expected_mi import expected_mi
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.partitions import contingency, read_partition, renumbered

MEASURES = ["mi", "nmi", "ami", "ri", "ari", "gri", "agri"]


def compare(graph: GraphLike, a: Any, b: Any) -> pd.Series:
    """Measure how alike two partitions of the same nodes are (sections 5.3 and 5.7).

    The adjusted measures are 1 for equal partitions and 0, on average, for unrelated ones.
    The first five agree with scikit-learn, as the book's figures do: MI is in nats, and NMI and
    AMI divide by the mean of the two entropies. GRI and AGRI judge edges where RI and ARI judge
    all pairs. They ignore weights and loops, count every arc and repeat, and are NaN with no edge.
    Lesson 5 builds MI, RI and GRI under "Comparing two partitions".

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    a, b
        A label per node (a Series, dict, list, attribute's name or ``VertexClustering``), or a
        list of sets of nodes. Outliers that share a label count as one part.

    Returns
    -------
    pandas.Series
        ``mi``, ``nmi``, ``ami``, ``ri``, ``ari``, ``gri`` and ``agri``.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> halves = mnc.communities.detect(karate, "girvan_newman", clusters=2)
    >>> mnc.communities.compare(karate, "community", halves).round(2).to_dict()
    {'mi': 0.58, 'nmi': 0.84, 'ami': 0.83, 'ri': 0.94, 'ari': 0.88, 'gri': 0.87, 'agri': 0.43}
    """
    g = as_graph(graph)
    first, _ = read_partition(g, a, "The first partition")
    second, _ = read_partition(g, b, "The second partition")
    if g.vcount() == 0:
        return pd.Series(np.nan, index=MEASURES, name="similarity")
    shared = contingency(first, second).data
    groups = np.bincount(first), np.bincount(second), shared
    pairs = [int((sizes * (sizes - 1) // 2).sum()) for sizes in groups]
    loops = 0 if g.is_simple() else sum(g.is_loop())
    links, both = g.ecount() - loops, renumbered(first * g.vcount() + second)
    inside = (_edges_inside(g, parts) - loops for parts in (first, second, both))
    values = [
        *_information(*groups),
        *(_rand(g.vcount() * (g.vcount() - 1) // 2, *pairs) if g.vcount() > 1 else (1, 1)),
        *(_rand(links, *inside) if links else (np.nan, np.nan)),
    ]
    return pd.Series(values, index=MEASURES, name="similarity", dtype=float)


def ami(a: np.ndarray, b: np.ndarray) -> float:
    """Return the AMI alone, from an array of labels for each partition."""
    a, b = (np.unique(labels, return_inverse=True)[1] for labels in (a, b))
    return _information(np.bincount(a), np.bincount(b), contingency(a, b).data)[2]


def _edges_inside(g: ig.Graph, parts: np.ndarray) -> int:
    # Modularity without its tax is their share, which igraph finds faster than it lists the edges.
    return round(g.modularity(parts.tolist(), resolution=0, directed=False) * g.ecount())


def _rand(total: int, in_a: int, in_b: int, in_both: int) -> tuple[float, float]:
    """Return the share of pairs on which two partitions agree, plain and adjusted for chance."""
    disagreeing = in_a + in_b - 2 * in_both
    if disagreeing == 0:
        return 1, 1
    by_chance = in_a + in_b - 2 * in_a * in_b / total
    return 1 - disagreeing / total, 1 - disagreeing / by_chance


def _information(a: np.ndarray, b: np.ndarray, shared: np.ndarray) -> tuple[float, float, float]:
    """Return MI, NMI and AMI from the sizes of the parts and of their intersections."""
    h_a, h_b, joint = (special.entr(sizes / a.sum()).sum() for sizes in (a, b, shared))
    if len(a) == len(b) == len(shared):
        return h_a, 1, 1
    if min(len(a), len(b)) == 1:
        return 0, 0, 0
    mutual, mean, expected = max(0, h_a + h_b - joint), (h_a + h_b) / 2, expected_mi(a, b)
    return mutual, mutual / mean, (mutual - expected) / (mean - expected)
