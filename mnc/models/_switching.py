"""Edge switching: ab, cd become ad, cb, and every degree stays as it was."""

import igraph as ig
import numpy as np

from mnc.core.arguments import integer
from mnc.core.arrays import edge_array, with_edges
from mnc.core.graphs import GraphLike, as_simple
from mnc.core.jit import kernel
from mnc.core.jit.draws import below
from mnc.core.jit.pair_set import add, contains, new_pair_set, pair_key, remove
from mnc.core.jit.switches import try_switch
from mnc.core.notices import progress
from mnc.core.seeds import Seed, kernel_state

SWAPS_PER_EDGE = 10
MAX_SWAPS = 10**10
SWAPS_PER_CALL = 2_000_000


def switch(graph: GraphLike, *, swaps: int | None = None, seed: Seed = None) -> ig.Graph:
    """Shuffle a graph's edges while every node keeps its degree (section 2.7).

    Each attempt picks two edges and exchanges their ends, unless that would make a loop or a
    repeat. Failed attempts count, which makes the limit uniform among the simple graphs with these
    degrees. A directed graph keeps its in- and out-degrees (a switch cannot reverse a directed
    triangle, so a few rigid digraphs stay as they are). Loops and repeats in the input are left
    out first, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    swaps
        Number of attempts; ten per edge by default.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A new simple graph, with the node attributes and no edge attributes.

    Examples
    --------
    >>> karate = ig.Graph.Famous("Zachary")
    >>> mnc.models.switch(karate, seed=1).degree() == karate.degree()
    True
    """
    g = as_simple(graph, keep_direction=True)
    edges = edge_array(g)
    return with_edges(g, switch_edges(edges, directed=g.is_directed(), swaps=swaps, seed=seed))


def switch_edges(
    edges: np.ndarray, *, directed: bool = False, swaps: int | None = None, seed: Seed = None
) -> np.ndarray:
    """Do the work of `switch` on the edge array of a simple graph, and return a new array."""
    swaps = SWAPS_PER_EDGE * len(edges) if swaps is None else swaps
    swaps = integer("swaps", swaps, at_most=MAX_SWAPS)
    state, edges = kernel_state(seed), edges.astype(np.int32, order="C")
    if len(edges) > 1:
        present = new_pair_set(len(edges))
        mark_simple_edges(edges, present, directed)
        for done in progress(range(0, swaps, SWAPS_PER_CALL), "switching"):
            _attempt(edges, present, directed, min(SWAPS_PER_CALL, swaps - done), state)
    return edges


@kernel
def mark_simple_edges(edges: np.ndarray, present: np.ndarray, directed: bool) -> np.ndarray:
    """Add the edges to the set. Flag those that are neither a loop nor a repeat."""
    simple = np.empty(len(edges), np.bool_)
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        simple[i] = u != v and add(present, pair_key(u, v, directed))
    return simple


@kernel
def _attempt(
    edges: np.ndarray, present: np.ndarray, directed: bool, swaps: int, state: np.ndarray
) -> None:
    for _ in range(swaps):
        i, end = below(state, len(edges)), below(state, 2 * len(edges))
        try_switch(edges, present, directed, i, end >> 1, 0 if directed else end & 1)


def repair(
    edges: np.ndarray,
    *,
    seed: Seed,
    passes: int = 200,
    present: np.ndarray | None = None,
    layers: np.ndarray | None = None,
    sides: np.ndarray | None = None,
    wander: bool = False,
) -> np.ndarray:
    """Switch each loop and repeat with a random edge, in place. Return the rows that stay bad.

    `present` is the pair set of edges placed earlier, and gains the good rows. `layers` holds the
    row numbers that cut `edges` into blocks, from 0 to m: switches stay within a block. An edge
    whose ends have the same value in `sides` is as bad as a loop. With `wander`, a switch that
    mends only one end is made too, which moves the fault off hubs that are nearly full.
    """
    present = new_pair_set(len(edges)) if present is None else present
    layers = np.array([0, len(edges)]) if layers is None else layers
    state = kernel_state(seed)
    if sides is None:
        sides = np.arange(int(edges.max(initial=0)) + 1)
        simple = mark_simple_edges(edges, present, False)
    else:
        simple = sides[edges[:, 0]] != sides[edges[:, 1]]
        simple[simple] = mark_simple_edges(edges[simple], present, False)
    bad = np.flatnonzero(~simple)
    block = np.searchsorted(layers, bad, side="right") - 1
    for _ in range(passes):
        if len(bad) == 0:
            break
        spans = layers[block], layers[block + 1]
        _repair_pass(edges, present, simple, bad, *spans, sides, wander, state)
        still = ~simple[bad]
        bad, block = bad[still], block[still]
    return bad


@kernel
def _repair_pass(
    edges: np.ndarray,
    present: np.ndarray,
    simple: np.ndarray,
    bad: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    sides: np.ndarray,
    wander: bool,
    state: np.ndarray,
) -> None:
    for k in range(len(bad)):
        i = bad[k]
        a, b = edges[i, 0], edges[i, 1]
        # An earlier switch may have fixed this edge, or taken away its twin.
        if simple[i] or (sides[a] != sides[b] and add(present, pair_key(a, b, False))):
            simple[i] = True
            continue
        end = below(state, 2 * (stops[k] - starts[k]))
        j, flip = starts[k] + (end >> 1), end & 1
        c, d = edges[j, flip], edges[j, 1 - flip]
        ad, cb = pair_key(a, d, False), pair_key(c, b, False)
        if i == j or sides[a] == sides[d] or contains(present, ad):
            continue
        mended = sides[c] != sides[b] and ad != cb and not contains(present, cb)
        if not (mended or wander):
            continue
        if simple[j]:
            remove(present, pair_key(c, d, False))
        add(present, ad)
        simple[i], simple[j] = mended, True
        if mended:
            add(present, cb)
            edges[i, 1], edges[j, 1 - flip] = d, b
        else:
            edges[i, 0], edges[i, 1], edges[j, flip] = b, c, a
