"""Fits a power law to the tail of a degree distribution."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy import special

from mnc.core import arguments
from mnc.core.errors import InputError

Estimator = Literal["discrete", "shifted", "continuous"]
ESTIMATORS: tuple[Estimator, ...] = ("discrete", "shifted", "continuous")
# Choosing the cut-off is quadratic in the distinct values. Degrees of 10^8 edges stay below this.
MAX_DISTINCT = 20_000


@dataclass(frozen=True)
class PowerLawFit:
    """A power law fitted to the degrees from `min_degree` up (section 2.5).

    Attributes
    ----------
    gamma
        The degree exponent.
    min_degree
        Where the tail starts.
    ks
        The Kolmogorov–Smirnov distance between the tail and the law.
    tail_size
        How many degrees the tail holds.
    estimator
        Which estimator gave `gamma`.

    Examples
    --------
    >>> fit = mnc.structure.fit_power_law([1, 1, 1, 2, 4], estimator="continuous", min_degree=1)
    >>> fit.tail_size, fit.at_least([1, 2]).round(2).tolist()
    (5, [1.0, 0.19])
    """

    gamma: float
    min_degree: float
    ks: float
    tail_size: int
    estimator: Estimator

    def at_least(self, degrees: Any) -> np.ndarray:
        """Return the share of the tail that the law puts at or above each degree."""
        return _at_least(np.asarray(degrees, float), self.min_degree, self.gamma, self.estimator)

    def __repr__(self) -> str:
        return (
            f"PowerLawFit(gamma={self.gamma:.3f}, min_degree={self.min_degree:g}, "
            f"ks={self.ks:.3f}, tail_size={self.tail_size}, estimator={self.estimator!r})"
        )


def fit_power_law(
    degrees: Any, *, estimator: Estimator = "discrete", min_degree: float | None = None
) -> PowerLawFit:
    """Fit a power law to the tail of a list of degrees (section 2.5).

    Each distinct degree but the largest is tried as the start ℓ of the tail, and the one whose
    law is closest in Kolmogorov–Smirnov distance wins. Zeros are left out. A fit comes back for
    any data, so look at `ks`, `tail_size` and a picture before you believe in the law.

    Parameters
    ----------
    degrees
        Degrees, such as ``g.degree()``.
    estimator
        ``"discrete"`` maximises the likelihood of a law on the integers. ``"shifted"`` is the
        book's closed form, with ℓ − ½, which approximates it from about ℓ = 6. ``"continuous"``
        suits weighted degrees, overestimates γ on integers, and gives the book's printed numbers.
    min_degree
        Fixes ℓ.

    Examples
    --------
    >>> degrees = [0] * 5 + [1] * 60 + [2] * 12 + [3] * 4 + [4] * 2 + [6, 10]
    >>> mnc.structure.fit_power_law(degrees, min_degree=1)
    PowerLawFit(gamma=2.640, min_degree=1, ks=0.024, tail_size=80, estimator='discrete')
    """
    arguments.one_of("estimator", estimator, ESTIMATORS)
    sample = arguments.non_negative("degrees", degrees)
    if estimator != "continuous" and (sample != np.floor(sample)).any():
        raise InputError("These degrees are not whole numbers. Use estimator='continuous'.")
    if min_degree is not None:
        if estimator != "continuous":
            arguments.integer("min_degree", min_degree, at_least=1)
        sample = sample[sample >= arguments.number("min_degree", min_degree, above=0)]
    values, counts = np.unique(sample[sample > 0], return_counts=True)
    if len(values) < 2:
        remedy = "These degrees have no tail to fit." if min_degree is None else "Lower min_degree."
        raise InputError(f"A power law needs at least two different positive degrees. {remedy}")
    if min_degree is None and len(values) > MAX_DISTINCT:
        raise InputError(
            f"The cut-off is chosen among at most {MAX_DISTINCT:,} different values, and these "
            f"have {len(values):,}. Round them, or give min_degree."
        )
    cutoffs = values[:-1] if min_degree is None else np.array([float(min_degree)])
    tail_sizes = counts[::-1].cumsum()[::-1]
    mean_logs = ((counts * np.log(values))[::-1].cumsum()[::-1] / tail_sizes)[: len(cutoffs)]
    gammas = _exponents(cutoffs, mean_logs, estimator)
    best, best_distance = 0, np.inf
    for i, (cutoff, gamma) in enumerate(zip(cutoffs, gammas, strict=True)):
        shares = tail_sizes[i:] / tail_sizes[i]
        # The first few degrees already rule out most cut-offs.
        if _ks(values[i : i + 8], shares[:8], cutoff, gamma, estimator) >= best_distance:
            continue
        distance = _ks(values[i:], shares, cutoff, gamma, estimator)
        if distance < best_distance:
            best, best_distance = i, distance
    start = cutoffs[best].item()
    return PowerLawFit(
        gamma=float(gammas[best]),
        min_degree=int(start) if start.is_integer() else start,
        ks=float(best_distance),
        tail_size=int(tail_sizes[best]),
        estimator=estimator,
    )


def _exponents(cutoffs: np.ndarray, mean_logs: np.ndarray, estimator: Estimator) -> np.ndarray:
    shift = 0.0 if estimator == "continuous" else 0.5
    closed_form = 1 + 1 / (mean_logs - np.log(cutoffs - shift))
    if estimator != "discrete":
        return closed_form
    # The log-likelihood is concave in γ and peaks below the continuous estimate: bisect its slope.
    excess = mean_logs - np.log(cutoffs)
    low, high = np.ones_like(cutoffs), 1 + 1 / excess
    for _ in range(36):
        middle = (low + high) / 2
        step = 1e-5 * (middle - 1)
        ratio = _scaled_zeta(middle - step, cutoffs) / _scaled_zeta(middle + step, cutoffs)
        rising = np.log(ratio) > 2 * step * excess
        low, high = np.where(rising, middle, low), np.where(rising, high, middle)
    return (low + high) / 2


def _scaled_zeta(gamma: Any, start: Any) -> np.ndarray:
    """Return the sum of (k / start)^-γ over the integers k ≥ start."""
    gamma, start = np.broadcast_arrays(gamma, start)
    steep = gamma * np.log(start) > 600
    scaled = special.zeta(gamma, start) * start ** np.where(steep, 0, gamma)
    if steep.any():  # ζ underflows there, and the terms fall almost geometrically.
        scaled = np.where(steep, -1 / np.expm1(-gamma * np.log1p(1 / start)), scaled)
    return scaled


def _at_least(degrees: np.ndarray, cutoff: float, gamma: float, estimator: Estimator) -> np.ndarray:
    if estimator == "discrete":
        sums = _scaled_zeta(gamma, np.append(degrees, cutoff))
        return (degrees / cutoff) ** -gamma * sums[:-1] / sums[-1]
    shift = 0.5 if estimator == "shifted" else 0.0
    return ((degrees - shift) / (cutoff - shift)) ** (1 - gamma)


def _ks(
    values: np.ndarray, shares: np.ndarray, cutoff: float, gamma: float, estimator: Estimator
) -> float:
    """Return the largest gap between law and tail at the degrees that occur, as igraph does."""
    return np.abs(shares - _at_least(values, cutoff, gamma, estimator)).max()
