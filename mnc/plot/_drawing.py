"""The artists of a node-link picture, which still pictures and explorers share."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from mnc.plot._style import BLUE, GREY, PALETTE, RED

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
    radius = 0.035 * (np.ptp(xy, axis=0).max() or 1) if len(loops) else 0
    rings = loops[:, None] + radius * np.c_[np.sin(angles), 1 - np.cos(angles)]
    return np.vstack([points.reshape(-1, 2), rings.reshape(-1, 2)]).T


def relative_length(xy: np.ndarray, edges: np.ndarray) -> float:
    """Return the total length of the edges, in widths of the picture."""
    total = np.hypot(*(xy[edges[:, 0]] - xy[edges[:, 1]]).T).sum()
    return total / np.ptp(xy, axis=0).max() if total else 0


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
        (self.edges,) = ax.plot([], [], color="#8C8C8C", zorder=1)
        (self.highlighted,) = ax.plot([], [], color=highlight, zorder=2)
        self.nodes = ax.scatter([], [], edgecolors="white", zorder=3)
        self._annotations: list[Artist] = []
        ax.set_axis_off()
        ax.set_aspect("equal", anchor="N")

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

    def annotate(self, xy: np.ndarray, names: list[str], arcs: np.ndarray) -> None:
        """Write names above the nodes and put arrowheads on arcs, in place of any earlier ones."""
        for artist in self._annotations:
            artist.remove()
        above: dict[str, Any] = {"xytext": (0, 10), "textcoords": "offset points", "ha": "center"}
        self._annotations = [
            self.ax.annotate(name, tuple(point), **above, fontsize=10, zorder=4)
            for name, point in zip(names, xy, strict=False)
        ]
        arcs = arcs[arcs[:, 0] != arcs[:, 1]]
        if len(arcs):
            heads = PolyCollection(list(_arrowheads(xy, arcs)), color="#666666", linewidth=0)
            self._annotations.append(self.ax.add_collection(heads, autolim=False))

    def show(
        self,
        xy: np.ndarray,
        edges: np.ndarray,
        *,
        color: Any = BLUE,
        area: Any = None,
        highlighted: np.ndarray = NO_EDGES,
    ) -> None:
        """Draw nodes at `xy`, with one colour and area or one for each."""
        # The more of the picture the edges would cover, the finer they are drawn.
        ink = relative_length(xy, np.vstack([edges, highlighted]))
        width = float(np.clip(5.5 / np.sqrt(ink + 1), 0.14, 1.6))
        self.edges.set(data=segments(xy, edges), linewidth=width, alpha=0.5 + width / 4)
        rarity = len(edges) / max(1, len(edges) + len(highlighted))
        self.highlighted.set(data=segments(xy, highlighted), linewidth=1.3 * width + 0.6 * rarity)
        self.nodes.set(
            offsets=xy,
            sizes=np.atleast_1d(node_area(len(xy)) if area is None else area),
            facecolor=color,
            linewidth=0.7 if len(xy) <= 200 else 0,
        )
