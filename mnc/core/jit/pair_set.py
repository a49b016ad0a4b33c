"""A hash set of node pairs for kernels: one array, linear probing, deletion by shifting back."""

import numpy as np

from mnc.core.jit import kernel

EMPTY = -1


def new_pair_set(capacity: int) -> np.ndarray:
    """Return an empty set that stays at most a quarter full with `capacity` pairs."""
    return np.full(1 << (4 * capacity + 8).bit_length(), EMPTY, dtype=np.int64)


@kernel
def pair_key(u: int, v: int, directed: bool) -> np.int64:
    """Pack two node positions into one integer."""
    if directed:
        return (np.int64(u) << 32) | v
    return (np.int64(min(u, v)) << 32) | max(u, v)


@kernel
def _home(table: np.ndarray, key: int) -> np.int64:
    mixed = np.uint64(key ^ (key >> 29)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64(mixed >> np.uint64(32)) & (len(table) - 1)


@kernel
def _slot(table: np.ndarray, key: int) -> int:
    slot = _home(table, key)
    while table[slot] != key and table[slot] != EMPTY:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def contains(table: np.ndarray, key: int) -> bool:
    """Whether the pair is in the set."""
    return table[_slot(table, key)] == key


@kernel
def add(table: np.ndarray, key: int) -> bool:
    """Add a pair, and say whether it was new."""
    slot = _slot(table, key)
    new = table[slot] == EMPTY
    table[slot] = key
    return new


@kernel
def remove(table: np.ndarray, key: int) -> None:
    """Remove a pair that is in the set."""
    mask = len(table) - 1
    hole = _slot(table, key)
    slot = (hole + 1) & mask
    while table[slot] != EMPTY:
        if (slot - _home(table, table[slot])) & mask >= (slot - hole) & mask:
            table[hole] = table[slot]
            hole = slot
        slot = (slot + 1) & mask
    table[hole] = EMPTY
