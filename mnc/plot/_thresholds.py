"""Heat maps over pairs of thresholds."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.fairness import ThresholdGrid
from mnc.plot._style import ORANGE, axes_or_new, literal

TITLES = {"accuracy": "accuracy", "di": "disparate impact, DI", "sp": "separation, SP"}
STAR: dict[str, Any] = {"marker": "*", "markersize": 17, "color": ORANGE, "mec": "black", "ls": ""}


def threshold_labels(grid: ThresholdGrid) -> list[str]:
    """Write the thresholds with enough digits to tell them all apart."""
    for digits in range(4, 18):
        labels = [f"{tau:.{digits}g}".replace("inf", "∞") for tau in grid.thresholds]
        if len(set(labels)) == len(labels):
            break
    return labels


def heat_map(ax: Axes, grid: ThresholdGrid, measure: str) -> AxesImage:
    """Draw one measure with a cell per pair of thresholds, however they are spaced."""
    values, taus = getattr(grid, measure), np.array(threshold_labels(grid))
    limits = (values.min(), values.max()) if measure == "accuracy" else (0, 1)
    scale = ScalarMappable(Normalize(*limits), "YlGnBu" if measure == "accuracy" else "YlGnBu_r")
    colours = scale.to_rgba(values, bytes=True)
    image = ax.imshow(colours, origin="lower", interpolation="nearest", aspect="auto")
    ticks = np.arange(0, len(taus), max(1, round(len(taus) / 4)))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(ticks, taus[ticks].tolist())
    first, second = map(literal, grid.groups)
    ax.set(xlabel=f"τ₁, for X = {second}", ylabel=f"τ₀, for X = {first}", title=TITLES[measure])
    ax.set_autoscale_on(False)
    ax.figure.colorbar(scale, cax=ax.inset_axes((1.03, 0, 0.05, 1)))
    return image


def place(marker: Line2D, grid: ThresholdGrid, chosen: Any) -> None:
    """Move a marker to the cell of ``chosen["tau0"]`` and ``chosen["tau1"]``."""
    marker.set_data(*grid.thresholds.searchsorted([[chosen["tau1"]], [chosen["tau0"]]]))


def threshold_map(
    grid: ThresholdGrid, measure: str, *, mark: Any = None, ax: Axes | None = None
) -> Axes:
    """Draw a panel of Figure 12.3. Dark is good, and the dashed diagonal is a single threshold.

    Parameters
    ----------
    grid
        From `mnc.fairness.threshold_grid`.
    measure
        ``"accuracy"``, ``"di"`` or ``"sp"``.
    mark
        A result of ``grid.best``, to show as a star.
    ax
        Axes to draw on.

    Examples
    --------
    >>> grid = mnc.fairness.threshold_grid([0, 1, 0, 1], [1, 2, 3, 4], [0, 0, 1, 1])
    >>> ax = mnc.plot.threshold_map(grid, "di", mark=grid.best())
    """
    if not isinstance(grid, ThresholdGrid):
        raise InputError("grid must be a result of mnc.fairness.threshold_grid.")
    one_of("measure", measure, TITLES)
    ax = axes_or_new(ax, (5, 4.2))
    heat_map(ax, grid, measure)
    ax.axline((0, 0), slope=1, color="white", gapcolor="black", linestyle="--", linewidth=1)
    if mark is not None:
        place(ax.plot([], [], **STAR, clip_on=False)[0], grid, mark)
    return ax
