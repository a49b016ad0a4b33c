"""Curves with their uncertainty, and degree tails."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import special

from mnc.core.arguments import non_negative
from mnc.core.errors import InputError
from mnc.plot._style import THEORY, axes_or_new, literal, plain_log_ticks
from mnc.structure import PowerLawFit


def band(x: Any, runs: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the mean of repeated runs, and shade where the middle 90% fall (Figure 2.1).

    Parameters
    ----------
    x
        The values of the parameter.
    runs
        Results, with a row per run and a column per value of `x`. NaN is passed over.
    label
        Legend entry.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> ax = mnc.plot.band([1, 2], [[0, 2], [2, 4]])
    >>> ax.lines[0].get_ydata().tolist()
    [1.0, 3.0]
    """
    table = _runs(x, runs)
    if table.size == 0:
        return _shaded(axes_or_new(ax), [], [], [], [], label)
    spread = np.ma.masked_invalid(table)
    low, high = np.nanpercentile(np.where(spread.mask.all(axis=0), 0, table), [5, 95], axis=0)
    mean = spread.mean(axis=0).filled(np.nan)
    return _shaded(axes_or_new(ax), x, mean, low + 0 * mean, high + 0 * mean, label)


def proportion(x: Any, happened: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the share of runs with some event, and its 90% Wilson interval (Figure 2.2).

    Parameters
    ----------
    x
        The values of the parameter.
    happened
        True or false, with a row per run and a column per value of `x`.
    label
        Legend entry.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> ax = mnc.plot.proportion([1, 2], [[False, True], [True, True]])
    >>> ax.lines[0].get_ydata().tolist()
    [0.5, 1.0]
    """
    table = _runs(x, happened)
    share, ratio = table.mean(axis=0), special.ndtri(0.95) ** 2 / len(table)
    centre = (share + ratio / 2) / (1 + ratio)
    half = np.sqrt(ratio * share * (1 - share) + ratio**2 / 4) / (1 + ratio)
    return _shaded(axes_or_new(ax), x, share, centre - half, centre + half, label)


def _runs(x: Any, runs: Any) -> np.ndarray:
    table = np.asarray(runs, dtype=float)
    if table.ndim != 2 or table.shape[1] != len(x) or len(table) == 0:
        raise InputError(
            f"Expected a row per run and a column per x ({len(x)}), not the shape {table.shape}."
        )
    return table


def _shaded(ax: Axes, x: Any, middle: Any, low: Any, high: Any, label: str | None) -> Axes:
    (line,) = ax.plot(x, middle, label=label)
    ax.fill_between(x, low, high, color=line.get_color(), alpha=0.25, linewidth=0)
    return ax


def degree_tail(
    degrees: Any,
    *,
    fit: PowerLawFit | None = None,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the share of nodes with at least each degree, on log-log axes (Figure 2.6).

    A power law with exponent γ is a straight line of slope 1 − γ. Degree 0 counts, but has no dot.

    Parameters
    ----------
    degrees
        Degrees, such as ``g.degree()``.
    fit
        A result of `mnc.structure.fit_power_law`, to draw over its tail.
    label
        Legend entry.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> mnc.plot.degree_tail([0, 1, 1, 2, 5]).lines[0].get_ydata().tolist()
    [0.8, 0.4, 0.2]
    """
    ax = axes_or_new(ax)
    values, shares = tail_points(degrees)
    ax.plot(values, shares, "o", markersize=4, label=label and literal(label))
    if fit is not None:
        ax.plot(
            *fitted_tail(fit, values, shares), **THEORY, label=f"power law, γ = {fit.gamma:.2f}"
        )
    if len(values):
        ax.set(xscale="log", yscale="log")
        plain_log_ticks(ax.xaxis, ax.yaxis)
    ax.set(xlabel="degree k", ylabel="share with degree ≥ k")
    if fit is not None or label:
        ax.legend()
    return ax


def tail_points(degrees: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the positive degrees that occur, and the share of all nodes with at least each."""
    sample = non_negative("degrees", degrees)
    values, counts = np.unique(sample[sample > 0], return_counts=True)
    return values, counts[::-1].cumsum()[::-1] / max(1, len(sample))


def fitted_tail(fit: PowerLawFit, values: np.ndarray, shares: np.ndarray) -> tuple[Any, Any]:
    """Return the fitted law as a curve that starts on the points of `tail_points`."""
    tail = np.geomspace(fit.min_degree, values[-1], 40)
    return tail, fit.at_least(tail) * shares[np.searchsorted(values, fit.min_degree)]
