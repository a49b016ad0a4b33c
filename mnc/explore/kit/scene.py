"""Turns a figure into frames, and records again only the artists that have changed."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.spines import Spine
from matplotlib.text import Annotation
from matplotlib.ticker import FixedFormatter, FixedLocator, FuncFormatter
from matplotlib.transforms import BboxBase

from mnc.explore.kit.frames import Part
from mnc.explore.kit.layers import data_layer
from mnc.explore.kit.recorder import Recorder
from mnc.plot.artists.graph import GraphDrawing, drawing_of

# A scale that is neither linear nor logarithmic is sent as a table of this many values.
STOPS = 513


def data_artists(ax: Axes) -> list[Artist]:
    """Return what an axes shows, apart from its frame, ticks, titles and legend."""
    scenery = {*ax.spines.values(), ax.xaxis, ax.yaxis, *ax.child_axes, ax.get_legend(), ax.patch}
    children = ax.get_children() if ax.get_visible() else []
    return list(itertools.takewhile(lambda artist: artist not in scenery, children))


def panels(figure: Figure) -> list[Axes]:
    """Return a figure's axes, and then their insets. A panel's number is its place here."""
    insets: list[Any] = [inset for ax in figure.axes for inset in ax.child_axes]
    return [*figure.axes, *insets]


class Scene:
    """The frames of one figure."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.forget()

    def forget(self) -> None:
        """Record everything afresh next time."""
        self._recorder = Recorder(*self.figure.bbox.size, self.figure.dpi)
        self._kept: dict[Any, tuple[Any, Any]] = {}

    def frame(self) -> Part:
        """Return the figure as it stands."""
        figure, recorder = self.figure, self._recorder
        if (recorder.width, recorder.height) != tuple(figure.bbox.size):
            self.forget()
        self._earlier, self._kept = self._kept, {}
        self._numbers = {ax: number for number, ax in enumerate(panels(figure))}
        self._panels: list[Part | None] = [None] * len(self._numbers)
        layers: list[Part | None] = []
        for artist in sorted(figure.get_children()[1:], key=Artist.get_zorder):
            if isinstance(artist, Axes) and artist.name == "rectilinear":
                layers += self._axes(artist)
            else:  # Its place may hang on any of the panels.
                layers.append(self._scenery(artist, list(self._panels)))
        places = [panel and panel.key for panel in self._panels], list(figure.legends)
        return Part(
            {
                "size": np.round(figure.bbox.size, 2).tolist(),
                "point": round(figure.dpi / 72, 3),
                "panels": self._panels,
                "strips": self._keep("strips", places, self._strips),
                "layers": [layer for layer in layers if layer],
            }
        )

    def _keep(self, owner: Any, state: Any, make: Any, stale: bool = False) -> Any:
        kept = self._earlier.get(owner)
        if stale or kept is None or kept[0] != state:
            kept = state, make()
        self._kept[owner] = kept
        return kept[1]

    def _axes(self, ax: Axes) -> Iterator[Part | None]:
        if not ax.get_visible():
            return
        number = self._numbers[ax]
        locator: Any = ax.get_axes_locator()
        ax.apply_aspect(locator(ax, self._recorder) if locator else None)
        place = number, ax.viewLim.bounds, ax.bbox.bounds, ax.get_xscale(), ax.get_yscale()
        wording = place, ax.axison, _wording(ax.xaxis), _wording(ax.yaxis), ax.get_title()
        self._panels[number] = self._keep(ax, wording, lambda: Part(self._panel(ax)))
        data = set(data_artists(ax))
        graphs = {a: g for g in map(drawing_of, data) if g for a in g.artists}
        moved = {graph for artist, graph in graphs.items() if artist.stale}
        framed = ax.axison and ax.get_frame_on()
        if framed:
            yield self._scenery(ax.patch, place, number)
        for artist in sorted(ax.get_children(), key=Artist.get_zorder):
            if artist in data:
                graph = graphs.get(artist)
                yield self._data(artist, ax, place, graph, artist.stale or graph in moved)
            elif isinstance(artist, Axes) and artist in self._numbers:
                yield from self._axes(artist)
            elif isinstance(artist, Axis):
                yield self._scenery(artist, place, number) if ax.axison else None
            elif artist is not ax.patch and (framed or not isinstance(artist, Spine)):
                yield self._scenery(artist, place, number)

    def _data(
        self, artist: Artist, ax: Axes, place: Any, graph: GraphDrawing | None, stale: bool
    ) -> Part | None:
        def record() -> Part | None:
            layer = data_layer(artist, ax, self._recorder, graph)
            artist.stale = False
            shown = layer["strokes"] or layer.get("items")
            return Part({"panel": self._numbers[ax], **layer}) if shown else None

        # To move an annotation's point does not mark it as stale.
        state = place, tuple(artist.xy) if isinstance(artist, Annotation) else None
        return self._keep(artist, state, record, stale)

    def _scenery(self, artist: Artist, place: Any, panel: int | None = None) -> Part | None:
        def record() -> Part | None:
            strokes = self._recorder.record(artist)
            artist.stale = False
            return Part({"panel": panel, "strokes": strokes}) if strokes else None

        # Ticks are slow to draw, and are marked as stale whenever the same limits are set again.
        stale = artist.stale and not isinstance(artist, Axis | Spine)
        return self._keep(artist, (place, _wording(artist)), record, stale)

    def _box(self, box: BboxBase) -> list[float]:
        height = self._recorder.height
        return [round(side, 3) for side in (box.x0, height - box.y1, box.x1, height - box.y0)]

    def _room(self, ax: Axes) -> BboxBase:
        """Return the space that an axes had before it shrank to its aspect."""
        if ax.get_axes_locator() is not None:
            return ax.bbox
        return ax.get_position(original=True).transformed(ax.figure.transSubfigure)

    def _panel(self, ax: Axes) -> dict[str, Any]:
        return {
            "box": self._box(ax.bbox),
            "room": self._box(ax.bbox if ax.axison else self._room(ax)),
            "title": ax.get_title().replace(r"\$", "$"),
            "zooms": ax.get_navigate(),
            "x": _scale(ax.xaxis, ax.get_xlim()) if ax.axison else None,
            "y": _scale(ax.yaxis, ax.get_ylim()) if ax.axison else None,
        }

    def _strips(self) -> Part:
        """Cut the figure between its columns of panels, which a phone shows one under another."""
        width, height = self.figure.bbox.size
        keys = [self._box(key.get_window_extent(self._recorder)) for key in self.figure.legends]
        if self.figure.get_suptitle() or any(box[1] < 0.75 * height for box in keys):
            return Part([])
        # An inset outside its panel is a colour bar, with numbers to its right.
        spans = sorted(
            (self._room(ax).x0, max([self._room(ax).x1, *(i.bbox.x1 + 45 for i in ax.child_axes)]))
            for ax in self.figure.axes
            if ax.get_visible()
        )
        cuts, reach = [0.0], 0.0
        for left, right in spans:
            if 0 < reach <= left and reach - cuts[-1] > width / 5 < width - reach:
                cuts.append(reach + min(14, (left - reach) / 2))
            reach = max(reach, right)
        bottom = min([height, *(box[1] for box in keys)])
        columns = [[a, 0, b, bottom] for a, b in itertools.pairwise([*cuts, width])]
        return Part(columns + keys if len(columns) > 1 else [])


def _wording(artist: Artist) -> Any:
    """Return what an axis or a legend says, whose changes matplotlib does not announce."""
    if isinstance(artist, Legend):
        return [text.get_text() for text in (artist.get_title(), *artist.get_texts())]
    if isinstance(artist, Axis):
        ticks = artist.major.locator, artist.major.formatter
        return artist.get_visible(), artist.get_label_text(), *ticks
    return artist.get_visible()


def _scale(axis: Axis, limits: tuple[float, float]) -> dict[str, Any]:
    """Return the values along an axis, at even steps from its left or lower end."""
    kind, transform, formatter = axis.get_scale(), axis.get_transform(), axis.major.formatter
    low, high = transform.transform(limits)
    steps = np.linspace(low, high, 2 if kind in ("linear", "log") else STOPS)
    scale = {"label": axis.get_label_text().replace(r"\$", "$"), "kind": kind}
    stops = transform.inverted().transform(steps)
    ticks = np.asarray(axis.get_majorticklocs(), dtype=float).tolist()
    texts = formatter.format_ticks(ticks) if formatter else []
    chosen = isinstance(axis.major.locator, FixedLocator)
    named = chosen and isinstance(formatter, FixedFormatter | FuncFormatter)
    return scale | {
        "stops": stops.tolist() if len(stops) == 2 else stops,
        "named": list(zip(ticks, texts, strict=True)) if named or not ticks else None,
        "percent": bool(texts) and texts[-1].endswith("%") and max(limits) < 5,
    }
