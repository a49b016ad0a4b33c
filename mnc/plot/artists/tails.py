"""The points of a degree tail, and the curve of a power law fitted to it."""

from typing import Any

import numpy as np

from mnc.core.arguments import non_negative
from mnc.structure import PowerLawFit


def tail_points(degrees: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the positive degrees that occur, and the share of all nodes with at least each."""
    sample = non_negative("degrees", degrees)
    values, counts = np.unique(sample[sample > 0], return_counts=True)
    return values, counts[::-1].cumsum()[::-1] / max(1, len(sample))


def fitted_tail(fit: PowerLawFit, values: np.ndarray, shares: np.ndarray) -> tuple[Any, Any]:
    """Return the fitted law as a curve that starts on the points of `tail_points`."""
    tail = np.geomspace(fit.min_degree, values[-1], 40)
    return tail, fit.at_least(tail) * shares[np.searchsorted(values, fit.min_degree)]
