"""The package's triangle counter: one pass over the triangles, which lists none of them.

Nodes are ranked by degree, and each triangle u, v, w is found once, from its first node u. A node
has few later neighbours, even if it is a hub, so the pass takes O(m^1.5) time.
"""

from typing import Literal, NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.notices import progress

# Steps of the inner loop in one call of the kernel: well under a second.
STEPS_PER_CALL = 50_000_000
# The kernel keeps three numbers per node side by side, for the processor's cache.
INVERSE_DEGREE, MARK, COUNT = 0, 1, 2


class Triangles(NamedTuple):
    """Each node's degree and number of triangles, and the sum of 1/(d_u·d_v·d_w) over triangles."""

    degrees: np.ndarray
    at_node: np.ndarray
    weighted: float

    def local_clustering(self) -> np.ndarray:
        """Return c(v), with 0 for a node that has fewer than two neighbours."""
        return 2 * self.at_node / np.maximum(self.degrees * (self.degrees - 1), 1)

    def mean_clustering(self, *, below_degree_2: Literal["left out", "zero"]) -> float:
        """Average c(v). The book leaves out the nodes that have none, and the paper counts 0."""
        local = self.local_clustering()
        if below_degree_2 == "left out":
            local = local[self.degrees > 1]
        return float(local.mean()) if len(local) else np.nan

    def global_clustering(self) -> float:
        """Return the share of the paths of two edges that a third edge closes."""
        paths = int((self.degrees * (self.degrees - 1)).sum()) // 2
        return int(self.at_node.sum()) / paths if paths else np.nan


class _Ranked(NamedTuple):
    """Rank u's later neighbours are ``later[starts[u]:starts[u + 1]]``."""

    degrees: np.ndarray
    ranks: np.ndarray
    starts: np.ndarray
    later: np.ndarray


class _Sides(NamedTuple):
    """The sums of `triangle_sides`, by rank and by place in `later`. Empty if nobody asked."""

    values: np.ndarray
    on_edge: np.ndarray
    opposite: np.ndarray
    place_of: np.ndarray


def count_triangles(n: int, edges: np.ndarray) -> Triangles:
    """Count the triangles at each node of a simple undirected graph."""
    return _count(_by_degree(n, np.ascontiguousarray(edges, np.int32)), _sides(0, np.empty(0)))


def triangle_sides(
    n: int, edges: np.ndarray, values: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Count the triangles on each edge of a simple undirected graph.

    Also add up, for each node, the `values` of the edges among its neighbours (by default 1 each).
    """
    graph = _by_degree(n, np.ascontiguousarray(edges, np.int32))
    # `later` holds the edges by their first rank, and those of one rank last to first.
    backwards = graph.ranks[edges].min(axis=1)[::-1]
    edge_at = len(edges) - 1 - np.argsort(backwards, kind="stable")
    sides = _sides(n, np.ones(len(edges)) if values is None else values[edge_at].astype(float))
    _count(graph, sides)
    on_edge = np.empty_like(sides.on_edge)
    on_edge[edge_at] = sides.on_edge
    return on_edge, sides.opposite[graph.ranks]


def _sides(n: int, values: np.ndarray) -> _Sides:
    return _Sides(values, np.zeros(len(values), np.int64), np.zeros(n), np.zeros(n, np.int64))


def _count(graph: _Ranked, sides: _Sides) -> Triangles:
    n = len(graph.ranks)
    nodes = np.zeros((n, 3))
    nodes[graph.ranks, INVERSE_DEGREE] = 1 / np.maximum(graph.degrees, 1)
    weighted, done = 0.0, 0
    with progress(None, "counting triangles", total=n) as bar:
        while done < n:
            part, stop = _close(done, STEPS_PER_CALL, graph, nodes.ravel(), sides)
            bar.update(stop - done)
            weighted, done = weighted + part, stop
    at_node = nodes[:, COUNT].astype(np.int64)[graph.ranks]
    return Triangles(graph.degrees.astype(np.int64), at_node, weighted)


@kernel
def _by_degree(n: int, edges: np.ndarray) -> _Ranked:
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
    return _Ranked(degrees, ranks, starts, later)


@kernel
def _close(
    u: int, steps: int, graph: _Ranked, nodes: np.ndarray, sides: _Sides
) -> tuple[float, int]:
    """Close the paths u → v → w from rank u on, for about `steps` steps. Say where it stopped."""
    starts, later = graph.starts, graph.later
    values, on_edge, opposite, place_of = sides
    weighted, by_edge = 0.0, len(values) > 0
    while u < len(starts) - 1 and steps > 0:
        if starts[u + 1] - starts[u] > 1:
            for uw in range(starts[u], starts[u + 1]):
                nodes[3 * later[uw] + MARK] = nodes[3 * later[uw] + INVERSE_DEGREE]
                if by_edge:
                    place_of[later[uw]] = uw
            for uv in range(starts[u], starts[u + 1]):
                v, closed, share = later[uv], 0, 0.0
                # Unsigned indices skip the test for negative ones, so the loop has no branch.
                for vw in range(starts[v], starts[v + 1]):
                    w = np.uint64(3) * later[vw]
                    mark = nodes[w + np.uint64(MARK)]
                    closed += mark > 0
                    nodes[w + np.uint64(COUNT)] += mark > 0
                    share += mark
                nodes[3 * u + COUNT] += closed
                nodes[3 * v + COUNT] += closed
                weighted += share * nodes[3 * u + INVERSE_DEGREE] * nodes[3 * v + INVERSE_DEGREE]
                steps -= int(starts[v + 1]) - int(starts[v]) + 16
                if by_edge and closed:
                    on_edge[uv] += closed
                    for vw in range(starts[v], starts[v + 1]):
                        if nodes[3 * later[vw] + MARK] > 0:
                            third_side = place_of[later[vw]]
                            on_edge[vw] += 1
                            on_edge[third_side] += 1
                            opposite[u] += values[vw]
                            opposite[v] += values[third_side]
                            opposite[later[vw]] += values[uv]
            for uw in range(starts[u], starts[u + 1]):
                nodes[3 * later[uw] + MARK] = 0
        u += 1
    return weighted, u
