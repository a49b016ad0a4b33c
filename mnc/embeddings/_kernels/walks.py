"""Takes the steps of node2vec's walks by rejection, which needs no table for each pair of edges."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.jit.draws import below, uniform


class Arcs(NamedTuple):
    """The arcs that leave node v are those from ``starts[v]`` to ``starts[v + 1]``."""

    starts: np.ndarray
    heads: np.ndarray  # Sorted within each node.
    running: np.ndarray  # Running total of each arc's share of its node's strength.
    weighted: bool


class Bias(NamedTuple):
    """The factors on a step back (1/p) and on a step outward (1/q)."""

    back: float
    outward: float


def arcs_of(a: sparse.csr_array) -> Arcs:
    """Lay out a matrix with sorted rows for walking."""
    # A running total of the weights themselves would round a light row away after a heavy one.
    shares = a.data / np.repeat(a.sum(axis=1), np.diff(a.indptr))
    return Arcs(
        starts=a.indptr.astype(np.int64),
        heads=a.indices.astype(np.int32),
        running=np.r_[0, np.cumsum(shares)],
        weighted=bool(a.nnz and a.data.min() != a.data.max()),
    )


@kernel
def fill_walks(walks: np.ndarray, arcs: Arcs, bias: Bias, state: np.ndarray) -> None:
    """Walk on from the first node of each row, and leave the last column as it is."""
    starts, heads, running, weighted = arcs
    top, unbiased = max(bias.back, 1.0, bias.outward), bias.back == bias.outward == 1
    for w in range(len(walks)):
        for step in range(1, walks.shape[1] - 1):
            node, last = walks[w, step - 1], walks[w, max(step - 2, 0)]
            low, high = starts[node], starts[node + 1]
            if low == high:
                break
            # Propose an arc by its weight, and accept it by its bias.
            for _ in range(high - low + 4):
                if weighted:
                    point = running[low] + uniform(state)
                    arc = low + np.searchsorted(running[low + 1 : high], point)
                else:
                    arc = low + below(state, high - low)
                if step == 1 or high - low == 1 or unbiased:
                    break
                if uniform(state) * top < _factor(starts, heads, last, heads[arc], bias):
                    break
            else:
                # An extreme p or q rejects nearly all proposals: weigh every arc instead.
                total = 0.0
                for other in range(low, high):
                    mass = running[other + 1] - running[other]
                    mass *= _factor(starts, heads, last, heads[other], bias)
                    total += mass
                    if uniform(state) * total < mass:
                        arc = other
            walks[w, step] = heads[arc]


@kernel
def _factor(starts: np.ndarray, heads: np.ndarray, last: int, candidate: int, bias: Bias) -> float:
    """Return 1/p, 1 or 1/q. A binary search tells if the candidate is a neighbour of `last`."""
    if candidate == last:
        return bias.back
    if bias.outward == 1:
        return 1.0
    low, high = starts[last], starts[last + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if heads[middle] <= candidate else (low, middle)
    return 1.0 if heads[low] == candidate else bias.outward
