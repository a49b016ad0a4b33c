"""The breadth-first searches behind the node features, from the nodes `first` to `last`."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.notices import progress

UNSEEN, BARRED = -1, -2
STEPS_PER_CALL = 20_000_000


class Search(NamedTuple):
    """A graph, and the room that one search after another works in."""

    starts: np.ndarray
    targets: np.ndarray
    depth: np.ndarray  # Hops from the source, or UNSEEN, or BARRED for a node not to be entered.
    order: np.ndarray  # The nodes found, nearest first.


def from_every_node(
    run: Callable[..., None], links: sparse.csr_array, costs: np.ndarray, *arrays: np.ndarray
) -> None:
    """Run a kernel on pieces of bounded cost, so that it can be interrupted."""
    starts, targets = links.indptr.astype(np.int64), links.indices.astype(np.int64)
    search = Search(starts, targets, np.full(len(costs), UNSEEN), np.empty(len(costs), np.int64))
    cuts = np.unique(np.cumsum(costs) // STEPS_PER_CALL, return_index=True)[1].tolist()
    for first, last in progress(list(pairwise([*cuts, len(costs)])), "Node features"):
        run(search, first, last, *arrays)


@kernel
def _visit(search: Search, source: int, limit: int) -> int:
    """List the unseen nodes within `limit` hops in `order`, and count them."""
    starts, targets, depth, order = search
    order[0], depth[source], done, found = source, 0, 0, 1
    while done < found and depth[order[done]] < limit:
        v = order[done]
        done += 1
        for arc in range(starts[v], starts[v + 1]):
            if depth[targets[arc]] == UNSEEN:
                order[found], depth[targets[arc]] = targets[arc], depth[v] + 1
                found += 1
    return found


@kernel
def among_neighbours(
    search: Search, first: int, last: int, pairs: np.ndarray, distances: np.ndarray
) -> None:
    """Add up the connected pairs of each node's neighbours, and their distances without it."""
    starts, targets, depth, order = search
    depth.fill(BARRED)
    for v in range(first, last):
        for arc in range(starts[v], starts[v + 1]):
            depth[targets[arc]] = UNSEEN
        for arc in range(starts[v], starts[v + 1]):
            found = _visit(search, targets[arc], len(depth))
            pairs[v] += found - 1
            for i in range(found):
                distances[v] += depth[order[i]]
                depth[order[i]] = UNSEEN
        for arc in range(starts[v], starts[v + 1]):
            depth[targets[arc]] = BARRED


@kernel
def ring_sums(search: Search, first: int, last: int, values: np.ndarray, sums: np.ndarray) -> None:
    """Add up each column of `values` over the nodes at each distance from a node."""
    depth, order = search.depth, search.order
    for v in range(first, last):
        for i in range(_visit(search, v, sums.shape[1] - 1)):
            for column in range(values.shape[1]):
                sums[v, depth[order[i]], column] += values[order[i], column]
            depth[order[i]] = UNSEEN
