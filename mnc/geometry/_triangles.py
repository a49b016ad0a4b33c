"""One pass over a graph's triangles, which lists none of them."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.notices import progress

# Steps of the inner loop in one call of the kernel: well under a second.
STEPS_PER_CALL = 50_000_000


class Triangles(NamedTuple):
    """Each node's degree and number of triangles, and the sum of 1/(d_u·d_v·d_w) over triangles."""

    degrees: np.ndarray
    at_node: np.ndarray
    weighted: float

    def local_clustering(self) -> np.ndarray:
        """Return c(v), with 0 for a node that has fewer than two neighbours."""
        return 2 * self.at_node / np.maximum(self.degrees * (self.degrees - 1), 1)


def count_triangles(n: int, edges: np.ndarray) -> Triangles:
    """Go through the triangles of a simple undirected graph, in O(m^1.5) time."""
    degrees, ranks, starts, later = _towards_higher_degree(n, np.ascontiguousarray(edges, np.int32))
    # By rank: 1/degree, a mark and the triangles so far, side by side for the processor's cache.
    nodes = np.zeros((n, 3))
    nodes[ranks, 0] = 1 / np.maximum(degrees, 1)
    weighted, done = 0.0, 0
    with progress(None, "counting triangles", total=n) as bar:
        while done < n:
            part, stop = _close(done, STEPS_PER_CALL, starts, later, nodes.ravel())
            bar.update(stop - done)
            weighted, done = weighted + part, stop
    return Triangles(degrees.astype(np.int64), nodes[:, 2].astype(np.int64)[ranks], weighted)


@kernel
def _towards_higher_degree(
    n: int, edges: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Rank the nodes by degree, and list each rank's later neighbours, of which it has few."""
    degrees = np.zeros(n, np.uint32)
    for end in edges.ravel():
        degrees[np.uint32(end)] += 1
    places, ranks = np.zeros(n + 1, np.uint32), np.empty(n, np.uint32)
    for degree in degrees:
        places[degree + 1] += 1
    for k in range(n):
        places[k + 1] += places[k]
    for u in range(n):
        ranks[u] = places[degrees[u]]
        places[degrees[u]] += 1
    arcs, starts = np.empty((len(edges), 2), np.uint32), np.zeros(n + 1, np.uint32)
    for i in range(len(edges)):
        u, v = ranks[np.uint32(edges[i, 0])], ranks[np.uint32(edges[i, 1])]
        arcs[i, 0], arcs[i, 1] = min(u, v), max(u, v)
    for i in range(len(edges)):
        starts[arcs[i, 0]] += 1
    for u in range(n):
        starts[u + 1] += starts[u]
    later = np.empty(len(edges), np.uint32)
    for i in range(len(edges)):
        starts[arcs[i, 0]] -= 1
        later[starts[arcs[i, 0]]] = arcs[i, 1]
    return degrees, ranks, starts, later


@kernel
def _close(
    u: int, steps: int, starts: np.ndarray, later: np.ndarray, nodes: np.ndarray
) -> tuple[float, int]:
    """Close the paths u → v → w from rank u on, for about `steps` steps. Say where it stopped."""
    weighted = 0.0
    while u < len(starts) - 1 and steps > 0:
        if starts[u + 1] - starts[u] > 1:
            for uw in range(starts[u], starts[u + 1]):
                nodes[3 * later[uw] + 1] = nodes[3 * later[uw]]
            for uv in range(starts[u], starts[u + 1]):
                v, closed, share = later[uv], 0, 0.0
                # Unsigned indices skip the test for negative ones, so the loop has no branch.
                for vw in range(starts[v], starts[v + 1]):
                    w = np.uint64(3) * later[vw]
                    mark = nodes[w + np.uint64(1)]
                    closed += mark > 0
                    nodes[w + np.uint64(2)] += mark > 0
                    share += mark
                nodes[3 * u + 2] += closed
                nodes[3 * v + 2] += closed
                weighted += share * nodes[3 * u] * nodes[3 * v]
                steps -= int(starts[v + 1]) - int(starts[v]) + 16
            for uw in range(starts[u], starts[u + 1]):
                nodes[3 * later[uw] + 1] = 0
        u += 1
    return weighted, u
