"""Counts the pairs in which one hyperedge lies inside another."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel


class Nesting(NamedTuple):
    """The pairs counted three ways: by outer hyperedge, by inner one, and by the two sizes."""

    inside: np.ndarray
    around: np.ndarray
    by_size: np.ndarray


class Index(NamedTuple):
    """Hyperedges in order of size, with what it takes to find those around a given one."""

    starts: np.ndarray
    members: np.ndarray
    star_starts: np.ndarray
    star_edges: np.ndarray  # each node's hyperedges, largest first
    folded: np.ndarray  # a bit for each member, modulo 64: a subset has no bit of its own


@kernel
def build_index(n: int, starts: np.ndarray, members: np.ndarray) -> Index:
    """List each node's hyperedges, largest first, and fold each hyperedge into 64 bits."""
    star_starts = np.zeros(n + 1, np.int64)
    for v in members:
        star_starts[v] += 1
    for v in range(n):
        star_starts[v + 1] += star_starts[v]
    star_edges, folded = np.zeros(len(members), np.int64), np.zeros(len(starts) - 1, np.int64)
    for e in range(len(starts) - 1):
        for i in range(starts[e], starts[e + 1]):
            star_starts[members[i]] -= 1
            star_edges[star_starts[members[i]]] = e
            folded[e] |= 1 << (members[i] & 63)
    return Index(starts, members, star_starts, star_edges, folded)


@kernel
def count_pairs(first: int, last: int, index: Index, kinds: np.ndarray, found: Nesting) -> None:
    """Add to `found` the pairs whose inner hyperedge is one of first to last - 1."""
    starts, members, star_starts, star_edges, folded = index
    inside, around, by_size = found
    marked_by = np.zeros(len(star_starts) - 1, np.int64)
    for e in range(first, last):
        # Whatever contains e is among the hyperedges of its rarest node.
        low, high = 0, len(members) + 1
        for i in range(starts[e], starts[e + 1]):
            v = members[i]
            marked_by[v] = e + 1
            if star_starts[v + 1] - star_starts[v] < high - low:
                low, high = star_starts[v], star_starts[v + 1]
        for j in range(low, high):
            f = star_edges[j]
            if kinds[f] <= kinds[e]:
                break
            if folded[e] & ~folded[f]:
                continue
            shared = 0
            for i in range(starts[f], starts[f + 1]):
                shared += marked_by[members[i]] == e + 1
            if shared == starts[e + 1] - starts[e]:
                inside[f] += 1
                around[e] += 1
                by_size[kinds[e], kinds[f]] += 1
