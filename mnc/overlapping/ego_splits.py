"""Ego-splitting: a node becomes one persona for each circle of its friends."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.communities import detect
from mnc.core.arguments import integer, one_of
from mnc.core.arrays import from_edges
from mnc.core.covers import incidence, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index
from mnc.core.notices import status
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.overlapping.cliques import MAX_CLIQUES, QUICK_EDGES, triangle_bound

SPLITS = ("components", "label_propagation")


def personas(
    graph: GraphLike, *, split: str = "components", weight: str | None = WEIGHT, seed: Seed = None
) -> ig.Graph:
    """Split each node into one persona per cluster of its neighbours (section 8.2).

    Every edge stays, and joins the two personas whose clusters hold its ends. An isolated node has
    no persona. Direction, loops and repeats are left out, with a notice. A graph with over
    5 million triangles is refused. Lesson 8 builds the plain version, ``circles``.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    split
        How to cluster the graph on a node's neighbours: ``"components"`` or
        ``"label_propagation"``, which can also cut a connected one.
    weight
        Edge attribute holding strengths, or None to ignore them. They play no part in the split,
        and are passed on as ``es["weight"]``, with repeats added up. Strength 0 is no edge.
    seed
        An int or a NumPy Generator, for label propagation.

    Returns
    -------
    igraph.Graph
        The persona graph. ``vs["owner"]`` names the node behind each persona.

    Examples
    --------
    >>> mnc.overlapping.personas(ig.Graph.Formula("a-b-c-a, c-d-e-c")).vs["owner"]
    ['a', 'b', 'c', 'c', 'd', 'e']
    """
    g = as_graph(graph)
    split_graph, owners = persona_graph(g, split, weight, generator(seed))
    split_graph.vs["owner"] = node_index(g)[owners].tolist()
    return split_graph


def ego_splitting(
    graph: GraphLike,
    *,
    split: str = "components",
    method: str = "label_propagation",
    min_size: int = 3,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> list[set[Any]]:
    """Partition the `personas`, and put each node wherever one of its personas is (section 8.2).

    Direction, loops and repeats are left out, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    split, weight
        As for `personas`.
    method
        How to partition the personas: any method of `mnc.communities.detect`. It uses the weights.
    min_size
        Communities with fewer nodes are dropped.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    list of set
        A cover, largest community first.

    Examples
    --------
    >>> bow_tie = ig.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (2, 4)])
    >>> mnc.overlapping.ego_splitting(bow_tie, seed=1)
    [{0, 1, 2}, {2, 3, 4}]
    """
    g, rng = as_graph(graph), generator(seed)
    min_size = integer("min_size", min_size, at_least=1)
    split_graph, owners = persona_graph(g, split, weight, rng)
    parts = detect(split_graph, method, seed=rng)
    return write_cover(g, incidence(parts, owners, g.vcount()), min_size)


def persona_graph(
    g: ig.Graph, split: str, weight: str | None, rng: np.random.Generator
) -> tuple[ig.Graph, np.ndarray]:
    """Return the persona graph, and the position of each persona's owner, in rising order."""
    one_of("split", split, SPLITS)
    network = prepare(g, weight=weight)
    edges = network.edges
    # A half-edge is a neighbour as one node sees it. They are numbered by node, then neighbour.
    keys, half_edges = np.unique(edges * g.vcount() + edges[:, ::-1], return_inverse=True)
    with status("Splitting nodes into personas…", when=len(edges) > QUICK_EDGES):
        persona = pd.factorize(_cluster_neighbours(network.g, keys, split, rng))[0]
    owners = np.zeros(persona.max(initial=-1) + 1, dtype=np.int64)
    owners[persona] = keys // g.vcount()
    split_graph = from_edges(len(owners), persona[half_edges].reshape(-1, 2))
    if network.weights is not None:
        split_graph.es["weight"] = network.weights
    return split_graph, owners


def _cluster_neighbours(
    g: ig.Graph, keys: np.ndarray, split: str, rng: np.random.Generator
) -> np.ndarray:
    """Cluster all ego-nets at once: one graph on the half-edges, with three edges per triangle."""
    if triangle_bound(g) > MAX_CLIQUES:
        raise InputError(
            f"The graph has over {MAX_CLIQUES:,} triangles, which is too dense for ego-splitting. "
            "Drop its weakest edges first."
        )
    corners = np.array(g.list_triangles(), dtype=np.int64).reshape(-1, 3)
    left, right = (
        np.searchsorted(keys, (corners * g.vcount() + np.roll(corners, turn, axis=1)).ravel())
        for turn in (1, 2)
    )
    if split == "label_propagation":
        return detect(from_edges(len(keys), np.c_[left, right]), split, seed=rng).to_numpy()
    links = sparse.coo_array((np.ones(len(left), bool), (left, right)), (len(keys), len(keys)))
    return csgraph.connected_components(links, directed=False)[1]
