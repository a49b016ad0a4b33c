"""One artist as a layer of a frame: its strokes, how it zooms, and what can be pointed at."""

import numbers
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle, StepPatch
from matplotlib.text import Annotation, Text

from mnc.explore.kit.frames import Part
from mnc.explore.kit.recorder import Recorder, Stroke, rgba
from mnc.plot.artists.graph import LOOP_RADIUS, GraphDrawing, drawing_of
from mnc.plot.artists.pointing import Description, description

Layer = dict[str, Any]
# An image with more cells than this is sent as matplotlib resamples it.
MAX_CELLS = 100_000


def data_layer(artist: Artist, ax: Axes, recorder: Recorder, graph: GraphDrawing | None) -> Layer:
    """Record an artist that shows data. `graph` is the drawing that it belongs to."""
    strokes = _edges(artist, graph, recorder) if graph else _cells(artist, recorder)
    layer: Layer = {"strokes": recorder.record(artist) if strokes is None else strokes}
    if isinstance(artist, Annotation):
        layer["zooms"] = artist.xycoords == "data"
        if layer["zooms"] and artist.anncoords != "data":
            layer["anchor"] = recorder.pixels(np.array(artist.xy, dtype=float), ax.transData)
    else:
        layer["zooms"] = artist.get_transform() is not ax.transAxes
        if layer["zooms"] and isinstance(artist, Text):
            position = np.array(artist.get_unitless_position())
            layer["anchor"] = recorder.pixels(position, artist.get_transform())
    if graph is None or artist is graph.nodes or description(artist):
        layer["items"] = _items(artist, ax, recorder, layer["strokes"])
    return layer


def _edges(artist: Artist, graph: GraphDrawing, recorder: Recorder) -> list[Stroke] | None:
    """Return a drawing's edges as pairs of nodes, unless something else has moved them."""
    if artist is graph.arrows or not artist.get_visible():
        return []  # The script draws arrowheads, at the rim of each node.
    pairs = graph.highlighted_pairs if artist is graph.highlighted else graph.pairs
    if isinstance(artist, LineCollection) and len(artist.get_paths()) == len(pairs):
        colours, widths = artist.get_edgecolor(), artist.get_linewidth()
    elif isinstance(artist, Line2D) and artist.get_linestyle() == "-":
        ends = np.asarray(artist.get_xdata())[: 3 * len(pairs)]
        if not np.size(artist.get_xdata()):
            return []
        if not np.array_equal(ends[1::3], graph.xy[pairs[:, 1], 0]) or not len(ends):
            return None
        colours, widths = to_rgba(artist.get_color(), artist.get_alpha()), artist.get_linewidth()
    else:
        return None
    xy = recorder.pixels(graph.xy, graph.ax.transData)
    stroke = {"kind": "edges", "xy": xy, "pairs": pairs, "line": rgba(colours), "clip": True}
    stroke["width"] = recorder.points_to_pixels(np.atleast_1d(widths).astype(float))
    if (pairs[:, 0] == pairs[:, 1]).any():
        stroke["loop"] = LOOP_RADIUS * float(np.nan_to_num(np.ptp(xy, axis=0).max()) or 300)
    if graph.directed:
        stroke["radius"] = _radii(graph.nodes, recorder)
    return [stroke]


def _cells(artist: Artist, recorder: Recorder) -> list[Stroke] | None:
    """Return a small image cell by cell, so that it stays sharp."""
    if type(artist) is not AxesImage or not artist.get_visible():
        return None
    cells, alpha = artist.get_array(), artist.get_alpha()
    if cells is None or cells.size > MAX_CELLS or isinstance(alpha, np.ndarray):
        return None
    if not artist.get_transform().is_affine:
        return None
    pixels = np.array(artist.to_rgba(cells, bytes=True))
    pixels[..., 3] = pixels[..., 3] * (1 if alpha is None else alpha)
    left, right, bottom, top = artist.get_extent()
    first, last = (top, bottom) if artist.origin == "upper" else (bottom, top)
    xy = recorder.pixels(np.array([left, first, right, last], float), artist.get_transform())
    smooth = artist.get_interpolation() not in ("nearest", "none", "auto", "antialiased")
    image = {"xy": xy, "columns": cells.shape[1], "pixels": pixels, "smooth": smooth}
    return [{"kind": "image", "clip": True, "cells": True, **image}]


def _radii(dots: PathCollection, recorder: Recorder) -> np.ndarray:
    return recorder.points_to_pixels(np.sqrt(dots.get_sizes()) / 2)


def _items(artist: Artist, ax: Axes, recorder: Recorder, strokes: list[Stroke]) -> Layer | None:
    """Return what can be pointed at: points at `xy`, or else the paths of the first stroke."""
    told, graph = description(artist), drawing_of(artist)
    if not strokes and not (graph and told):  # Unseen nodes may stand in for pies.
        return None
    label = str(artist.get_label() or "")
    items: Layer = {}
    if isinstance(artist, PathCollection):
        items["xy"] = recorder.pixels(artist.get_offsets(), artist.get_offset_transform())
        items["radius"] = strokes[0].get("radius") if strokes else _radii(artist, recorder)
    elif isinstance(artist, Line2D) and (told or artist.get_transform() is ax.transData):
        items["xy"] = recorder.pixels(artist.get_xydata(), artist.get_transform())
        items["radius"] = strokes[-1].get("radius")
        items["joined"] = artist.get_linestyle() != "None"
    elif isinstance(artist, StepPatch):
        heights, edges, _baseline = artist.get_data()
        tops = np.c_[(edges[1:] + edges[:-1]) / 2, heights]
        upright = artist.orientation == "vertical"
        items["xy"] = recorder.pixels(tops if upright else tops[:, ::-1], artist.get_transform())
        items["joined"] = True
    elif isinstance(artist, Rectangle) and (bars := _bars_of(artist, ax)):
        level, (x, y) = bars.orientation == "horizontal", artist.get_center()
        items["at"] = np.array([artist.get_width(), y] if level else [x, artist.get_height()])
        label = str(bars.get_label() or "")
    elif isinstance(artist, AxesImage) and strokes[0].get("cells"):
        if not (told := told or _cell_values(artist)):
            return None
    elif not (isinstance(artist, Collection | Patch) and (told or label[:1] not in "_")):
        return None
    if not label.startswith("_"):
        items["title"] = label.replace(r"\$", "$")
    if graph:
        items["graph"] = {
            "pairs": graph.pairs,
            "highlighted": graph.highlighted_pairs,
            "directed": graph.directed,
            "movable": graph.movable and artist.get_visible(),
            "values": _columns(graph.edge_values),
        }
    return items | (_told(told) if told else {})


def _cell_values(image: AxesImage) -> Description | None:
    """Describe an image whose cells are numbers, and not just colours."""
    cells: np.ndarray = np.ma.asarray(image.get_array(), dtype=float).filled(np.nan)
    if cells.ndim != 2:
        return None
    rows, columns = np.indices(cells.shape).reshape(2, -1)
    return Description(values={"row": rows, "column": columns, "value": cells.ravel()})


def _bars_of(bar: Rectangle, ax: Axes) -> BarContainer | None:
    return next((c for c in ax.containers if isinstance(c, BarContainer) and bar in c), None)


def _told(told: Description) -> Layer:
    """Return a description as parts. It is kept, since most outlast many frames."""
    if told.encoded is None:
        told.encoded = {"values": _columns(told.values)}
        for field, texts in (("names", told.names), ("labels", told.labels)):
            if texts is not None:
                told.encoded[field] = Part(list(map(str, texts)))
        if told.members is not None:
            told.encoded["members"] = Part([list(map(str, group)) for group in told.members])
        if told.prominence is not False:
            by_degree = told.prominence is None or told.prominence is True
            told.encoded["prominence"] = by_degree or Part(np.asarray(told.prominence, float))
    return told.encoded


def _columns(values: Any) -> list[tuple[str, Part]]:
    return [(str(label), _column(column)) for label, column in values.items()]


def _column(column: Any) -> Part:
    kinds = {column.dtype.type} if _is_typed(column) else set(map(type, column))
    if all(issubclass(kind, numbers.Real) and kind is not bool for kind in kinds):
        array = np.asarray(column, dtype=float)
        whole = (np.abs(array) < 2**53).all() and (array == array.round()).all()
        return Part(array.astype(np.int64) if whole else array)
    words = all(issubclass(kind, str) for kind in kinds)
    return Part(list(column) if words else [_cell(value) for value in column])


def _is_typed(column: Any) -> bool:
    return isinstance(column, np.ndarray) and column.dtype != object


def _cell(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float) and np.isfinite(value):
        return value
    return None if value is None else str(value)
