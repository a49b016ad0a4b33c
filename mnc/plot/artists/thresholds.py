"""The heat map of a measure over pairs of thresholds, and the star that marks one pair."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from mnc.fairness import ThresholdGrid
from mnc.plot.style import ORANGE, literal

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
