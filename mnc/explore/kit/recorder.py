"""A matplotlib renderer that notes what artists draw, as the strokes that the script repeats."""

import re
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.mathtext import MathTextParser
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform

Stroke = dict[str, Any]
ALIGNMENT = {"left": 0, "center": 0.5, "right": 1}
# The logarithm of zero is drawn far away, and a canvas loses lines that end much farther.
FAR = 1e6
PLAIN_FORMULA = re.compile(r"\$\\mathdefault\{([^\\^_{}]*)\}\$")
CIRCLE = np.asarray(Path.unit_circle().vertices)


class _NoStroke(Exception):
    """The script has no stroke for a hatch, a gradient, a mesh, or a clip that is no rectangle."""


def rgba(colours: Any) -> np.ndarray:
    """Return rows of four fractions as bytes, and as one row if all are the same."""
    rows = (np.asarray(colours, dtype=float).reshape(-1, 4) * 255 + 0.5).astype(np.uint8)
    return rows[:1] if (rows == rows[:1]).all() else rows


class Recorder(RendererBase):
    """Turns an artist into strokes, in pixels from the figure's top left corner."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self._ruler, self._formulas = RendererAgg(1, 1, dpi), MathTextParser("path")
        self._strokes: list[Stroke] = []
        self._in_tick = False
        self._artist: Artist | None = None

    def record(self, artist: Artist) -> list[Stroke]:
        """Return an artist's strokes, or failing that, Agg's picture of it."""
        self._strokes, self._artist, self._in_tick = [], artist, False
        try:
            artist.draw(self)
        except _NoStroke:
            agg = RendererAgg(int(self.width), int(self.height), self.dpi)
            artist.draw(agg)
            self._strokes = []
            pixels = np.asarray(agg.buffer_rgba())[::-1]
            rows, columns = np.nonzero(pixels[..., 3])
            if len(rows):
                inked = pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
                self.draw_image(agg.new_gc(), int(columns.min()), int(rows.min()), inked)
        return self._strokes

    def pixels(self, points: Any, transform: Transform) -> np.ndarray:
        """Return where points are drawn."""
        points = np.ma.filled(points, np.nan).reshape(-1, 2)
        placed = transform.transform(points) * (1, -1) + (0, self.height)
        return placed.clip(-FAR, FAR).astype(np.float32)

    def _add(self, gc: Any, kind: str, **stroke: Any) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            raise _NoStroke
        stroke |= {"clip": gc.get_clip_rectangle() is not None, "tick": self._in_tick}
        given = {name: v for name, v in stroke.items() if v is not None and v is not False}
        self._strokes.append({"kind": kind, **given})

    def pen(self, gc: Any, face: Any = None) -> Stroke:
        """Return the colours and the line style of a graphics context."""
        if face is not None and (len(face) == 3 or gc.get_forced_alpha()):
            face = (*face[:3], gc.get_alpha())
        faces = [] if face is None else face
        return self._pens(gc, faces, gc.get_rgb(), [gc.get_linewidth()], gc.get_dashes()[1])

    def _pens(self, gc: Any, faces: Any, edges: Any, widths: Any, dashes: Any) -> Stroke:
        return {
            "fill": rgba(faces),
            "line": rgba(edges),
            "width": self.points_to_pixels(np.asarray(widths, dtype=float)),
            "dash": None if dashes is None else self.points_to_pixels(np.asarray(dashes, float)),
            "cap": gc.get_capstyle().replace("projecting", "square"),
            "join": gc.get_joinstyle(),
        }

    def _paths(self, gc: Any, paths: list[Path], transform: Transform, pen: Stroke) -> None:
        xy = self.pixels(np.concatenate([path.vertices for path in paths]), transform)
        ends = np.cumsum([len(path) for path in paths])
        plain = all(path.codes is None for path in paths)
        codes = None if plain else np.concatenate([_codes(path) for path in paths])
        self._add(gc, "paths", xy=xy, ends=ends, codes=codes, **pen)

    def _marks(self, gc: Any, path: Path, shape: Any, xy: Any, sizes: Any, pen: Stroke) -> None:
        reach = float(np.abs(shape).max(initial=0))
        radius = reach or 1
        is_round = shape.shape == CIRCLE.shape and np.allclose(shape / radius, CIRCLE, atol=1e-3)
        outline = None if is_round else {"xy": shape / radius * (1, -1), "codes": _codes(path)}
        self._add(gc, "marks", xy=xy, radius=reach * np.asarray(sizes), shape=outline, **pen)

    # The rest is matplotlib's interface, with its names.

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        """Note one path."""
        if len(path):
            self._paths(gc, [path], transform, self.pen(gc, rgbFace))

    def draw_markers(
        self, gc: Any, marker: Path, scale: Any, path: Path, trans: Any, face: Any = None
    ) -> None:
        """Note one shape at many points."""
        xy = self.pixels(path.vertices, trans)
        if len(xy) == 1 and xy[0, 0] == 0 and xy[0, 1] == np.float32(self.height):
            self.draw_path(gc, marker, scale, face)  # A collection of one polygon comes this way.
        elif len(xy):
            self._marks(gc, marker, scale.transform(marker.vertices), xy, [1], self.pen(gc, face))

    def draw_path_collection(self, gc: Any, *arguments: Any, **options: Any) -> None:
        """Note a scatter, or many polygons or lines, as one stroke."""
        master, paths, scales, offsets, placing, faces, edges, widths, styles = arguments[:9]
        if not len(paths) or not len(offsets):
            return
        pen = self._pens(gc, faces, edges, widths, styles[0][1] if styles else None)
        scales, one_style = np.asarray(scales), all(style == styles[0] for style in styles)
        if one_style and not len(scales) and not placing.transform(offsets).any():
            self._paths(gc, list(paths), master, pen)
        elif one_style and len(paths) == 1 and len(scales) and _only_resize(scales):
            shape, xy = master.transform(paths[0].vertices), self.pixels(offsets, placing)
            self._marks(gc, paths[0], shape, xy, scales[:, 0, 0], pen)
        else:
            super().draw_path_collection(gc, *arguments, **options)

    def draw_gouraud_triangles(self, *_arguments: Any) -> None:
        """Leave gradients to Agg."""
        raise _NoStroke

    def draw_quad_mesh(self, *_arguments: Any) -> None:
        """Leave meshes to Agg, since a canvas shows seams between their cells."""
        raise _NoStroke

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        """Note pixels. Matplotlib gives the bottom row first."""
        rows, columns = im.shape[:2]
        corners = [x, self.height - y - rows, x + columns, self.height - y]
        self._add(gc, "image", xy=corners, columns=columns, pixels=im[::-1], smooth=True)

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, **options: Any
    ) -> None:
        """Note a line of text, for the browser to set in its own font."""
        is_formula, owner = options.get("ismath"), options.get("mtext") or self._artist
        width = self.get_text_width_height_descent(s, prop, is_formula)[0]
        size = self.points_to_pixels(prop.get_size_in_points())
        # The browser's letters are narrower, so the text is held where its author aligned it.
        level = isinstance(owner, Text) and angle == 0
        align = ALIGNMENT[owner.get_horizontalalignment()] if level else 0.5  # type: ignore[union-attr]
        runs = [[s, align * width, 0, size]]
        if is_formula and (plain := PLAIN_FORMULA.fullmatch(s)):
            runs[0][0] = plain[1]
        elif is_formula:
            formula = self._formulas.parse(s, self.dpi, prop)
            if formula.rects or any("DejaVu" not in g[0].family_name for g in formula.glyphs):
                super().draw_text(gc, x, y, s, prop, angle, ismath=True)  # As outlines.
                return
            align = 0
            runs = [[chr(g[2]), g[-2], -g[-1], g[1] * self.dpi / 72] for g in formula.glyphs]
        self._add(
            gc,
            "text",
            xy=[round(x, 2), round(y, 2)],
            runs=[[text, *(round(float(n), 2) for n in numbers)] for text, *numbers in runs],
            length=round(width, 1),
            align=align,
            angle=angle or None,
            bold=prop.get_weight() in ("bold", "semibold", "heavy", 600, 700, 800),
            italic=prop.get_style() != "normal",
            fill=rgba(gc.get_rgb()),
        )

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        """Measure text as Agg does, so that both pictures have the same layout."""
        return self._ruler.get_text_width_height_descent(s, prop, ismath)

    def open_group(self, s: str, gid: Any = None) -> None:
        """Notice ticks, which the script replaces when it zooms."""
        self._in_tick |= s in ("xtick", "ytick")

    def close_group(self, s: str) -> None:
        """Notice the end of a tick."""
        self._in_tick &= s not in ("xtick", "ytick")

    def points_to_pixels(self, points: Any) -> Any:
        """Convert a length."""
        return points * self.dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        """Return the figure's size in pixels."""
        return self.width, self.height


def _codes(path: Path) -> np.ndarray:
    if path.codes is not None:
        return np.asarray(path.codes)
    return np.where(np.arange(len(path)), Path.LINETO, Path.MOVETO)


def _only_resize(matrices: np.ndarray) -> bool:
    return bool((matrices[:, :2] == matrices[:, :1, :1] * np.eye(2, 3)).all())
