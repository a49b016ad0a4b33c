"""Power iteration on one graph of a union: the nodes from `first` to `last`."""

import numpy as np

from mnc.core.jit import kernel

MAX_POWER_STEPS = 2000


@kernel
def power_iteration(
    starts: np.ndarray, targets: np.ndarray, first: int, last: int, x: np.ndarray, new: np.ndarray
) -> None:
    """Multiply `x` by A + I and rescale it until it settles. `new` is room to work in."""
    for _ in range(MAX_POWER_STEPS):
        squares = change = 0.0
        for v in range(first, last):
            new[v] = x[v]
            for arc in range(starts[v], starts[v + 1]):
                new[v] += x[targets[arc]]
            squares += new[v] ** 2
        for v in range(first, last):
            value = new[v] / np.sqrt(squares)
            x[v], change = value, change + abs(value - x[v])
        if change < 1e-4 * (last - first):
            return
