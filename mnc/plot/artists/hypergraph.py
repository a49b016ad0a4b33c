"""The artists of a hypergraph, and where its nodes go."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from mnc.core.hypergraph import Hypergraph
from mnc.core.seeds import Seed
from mnc.hypergraphs import two_section
from mnc.plot.layouts import layout, own_positions

# Up to this many hyperedges get a colour each, and bands far enough apart to follow.
FEW_EDGES = 24
ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
DIRECTIONS = np.c_[np.cos(ANGLES), np.sin(ANGLES)]


def places(h: Hypergraph, seed: Seed = 0) -> np.ndarray:
    """Return the nodes' own coordinates, or a layout of the 2-section."""
    own = own_positions(h.node_graph)
    return layout(two_section(h), weight=None, seed=seed).to_numpy() if own is None else own


def bipartite_places(h: Hypergraph) -> np.ndarray:
    """Place the nodes in a row, and above it the hyperedges, in the order of their centres."""
    n, m = len(h.vs), len(h.sizes)
    centres = np.bincount(h.owners, h.members, m) / np.maximum(h.sizes, 1)
    ranks = np.argsort(np.argsort(centres, kind="stable"))
    x = np.r_[(np.arange(n) + 0.5) / max(n, 1), (ranks + 0.5) / max(m, 1)]
    return np.c_[x, np.repeat([0, 0.45], [n, m])]


def outlines(h: Hypergraph, xy: np.ndarray) -> np.ndarray:
    """Return a rounded convex outline for each hyperedge that has a node."""
    starts, sizes = h.starts[:-1][h.sizes > 0], h.sizes[h.sizes > 0]
    if len(sizes) == 0:
        return np.empty((0, len(ANGLES), 2))
    # In each direction, the outline passes just outside the member that is farthest that way.
    order = np.argsort(xy @ DIRECTIONS.T, axis=0)
    farthest = np.maximum.reduceat(np.argsort(order, axis=0)[h.members], starts)
    corners = xy[np.take_along_axis(order, farthest, axis=0)]
    # Larger hyperedges pass farther out, so that one inside another stays visible.
    rank = np.argsort(np.argsort(sizes, kind="stable")) / len(sizes)
    radius = _gap(xy) * (0.55 + (0.9 if len(sizes) <= FEW_EDGES else 0.2) * rank)
    return corners + radius[:, None, None] * DIRECTIONS


def _gap(xy: np.ndarray) -> float:
    return (np.ptp(xy, axis=0).max() or 1) * min(0.1, 0.3 / len(xy) ** 0.5)


class HullDrawing:
    """The hyperedges on one axes. `show` replaces them without rebuilding."""

    def __init__(self, ax: Axes, *, filled: bool = True) -> None:
        self.ax, self.filled = ax, filled
        self.hulls = PolyCollection([], zorder=0.5)
        ax.add_collection(self.hulls, autolim=False)

    def frame(self, xy: np.ndarray) -> None:
        """Fit the axes around the nodes and their outlines."""
        if len(xy):
            low, high = xy.min(axis=0) - 1.6 * _gap(xy), xy.max(axis=0) + 1.6 * _gap(xy)
            self.ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))

    def show(self, shapes: np.ndarray, colours: Any) -> None:
        """Draw outlines, with one colour or one for each. The more there are, the fainter."""
        faint = float(np.clip(4 / np.sqrt(len(shapes) + 1), 0.3, 1))
        fill = to_rgba_array(colours, alpha=0.2 * faint + 0.03) if self.filled else "none"
        self.hulls.set_verts(list(shapes))
        self.hulls.set(facecolor=fill, edgecolor=colours, linewidth=faint * (2 - self.filled))
