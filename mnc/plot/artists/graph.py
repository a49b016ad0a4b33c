"""The artists of a node-link picture."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array

from mnc.plot.artists.pointing import copied, describe
from mnc.plot.style import BLUE, GREY, PALETTE, RED

# A still picture with more arcs than this shows them as plain lines.
MAX_ARROWS = 300
_ATTRIBUTE = "_mnc_drawing"
# A loop is a ring of this radius, in widths of the picture.
LOOP_RADIUS = 0.035
EDGE_GREY = "#8C8C8C"
NO_EDGES = np.empty((0, 2), dtype=np.int64)
# Past the palette, hue alone cannot tell groups apart for every reader; these at least vary.
GROUP_COLOURS = np.vstack([to_rgba_array(PALETTE), colormaps["tab20b"](np.arange(20) * 7 % 20)])


def group_colours(groups: Any) -> np.ndarray:
    """Return a colour for each group number; negative numbers are grey."""
    groups = np.asarray(groups, dtype=np.int64)
    colours = GROUP_COLOURS[groups % len(GROUP_COLOURS)]
    return np.where((groups < 0)[:, None], to_rgba_array(GREY), colours)


def node_area(n: int) -> float:
    """Return a marker area, in square points, that suits a picture of n nodes."""
    return float(np.clip(7000 / max(n, 1), 2, 260))


def segments(xy: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return the x and y of one broken line, which draws far faster than a line per edge."""
    points = np.full((len(edges), 3, 2), np.nan)
    points[:, :2] = xy[edges]
    loops = xy[edges[edges[:, 0] == edges[:, 1], 0]]
    angles = np.append(np.linspace(0, 2 * np.pi, 17), np.nan)
    radius = LOOP_RADIUS * (np.ptp(xy, axis=0).max() or 1) if len(loops) else 0
    rings = loops[:, None] + radius * np.c_[np.sin(angles), 1 - np.cos(angles)]
    return np.vstack([points.reshape(-1, 2), rings.reshape(-1, 2)]).T


def relative_length(xy: np.ndarray, edges: np.ndarray) -> float:
    """Return the total length of the edges, in widths of the picture."""
    total = np.hypot(*(xy[edges[:, 0]] - xy[edges[:, 1]]).T).sum()
    return total / np.ptp(xy, axis=0).max() if total else 0


def line_width(xy: np.ndarray, edges: np.ndarray) -> float:
    """Return a width in points: the more of the picture the edges would cover, the finer."""
    return float(np.clip(5.5 / np.sqrt(relative_length(xy, edges) + 1), 0.14, 1.6))


def _arrowheads(xy: np.ndarray, arcs: np.ndarray) -> np.ndarray:
    """Return a triangle near the head of each arc. Real arrows cost a millisecond each."""
    tails, heads = (xy[arcs] @ [1, 1j]).T
    along = 0.04 * np.ptp(xy, axis=0).max() * np.exp(1j * np.angle(heads - tails))
    corners = (0.25 * tails + 0.75 * heads)[:, None] + along[:, None] * [0, -1 + 0.3j, -1 - 0.3j]
    return np.dstack([corners.real, corners.imag])


class GraphDrawing:
    """Edges, highlighted edges and nodes on one axes. `show` moves them without rebuilding."""

    def __init__(self, ax: Axes, *, highlight: str = RED) -> None:
        self.ax = ax
        (self.edges,) = ax.plot([], [], color=EDGE_GREY, zorder=1)
        (self.highlighted,) = ax.plot([], [], color=highlight, zorder=2)
        self.nodes = ax.scatter([], [], edgecolors="white", zorder=3)
        # Edges that differ in colour or width, and arrowheads, are added when first needed.
        self.styled: LineCollection | None = None
        self.arrows: PolyCollection | None = None
        self.xy, self.pairs, self.highlighted_pairs = np.empty((0, 2)), NO_EDGES, NO_EDGES
        self.directed, self.movable = False, True
        self.edge_values: dict[str, Any] = {}
        setattr(self.nodes, _ATTRIBUTE, self)
        ax.set_axis_off()
        ax.set_aspect("equal", anchor="N")

    @property
    def artists(self) -> list[Artist]:
        """The nodes, and all that draws the edges."""
        parts = self.nodes, self.edges, self.highlighted, self.styled, self.arrows
        return [artist for artist in parts if artist is not None]

    def frame(self, xy: np.ndarray, margin: float = 0.05) -> None:
        """Fit the axes around the points."""
        if len(xy):
            margin = max(margin, 0.1 if len(xy) <= 15 else 0)  # Few nodes are drawn large.
            low, high = xy.min(axis=0), xy.max(axis=0)
            span = (high - low).max() or 1
            # A path would otherwise get axes with no height.
            pad = np.maximum(margin * span, (0.4 * span - (high - low)) / 2)
            self.ax.set(
                xlim=(low[0] - pad[0], high[0] + pad[0]), ylim=(low[1] - pad[1], high[1] + pad[1])
            )

    def describe(
        self,
        names: Any,
        values: Mapping[str, Any] | None = None,
        labels: Any = None,
        prominence: Any = None,
        directed: bool = False,
        movable: bool = True,
        edge_values: Mapping[str, Any] | None = None,
    ) -> None:
        """Say what the pointer tells. It holds until the next call.

        Parameters
        ----------
        names, values, labels
            As for `pointing.describe`, with one entry for each node.
        prominence
            Who is named first; by default the degree. False writes no names until one zooms in.
        directed
            Draw arrowheads.
        movable
            Whether nodes can be dragged. Say False where positions are data.
        edge_values
            From a label to one value for each edge.
        """
        describe(self.nodes, names, values, labels, prominence=prominence)
        self.directed, self.movable = directed, movable
        self.edge_values = copied(edge_values)
        self._place_arrows()

    def _place_arrows(self) -> None:
        arcs = np.vstack([self.pairs, self.highlighted_pairs]) if self.directed else NO_EDGES
        arcs = arcs[arcs[:, 0] != arcs[:, 1]] if len(arcs) <= MAX_ARROWS else NO_EDGES
        if self.arrows is None and len(arcs):
            self.arrows = PolyCollection([], color="#666666", linewidth=0)
            self.ax.add_collection(self.arrows, autolim=False)
        if self.arrows is not None:
            self.arrows.set_verts(list(_arrowheads(self.xy, arcs)) if len(arcs) else [])

    def show(
        self,
        xy: np.ndarray,
        edges: np.ndarray,
        *,
        color: Any = BLUE,
        area: Any = None,
        highlighted: np.ndarray = NO_EDGES,
        edge_color: Any = None,
        edge_width: Any = None,
    ) -> None:
        """Draw nodes at `xy`. Each colour, area and width is one value, or one for each."""
        self.xy, self.pairs, self.highlighted_pairs = xy, edges, highlighted
        width = line_width(xy, np.vstack([edges, highlighted]))
        plain = edge_color is None and edge_width is None
        line = segments(xy, edges if plain else NO_EDGES)
        self.edges.set(data=line, linewidth=width, alpha=0.5 + width / 4)
        if self.styled is None and not plain:
            self.styled = LineCollection([], zorder=1, capstyle="round")
            self.ax.add_collection(self.styled, autolim=False)
        if self.styled is not None:
            self.styled.set(
                segments=[] if plain else xy[edges],
                color=(EDGE_GREY, 0.5 + width / 4) if edge_color is None else edge_color,
                linewidth=width if edge_width is None else edge_width,
            )
        self._place_arrows()
        rarity = len(edges) / max(1, len(edges) + len(highlighted))
        self.highlighted.set(data=segments(xy, highlighted), linewidth=1.3 * width + 0.6 * rarity)
        self.nodes.set(
            offsets=xy,
            sizes=np.atleast_1d(node_area(len(xy)) if area is None else area),
            facecolor=color,
            linewidth=0.7 if len(xy) <= 200 else 0,
        )


def drawing_of(artist: Artist) -> GraphDrawing | None:
    """Return the drawing whose nodes this artist is."""
    return getattr(artist, _ATTRIBUTE, None)
