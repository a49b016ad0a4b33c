"""The steps of Xulvi-Brunet and Sokolov's rewiring."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below, random_bits, uniform
from mnc.core.jit.switches import try_switch


class Rewiring(NamedTuple):
    """A graph on its way, with the set of its edges and a flag for those never yet rewired."""

    edges: np.ndarray
    present: np.ndarray
    degrees: np.ndarray
    waiting: np.ndarray


@kernel
def take_steps(
    graph: Rewiring,
    left: int,
    q: float,
    assortative: bool,
    steps: int,
    state: np.ndarray,
) -> int:
    """Take steps until no edge is waiting, and return how many still are."""
    edges, present, degrees, waiting = graph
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
        # With b as the partner of a, the edges stay as they are.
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
