"""Passes over a symmetric table of all pairs. Each touches only the diagonal and what is above."""

import functools

import numpy as np

from mnc.core.jit import kernel


# Sums may be reordered, so that they use vector instructions. Unsigned indices skip a sign check.
@functools.partial(kernel, fastmath={"reassoc", "contract"})
def product(table: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Return table @ x."""
    sums = np.zeros(len(x))
    for i in range(len(x)):
        own, total = x[i], table[i, i] * x[i]
        for j in range(np.uint64(i + 1), np.uint64(len(x))):
            entry = table[i, j]
            total += entry * x[j]
            sums[j] += entry * own
        sums[i] += total
    return sums


@kernel
def multiply(table: np.ndarray, factors: np.ndarray) -> None:
    """Multiply entry by entry, in place."""
    for i in range(len(table)):
        for j in range(np.uint64(i), np.uint64(len(table))):
            table[i, j] *= factors[i, j]


@kernel
def group_sums(
    table: np.ndarray, x: np.ndarray, y: np.ndarray, groups: np.ndarray, count: int
) -> np.ndarray:
    """Add up x_i table_ij y_j over i < j, by the groups of i and of j."""
    columns, sums = np.zeros((count, len(x))), np.zeros((count, count))
    for i in range(len(x)):
        own, group = x[i], np.uint64(groups[i])
        for j in range(np.uint64(i + 1), np.uint64(len(x))):
            columns[group, j] += own * table[i, j]
    for first in range(count):
        for k in range(len(x)):
            sums[first, groups[k]] += columns[first, k] * y[k]
    return sums
