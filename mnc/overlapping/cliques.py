"""Clique percolation, and the pruning that comes before it."""

from typing import Any

import igraph as ig
import numpy as np

from mnc.communities import ecg
from mnc.core.arguments import integer
from mnc.core.covers import incidence, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph
from mnc.core.notices import status
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed
from mnc.overlapping._kernels.percolation import percolate

MAX_CLIQUES = 5_000_000
QUICK_EDGES = 100_000


def clique_percolation(graph: GraphLike, *, k: int = 3) -> list[set[Any]]:
    """Find the communities that a k-clique sweeps out as it moves a node at a time (section 8.1).

    Two k-cliques are adjacent if they share k − 1 nodes. A node in no k-clique is in no community.
    Direction, loops and repeats are left out, with a notice. Weights play no part: to use them,
    drop the weak edges first. A graph so dense that it has over 5 million maximal cliques is
    refused. Lesson 8 builds the plain version, ``percolate``.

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
    g, k = prepare(graph).g, integer("k", k, at_least=2)
    with status("Listing cliques…", when=g.ecount() > QUICK_EDGES, at_once=True):
        cliques = _covering_cliques(g, k)
    if not cliques:
        return []
    families, nodes = percolate(cliques, k, g.vcount())
    return write_cover(g, incidence(families, nodes, g.vcount()))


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


def ecg_pruned(
    graph: GraphLike, *, members: int = 32, weight: str | None = WEIGHT, seed: Seed = None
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
        Edge attribute holding strengths, or None to ignore them.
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
