"""The adaptive degree attack in linear time."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.jit.draws import below
from mnc.core.seeds import kernel_state


class Queue(NamedTuple):
    """The nodes, sorted by current degree. Those of degree d begin at ``nodes[first[d]]``."""

    nodes: np.ndarray
    degree: np.ndarray
    first: np.ndarray


def by_degree(matrix: sparse.csr_array, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return the positions of the first `count` victims in a simple graph."""
    degree = np.diff(matrix.indptr)
    queue = Queue(np.argsort(degree, kind="stable"), degree, np.r_[0, np.bincount(degree).cumsum()])
    _take_hubs(matrix.indptr, matrix.indices, queue, count, kernel_state(rng))
    return queue.nodes[::-1][:count]


@kernel
def _take_hubs(
    starts: np.ndarray, neighbours: np.ndarray, queue: Queue, count: int, state: np.ndarray
) -> None:
    """Move the victims to the end of the queue, which stays sorted before them."""
    nodes, degree, first = queue
    n = len(nodes)
    place = np.empty(n, np.int32)
    for i in range(n):
        place[nodes[i]] = i
    for last in range(n - 1, n - 1 - count, -1):
        top = first[degree[nodes[last]]]
        v = nodes[top + below(state, last + 1 - top)]
        _move(nodes, place, v, last)
        for i in range(starts[v], starts[v + 1]):
            w = np.int64(neighbours[i])
            if place[w] < last:
                _move(nodes, place, w, first[degree[w]])
                first[degree[w]] += 1
                degree[w] -= 1


@kernel
def _move(nodes: np.ndarray, place: np.ndarray, node: int, to: int) -> None:
    other = nodes[to]
    nodes[place[node]], place[other] = other, place[node]
    nodes[to], place[node] = node, to
