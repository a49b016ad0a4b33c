"""Turns a figure into PNG frames quickly, by drawing axes and labels only when they change."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from mnc.core.settings import enabled
from mnc.plot._style import STYLE

LECTURE_ZOOM = 1.2
Update = Callable[[Any], None]


class Canvas:
    """A figure outside pyplot, so that callbacks on other threads disturb no notebook cell."""

    def __init__(self, setup: Callable[[Figure], Update], height: float) -> None:
        with mpl.rc_context(STYLE):
            # For a projector, a smaller figure in more pixels: all that is sized in points grows.
            zoom, pixels = (LECTURE_ZOOM, 1280) if enabled("MNC_LECTURE") else (1, 960)
            width, height = 9.6 / zoom, height / zoom
            self.figure = Figure(figsize=(width, height), dpi=pixels / width)
            # Fixed margins: an automatic layout would double the time of a frame.
            margins = (0.085 * zoom, 0.6 / height, 0.98, 1 - 0.4 / height)
            self.figure.subplots_adjust(*margins, wspace=0.27 * zoom)
            self._agg = FigureCanvasAgg(self.figure)
            self._update = setup(self.figure)
        self._background: Any = None
        self._drawn_for: list[Any] = []

    def frame(self, result: Any) -> bytes:
        """Move the artists to show a result, and return the picture."""
        with mpl.rc_context(STYLE):
            self._update(result)
            moving = [artist for ax in self.figure.axes for artist in _moving(ax)]
            if self._scenery() != self._drawn_for:
                self._draw_background(moving)
            self._agg.restore_region(self._background)
            for artist in moving:
                self.figure.draw_artist(artist)
        stream = io.BytesIO()
        pixels = Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")
        pixels.save(stream, "png", compress_level=1)
        return stream.getvalue()

    def _draw_background(self, moving: list[Artist]) -> None:
        for artist in moving:
            artist.set_animated(True)
        self._agg.draw()
        self._background, self._drawn_for = (
            self._agg.copy_from_bbox(self.figure.bbox),
            self._scenery(),
        )

    def _scenery(self) -> list[Any]:
        """Describe all that the background shows."""
        scenery: list[Any] = []
        for ax in self.figure.axes:
            scenery += [ax.get_visible(), ax.axison, ax.get_legend(), ax.viewLim.bounds]
            for axis in (ax.xaxis, ax.yaxis):
                scenery += [axis.get_label_text(), axis.major.locator, axis.major.formatter]
        return scenery


def _moving(ax: Axes) -> list[Artist]:
    artists = [*ax.images, *ax.patches, *ax.collections, *ax.lines, *ax.texts, ax.title]
    return sorted(artists, key=Artist.get_zorder) if ax.get_visible() else []
