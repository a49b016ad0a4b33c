"""How alike two partitions are."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import special

from mnc.core.graphs import GraphLike, as_graph
from mnc.core.partitions import contingency, read_partition, renumbered

MEASURES = ["mi", "nmi", "ami", "ri", "ari", "gri", "agri"]


def compare(graph: GraphLike, a: Any, b: Any) -> pd.Series:
    """Measure how alike two partitions of the same nodes are (sections 5.3 and 5.7).

    The adjusted measures are 1 for equal partitions and 0, on average, for unrelated ones.
    The first five agree with scikit-learn, as the book's figures do: MI is in nats, and NMI and
    AMI divide by the mean of the two entropies. GRI and AGRI judge edges where RI and ARI judge
    all pairs. They leave out loops, count every arc and repeat, and are NaN with no edge.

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
    both = renumbered(first * g.vcount() + second)
    loops = _edges_inside(g, np.arange(g.vcount()))
    kept = [_edges_inside(g, parts) - loops for parts in (first, second, both)]
    values = [
        *_information(*groups),
        *(_rand(g.vcount() * (g.vcount() - 1) // 2, *pairs) if g.vcount() > 1 else (1, 1)),
        *(_rand(g.ecount() - loops, *kept) if g.ecount() > loops else (np.nan, np.nan)),
    ]
    return pd.Series(values, index=MEASURES, name="similarity", dtype=float)


def ami(a: np.ndarray, b: np.ndarray) -> float:
    """Return the AMI alone, from an array of labels for each partition."""
    a, b = (np.unique(labels, return_inverse=True)[1] for labels in (a, b))
    return _information(np.bincount(a), np.bincount(b), contingency(a, b).data)[2]


def _edges_inside(g: ig.Graph, parts: np.ndarray) -> int:
    """Count them as modularity without its tax, which spares taking the edges out of igraph."""
    return round(g.ecount() * g.modularity(parts.tolist(), resolution=0)) if g.ecount() else 0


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
    mutual, mean, expected = max(0, h_a + h_b - joint), (h_a + h_b) / 2, _expected_mi(a, b)
    return mutual, mutual / mean, (mutual - expected) / (mean - expected)


def _expected_mi(a: np.ndarray, b: np.ndarray) -> float:
    """Average MI over random partitions with the same sizes.

    scikit-learn visits every pair of parts, which takes long when there are thousands. Parts of
    one size give equal terms, and n nodes allow only about √(2n) different sizes.
    """
    n = a.sum()
    log_factorial = special.gammaln(np.arange(n + 1) + 1)

    def log_choose(top: Any, bottom: Any) -> np.ndarray:
        return log_factorial[top] - log_factorial[bottom] - log_factorial[top - bottom]

    others, copies = np.unique(b, return_counts=True)
    expected = 0.0
    for size, repeats in zip(*np.unique(a, return_counts=True), strict=True):
        mean = size * others / n
        reach = 10 * np.sqrt(mean) + 40  # By Chernoff's bound, the chance beyond is below 1e-21.
        low = np.maximum(np.maximum(1, size + others - n), mean - reach).astype(np.int64)
        high = np.minimum(np.minimum(size, others), mean + reach).astype(np.int64)
        lengths = high - low + 1
        column = np.repeat(np.arange(len(others)), lengths)
        shared = np.arange(len(column)) + (low - lengths.cumsum() + lengths)[column]
        other = others[column]
        chance = np.exp(
            log_choose(size, shared) + log_choose(n - size, other - shared) - log_choose(n, other)
        )
        terms = chance * shared / n * np.log(shared / mean[column])
        expected += repeats * (copies[column] * terms).sum()
    return expected
