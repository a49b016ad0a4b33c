"""How alike two covers are, and how alike chance alone makes them."""

from typing import Any

import numpy as np
from scipy import sparse, special

from mnc.core.covers import incidence, read_cover, write_cover
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.seeds import Seed, generator


def onmi(graph: GraphLike, a: Any, b: Any) -> float:
    """Compare two covers by overlapping normalised mutual information (chapter 8).

    This is the version of McDaid, Greene and Hurley, normalised by the larger entropy. It is 1 for
    equal covers, and differs from NMI even on partitions. As in their program, nodes that are in
    neither cover do not count. An empty cover scores 0, and two empty ones NaN.

    Parameters
    ----------
    graph
        An igraph or networkx graph, whose edges play no part.
    a, b
        Covers or partitions, in any form that `cover` takes.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> found = mnc.overlapping.clique_percolation(karate, k=3)
    >>> round(mnc.overlapping.onmi(karate, found, "community"), 3)
    0.165
    """
    g = as_graph(graph)
    return matrix_onmi(read_cover(g, a), read_cover(g, b))


def matrix_onmi(x: sparse.csr_array, y: sparse.csr_array) -> float:
    """Do the work of `onmi` on community × node matrices."""
    if x.nnz == 0 or y.nnz == 0:
        return 0.0 if x.nnz or y.nnz else np.nan
    n = len(np.union1d(x.indices, y.indices))

    def h(count: np.ndarray) -> np.ndarray:
        return special.entr(count / n)

    sizes = np.diff(x.indptr), np.diff(y.indptr)
    entropies = [h(size) + h(n - size) for size in sizes]
    # Only communities that share a node can explain each other.
    shared = (x @ y.T).tocoo()
    both = shared.data
    only_x, only_y = sizes[0][shared.row] - both, sizes[1][shared.col] - both
    agree, differ = h(both) + h(n - both - only_x - only_y), h(only_x) + h(only_y)
    mutual = entropies[0][shared.row] + entropies[1][shared.col] - agree - differ
    mutual[agree <= differ] = 0
    explained = 0.0
    for rows, size in zip(shared.coords, sizes, strict=True):
        best = np.zeros(len(size))
        np.maximum.at(best, rows, mutual)
        explained += best.sum() / 2
    largest = max(entropy.sum() for entropy in entropies)
    return round(float(explained / largest), 14) if largest else 1.0


def shuffled(graph: GraphLike, cover: Any, *, seed: Seed = None) -> list[set[Any]]:
    """Deal a cover's memberships out again at random, as a baseline for `onmi` (section 8.1).

    Communities keep their sizes and nodes their number of communities, except that a node dealt
    twice to one community counts once.

    Parameters
    ----------
    graph
        An igraph or networkx graph, whose edges play no part.
    cover
        Communities in any form that `cover` takes.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> [len(part) for part in mnc.overlapping.shuffled(ig.Graph(9), [{0, 1}, {2, 3, 4}], seed=1)]
    [3, 2]
    """
    g = as_graph(graph)
    communities, nodes = read_cover(g, cover).nonzero()
    return write_cover(g, incidence(communities, generator(seed).permutation(nodes), g.vcount()))
