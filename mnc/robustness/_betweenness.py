"""The exact adaptive betweenness attack.

A removal changes scores only in its own component. There, the trees that hang off the 2-core are
scored by counting, and Brandes's searches run on the core alone, where a node stands for its tree.
An attack soon leaves little else than trees, which is the gain over igraph's `betweenness`.
"""

import numpy as np
from scipy import sparse

from mnc.core.errors import InputError
from mnc.core.jit import kernel
from mnc.core.notices import progress

MAX_NODES = 100_000
TIE = 1e-9  # Equal scores differ in their last digits, since sums run in different orders.
ARCS_PER_CALL = 50_000_000
UNSEEN = 2**30


def by_betweenness(matrix: sparse.csr_array, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return the positions of the first `count` victims in a simple graph."""
    n, starts, neighbours = matrix.shape[0], matrix.indptr, matrix.indices
    if n > MAX_NODES:
        raise InputError(
            f"The betweenness attack takes up to {MAX_NODES:,} nodes, not {n:,}: every removal "
            "needs all shortest paths again. Use strategy='degree', or a part of the graph."
        )
    scores, alive = np.zeros(n), np.ones(n, dtype=bool)
    order, touched = np.empty(count, np.int64), np.arange(n, dtype=neighbours.dtype)
    for step in progress(range(count), "removals"):
        _rescore(matrix, alive, touched, scores)
        best = scores.max()
        if best == 0:  # Only cliques are left, so all scores stay 0.
            order[step:] = rng.permutation(np.flatnonzero(alive))[: count - step]
            break
        tied = np.flatnonzero(scores >= best * (1 - TIE))
        order[step] = v = tied[rng.integers(len(tied))]
        alive[v], scores[v], touched = False, 0, neighbours[starts[v] : starts[v + 1]]
    return order


def _rescore(
    matrix: sparse.csr_array, alive: np.ndarray, touched: np.ndarray, scores: np.ndarray
) -> None:
    """Recompute the betweenness in the components of the touched nodes, over ordered pairs."""
    core, weight = _score_trees(matrix.indptr, matrix.indices, alive, touched, scores)
    if len(core) == 0:
        return
    starts, neighbours = _induced(matrix.indptr, matrix.indices, core)
    through, piece = np.zeros(len(core)), max(1, ARCS_PER_CALL // len(neighbours))
    firsts = range(0, len(core), piece)
    for first in progress(firsts, "shortest paths") if len(firsts) > 1 else firsts:
        _add_paths(starts, neighbours, weight, first, min(first + piece, len(core)), through)
    if not np.isfinite(through).all():
        raise InputError(
            "Two nodes have over 10^308 shortest paths between them, too many to count. "
            "Use strategy='degree'."
        )
    scores[core] += through


@kernel
def _score_trees(
    starts: np.ndarray,
    neighbours: np.ndarray,
    alive: np.ndarray,
    touched: np.ndarray,
    scores: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Score the pairs that a node parts from its trees. Return the 2-core and its trees' sizes."""
    n = len(alive)
    nodes, degree, total = np.empty(n, np.int64), np.full(n, -1, np.int32), np.empty(n)
    weight, leaves = np.empty(n), np.empty(n, np.int64)
    head = found = waiting = 0
    for root in touched:
        if not alive[root] or degree[root] >= 0:
            continue
        first = found
        nodes[found], degree[root], found = root, 0, found + 1
        while head < found:
            v, head = nodes[head], head + 1
            for i in range(starts[v], starts[v + 1]):
                w = neighbours[i]
                if alive[w]:
                    degree[v] += 1
                    if degree[w] < 0:
                        nodes[found], degree[w], found = w, 0, found + 1
        for v in nodes[first:found]:
            # All pairs of other nodes, less those within one branch, which are taken off below.
            total[v], weight[v], scores[v] = found - first, 1, (found - first - 1) ** 2
            if degree[v] == 1:
                leaves[waiting], waiting = v, waiting + 1
    while waiting:
        waiting -= 1
        v = leaves[waiting]
        degree[v] = 0
        for i in range(starts[v], starts[v + 1]):
            w = neighbours[i]
            if degree[w] > 0:
                weight[w] += weight[v]
                scores[w] -= weight[v] ** 2
                degree[w] -= 1
                if degree[w] == 1:
                    leaves[waiting], waiting = w, waiting + 1
    kept = 0
    for v in nodes[:found]:
        scores[v] -= (total[v] - weight[v]) ** 2
        if degree[v] > 0:
            nodes[kept], kept = v, kept + 1
    sizes = np.empty(kept)
    for i in range(kept):
        sizes[i] = weight[nodes[i]]
    return nodes[:kept], sizes


@kernel
def _induced(
    starts: np.ndarray, neighbours: np.ndarray, nodes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Renumber a subgraph. Unsigned numbers spare the searches a test for negative indices."""
    place = np.full(len(starts), -1, np.int32)
    for i in range(len(nodes)):
        place[nodes[i]] = i
    new_starts, kept = np.zeros(len(nodes) + 1, np.uint32), np.empty(len(neighbours), np.uint32)
    arcs = 0
    for i in range(len(nodes)):
        for j in range(starts[nodes[i]], starts[nodes[i] + 1]):
            if place[neighbours[j]] >= 0:
                kept[arcs], arcs = place[neighbours[j]], arcs + 1
        new_starts[i + 1] = arcs
    return new_starts, kept[:arcs]


@kernel
def _add_paths(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weight: np.ndarray,
    first: int,
    last: int,
    through: np.ndarray,
) -> None:
    """Brandes's algorithm from some sources, where the pair (s, t) counts weight[s] × weight[t]."""
    n, one = len(weight), np.uint64(1)
    distance, paths, onward = np.full(n, UNSEEN, np.int32), np.zeros(n), np.zeros(n)
    queue, ending = np.empty(n + 1, np.uint32), np.empty(n)
    tails, heads = np.empty(len(neighbours), np.uint32), np.empty(len(neighbours), np.uint32)
    for source in range(first, last):
        queue[0], distance[source], paths[source] = source, 0, 1
        done, found, arcs = np.uint64(0), one, np.uint64(0)
        while done < found:
            v, done = queue[done], done + one
            further = distance[v] + 1
            for i in range(starts[v], starts[v + one]):
                # Always write, and advance only if it counts: a branch here is a coin toss.
                w = neighbours[i]
                known = distance[w]
                queue[found], tails[arcs], heads[arcs] = w, v, w
                found += np.uint64(known == UNSEEN)
                arcs += np.uint64(known >= further)
                distance[w] = min(known, further)
        for a in range(arcs):
            paths[heads[a]] += paths[tails[a]]
        for v in queue[:found]:
            ending[v] = weight[v] / paths[v]
        while arcs:
            arcs -= one
            onward[tails[arcs]] += ending[heads[arcs]] + onward[heads[arcs]]
        onward[source] = 0
        for v in queue[:found]:
            through[v] += weight[source] * (paths[v] * onward[v])
            distance[v], paths[v], onward[v] = UNSEEN, 0, 0
