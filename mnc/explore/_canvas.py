"""Turns a figure into PNG frames quickly, by drawing axes and labels only when they change."""

import struct
import zlib
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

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
        self._fitted_letters = -1
        self._drawn_for: list[Any] = []
        self._titled: tuple[list[Any], Any] | None = None

    def frame(self, result: Any) -> bytes:
        """Move the artists to show a result, and return the picture."""
        with mpl.rc_context(STYLE):
            self._update(result)
            moving = [artist for ax in self.figure.axes for artist in _moving(ax)]
            titles = [ax.title for ax in self.figure.axes if ax.get_visible()]
            if (letters := sum(len(title.get_text()) for title in titles)) > self._fitted_letters:
                self._fitted_letters = letters
                self._fit_text()
            if self._scenery() != self._drawn_for:
                self._draw_background([*moving, *titles])
            self._restore_background(titles)
            for artist in moving:
                self.figure.draw_artist(artist)
        return _png(np.asarray(self._agg.buffer_rgba()))

    def _fit_text(self) -> None:
        """Give back as much of a lecture's zoom as it takes to keep all text in the picture."""
        figure = self.figure
        while figure.get_figwidth() < 9.5:
            drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
            if max(-drawn.x0, -drawn.y0, drawn.x1 - width, drawn.y1 - height) < 0.02:
                return
            step = LECTURE_ZOOM ** (1 / 4)
            figure.set_size_inches(width * step, height * step)
            figure.set_dpi(figure.dpi / step)
            self._drawn_for = []

    def _restore_background(self, titles: list[Text]) -> None:
        """Start a frame. Text is slow to draw, so titles are kept until one of them changes."""
        wording = [(title.get_text(), title.get_color()) for title in titles]
        if self._titled is not None and self._titled[0] == wording:
            self._agg.restore_region(self._titled[1])
            return
        self._agg.restore_region(self._background)
        for title in titles:
            self.figure.draw_artist(title)
        self._titled = wording, self._agg.copy_from_bbox(self.figure.bbox)

    def _draw_background(self, moving: list[Artist]) -> None:
        for artist in moving:
            artist.set_animated(True)
        self._agg.draw()
        self._titled = None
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
    artists = [*ax.images, *ax.patches, *ax.collections, *ax.lines, *ax.texts]
    return sorted(artists, key=Artist.get_zorder) if ax.get_visible() else []


def _png(rgba: np.ndarray) -> bytes:
    """Encode pixels with no row filter. Pillow tries every filter, which takes half a frame."""
    height, width, _ = rgba.shape
    rows = np.zeros((height, 1 + 4 * width), dtype=np.uint8)
    rows[:, 1:] = rgba.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
