"""Random trips along cheapest routes, where routes that tie are equally likely."""

from typing import NamedTuple

import numpy as np

from mnc.core.brandes import SAME_LENGTH
from mnc.core.jit import kernel


class Entering(NamedTuple):
    """The roads into node v have their tails and lengths at ``starts[v]:starts[v + 1]``."""

    starts: np.ndarray
    tails: np.ndarray
    lengths: np.ndarray


@kernel
def _is_cheapest(before: float, length: float, after: float) -> bool:
    return before < after < np.inf and after >= (before + length) * (1 - SAME_LENGTH)


@kernel
def drive(
    entering: Entering,
    block: np.ndarray,
    orders: np.ndarray,
    cars: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """Count the cars that pass each node. A row of `block` has the distances from one origin.

    A row of `orders` lists the nodes from near to far. Each car is traced back from its
    destination, and picks a road in proportion to the cheapest routes that use it.
    """
    starts, tails, lengths = entering
    n = len(starts) - 1
    passes = np.zeros(n)
    for row in range(len(block)):
        distances, origin, routes = block[row], orders[row, 0], np.zeros(n)
        routes[origin] = 1
        for v in orders[row]:
            for e in range(starts[v], starts[v + 1]):
                if _is_cheapest(distances[tails[e]], lengths[e], distances[v]):
                    routes[v] += routes[tails[e]]
        for _ in range(cars[row]):
            v = (origin + 1 + int(rng.random() * (n - 1))) % n
            while routes[v] and v != origin:
                ticket, previous = rng.random() * routes[v], origin
                for e in range(starts[v], starts[v + 1]):
                    if ticket >= 0 and _is_cheapest(distances[tails[e]], lengths[e], distances[v]):
                        previous = tails[e]
                        ticket -= routes[previous]
                v = previous
                passes[v] += v != origin
    return passes
