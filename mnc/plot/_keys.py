"""The colour bar and the legend of a node-link picture."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import SymLogNorm
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from mnc.core.notices import notice
from mnc.plot.scales import Colouring, Shaping
from mnc.plot.style import GREY, literal, short_label

MAX_COLUMNS, ROW_HEIGHT = 2, 1.65  # A row's height is in font sizes.
Entry = tuple[Line2D, str]


def draw_keys(
    ax: Axes, colouring: Colouring, shaping: Shaping, nodes: np.ndarray, legend: bool | None
) -> None:
    """Explain the drawn nodes. By default groups that are only numbered need no key."""
    if legend is not None and not legend:
        return
    if colouring.scale is not None:
        _draw_bar(ax, colouring)
    worded = any(isinstance(name, str) for name in colouring.names)
    coloured = colouring.groups is not None and bool(legend or worded)
    both = coloured and np.array_equal(colouring.groups, shaping.groups)  # type: ignore[arg-type]
    shapes = [] if both else _shape_entries(shaping, nodes, titled=coloured)
    size = FontProperties(size=rcParams["legend.fontsize"]).get_size_in_points()
    height = ax.get_position(original=True).height * ax.figure.bbox.height * 72 / ax.figure.dpi
    rows = max(3, int(height / (ROW_HEIGHT * size)) - 1)
    room = max(2, MAX_COLUMNS * rows - len(shapes))
    entries = _colour_entries(colouring, shaping if both else None, nodes, room) if coloured else []
    if entries := entries + shapes:
        place: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
        place["ncols"] = -(-len(entries) // rows)
        if colouring.scale is not None:  # The bar has the right side.
            place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": 4}
        title = literal(colouring.title if coloured else shaping.title)
        place |= {"handletextpad": 0.1, "columnspacing": 0.6, "alignment": "left"}
        dots, texts = zip(*entries, strict=True)
        ax.legend(dots, texts, title=title, title_fontsize=size, **place)


def widen_for_legend(ax: Axes) -> None:
    """Give a legend at the side room of its own, so that the graph does not shrink."""
    figure, legend = ax.get_figure(root=True), ax.get_legend()
    if figure is not None and legend is not None and len(figure.axes) == 1:
        figure.set_figwidth(figure.get_figwidth() + legend.get_window_extent().width / figure.dpi)


def _draw_bar(ax: Axes, colouring: Colouring) -> None:
    assert colouring.scale is not None
    assert colouring.values is not None
    bar = ax.figure.colorbar(colouring.scale, ax=ax, shrink=0.75, label=literal(colouring.title))
    if isinstance(bar.norm, SymLogNorm):
        bar.formatter = StrMethodFormatter("{x:,.0f}")
    elif (colouring.values.dropna() % 1 == 0).all():  # No year 2000.5, nor 0 to 20 "+2e3".
        bar.set_ticks(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        bar.formatter.set_useOffset(False)  # type: ignore[attr-defined]


def _entry(text: Any, colour: Any = "#555555", marker: str = "o") -> Entry:
    return Line2D([], [], marker=marker, linestyle="", color=colour, markersize=8), short_label(
        text
    )


def _colour_entries(
    colouring: Colouring, shaping: Shaping | None, nodes: np.ndarray, room: int
) -> list[Entry]:
    assert colouring.groups is not None
    groups, first, sizes = np.unique(colouring.groups[nodes], return_index=True, return_counts=True)
    colours, listed = colouring.colours[nodes[first]], np.arange(len(groups))
    if len(groups) > room:
        listed = np.sort(np.argsort(-sizes, kind="stable")[: room - 1])
    entries = [
        _entry(
            "no value" if groups[i] < 0 else _written(colouring.names[groups[i]]),
            colours[i],
            "o" if shaping is None else shaping.markers[nodes[first[i]]],
        )
        for i in sorted(listed, key=lambda i: groups[i] < 0)
    ]
    if len(listed) < len(groups):
        entries.append(_entry(f"and {len(groups) - len(listed):,} more", GREY, ""))
    if (distinct := len(np.unique(colours[groups >= 0], axis=0))) < (groups >= 0).sum():
        notice(f"The picture's {(groups >= 0).sum():,} groups share {distinct:,} colours.")
    return entries


def _shape_entries(shaping: Shaping, nodes: np.ndarray, *, titled: bool) -> list[Entry]:
    if shaping.groups is None:
        return []
    groups, first = np.unique(shaping.groups[nodes], return_index=True)
    prefix = f"{shaping.title}: " if titled and shaping.title else ""
    return [
        _entry(
            prefix + ("no value" if group < 0 else _written(shaping.names[group])),
            marker=shaping.markers[node],
        )
        for group, node in zip(groups, nodes[first], strict=True)
    ]


def _written(name: Any) -> str:
    """One missing value turns whole numbers into floats."""
    return str(int(name) if isinstance(name, float) and name.is_integer() else name)
