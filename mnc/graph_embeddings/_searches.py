"""The breadth-first searches behind the node features. Each kernel fills rows first to last."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.notices import progress

UNSEEN, BARRED = -1, -2
STEPS_PER_CALL = 20_000_000


def from_every_node(
    search: Callable[..., None], links: sparse.csr_array, costs: np.ndarray, *arguments: Any
) -> None:
    """Run a kernel on pieces of bounded cost, so that it can be interrupted."""
    starts, targets = links.indptr.astype(np.int64), links.indices.astype(np.int64)
    depth, order = np.full(len(costs), UNSEEN), np.empty(len(costs), np.int64)
    cuts = np.unique(np.cumsum(costs) // STEPS_PER_CALL, return_index=True)[1].tolist()
    for first, last in progress(list(pairwise([*cuts, len(costs)])), "Node features"):
        search(starts, targets, first, last, depth, order, *arguments)


@kernel
def _visit(
    starts: np.ndarray,
    targets: np.ndarray,
    source: int,
    limit: int,
    depth: np.ndarray,
    order: np.ndarray,
) -> int:
    """List the unseen nodes within `limit` hops in `order`, and count them."""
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
def shortest_paths(
    starts: np.ndarray,
    targets: np.ndarray,
    first: int,
    last: int,
    depth: np.ndarray,
    order: np.ndarray,
    work: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Add up nodes reached, their distances, betweenness (Brandes) and load (Newman)."""
    paths, parents, share, load = work[0], work[1], work[2], work[3]
    for source in range(first, last):
        found = _visit(starts, targets, source, len(depth), depth, order)
        paths[source] = 1
        for i in range(1, found):
            v = order[i]
            paths[v] = parents[v] = share[v] = load[v] = 0
            for arc in range(starts[v], starts[v + 1]):
                if depth[targets[arc]] == depth[v] - 1:
                    paths[v] += paths[targets[arc]]
                    parents[v] += 1
        for i in range(found - 1, 0, -1):
            v = order[i]
            per_path, per_parent = (1 + share[v]) / paths[v], (1 + load[v]) / parents[v]
            for arc in range(starts[v], starts[v + 1]):
                if depth[targets[arc]] == depth[v] - 1:
                    share[targets[arc]] += per_path * paths[targets[arc]]
                    load[targets[arc]] += per_parent
            sums[0, source] += 1
            sums[1, source] += depth[v]
            sums[2, v] += share[v]
            sums[3, v] += load[v]
        for i in range(found):
            depth[order[i]] = UNSEEN


@kernel
def among_neighbours(
    starts: np.ndarray,
    targets: np.ndarray,
    first: int,
    last: int,
    _depth: np.ndarray,
    order: np.ndarray,
    depth: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Add up the connected pairs of each node's neighbours, and their distances without it."""
    for v in range(first, last):
        for arc in range(starts[v], starts[v + 1]):
            depth[targets[arc]] = UNSEEN
        for arc in range(starts[v], starts[v + 1]):
            found = _visit(starts, targets, targets[arc], len(depth), depth, order)
            sums[0, v] += found - 1
            for i in range(found):
                sums[1, v] += depth[order[i]]
                depth[order[i]] = UNSEEN
        for arc in range(starts[v], starts[v + 1]):
            depth[targets[arc]] = BARRED


@kernel
def ring_sums(
    starts: np.ndarray,
    targets: np.ndarray,
    first: int,
    last: int,
    depth: np.ndarray,
    order: np.ndarray,
    values: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Add up each column of `values` over the nodes at each distance from a node."""
    for v in range(first, last):
        for i in range(_visit(starts, targets, v, sums.shape[1] - 1, depth, order)):
            for column in range(values.shape[1]):
                sums[v, depth[order[i]], column] += values[order[i], column]
            depth[order[i]] = UNSEEN
