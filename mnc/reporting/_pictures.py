"""Figures for the page: made without pyplot, and saved as SVG in which text stays text."""

import contextlib
import io
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator

from mnc.plot.style import STYLE, plain_log_ticks

# The browser sets the text, so a name in any script finds a font. The salt fixes the SVG's ids.
PAGE_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "mnc", "axes.titlesize": 12.5}
MAX_VECTOR_POINTS, MAX_VECTOR_DOTS = 15_000, 1000


@contextlib.contextmanager
def page_style() -> Iterator[None]:
    """Draw in the course's style, whatever the user's own settings are."""
    with matplotlib.style.context(["default", STYLE, PAGE_STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def panels(*widths: float, height: float = 3.8) -> list[Axes]:
    """Start a figure as wide as the page, with a row of axes of these relative widths."""
    figure = Figure((10.5 if len(widths) > 1 else 7.5, height), layout="constrained")
    grid = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)
    return list(grid[0])


def svg(ax: Axes) -> bytes:
    """Save the figure of these axes. Crowds of dots and edges become pixels, to keep it small."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    for axes in figure.axes:
        for line in axes.lines:
            line.set_rasterized(np.size(line.get_xdata()) > MAX_VECTOR_POINTS)
        for dots in axes.collections:
            if np.size(dots.get_offsets()) > 2 * MAX_VECTOR_DOTS:
                dots.set_rasterized(True)
    out = io.BytesIO()
    blank = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    figure.savefig(out, format="svg", dpi=150, metadata=blank)
    return out.getvalue()


def whole_ticks(axis: Any, most: int = 6) -> None:
    """Put ticks on whole numbers only."""
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axis.set_major_formatter("{x:,.0f}")


def short_log_ticks(ax: Axes) -> None:
    """Label logarithmic axes in plain digits, with few enough labels to fit a narrow panel."""
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            plain_log_ticks(axis)
            axis.set_major_locator(LogLocator(numticks=5 if axis is ax.xaxis else 8))


def shares(ax: Axes, values: Any, heights: Any, xlabel: str, ylabel: str) -> None:
    """Draw a distribution over whole numbers: as bars, or as an area where those would blur."""
    if len(values) and np.ptp(values) > 60:
        step = 1 + len(values) // MAX_VECTOR_DOTS
        ax.fill_between(values[::step], np.asarray(heights)[::step], linewidth=0)
    elif len(values):
        ax.bar(values, heights)
        ax.set_xlim(min(values) - 0.95, max(values) + 0.95)
    whole_ticks(ax.xaxis, 6 if max(values, default=0) < 1000 else 3)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")
    ax.set(xlabel=xlabel, ylabel=ylabel, ylim=(0, None))
