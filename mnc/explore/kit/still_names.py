"""Writes the most prominent names on a still picture, as the script does on the canvas."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from mnc.plot.artists.graph import drawing_of
from mnc.plot.artists.pointing import description
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import is_dark, short_label

ALL_NAMED, FEW = 40, 8
SIDES = {
    (0, 1): ("center", "bottom"),
    (1, 0): ("left", "center"),
    (-1, 0): ("right", "center"),
    (0, -1): ("center", "top"),
}
LOOK: dict[str, Any] = {"size": 8.5, "color": "#1c2430", "zorder": 10}


@contextlib.contextmanager
def written_names(axes: Iterable[Axes]) -> Iterator[None]:
    """Add the names for a while."""
    texts: list[Text] = []
    try:
        for ax in axes:
            for dots in ax.collections:
                if isinstance(dots, PathCollection) and ax.get_visible():
                    texts += _write(ax, dots)
        yield
    finally:
        for text in texts:
            text.remove()


def _write(ax: Axes, dots: PathCollection) -> Iterator[Text]:
    told, graph, xy = description(dots), drawing_of(dots), np.asarray(dots.get_offsets())
    if not told or told.prominence is False or len(told.labels or told.names or ()) != len(xy):
        return
    score = told.prominence
    if score is None or score is True:
        ends: Any = np.vstack([graph.pairs, graph.highlighted_pairs]).ravel() if graph else []
        score = np.bincount(np.asarray(ends, dtype=int), minlength=len(xy))
    labels, most = told.labels or told.names or [], ALL_NAMED if len(xy) <= ALL_NAMED else FEW
    radii = np.resize(np.sqrt(dots.get_sizes()) / 2, len(xy))
    taken = [text.get_window_extent() for text in (ax.title, *ax.texts) if text.get_text()]
    most += len(taken)
    for i in np.argsort(-np.asarray(score, dtype=float), kind="stable")[: 2 * most]:
        label = short_label(labels[i], 26)
        if len(taken) >= most or not radii[i] or not ax.viewLim.contains(*xy[i]):
            continue
        text = ax.annotate(label, tuple(xy[i]), (0, 0), textcoords="offset points", **LOOK)
        if len(label) <= 2 and radii[i] >= 7 and len(fills := dots.get_facecolor()):
            dark = is_dark(fills[i % len(fills)])
            text.set(ha="center", va="center_baseline", color="white" if dark else LOOK["color"])
            if not text.get_window_extent().count_overlaps(taken):
                taken.append(text.get_window_extent())
                yield text
                continue
            text.set_color(LOOK["color"])
        text.set_path_effects([withStroke(linewidth=2, foreground="white")])
        fit_fonts(text, quiet=True)
        for side, (across, up) in SIDES.items():
            text.set(position=np.multiply(side, radii[i] + 1), ha=across, va=up)
            box = text.get_window_extent()
            if not box.count_overlaps(taken) and box.x0 > 0 and box.x1 < ax.figure.bbox.x1:
                taken.append(box)
                yield text
                break
        else:
            text.remove()
