"""Peeling a graph: in rounds down to one core, or weakest node first through all of them."""

import heapq
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel

# The rows of `degrees`, and the columns of `least`.
IN, OUT, TOTAL = 0, 1, 2


class Links(NamedTuple):
    """Node u's neighbours and their weights are at ``starts[u]:starts[u + 1]``."""

    starts: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


def links_of(matrix: sparse.csr_array) -> Links:
    return Links(matrix.indptr, matrix.indices.astype(np.int64), matrix.data)


@kernel
def removal_rounds(
    leaving: Links, entering: Links, degrees: np.ndarray, least: np.ndarray
) -> np.ndarray:
    """Return the round in which each node falls below its row of `least`, or else infinity."""

    def too_low(v: int) -> bool:
        into, out_of = degrees[IN, v], degrees[OUT, v]
        return into < least[v, IN] or out_of < least[v, OUT] or into + out_of < least[v, TOTAL]

    rounds = np.full(len(least), np.inf)
    queue = [v for v in range(len(least)) if too_low(v)]
    for v in queue:
        rounds[v] = 1
    done = 0
    while done < len(queue):
        u = queue[done]
        done += 1
        for side in (IN, OUT):
            # An arc that leaves u is part of its head's in-degree.
            starts, targets, weights = leaving if side == IN else entering
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                degrees[side, v] -= weights[e]
                if rounds[v] == np.inf and too_low(v):
                    rounds[v] = rounds[u] + 1
                    queue.append(v)
    return rounds


@kernel
def weakest_first(links: Links, strength: np.ndarray) -> np.ndarray:
    """Remove the weakest node until none is left. Coreness is the most strength removed so far."""
    starts, targets, weights = links
    coreness, level = np.full(len(strength), np.nan), 0.0
    heap = [(strength[v], v) for v in range(len(strength))]
    heapq.heapify(heap)
    while heap:
        weakest, u = heapq.heappop(heap)
        if np.isnan(coreness[u]):
            coreness[u] = level = max(level, weakest)
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                if np.isnan(coreness[v]):
                    strength[v] -= weights[e]
                    heapq.heappush(heap, (strength[v], v))
    return coreness
