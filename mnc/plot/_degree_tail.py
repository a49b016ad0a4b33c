"""The picture in which a power law is a straight line."""

from typing import Any

from matplotlib.axes import Axes

from mnc.plot.artists.tails import fitted_tail, tail_points
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import THEORY, axes_or_new, literal, plain_log_ticks
from mnc.structure import PowerLawFit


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
    fit_fonts(ax)
    return ax
