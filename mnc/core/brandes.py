"""Brandes's algorithm: how one trip between every two nodes spreads over the shortest paths.

From each source there are three steps. Find the arcs that lie on shortest paths. Going forwards,
count the paths, which tells what share of the trips into a node each arc carries. Going backwards,
hand each node's trips on to its arcs by those shares.
"""

from itertools import pairwise
from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.notices import progress
from mnc.core.threads import side_by_side

# Arcs crossed in one piece of work: what a thread takes on, and what an interrupt waits for.
ARCS_PER_CALL = 10_000_000
# Lengths this close, relatively, are equal. igraph's betweenness uses the same figure.
SAME_LENGTH = 1e-10
# Unsigned positions spare the kernels a test for negative indices.
ZERO, ONE = np.uint64(0), np.uint64(1)
# On a small graph, handing the arrays from step to step would add a tenth to the time.
inlined = numba.njit(inline="always")


class Arcs(NamedTuple):
    """The arcs that leave node v are those from ``starts[v]`` up to ``starts[v + 1]``.

    Both `starts` and `heads` are unsigned. `lengths` is empty if every arc is one step.
    """

    starts: np.ndarray
    heads: np.ndarray
    lengths: np.ndarray


class Trips(NamedTuple):
    """The trips `through` each node and `along` each arc, and from each source.

    A source has `reached` so many other nodes, at such a total `distance`.
    """

    through: np.ndarray
    along: np.ndarray
    reached: np.ndarray
    distance: np.ndarray


class _Search(NamedTuple):
    """What one search finds: `nodes` from near to far, and the `arcs` of its shortest paths.

    Before the next search, these nodes must be `unseen` again, and have no `paths`.
    """

    unseen: np.ndarray
    distance: np.ndarray
    nodes: np.ndarray
    arcs: np.ndarray
    tails: np.ndarray
    heads: np.ndarray
    paths: np.ndarray
    heap_keys: np.ndarray
    heap_nodes: np.ndarray


def arcs_of(steps: sparse.csr_array, *, lengths: bool = False) -> Arcs:
    """Read the arcs from a matrix, whose entries are their `lengths` or else mean nothing."""
    entries = steps.data.astype(float) if lengths else np.empty(0)
    return Arcs(steps.indptr.astype(np.uint32), steps.indices.astype(np.uint32), entries)


def trips(
    arcs: Arcs,
    sources: np.ndarray | None = None,
    *,
    population: np.ndarray | None = None,
    by_arc: bool = False,
    even_split: bool = False,
    work: np.ndarray | None = None,
) -> Trips:
    """Send a trip from each source (by default every node) to each node that it reaches.

    With `population`, there are population[s] × population[t] trips from s to t. `along` is empty
    unless `by_arc`. With `even_split`, the arcs into a node get equal shares, which is Newman's
    load. `work` bounds the nodes and arcs that each source reaches, where that is far below all.
    """
    n, m = len(arcs.starts) - 1, len(arcs.heads)
    population = np.ones(n) if population is None else population
    total = Trips(np.zeros(n), np.zeros(m * by_arc), np.zeros(n), np.zeros(n))

    def from_some(some: np.ndarray) -> Trips:
        # Pieces share `reached` and `distance`, where each source has an entry of its own.
        found = total._replace(through=np.zeros(n), along=np.zeros(m * by_arc))
        _add_trips(arcs, some, population, even_split, _new_search(arcs), found)
        return found

    # The pieces, and the order of their sums, are the same on any number of cores.
    pieces = _pieces(arcs, sources, work)
    for found in progress(side_by_side(from_some, pieces), "shortest paths", total=len(pieces)):
        total.through[:] += found.through
        total.along[:] += found.along
    return total


def trips_meeting(arcs: Arcs, groups: np.ndarray) -> np.ndarray:
    """Count the trips between outsiders that meet each group, which is a row of flags."""
    totals, search = np.zeros(len(groups)), _new_search(arcs)
    is_member = np.ascontiguousarray(groups.T)
    for some in progress(_pieces(arcs, None, None), "shortest paths"):
        _add_meetings(arcs, some, is_member, search, totals)
    return totals


def _new_search(arcs: Arcs) -> _Search:
    n, m = len(arcs.starts) - 1, len(arcs.heads)
    return _Search(
        unseen=np.ones(n, bool),
        distance=np.full(n, np.inf),
        nodes=np.empty(n + 1, np.uint32),
        arcs=np.empty(m + 1, np.uint32),
        tails=np.empty(m + 1, np.uint32),
        heads=np.empty(m + 1, np.uint32),
        paths=np.zeros(n),
        heap_keys=np.empty(len(arcs.lengths) + 2),
        heap_nodes=np.empty(len(arcs.lengths) + 2, np.uint32),
    )


def _pieces(arcs: Arcs, sources: np.ndarray | None, work: np.ndarray | None) -> list[np.ndarray]:
    n = len(arcs.starts) - 1
    sources = np.arange(n) if sources is None else np.asarray(sources, np.int64)
    if len(sources) * (n + len(arcs.heads)) < ARCS_PER_CALL:
        return [sources]
    work = np.full(len(sources), n + len(arcs.heads)) if work is None else work
    cuts = 1 + np.flatnonzero(np.diff(work.cumsum() // ARCS_PER_CALL))
    return [sources[first:last] for first, last in pairwise([0, *cuts.tolist(), len(sources)])]


@kernel
def _add_trips(
    arcs: Arcs,
    sources: np.ndarray,
    population: np.ndarray,
    even_split: bool,
    search: _Search,
    found: Trips,
) -> None:
    onward, paths, along = np.zeros(len(population)), search.paths, found.along
    for source in sources:
        nodes, count, found.distance[source] = _find_paths(arcs, source, search)
        found.reached[source], senders = len(nodes) - 1, population[source]
        in_logs = _count_paths(nodes, count, even_split, search)
        while count:
            count -= ONE
            tail, head = search.tails[count], search.heads[count]
            share = _share(1.0 if even_split else paths[tail], paths[head], in_logs)
            carried = share * (population[head] + onward[head])
            onward[tail] += carried
            if len(along):
                along[search.arcs[count]] += senders * carried
        onward[source] = 0
        for v in nodes:
            found.through[v] += senders * onward[v]
            onward[v], paths[v], search.unseen[v] = 0, 0, True


@kernel
def _add_meetings(
    arcs: Arcs, sources: np.ndarray, is_member: np.ndarray, search: _Search, totals: np.ndarray
) -> None:
    # The share of the shortest paths to each node that have met each group on the way.
    met = np.zeros(is_member.shape)
    for source in sources:
        nodes, count, _ = _find_paths(arcs, source, search)
        in_logs = _count_paths(nodes, count, False, search)
        for a in range(count):
            tail, head = search.tails[a], search.heads[a]
            share = _share(search.paths[tail], search.paths[head], in_logs)
            for k in range(len(totals)):
                met[head, k] += share * (1 if is_member[tail, k] else met[tail, k])
        for v in nodes:
            for k in range(len(totals)):
                if not (is_member[source, k] or is_member[v, k]):
                    totals[k] += met[v, k]
                met[v, k] = 0
            search.paths[v], search.unseen[v] = 0, True


@inlined
def _count_paths(nodes: np.ndarray, count: np.uint64, even_split: bool, search: _Search) -> bool:
    """Count the shortest paths to each node. Return whether the counts are logarithms."""
    paths, tails, heads, overflow = search.paths, search.tails, search.heads, False
    paths[nodes[0]] = 1
    for a in range(count):
        paths[heads[a]] += 1 if even_split else paths[tails[a]]
        overflow |= paths[heads[a]] == np.inf
    if not overflow:
        return False
    # Across a lattice of 520 × 520 nodes there are more paths than a float holds.
    for v in nodes:
        paths[v] = -np.inf
    paths[nodes[0]] = 0
    for a in range(count):
        paths[heads[a]] = np.logaddexp(paths[heads[a]], paths[tails[a]])
    return True


@kernel
def _share(by_arc: float, into_head: float, in_logs: bool) -> float:
    """Return an arc's share of the shortest paths that end at its head."""
    return np.exp(by_arc - into_head) if in_logs else by_arc / into_head


@inlined
def _find_paths(arcs: Arcs, source: int, search: _Search) -> tuple[np.ndarray, np.uint64, float]:
    """Return the nodes reached, the number of arcs on shortest paths, and the total distance."""
    if len(arcs.lengths):
        return _by_length(arcs, source, search)
    return _by_hops(arcs, source, search)


@inlined
def _by_hops(arcs: Arcs, source: int, search: _Search) -> tuple[np.ndarray, np.uint64, float]:
    """Search breadth first: list the arcs that leave one level for new nodes, then those nodes."""
    unseen, nodes = search.unseen, search.nodes
    nodes[0], unseen[source] = source, False
    done, found, count, hops, total = ZERO, ONE, ZERO, 0, 0.0
    while done < found < len(unseen):
        first = count
        for i in range(done, found):
            v = nodes[i]
            for arc in range(arcs.starts[v], arcs.starts[v + ONE]):
                # Always write, and advance only if it counts: a branch here is a coin toss.
                search.arcs[count], search.tails[count] = arc, v
                count += np.uint64(unseen[arcs.heads[arc]])
        done, hops = found, hops + 1
        for a in range(first, count):
            nodes[found] = search.heads[a] = w = arcs.heads[search.arcs[a]]
            found += np.uint64(unseen[w])
            unseen[w] = False
        total += hops * float(found - done)
    return nodes[:found], count, total


@kernel
def _by_length(arcs: Arcs, source: int, search: _Search) -> tuple[np.ndarray, np.uint64, float]:
    """Search as Dijkstra does. The nodes wait in two arrays, which is faster than `heapq`."""
    distance, nodes, unseen = search.distance, search.nodes, search.unseen
    keys, waiting = search.heap_keys, search.heap_nodes
    distance[source], keys[1], waiting[1] = 0, 0, source
    size, found, tried = ONE, ZERO, ZERO
    while size:
        so_far, v, last, size = keys[1], waiting[1], size, size - ONE
        _put(keys, waiting, _drop_first(keys, waiting, size), keys[last], waiting[last])
        if not unseen[v]:
            continue
        nodes[found], unseen[v], found = v, False, found + ONE
        for arc in range(arcs.starts[v], arcs.starts[v + ONE]):
            w, this_way = arcs.heads[arc], so_far + arcs.lengths[arc]
            search.arcs[tried], search.tails[tried] = arc, v
            tried += np.uint64(unseen[w] & (this_way * (1 - SAME_LENGTH) <= distance[w]))
            if this_way < distance[w]:
                distance[w], size = this_way, size + ONE
                _put(keys, waiting, size, this_way, w)
    count, total = ZERO, 0.0
    for a in range(tried):  # Keep the arcs that no later one has beaten.
        arc, v = search.arcs[a], search.tails[a]
        w, this_way = arcs.heads[arc], distance[v] + arcs.lengths[arc]
        search.arcs[count], search.tails[count], search.heads[count] = arc, v, w
        count += np.uint64(this_way * (1 - SAME_LENGTH) <= distance[w])
    for v in nodes[:found]:
        total, distance[v] = total + distance[v], np.inf
    return nodes[:found], count, total


@kernel
def _drop_first(keys: np.ndarray, nodes: np.ndarray, size: np.uint64) -> np.uint64:
    """Empty place 1 of a binary heap by moving smaller children up. Return the gap that is left."""
    gap = ONE
    while gap + gap <= size:
        child = gap + gap + np.uint64(keys[gap + gap + ONE] < keys[gap + gap])
        keys[gap], nodes[gap], gap = keys[child], nodes[child], child
    return gap


@kernel
def _put(keys: np.ndarray, nodes: np.ndarray, gap: np.uint64, key: float, node: int) -> None:
    """Put a node into a gap at the bottom of the heap, and let it rise past larger keys."""
    while gap > ONE and key < keys[gap >> ONE]:
        parent = gap >> ONE
        keys[gap], nodes[gap], gap = keys[parent], nodes[parent], parent
    keys[gap], nodes[gap] = key, node
