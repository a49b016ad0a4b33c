"""An explorer's figure: as frames for the browser, and as a PNG when somebody asks."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from PIL import Image

from mnc.core.settings import enabled
from mnc.explore.kit.frames import Part
from mnc.explore.kit.scene import Scene, data_artists, panels
from mnc.explore.kit.still_names import written_names
from mnc.plot.artists.pointing import description
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import STYLE

LECTURE_ZOOM = 1.2
Update = Callable[[Any], None]


class Canvas:
    """A figure outside pyplot, so that callbacks on other threads disturb no notebook cell."""

    def __init__(self, setup: Callable[[Figure], Update], height: float) -> None:
        with _styled():
            # For a projector, a smaller figure in more pixels: all that is sized in points grows.
            zoom, pixels = (LECTURE_ZOOM, 1280) if enabled("MNC_LECTURE") else (1, 960)
            width, height = 9.6 / zoom, height / zoom
            self.figure = Figure(figsize=(width, height), dpi=pixels / width)
            # Fixed margins: an automatic layout would take longer than a frame.
            margins = (0.085 * zoom, 0.6 / height, 0.98, 1 - 0.4 / height)
            self.figure.subplots_adjust(*margins, wspace=0.27 * zoom)
            self._agg = FigureCanvasAgg(self.figure)
            self._update = setup(self.figure)
        self._scene = Scene(self.figure)
        self._fitted_letters = -1

    def frame(self, result: Any) -> Part:
        """Move the artists to show a result, and return the frame."""
        with _styled():
            # An update that draws the figure hides from the scene which artists it has changed.
            watch = self._agg.mpl_connect("draw_event", lambda _event: self._scene.forget())
            try:
                self._update(result)
            finally:
                self._agg.mpl_disconnect(watch)
            fit_fonts(self.figure, quiet=True)  # The page fits text to the width measured here.
            letters = sum(len(ax.get_title()) for ax in self.figure.axes if ax.get_visible())
            if letters > self._fitted_letters:
                self._fitted_letters = letters
                self._fit_text()
            if layout := self.figure.get_layout_engine():
                layout.execute(self.figure)
            return self._scene.frame()

    def png(self, *, names: bool = True) -> bytes:
        """Return matplotlib's picture of the last frame, with or without the prominent names."""
        with _styled(), written_names(self.figure.axes if names else []):
            fit_fonts(self.figure, quiet=True)
            self._agg.draw()
        file = io.BytesIO()
        Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB").save(file, "png")
        return file.getvalue()

    def names(self) -> dict[str, Any]:
        """Map the texts by which the page knows the items to their names."""
        described = (description(a) for ax in panels(self.figure) for a in data_artists(ax))
        return {str(name): name for told in described if told for name in told.names or ()}

    def real_names(self, texts: list[str]) -> list[Any]:
        """Return the names that the page knows as these texts. A node with none is its number."""
        known = self.names()
        return [known.get(text, int(text) if text.isdecimal() else text) for text in texts]

    def data_at(self, panel: int, x: float, y: float) -> tuple[float, float]:
        """Return the data coordinates of a point of the frame."""
        to_data = panels(self.figure)[panel].transData.inverted()
        x, y = to_data.transform((x, self.figure.bbox.height - y)).tolist()
        return x, y

    def census(self) -> str:
        """Count what the picture holds. Text is left out, since the room for names varies."""
        dots = lines = shapes = 0
        for artist in (artist for ax in self.figure.axes for artist in data_artists(ax)):
            if not artist.get_visible() or isinstance(artist, Text):
                continue
            if isinstance(artist, Line2D):
                placed = np.isfinite(np.asarray(artist.get_xydata())).all(axis=1)
                joined = placed[1:] & placed[:-1] & (artist.get_linestyle() != "None")
                lines += (np.diff(joined.astype(int), prepend=0) == 1).sum()
                dots += placed.sum() * (artist.get_marker() not in ("None", "none", "", " "))
            elif isinstance(artist, PathCollection):
                dots += len(np.asarray(artist.get_offsets()))
            else:
                shapes += len(artist.get_paths()) if isinstance(artist, Collection) else 1
        return f"dots {dots}, lines {lines}, shapes {shapes}"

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
            self._scene.forget()


@contextlib.contextmanager
def _styled() -> Iterator[None]:
    # rc_context copies all of matplotlib's settings, which takes a sixth of a frame.
    before = {key: mpl.rcParams[key] for key in STYLE}
    mpl.rcParams.update(STYLE)
    try:
        with warnings.catch_warnings():
            # The browser has the letters that matplotlib's font lacks.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        mpl.rcParams.update(before)
