"""What the neural networks share: starting weights, sparse products, and Adam."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import autograd
import numpy as np
from autograd.extend import defvjp, primitive
from scipy import sparse

from mnc.core.notices import progress

Weights = list[list[Any]]  # A matrix and a bias for each layer.
RATE, MEAN_DECAY, SQUARE_DECAY = 0.01, 0.9, 0.999


@primitive
def times(matrix: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    """Multiply by a fixed sparse matrix, in a way that autograd can differentiate."""
    return matrix @ values


defvjp(times, lambda _result, matrix, _values: matrix.T.dot, argnums=[1])


def new_layers(shapes: Iterable[tuple[int, int]], rng: np.random.Generator) -> Weights:
    """Draw weights at Glorot's scale, which keeps a signal's size from layer to layer."""
    return [
        [rng.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape)), np.zeros(shape[1])]
        for shape in shapes
    ]


class Adam:
    """Gradient descent with momentum and a rate per weight. Unlike autograd's, it can resume."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.losses: list[float] = []
        self._moments = [np.zeros((2, *part.shape)) for layer in weights for part in layer]

    def descend(self, loss: Callable[[Weights], Any], steps: int) -> None:
        """Improve the weights in place, and record the loss before each step."""
        for _ in progress(range(steps), "training"):
            value, slopes = autograd.value_and_grad(loss)(self.weights)
            self.losses.append(float(value))
            age = len(self.losses)
            rate = RATE * np.sqrt(1 - SQUARE_DECAY**age) / (1 - MEAN_DECAY**age)
            parts = zip(chain(*self.weights), chain(*slopes), self._moments, strict=True)
            for part, slope, (mean, square) in parts:
                mean += (1 - MEAN_DECAY) * (slope - mean)
                square += (1 - SQUARE_DECAY) * (slope**2 - square)
                part -= rate * mean / (np.sqrt(square) + 1e-10)
