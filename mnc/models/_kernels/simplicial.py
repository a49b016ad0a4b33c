"""Fills the hyperedges of the simplicial Chung-Lu model."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below, uniform
from mnc.core.jit.union_find import find, union


class Filling(NamedTuple):
    """Hyperedge e is ``members[starts[e]:starts[e + 1]]``. `stubs` has a node once per degree."""

    n: int
    starts: np.ndarray
    members: np.ndarray
    stubs: np.ndarray


@kernel
def fill_skeleton(h: Filling, components: int, order: np.ndarray, state: np.ndarray) -> int:
    """Fill hyperedges until one component is left, and return how many that took."""
    n, starts, members, stubs = h
    parent, last_edge, used = np.full(n, -1), np.full(n, -1), 0
    while components > 1:
        e, used = order[used], used + 1
        edge, filled = members[starts[e] : starts[e + 1]], 1
        edge[0] = stubs[below(state, len(stubs))]
        while filled < len(edge) and components > 1:
            # A stub picks a component by its volume, and a node in it by its degree.
            v = stubs[below(state, len(stubs))]
            if find(parent, v) != find(parent, edge[0]):
                union(parent, v, edge[0])
                edge[filled], filled, components = v, filled + 1, components - 1
        _fill(edge, filled, e, last_edge, stubs, state)
    return used


@kernel
def fill_nested(
    h: Filling, q: float, order: np.ndarray, kinds: np.ndarray, first: np.ndarray, state: np.ndarray
) -> None:
    """Fill the rest. Finished hyperedges of the k-th size are listed from ``first[k]`` on."""
    n, starts, members, stubs = h
    finished, counts = np.empty(len(order), np.int64), np.zeros(len(first), np.int64)
    last_edge = np.full(n, -1)
    for step in range(len(order)):
        e, kind = order[step], kinds[step]
        edge, filled = members[starts[e] : starts[e + 1]], 0
        if uniform(state) < q and step > counts[kind]:
            rank, other = below(state, step - counts[kind]), 0
            while other == kind or rank >= counts[other]:
                rank -= counts[other] * (other != kind)
                other += 1
            base = finished[first[other] + rank]
            source = members[starts[base] : starts[base + 1]]
            filled = min(len(edge), len(source))
            for i in range(filled):  # A partial shuffle, which leaves the source the same set.
                j = i + below(state, len(source) - i)
                source[i], source[j] = source[j], source[i]
                edge[i] = source[i]
        _fill(edge, filled, e, last_edge, stubs, state)
        finished[first[kind] + counts[kind]] = e
        counts[kind] += 1


@kernel
def _fill(
    edge: np.ndarray,
    filled: int,
    e: int,
    last_edge: np.ndarray,
    stubs: np.ndarray,
    state: np.ndarray,
) -> None:
    """Draw the missing nodes. `last_edge` holds the hyperedge that each node joined last."""
    for i in range(filled):
        last_edge[edge[i]] = e
    while filled < len(edge):
        v = stubs[below(state, len(stubs))]
        if last_edge[v] != e:
            last_edge[v], edge[filled], filled = e, v, filled + 1
