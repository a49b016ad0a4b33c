"""The streets under a road map."""

import numpy as np
from matplotlib.axes import Axes

from mnc.plot.artists.graph import segments


def fineness(n: int) -> float:
    """Return the factor that keeps the lines and dots of a large town from filling the map."""
    return min(1.0, (2500 / n) ** 0.5)


def street_plan(ax: Axes, xy: np.ndarray, edges: np.ndarray, *, color: str = "#9A9A9A") -> None:
    """Draw each road once as a thin line, on axes that fit the town."""
    once = np.unique(np.sort(edges, axis=1), axis=0)
    lines = segments(xy, once[once[:, 0] != once[:, 1]])
    ax.plot(*lines, color=color, linewidth=0.7 * fineness(len(xy)), zorder=1)
    ax.update_datalim(xy)
    ax.margins(0.02)
    ax.set_axis_off()
    ax.set_aspect("equal")
