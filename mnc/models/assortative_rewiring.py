"""Rewiring towards an assortative or a disassortative graph."""

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import edge_array, with_edges
from mnc.core.graphs import GraphLike
from mnc.core.jit.pair_set import new_pair_set
from mnc.core.notices import notice, plural, progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, kernel_state
from mnc.models._kernels.assortative_rewiring import Rewiring, take_steps
from mnc.models._kernels.switches import mark_simple_edges
from mnc.models.switching import MAX_SWAPS, SWAPS_PER_CALL

# A sparse random graph needs about 7 steps per edge, and GitHub's about 60. A star never finishes.
MAX_STEPS_PER_EDGE = 100


def xulvi_brunet_sokolov(
    graph: GraphLike,
    *,
    q: float,
    assortative: bool = True,
    steps: int | None = None,
    seed: Seed = None,
) -> ig.Graph:
    """Rewire a graph towards positive or negative degree correlation (section 4.7).

    Each step draws two edges. If they have four different ends, these are paired anew: with
    probability q by degree, with ties broken at random, and otherwise at random. A pairing that
    would repeat an edge is refused. Every node keeps its degree. Direction, loops and repeats in
    the input are left out first, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    q
        The strength, from 0 (a plain shuffle) to 1.
    assortative
        Pair the two highest degrees and the two lowest. If False, pair the highest with the lowest.
    steps
        Number of steps. By default they go on until every edge has been in an accepted pairing,
        even one that kept it in place; after 100 steps per edge they stop, with a notice.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A new simple graph, with the node attributes and no edge attributes.

    Examples
    --------
    >>> g = mnc.models.erdos_renyi_process(5000, edges=10_000, seed=1)
    >>> h = mnc.models.xulvi_brunet_sokolov(g, q=2 / 3, seed=1)
    >>> h.degree() == g.degree(), round(h.assortativity_degree(), 1)
    (True, 0.5)
    """
    g = prepare(graph).g
    return with_edges(
        g, correlate_edges(edge_array(g), q=q, assortative=assortative, steps=steps, seed=seed)
    )


def correlate_edges(
    edges: np.ndarray, *, q: float, assortative: bool, steps: int | None, seed: Seed
) -> np.ndarray:
    """Do the work of `xulvi_brunet_sokolov` on the edge array of a simple graph."""
    q = arguments.number("q", q, at_least=0, at_most=1)
    assortative = bool(arguments.one_of("assortative", assortative, (True, False)))
    limit = MAX_STEPS_PER_EDGE * len(edges)
    if steps is not None:
        limit = arguments.integer("steps", steps, at_most=MAX_SWAPS)
    state, edges = kernel_state(seed), edges.astype(np.int32, order="C")
    present, degrees = new_pair_set(len(edges)), np.bincount(edges.ravel())
    # With a given number of steps no edge is waited for, and the count stays at -1.
    waiting = mark_simple_edges(edges, present, False) & (steps is None)
    graph = Rewiring(edges, present, degrees, waiting)
    left = len(edges) if steps is None else -1
    for done in progress(range(0, limit if len(edges) else 0, SWAPS_PER_CALL), "rewiring"):
        count = min(SWAPS_PER_CALL, limit - done)
        left = take_steps(graph, left, q, assortative, count, state)
        if left == 0:
            break
    if left > 0:
        notice(
            f"Rewiring stopped after {limit:,} steps, with {plural(left, 'edge')} never rewired. "
            "An edge between hubs has few places to go."
        )
    return edges
