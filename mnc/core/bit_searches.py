"""Breadth-first search from many sources at once: 64 searches share a machine word."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from scipy import sparse

from mnc.core.jit import kernel
from mnc.core.notices import progress

WORD = 64


def pairs_by_distance(matrix: sparse.csr_array, sources: np.ndarray) -> np.ndarray:
    """Count the (source, target) pairs at distance 0, 1, 2, ... along the matrix's rows."""
    return _search_from(matrix, sources, np.zeros((0, 4)))


def distances_to_each(matrix: sparse.csr_array, sources: np.ndarray | None = None) -> np.ndarray:
    """Sum up the distances to each node, along the matrix's rows, from the others that reach it.

    The columns are their number, their sum, the sum of their reciprocals, and the largest.
    With `sources`, only those count.
    """
    totals = np.zeros((matrix.shape[0], 4))
    _search_from(matrix, np.arange(matrix.shape[0]) if sources is None else sources, totals)
    return totals


def _search_from(matrix: sparse.csr_array, sources: np.ndarray, totals: np.ndarray) -> np.ndarray:
    counts = np.zeros(matrix.shape[0] + 1, dtype=np.int64)
    starts, targets = matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32)
    for batch in _batches(matrix, sources):
        _search(starts, targets, batch, counts, totals)
    return np.trim_zeros(counts, "b")


def _batches(matrix: sparse.csr_array, sources: np.ndarray) -> Iterator[np.ndarray]:
    # Nearby sources reach a node in the same few steps, so their searches share most of the work.
    wanted = np.zeros(matrix.shape[0], dtype=np.bool_)
    wanted[sources] = True
    ordered = _group_nearby(matrix.indptr, matrix.indices, wanted)
    for start in progress(range(0, len(ordered), WORD), "distances"):
        yield ordered[start : start + WORD]


@kernel
def _group_nearby(starts: np.ndarray, targets: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """List the wanted nodes ball by ball. A ball stops growing when it fills the current word."""
    ordered = np.empty(len(wanted), np.int64)
    queue = np.empty(len(wanted), np.int64)
    taken = np.zeros(len(wanted), np.bool_)
    ball = np.full(len(wanted), -1)
    count = 0
    for centre in range(len(wanted)):
        if taken[centre] or not wanted[centre]:
            continue
        queue[0], head, tail = centre, 0, 1
        while head < tail:
            u = queue[head]
            head += 1
            taken[u] = True
            if wanted[u]:
                ordered[count] = u
                count += 1
                if count % WORD == 0:
                    break
            for e in range(starts[u], starts[u + 1]):
                v = targets[e]
                if not taken[v] and ball[v] != centre and v != centre:
                    ball[v] = centre
                    queue[tail] = v
                    tail += 1
    return ordered[:count]


@intrinsic
def _count_bits(_typing_context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _context, builder, _sign, args: builder.ctpop(args[0])


@kernel
def _search(
    starts: np.ndarray,
    targets: np.ndarray,
    sources: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Add the pairs found from up to 64 sources to `counts`, and to `totals` unless it is empty.

    Bit i of a word is source i.
    """
    n = len(starts) - 1
    seen = np.zeros(n, np.uint64)
    arriving = np.zeros(n, np.uint64)
    touched = np.empty(n + 1, np.uint32)
    frontier = np.empty(n + 1, np.uint32)
    frontier_bits = np.empty(n + 1, np.uint64)
    for i in range(len(sources)):
        touched[i] = sources[i]
        arriving[sources[i]] = np.uint64(1) << np.uint64(i)
    touched_count, distance = len(sources), 0
    while touched_count:
        size = pairs = work = 0
        for i in range(touched_count):
            v = touched[i]
            new = arriving[v] & ~seen[v]
            arriving[v] = 0
            seen[v] |= new
            pairs += _count_bits(new)  # type: ignore[call-arg]
            # Writing always and advancing conditionally avoids an unpredictable branch.
            frontier[size], frontier_bits[size] = v, new
            size += new != 0
            work += (starts[v + 1] - starts[v]) * (new != 0)
        counts[distance] += pairs
        if len(totals) and distance:
            reciprocal = 1 / distance
            for i in range(size):
                v = frontier[i]
                found: int = _count_bits(frontier_bits[i])  # type: ignore[call-arg]
                totals[v, 0] += found
                totals[v, 1] += found * distance
                totals[v, 2] += found * reciprocal
                totals[v, 3] = max(totals[v, 3], distance)
        distance += 1
        touched_count = 0
        if work > n:  # With this many edges to cross, scanning every node beats keeping a list.
            for i in range(size):
                u, bits = frontier[i], frontier_bits[i]
                for e in range(starts[u], starts[u + 1]):
                    arriving[targets[e]] |= bits
            for v in range(n):
                touched[touched_count] = v
                touched_count += arriving[v] != 0
        else:
            for i in range(size):
                u, bits = frontier[i], frontier_bits[i]
                for e in range(starts[u], starts[u + 1]):
                    v = targets[e]
                    touched[touched_count] = v
                    touched_count += arriving[v] == 0
                    arriving[v] |= bits
