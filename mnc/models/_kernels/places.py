"""Deals the places in communities to the nodes that fit them."""

import numpy as np

from mnc.core.jit import kernel


@kernel
def draw_places(
    fitting: np.ndarray, kinds: np.ndarray, odds: np.ndarray, starts: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """Give node i one of the first ``fitting[i]`` places that is free, by the odds of its kind."""
    ranks, pools, free = np.empty_like(fitting), np.empty_like(fitting), np.zeros_like(starts)
    # The places that fit are a growing prefix. Each kind keeps its free ones in a part of `pools`.
    opened = 0
    for i in range(len(fitting)):
        while opened < fitting[i]:
            pools[starts[kinds[opened]] + free[kinds[opened]]] = opened
            free[kinds[opened]] += 1
            opened += 1
        total = 0.0
        for k in range(len(odds)):
            total += odds[k] * free[k]
        kind, rest = 0, draws[i, 0] * total
        for k in range(len(odds)):
            if free[k] > 0 and rest >= 0:
                kind, rest = k, rest - odds[k] * free[k]
        at = starts[kind] + int(draws[i, 1] * free[kind])
        free[kind] -= 1
        ranks[i], pools[at] = pools[at], pools[starts[kind] + free[kind]]
    return ranks
