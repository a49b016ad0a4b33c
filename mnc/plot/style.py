"""The one look that every picture shares."""

import gc
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from mnc.core.meter import notebook_shell
from mnc.plot._printing import draw_once
from mnc.plot.descriptions import describe_outputs

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, GREY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#B0B0B0"
PALETTE = [BLUE, ORANGE, GREEN, RED, "#CC79A7", "#56B4E9", "#F0E442", "#444444"]
# Predictions are dashed and black everywhere: ax.plot(x, y, **THEORY).
THEORY: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1.6}
# Behind a label, so that lines do not strike it through: ax.text(..., bbox=BACKING).
BACKING: dict[str, Any] = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.3}
OBJECTS_PER_COLLECTION = 50_000

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.8, 4.2),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "font.size": 12,
    "axes.titlesize": 13,
    "axes.labelsize": 12.5,
    "axes.formatter.min_exponent": 4,
    "figure.constrained_layout.hspace": 0.06,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=PALETTE),
    "image.cmap": "viridis",
    "legend.frameon": False,
    "legend.fontsize": 11,
    "lines.linewidth": 2.2,
}


def use_style() -> None:
    """Give all later matplotlib pictures the course's colours and large type.

    It also has pandas show text as it is, so that ``Ke$ha $tar`` in a table is no formula,
    and has a notebook save a description with each figure. In a notebook, Python's garbage
    collector then runs less often, which saves about a tenth of a lesson's time.

    Examples
    --------
    >>> mnc.plot.use_style()
    """
    # IPython's back end resets some settings when it starts, so let it start first.
    plt.close(plt.figure())
    mpl.rcParams.update(STYLE)
    pd.set_option("display.html.use_mathjax", False)
    if shell := notebook_shell():
        describe_outputs(shell)
        draw_once(shell)
        if 0 < gc.get_threshold()[0] < OBJECTS_PER_COLLECTION:
            gc.set_threshold(OBJECTS_PER_COLLECTION)


def panels(columns: int = 2, rows: int = 1, *, height: float = 4.0, **options: Any) -> Any:
    """Start a figure as wide as the notebook, and return its axes as a flat array.

    Parameters
    ----------
    columns, rows
        The grid of panels.
    height
        Height of a row in inches.
    **options
        Passed to `matplotlib.pyplot.subplots`, such as ``sharey=True``.

    Examples
    --------
    >>> left, right = mnc.plot.panels(2)
    """
    size = (10.5, height * rows)
    grid = plt.subplots(rows, columns, figsize=size, layout="constrained", squeeze=False, **options)
    return grid[1].ravel()


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """Return the caller's axes, or those of a new figure."""
    return plt.subplots(figsize=size, layout="constrained")[1] if ax is None else ax


def plain_log_ticks(*axes: Axis) -> None:
    """Label logarithmic axes 0.1, 1, 10, with 2 and 5 as well where the range is short."""
    for axis in axes:

        def minor(value: float, _position: Any, axis: Axis = axis) -> str:
            low, high = axis.get_view_interval()
            return f"{value:g}" if high < 40 * low and f"{value:e}"[0] in "25" else ""

        axis.set(major_formatter="{x:,g}", minor_formatter=minor)


def is_dark(rgba: Any) -> bool:
    """Tell whether a colour looks dark enough to need white letters on it."""
    return bool(0.3 * rgba[0] + 0.59 * rgba[1] + 0.11 * rgba[2] < 0.55)


def literal(text: Any) -> str:
    """Escape a user's text for a label, where two dollar signs would start a formula."""
    return str(text).replace("$", r"\$")


def short_label(name: Any, length: int = 30) -> str:
    """Return a node's name as `literal` does, on one line of at most so many characters."""
    text = " ".join(str(name).split())
    return literal(text if len(text) <= length else text[: length - 1] + "…")
