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
    degrees, starts, later = _towards_higher_degree(n, np.ascontiguousarray(edges, np.int32))
    at_node, as_last_side = np.zeros(n, np.int64), np.zeros(len(later), np.int32)
    arrays = degrees, starts, later, np.zeros(n, np.int32), at_node, as_last_side
    weighted, done = 0.0, 0
    with progress(None, "counting triangles", total=n) as bar:
        while done < n:
            part, stop = _close(done, STEPS_PER_CALL, *arrays)
            bar.update(stop - done)
            weighted, done = weighted + part, stop
    np.add.at(at_node, later, as_last_side.astype(np.int64))
    return Triangles(degrees.astype(np.int64), at_node, weighted)


@kernel
def _towards_higher_degree(n: int, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Point each edge at its end of higher degree, so that no node has many later neighbours."""
    degrees = np.zeros(n, np.int32)
    for end in edges.ravel():
        degrees[end] += 1
    tails, starts = np.empty(len(edges), np.int32), np.zeros(n + 1, np.int32)
    for i in range(len(edges)):
        u, v = min(edges[i, 0], edges[i, 1]), max(edges[i, 0], edges[i, 1])
        tails[i] = u + (v - u) * (degrees[v] < degrees[u])
        starts[tails[i]] += 1
    for u in range(n):
        starts[u + 1] += starts[u]
    later = np.empty(len(edges), np.int32)
    for i in range(len(edges)):
        starts[tails[i]] -= 1
        later[starts[tails[i]]] = edges[i, 0] + edges[i, 1] - tails[i]
    return degrees, starts, later


@kernel
def _close(
    u: int,
    steps: int,
    degrees: np.ndarray,
    starts: np.ndarray,
    later: np.ndarray,
    marks: np.ndarray,
    at_node: np.ndarray,
    as_last_side: np.ndarray,
) -> tuple[float, int]:
    """Close the paths u → v → w from node u on, for about `steps` steps. Say where it stopped."""
    weighted = 0.0
    while u < len(degrees) and steps > 0:
        if starts[u + 1] - starts[u] > 1:
            for uw in range(starts[u], starts[u + 1]):
                marks[np.uint32(later[uw])] = degrees[np.uint32(later[uw])]
            for uv in range(starts[u], starts[u + 1]):
                v, closed, share = later[uv], 0, 0.0
                # Unsigned indices skip numba's test for negative ones, and there is no branch.
                for vw in range(np.uint32(starts[v]), np.uint32(starts[v + 1])):
                    mark = marks[np.uint32(later[vw])]
                    closed += mark > 0
                    as_last_side[vw] += mark > 0
                    share += (mark > 0) / max(mark, 1)
                at_node[u] += closed
                at_node[v] += closed
                weighted += share / degrees[u] / marks[v]
                steps -= starts[v + 1] - starts[v] + 16
            for uw in range(starts[u], starts[u + 1]):
                marks[np.uint32(later[uw])] = 0
        u += 1
    return weighted, u
