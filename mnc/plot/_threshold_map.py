"""The picture of accuracy or fairness over pairs of thresholds."""

from typing import Any

from matplotlib.axes import Axes

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.fairness import ThresholdGrid
from mnc.plot.artists.thresholds import STAR, TITLES, heat_map, place
from mnc.plot.style import axes_or_new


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
