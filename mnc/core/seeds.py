"""One ``seed=`` for NumPy, igraph and compiled kernels, with no effect on global state."""

import contextlib
import numbers
import random
import threading
from collections.abc import Iterator
from typing import Any, TypeAlias

import igraph as ig
import numpy as np

from mnc.core.errors import InputError

Seed: TypeAlias = int | np.random.Generator | None

# igraph has one generator per process, and widget callbacks may run on another thread.
_igraph_lock = threading.RLock()
_igraph_generators: list[Any] = [random]


def generator(seed: Seed) -> np.random.Generator:
    """Return the NumPy generator for a seed; None draws a fresh one."""
    whole = isinstance(seed, numbers.Integral) and seed >= 0
    if not (whole or seed is None or isinstance(seed, np.random.Generator)):
        raise InputError(
            f"seed must be a whole number from 0 up or a NumPy Generator, not {seed!r}."
        )
    return np.random.default_rng(seed)


def integer_seed(seed: Seed) -> int:
    """Draw a seed for a library that takes only an int, such as scikit-learn."""
    return int(generator(seed).integers(2**31))


def distinct_seeds(seed: Seed, count: int) -> list[int]:
    """Draw one seed per run, so that no result depends on which worker gets the run."""
    return generator(seed).choice(2**31, size=count, replace=False).tolist()


def kernel_state(seed: Seed) -> np.ndarray:
    """Draw the state that `mnc.core.jit.draws` advances."""
    return generator(seed).integers(2**64, size=1, dtype=np.uint64)


@contextlib.contextmanager
def seeded(seed: Seed) -> Iterator[None]:
    """Make igraph's own random calls repeatable inside a ``with`` block.

    igraph ignores NumPy's seeds. This gives it a private generator and leaves Python's
    ``random`` module as it was.

    Parameters
    ----------
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> def draw():
    ...     with mnc.seeded(1):
    ...         return ig.Graph.Erdos_Renyi(20, m=30).get_edgelist()
    >>> draw() == draw()
    True
    """
    with igraph_drawing_from(random.Random(integer_seed(seed))):
        yield


@contextlib.contextmanager
def igraph_drawing_from(private: random.Random) -> Iterator[None]:
    """Give igraph this generator inside a ``with`` block."""
    with _igraph_lock:
        _igraph_generators.append(private)
        ig.set_random_number_generator(private)
        try:
            yield
        finally:
            _igraph_generators.pop()
            ig.set_random_number_generator(_igraph_generators[-1])


@contextlib.contextmanager
def global_state_kept() -> Iterator[None]:
    """Undo draws from Python's ``random``. Importing scikit-learn makes one, by way of rich."""
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)
