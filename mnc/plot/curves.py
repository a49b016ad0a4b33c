"""Curves with their uncertainty."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import special

from mnc.core.errors import InputError
from mnc.plot.style import axes_or_new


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
    mean = np.ma.masked_invalid(table).mean(axis=0).filled(np.nan)
    no_result = np.isnan(mean)  # NumPy would warn of such a column, so it gets zeros for a moment.
    limits = np.nanpercentile(np.where(no_result, 0, table), [5, 95], axis=0)
    low, high = np.where(no_result, np.nan, limits)
    return _shaded(axes_or_new(ax), x, mean, low, high, label)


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
