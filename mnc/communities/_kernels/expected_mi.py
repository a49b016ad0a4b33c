"""The mutual information that chance alone gives, which AMI subtracts.

scikit-learn visits every pair of parts, which takes seconds when there are thousands. Parts of one
size give equal terms, and n nodes allow only about √(2n) different sizes.
"""

from typing import Any

import numpy as np
from scipy import special


def expected_mi(a: np.ndarray, b: np.ndarray) -> float:
    """Average MI over random partitions with the same sizes.

    `a` and `b` hold the sizes of the parts. The number of nodes that two random parts share is
    hypergeometric, and only its likely values are summed.
    """
    n = a.sum()
    log_factorial = special.gammaln(np.arange(n + 1) + 1)

    def log_choose(top: Any, bottom: Any) -> np.ndarray:
        return log_factorial[top] - log_factorial[bottom] - log_factorial[top - bottom]

    others, copies = np.unique(b, return_counts=True)
    expected = 0.0
    for size, repeats in zip(*np.unique(a, return_counts=True), strict=True):
        mean = size * others / n
        reach = 10 * np.sqrt(mean) + 40  # By Chernoff's bound, the chance beyond is below 1e-21.
        low = np.maximum(np.maximum(1, size + others - n), mean - reach).astype(np.int64)
        high = np.minimum(np.minimum(size, others), mean + reach).astype(np.int64)
        lengths = high - low + 1
        column = np.repeat(np.arange(len(others)), lengths)
        shared = np.arange(len(column)) + (low - lengths.cumsum() + lengths)[column]
        other = others[column]
        chance = np.exp(
            log_choose(size, shared) + log_choose(n - size, other - shared) - log_choose(n, other)
        )
        terms = chance * shared / n * np.log(shared / mean[column])
        expected += repeats * (copies[column] * terms).sum()
    return expected
