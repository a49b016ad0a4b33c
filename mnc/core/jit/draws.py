"""Random numbers for kernels: splitmix64, whose state is an array from `kernel_state`."""

import numpy as np

from mnc.core.jit import kernel


@kernel
def random_bits(state: np.ndarray) -> np.uint64:
    """Draw 64 random bits."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    z = state[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@kernel
def uniform(state: np.ndarray) -> float:
    """Draw a float from [0, 1)."""
    return np.int64(random_bits(state) >> np.uint64(11)) * 2.0**-53


@kernel
def below(state: np.ndarray, bound: int) -> np.int64:
    """Draw an integer from 0 to bound - 1."""
    return np.int64(uniform(state) * bound)
