"""A breadth-first search over cliques, which never lists the pairs that are adjacent.

Lesson 8 builds the plain version, ``percolate``, in section 8.1.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from mnc.core.covers import incidence
from mnc.core.jit import kernel
from mnc.core.notices import progress

CLIQUES_PER_CALL = 2000


class _Cliques(NamedTuple):
    """Clique c is ``nodes[starts[c]:starts[c + 1]]``, with its busiest nodes last."""

    nodes: np.ndarray
    starts: np.ndarray


class _Unreached(NamedTuple):
    """``cliques[begins[v]:ends[v]]`` are at node v. The search drops those that it has reached."""

    cliques: np.ndarray
    begins: np.ndarray
    ends: np.ndarray


class _Search(NamedTuple):
    """Each clique's label (−1 until reached), their `queue`, and the last clique seen at a node."""

    labels: np.ndarray
    queue: np.ndarray
    seen_in: np.ndarray


def percolate(cliques: list[tuple[int, ...]], k: int, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Join the cliques that share k − 1 nodes. Return (family, node) pairs, as two arrays."""
    count = len(cliques)
    sizes = np.fromiter(map(len, cliques), np.int64, count)
    nodes = np.fromiter(chain.from_iterable(cliques), np.int64, sizes.sum())
    starts, owners = np.append(0, sizes.cumsum()), np.arange(count).repeat(sizes)
    # Renumber the nodes by how many cliques they are in, and sort each clique.
    rank = np.argsort(np.argsort(np.bincount(nodes, minlength=n), kind="stable"))
    ranked = _Cliques(np.sort(owners * n + rank[nodes]) % n, starts)
    # Adjacent cliques still share a node if each forgets its k − 2 busiest. This skips the hubs.
    quiet = np.arange(len(nodes)) < starts[owners + 1] - (k - 2)
    by_node = incidence(ranked.nodes[quiet], owners[quiet], count)
    bounds = by_node.indptr.astype(np.int64)
    unreached = _Unreached(by_node.indices.astype(np.int64), bounds[:-1], bounds[1:].copy())
    search = _Search(np.full(count, -1), np.empty(count, np.int64), np.full(n, -1))
    queued, root = 0, 0
    for first in progress(range(0, count, CLIQUES_PER_CALL), "percolating"):
        steps = first, min(first + CLIQUES_PER_CALL, count)
        queued, root = _advance(ranked, unreached, search, k, steps, queued, root)
    return search.labels[owners], nodes


@kernel
def _advance(
    cliques: _Cliques,
    unreached: _Unreached,
    search: _Search,
    k: int,
    steps: tuple[int, int],
    queued: int,
    root: int,
) -> tuple[int, int]:
    """Take a range of steps. Return how many are `queued`, and the `root` of the family in hand."""
    nodes, starts = cliques
    waiting, begins, ends = unreached
    labels, queue, seen_in = search
    for step in range(steps[0], steps[1]):
        if step == queued:  # The family is complete, so start the next.
            while labels[root] >= 0:
                root += 1
            labels[root], queue[queued] = root, root
            queued += 1
        clique = queue[step]
        for i in range(starts[clique], starts[clique + 1]):
            seen_in[nodes[i]] = clique
        for i in range(starts[clique], starts[clique + 1] - (k - 2)):
            v = nodes[i]
            for slot in range(ends[v] - 1, begins[v] - 1, -1):
                other = waiting[slot]
                if labels[other] < 0:
                    shared = 0
                    for j in range(starts[other], starts[other + 1]):
                        shared += seen_in[nodes[j]] == clique
                    if shared < k - 1:
                        continue
                    labels[other], queue[queued] = root, other
                    queued += 1
                ends[v] -= 1
                waiting[slot] = waiting[ends[v]]
    return queued, root
