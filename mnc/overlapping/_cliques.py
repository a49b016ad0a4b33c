"""Clique percolation, and the pruning that comes before it."""

from itertools import chain
from typing import Any

import igraph as ig
import numpy as np

from mnc.communities import ecg
from mnc.core.arguments import integer
from mnc.core.covers import incidence, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, as_simple
from mnc.core.jit import kernel
from mnc.core.notices import progress, status
from mnc.core.seeds import Seed

MAX_CLIQUES = 5_000_000
CLIQUES_PER_CALL = 2000
QUICK_EDGES = 100_000


def clique_percolation(graph: GraphLike, *, k: int = 3) -> list[set[Any]]:
    """Find the communities that a k-clique sweeps out as it moves a node at a time (section 8.1).

    Two k-cliques are adjacent if they share k − 1 nodes. A node in no k-clique is in no community.
    Direction, loops and repeats are left out, with a notice. To use weights, drop the weak edges
    first. A graph so dense that it has over 5 million maximal cliques is refused.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    k
        The clique size, from 2, which gives the components that have an edge.

    Returns
    -------
    list of set
        A cover, largest community first.

    Examples
    --------
    >>> bow_tie = ig.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (2, 4)])
    >>> mnc.overlapping.clique_percolation(bow_tie, k=3)
    [{0, 1, 2}, {2, 3, 4}]
    """
    g, k = as_simple(graph), integer("k", k, at_least=2)
    with status("Listing cliques…", when=g.ecount() > QUICK_EDGES):
        cliques = _covering_cliques(g, k)
    if not cliques:
        return []
    sizes = np.fromiter(map(len, cliques), np.int64, len(cliques))
    nodes = np.fromiter(chain.from_iterable(cliques), np.int64, sizes.sum())
    labels = _percolate(nodes, sizes, k, g.vcount())
    return write_cover(g, incidence(labels.repeat(sizes), nodes, g.vcount()))


def triangle_bound(g: ig.Graph) -> float:
    """Bound the number of triangles of a simple graph, counting them only if there may be many."""
    degrees = np.array(g.degree(), dtype=float)
    closable = (degrees * (degrees - 1)).sum() / 6
    return closable if closable <= MAX_CLIQUES else closable * g.transitivity_undirected()


def _covering_cliques(g: ig.Graph, k: int) -> list[tuple[int, ...]]:
    """List cliques of at least k nodes, such that every k-clique lies in one of them."""
    if k == 2:
        return g.get_edgelist()
    if k == 3 and triangle_bound(g) <= MAX_CLIQUES:
        return g.list_triangles()
    # One large clique holds countless k-cliques, which all percolate into each other.
    cliques = g.maximal_cliques(min=k, max_results=MAX_CLIQUES + 1) if k <= g.vcount() else []
    if len(cliques) > MAX_CLIQUES:
        raise InputError(
            f"The graph has over {MAX_CLIQUES:,} maximal cliques of {k} or more nodes, which is "
            "too dense for clique percolation. Drop its weakest edges first."
        )
    return cliques


def _percolate(nodes: np.ndarray, sizes: np.ndarray, k: int, n: int) -> np.ndarray:
    """Label the cliques, so that two which share k − 1 nodes have the same label."""
    starts = np.append(0, sizes.cumsum())
    rank = np.argsort(np.argsort(np.bincount(nodes, minlength=n), kind="stable"))
    cliques = np.arange(len(sizes)).repeat(sizes)
    ranks = np.sort(cliques * n + rank[nodes]) % n
    # Adjacent cliques still share a node if each forgets its k − 2 busiest. This skips the hubs.
    quiet = np.arange(len(nodes)) < starts[cliques + 1] - (k - 2)
    by_node = incidence(ranks[quiet], cliques[quiet], len(sizes))
    waiting, bounds = by_node.indices.astype(np.int64), by_node.indptr.astype(np.int64)
    labels, queue = np.full(len(sizes), -1), np.empty(len(sizes), np.int64)
    lists = waiting, bounds[:-1], bounds[1:].copy()
    marks, counters = np.full(n, -1), np.zeros(2, np.int64)
    for first in progress(range(0, len(sizes), CLIQUES_PER_CALL), "percolating"):
        last = min(first + CLIQUES_PER_CALL, len(sizes))
        _search(ranks, starts, k, *lists, labels, queue, marks, counters, first, last)
    return labels


@kernel
def _search(
    nodes: np.ndarray,
    starts: np.ndarray,
    k: int,
    waiting: np.ndarray,
    begins: np.ndarray,
    ends: np.ndarray,
    labels: np.ndarray,
    queue: np.ndarray,
    marks: np.ndarray,
    counters: np.ndarray,
    first: int,
    last: int,
) -> None:
    """Take steps `first` to `last` of a breadth-first search over the cliques.

    ``waiting[begins[v]:ends[v]]`` lists the cliques at node v, and sheds those already reached.
    """
    queued, root = counters[0], counters[1]
    for step in range(first, last):
        if step == queued:
            while labels[root] >= 0:
                root += 1
            labels[root], queue[queued] = root, root
            queued += 1
        clique = queue[step]
        for i in range(starts[clique], starts[clique + 1]):
            marks[nodes[i]] = clique
        for i in range(starts[clique], starts[clique + 1] - (k - 2)):
            v = nodes[i]
            for slot in range(ends[v] - 1, begins[v] - 1, -1):
                other = waiting[slot]
                if labels[other] < 0:
                    shared = 0
                    for j in range(starts[other], starts[other + 1]):
                        shared += marks[nodes[j]] == clique
                    if shared < k - 1:
                        continue
                    labels[other], queue[queued] = root, other
                    queued += 1
                ends[v] -= 1
                waiting[slot] = waiting[ends[v]]
    counters[0], counters[1] = queued, root


def ecg_pruned(
    graph: GraphLike, *, members: int = 32, weight: str | None = None, seed: Seed = None
) -> ig.Graph:
    """Drop the edges that get no vote from ECG, as a step before finding a cover (section 8.1).

    Edges outside the 2-core go too. All nodes stay, with their attributes. Direction, loops and
    repeats count as in `mnc.communities.ecg`.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    members
        The size of the ensemble. A larger one keeps more edges.
    weight
        Edge attribute holding strengths.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.overlapping.ecg_pruned(ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d"), seed=1).ecount()
    6
    """
    g = as_graph(graph)
    weights = ecg(g, members=members, min_weight=0, weight=weight, seed=seed).weights
    return g.subgraph_edges(np.flatnonzero(weights).tolist(), delete_vertices=False)
