"""Edge switches that shuffle a graph, or rid it of loops and repeats.

`present` is the set of the edges, from `mnc.core.jit.pair_set`.
"""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below
from mnc.core.jit.pair_set import add, contains, pair_key, remove
from mnc.core.jit.switches import try_switch


class Faults(NamedTuple):
    """The edge in row ``bad[k]`` may switch with one in the rows ``starts[k]:stops[k]``."""

    bad: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    simple: np.ndarray  # for every edge, whether it is neither a loop nor a repeat


@kernel
def mark_simple_edges(edges: np.ndarray, present: np.ndarray, directed: bool) -> np.ndarray:
    """Add the edges to the set. Flag those that are neither a loop nor a repeat."""
    simple = np.empty(len(edges), np.bool_)
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        simple[i] = u != v and add(present, pair_key(u, v, directed))
    return simple


@kernel
def attempt_switches(
    edges: np.ndarray, present: np.ndarray, directed: bool, swaps: int, state: np.ndarray
) -> None:
    """Try to switch random pairs of edges."""
    for _ in range(swaps):
        # One draw picks both the second edge and the end to read it from.
        i, end = below(state, len(edges)), below(state, 2 * len(edges))
        try_switch(edges, present, directed, i, end >> 1, 0 if directed else end & 1)


@kernel
def repair_pass(
    edges: np.ndarray,
    present: np.ndarray,
    faults: Faults,
    sides: np.ndarray,
    wander: bool,
    state: np.ndarray,
) -> None:
    """Try one switch for each bad edge."""
    bad, starts, stops, simple = faults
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
