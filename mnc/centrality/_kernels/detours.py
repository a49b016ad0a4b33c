"""The efficiency that is lost with each node, for all nodes at once (section 3.3).

Closing v changes the distance from a source only to the nodes that v dominates: those whose
shortest paths all pass v. So a search per source, and a repair below each node, replace n searches.
"""

import heapq

import numpy as np

from mnc.core.brandes import Arcs
from mnc.core.jit import kernel

# A distance that no path can improve on, so that no search enters the node.
CLOSED = -1.0


@kernel
def _spread(steps: Arcs, heap: list, distance: np.ndarray, order: np.ndarray) -> int:
    """Run Dijkstra's search on from the nodes in the heap. List and count those that it settles."""
    starts, targets, lengths = steps
    count = 0
    while heap:
        reached, u = heapq.heappop(heap)
        if reached == distance[u]:
            order[count] = u
            count += 1
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                if reached + lengths[e] < distance[v]:
                    distance[v] = reached + lengths[e]
                    heapq.heappush(heap, (distance[v], np.int64(v)))
    return count


@kernel
def _dominators(backwards: Arcs, distance: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Find the last node that all shortest paths to each node share, or else −1."""
    starts, tails, lengths = backwards
    parent, rank = np.full(len(distance), -1), np.full(len(distance), -1)
    for i, u in enumerate(order):
        for e in range(starts[u], starts[u + 1]):
            other = np.int64(tails[e])
            if rank[other] >= 0 and distance[other] + lengths[e] == distance[u]:
                shared = other if parent[u] < 0 else parent[u]
                while shared != other and rank[shared]:
                    if rank[shared] > rank[other]:
                        shared = parent[shared]
                    else:
                        other = parent[other]
                parent[u] = shared
        rank[u] = i
    return parent


@kernel
def add_losses(forwards: Arcs, backwards: Arcs, source: int, lost: np.ndarray) -> float:
    """Add what the paths from one source lose with each node, and return their efficiency."""
    n = len(lost)
    starts, tails, lengths = backwards
    distance, order = np.full(n, np.inf), np.empty(n, np.int64)
    distance[source] = 0
    heap = [(0.0, source)]
    parent = _dominators(backwards, distance, order[: _spread(forwards, heap, distance, order)])
    before, first_child, sibling = distance.copy(), np.full(n, -1), np.full(n, -1)
    for v in range(n):
        if parent[v] >= 0:
            sibling[v], first_child[parent[v]] = first_child[parent[v]], v
    below, total = np.empty(n, np.int64), 0.0
    for v in range(n):
        if v == source or before[v] == np.inf:
            continue
        # Forget the distances of v and of all that it dominates.
        below[0], done, size = v, 0, 1
        while done < size:
            child = first_child[below[done]]
            distance[below[done]] = np.inf
            done += 1
            while child >= 0:
                below[size], child = child, sibling[child]
                size += 1
        # Find them again from the nodes outside, with v closed.
        for u in below[1:size]:
            best = np.inf
            for e in range(starts[u], starts[u + 1]):
                best = min(best, distance[tails[e]] + lengths[e])
            distance[u] = best
            if best < np.inf:
                heapq.heappush(heap, (best, u))
        distance[v] = CLOSED
        _spread(forwards, heap, distance, order)
        distance[v] = np.inf
        for u in below[:size]:
            lost[v] += 1 / before[u] - 1 / distance[u]
            distance[u] = before[u]
        total += 1 / before[v]
    lost[source] += total
    return total
