"""Exact betweenness in an undirected graph, with no search in the trees that dangle from it.

A path into such a tree has no choice, so the trips there are found by counting. Brandes's searches
run on the rest, the 2-core, where each node stands for itself and the trees that hang from it.
"""

import numpy as np

from mnc.core.brandes import Arcs, Trips, trips
from mnc.core.jit import kernel


def two_way_trips(arcs: Arcs, *, by_arc: bool = False) -> Trips:
    """Do as `trips` from every node, where each arc has an opposite. `distance` is left empty."""
    n = len(arcs.starts) - 1
    through, everyone = np.zeros(n), np.arange(n, dtype=np.uint32)
    core, size, component = _fold(arcs.starts, arcs.heads, np.ones(n, bool), everyone, through)
    inner, kept = _among(arcs, core)
    found = trips(inner, population=size[core], by_arc=by_arc)
    through[core] += found.through
    along = np.empty(0)
    if by_arc:
        # An arc in a tree joins the branch beyond it to the rest of the component.
        beyond = np.minimum(np.repeat(size, np.diff(arcs.starts)), size[arcs.heads])
        along = beyond * (component[arcs.heads] - beyond)
        along[kept] = found.along
    return Trips(through, along, reached=component - 1, distance=np.empty(0))


def rescore(arcs: Arcs, alive: np.ndarray, touched: np.ndarray, through: np.ndarray) -> None:
    """Count the trips `through` the living nodes again, in the components of the touched ones."""
    core, size, _ = _fold(arcs.starts, arcs.heads, alive, touched, through)
    if len(core):
        through[core] += trips(_among(arcs, core)[0], population=size[core]).through


def _among(arcs: Arcs, nodes: np.ndarray) -> tuple[Arcs, np.ndarray]:
    """Return the arcs among some nodes, which are renumbered from 0, and which arcs those were."""
    starts, heads, kept = _renumber(arcs.starts, arcs.heads, nodes)
    return Arcs(starts, heads, arcs.lengths[kept] if len(arcs.lengths) else arcs.lengths), kept


@kernel
def _fold(
    starts: np.ndarray,
    heads: np.ndarray,
    alive: np.ndarray,
    roots: np.ndarray,
    through: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fold leaves into their neighbours, and count the trips between the branches at each node.

    Return the 2-core, each node's size with all that was folded into it, and its component's size.
    The core is in breadth-first order, which keeps neighbours close in memory.
    """
    n = len(alive)
    nodes, degree, leaves = np.empty(n, np.int64), np.full(n, -1, np.int32), np.empty(n, np.int64)
    size, component = np.empty(n), np.empty(n)
    done = found = waiting = 0
    for root in roots:
        if not alive[root] or degree[root] >= 0:
            continue
        first = found
        nodes[found], degree[root], found = root, 0, found + 1
        while done < found:
            v, done = nodes[done], done + 1
            for arc in range(starts[v], starts[v + 1]):
                w = heads[arc]
                if alive[w]:
                    degree[v] += 1
                    if degree[w] < 0:
                        nodes[found], degree[w], found = w, 0, found + 1
        for v in nodes[first:found]:
            # All pairs of other nodes, less those within one branch, which are taken off below.
            component[v], size[v], through[v] = found - first, 1, (found - first - 1) ** 2
            if degree[v] == 1:
                leaves[waiting], waiting = v, waiting + 1
    while waiting:
        waiting -= 1
        v = leaves[waiting]
        degree[v] = 0
        for arc in range(starts[v], starts[v + 1]):
            w = heads[arc]
            if degree[w] > 0:
                size[w] += size[v]
                through[w] -= size[v] ** 2
                degree[w] -= 1
                if degree[w] == 1:
                    leaves[waiting], waiting = w, waiting + 1
    kept = 0
    for v in nodes[:found]:
        through[v] -= (component[v] - size[v]) ** 2
        if degree[v] > 0:
            nodes[kept], kept = v, kept + 1
    return nodes[:kept], size, component


@kernel
def _renumber(
    starts: np.ndarray, heads: np.ndarray, nodes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    place = np.full(len(starts), -1, np.int32)
    for i in range(len(nodes)):
        place[nodes[i]] = i
    new_starts, count = np.zeros(len(nodes) + 1, np.uint32), 0
    new_heads, kept = np.empty(len(heads), np.uint32), np.empty(len(heads), np.uint32)
    for i in range(len(nodes)):
        for arc in range(starts[nodes[i]], starts[nodes[i] + 1]):
            if place[heads[arc]] >= 0:
                new_heads[count], kept[count], count = place[heads[arc]], arc, count + 1
        new_starts[i + 1] = count
    return new_starts, new_heads[:count], kept[:count]
