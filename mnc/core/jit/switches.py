"""The move that every degree-preserving rewiring is made of."""

import numba
import numpy as np

from mnc.core.jit.pair_set import add, contains, pair_key, remove


# Inlined: as a call of its own, it adds half to the time of a switch.
@numba.njit(inline="always")
def try_switch(
    edges: np.ndarray, present: np.ndarray, directed: bool, i: int, j: int, flip: int
) -> bool:
    """Turn edges i = ab and j = cd into ad and cb, unless that makes a loop or a repeat.

    With `flip` 1, edge j is read backwards. Return whether the edges changed.
    """
    a, b, c, d = edges[i, 0], edges[i, 1], edges[j, flip], edges[j, 1 - flip]
    if a == d or c == b:
        return False
    ad, cb = pair_key(a, d, directed), pair_key(c, b, directed)
    if contains(present, ad) or contains(present, cb):
        return False
    remove(present, pair_key(a, b, directed))
    remove(present, pair_key(c, d, directed))
    add(present, ad)
    add(present, cb)
    edges[i, 1], edges[j, 1 - flip] = d, b
    return True
