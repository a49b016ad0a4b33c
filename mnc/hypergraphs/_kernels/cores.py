"""Peels a hypergraph down to its cores."""

import numpy as np

from mnc.core.jit import kernel


@kernel
def peel(
    starts: np.ndarray,
    members: np.ndarray,
    star_starts: np.ndarray,
    star_edges: np.ndarray,
    spare: np.ndarray,
) -> np.ndarray:
    """Remove nodes by rising k. `spare` is how many nodes each hyperedge can still lose."""
    n = len(star_starts) - 1
    degrees, levels = np.zeros(n, np.int64), np.zeros(n, np.int64)
    for e in range(len(spare)):
        for i in range(starts[e], starts[e + 1]):
            degrees[members[i]] += spare[e] >= 0
    left, doomed = np.arange(n), np.zeros(n, np.int64)
    count, k = n, 0
    # A node is scanned once for each k up to its coreness, which is at most its degree.
    while count:
        waiting, scanned, count = 0, count, 0
        for i in range(scanned):
            v = left[i]
            if degrees[v] == k:
                doomed[waiting] = v
                waiting += 1
            elif degrees[v] > k:
                left[count] = v
                count += 1
        while waiting:
            waiting -= 1
            v = doomed[waiting]
            levels[v] = k
            for i in range(star_starts[v], star_starts[v + 1]):
                e = star_edges[i]
                spare[e] -= 1
                if spare[e] == -1:
                    for j in range(starts[e], starts[e + 1]):
                        degrees[members[j]] -= 1
                        if degrees[members[j]] == k:
                            doomed[waiting] = members[j]
                            waiting += 1
        k += 1
    return levels
