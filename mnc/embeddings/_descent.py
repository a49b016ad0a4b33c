"""What the neural networks share: starting weights, and Adam.

Each network works out its own slopes, which is several times as fast as autograd. The tests hold
them against autograd's.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import numpy as np

from mnc.core.notices import progress

Weights = list[list[Any]]  # A matrix and a bias for each layer.
RATE, MEAN_DECAY, SQUARE_DECAY = 0.01, 0.9, 0.999


def new_layers(shapes: Iterable[tuple[int, int]], rng: np.random.Generator) -> Weights:
    """Draw weights at Glorot's scale, which keeps a signal's size from layer to layer."""
    return [
        [rng.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape)), np.zeros(shape[1])]
        for shape in shapes
    ]


def column_sums(values: np.ndarray) -> np.ndarray:
    """Add up the rows. On a narrow array a product is many times as fast as ``sum``."""
    return np.ones(len(values), values.dtype) @ values


class Adam:
    """Gradient descent with momentum and a rate per weight. Unlike autograd's, it can resume."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.losses: list[float] = []
        self._moments = [np.zeros((2, *part.shape), part.dtype) for part in chain(*weights)]

    def descend(
        self, loss_and_slopes: Callable[[Weights], tuple[Any, Weights]], steps: int
    ) -> None:
        """Improve the weights in place, and record the loss before each step."""
        for _ in progress(range(steps), "training"):
            loss, slopes = loss_and_slopes(self.weights)
            self.losses.append(float(loss))
            age = len(self.losses)
            rate = RATE * (1 - SQUARE_DECAY**age) ** 0.5 / (1 - MEAN_DECAY**age)
            parts = zip(chain(*self.weights), chain(*slopes), self._moments, strict=True)
            # The slope's memory is reused, since a new array costs more than the arithmetic.
            for part, slope, (mean, square) in parts:
                mean *= MEAN_DECAY
                mean += np.multiply(slope, 1 - MEAN_DECAY, out=slope)
                slope *= slope
                square *= SQUARE_DECAY
                square += np.multiply(slope, (1 - SQUARE_DECAY) / (1 - MEAN_DECAY) ** 2, out=slope)
                np.sqrt(square, out=slope)
                slope += 1e-10
                part -= np.multiply(np.divide(mean, slope, out=slope), rate, out=slope)
