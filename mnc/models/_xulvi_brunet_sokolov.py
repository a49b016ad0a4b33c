"""Rewiring towards an assortative or a disassortative graph."""

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import edge_array, with_edges
from mnc.core.graphs import GraphLike, as_simple
from mnc.core.jit import kernel
from mnc.core.jit.draws import below, random_bits, uniform
from mnc.core.jit.pair_set import new_pair_set
from mnc.core.jit.switches import try_switch
from mnc.core.notices import notice, plural, progress
from mnc.core.seeds import Seed, kernel_state
from mnc.models._switching import MAX_SWAPS, SWAPS_PER_CALL, mark_simple_edges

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
    g = as_simple(graph)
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
    left = len(edges) if steps is None else -1
    for done in progress(range(0, limit if len(edges) else 0, SWAPS_PER_CALL), "rewiring"):
        count = min(SWAPS_PER_CALL, limit - done)
        left = _steps(edges, present, degrees, waiting, left, q, assortative, count, state)
        if left == 0:
            break
    if left > 0:
        notice(
            f"Rewiring stopped after {limit:,} steps, with {plural(left, 'edge')} never rewired. "
            "An edge between hubs has few places to go."
        )
    return edges


@kernel
def _steps(
    edges: np.ndarray,
    present: np.ndarray,
    degrees: np.ndarray,
    waiting: np.ndarray,
    left: int,
    q: float,
    assortative: bool,
    steps: int,
    state: np.ndarray,
) -> int:
    """Take steps until no edge is waiting, and return how many still are."""
    for _ in range(steps):
        i, j = below(state, len(edges)), below(state, len(edges))
        a, b, c, d = edges[i, 0], edges[i, 1], edges[j, 0], edges[j, 1]
        if (a == c) | (a == d) | (b == c) | (b == d):
            continue
        if uniform(state) < q:
            four = degrees[a], degrees[b], degrees[c], degrees[d]
            partner = _partner(four, assortative, np.int64(random_bits(state)))
        else:
            partner = 1 + below(state, 3)
        if partner == 1 or try_switch(edges, present, False, i, j, 3 - partner):
            left -= int(waiting[i]) + int(waiting[j])
            waiting[i] = waiting[j] = False
            if left == 0:
                break
    return left


@kernel
def _partner(degrees: tuple[int, int, int, int], assortative: bool, bits: int) -> int:
    """Say which of four nodes (1, 2 or 3) goes with node 0, when they are paired by degree."""
    # Below each degree go 16 random bits to break ties, and 2 that make the keys distinct.
    a = degrees[0] << 18 | (bits & 0xFFFF) << 2
    b = degrees[1] << 18 | (bits >> 16 & 0xFFFF) << 2 | 1
    c = degrees[2] << 18 | (bits >> 32 & 0xFFFF) << 2 | 2
    d = degrees[3] << 18 | (bits >> 48 & 0xFFFF) << 2 | 3
    # Ranks 0 and 1 go together, and 2 and 3; or else 0 and 3, and 1 and 2.
    wanted = ((a > b) + (a > c) + (a > d)) ^ (1 if assortative else 3)
    is_c, is_d = (c > a) + (c > b) + (c > d) == wanted, (d > a) + (d > b) + (d > c) == wanted
    return 1 + is_c + 2 * is_d
