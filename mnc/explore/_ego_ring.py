"""What the one-node explorers of chapter 8 share: a menu of nodes, and a ring of neighbours."""

from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from scipy import sparse

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import node_index, node_position
from mnc.plot._cover import CoverDrawing
from mnc.plot._style import short_label

OFFERED = 8
QUICK_EDGES = 30_000
MAX_NEIGHBOURS = 40
MAX_LETTERS, MAX_WIDTH = 13, 0.68


def menu_nodes(g: ig.Graph, first: Any, ranked: np.ndarray) -> list[int]:
    """Choose the nodes of a menu: the user's, then the best ranked that have an edge."""
    if g.ecount() == 0:
        raise InputError("This explorer looks at a node's neighbours, but the graph has no edge.")
    chosen = [] if first is None else [node_position(g, first)]
    best = ranked[np.array(g.degree())[ranked] > 0][:OFFERED]
    return list(dict.fromkeys(chosen + best.tolist()))


@dataclass(frozen=True)
class Ring:
    """The neighbours that are drawn, their places, the edges among them and their names."""

    nodes: np.ndarray
    xy: np.ndarray
    chords: np.ndarray
    labels: Path
    caption: str


def ring_around(g: ig.Graph, centre: int, neighbours: np.ndarray) -> Ring:
    """Place the first of these neighbours on the unit circle, in the given order."""
    nodes, names = neighbours[:MAX_NEIGHBOURS], node_index(g)
    angles = 2 * np.pi * (np.arange(len(nodes)) + 0.5) / max(1, len(nodes))
    chords = np.argsort(nodes)[edge_array(g.induced_subgraph(np.sort(nodes).tolist()))]
    # Forty texts would take a whole frame to draw. As one outline they take 3 ms.
    labels = Path.make_compound_path(*map(_label, map(str, names[nodes]), angles))
    shown = f", {len(nodes)} of {len(neighbours):,} neighbours" * (len(nodes) < len(neighbours))
    xy = np.c_[np.cos(angles), np.sin(angles)]
    return Ring(nodes, xy, chords, labels, short_label(names[centre]) + shown)


def _label(name: str, angle: float) -> Path:
    upright = len(name) <= 2
    text = TextPath((0, 0), short_label(name, MAX_LETTERS) or "_", size=15 if upright else 10.5)
    natural = text.vertices[:, 0].max(initial=1) / 100
    width = min(natural, MAX_WIDTH)
    move = Affine2D().scale(0.01 * width / natural, 0.01)
    move.translate(-width / 2, -0.05 if upright else -0.04)
    if not upright:
        move.rotate(angle if np.cos(angle) > 0 else angle + np.pi)
    radius = 1.22 if upright else 1.09 + width / 2
    return text.transformed(move.translate(radius * np.cos(angle), radius * np.sin(angle)))


class RingDrawing:
    """Draws a `Ring` and one or more centres, coloured by a cover."""

    def __init__(self, ax: Axes) -> None:
        self.drawing = CoverDrawing(ax)
        self.labels = PathPatch(Path(np.empty((0, 2))), color="black", linewidth=0, clip_on=False)
        ax.add_patch(self.labels)
        ax.set(xlim=(-1.9, 1.9), ylim=(-1.8, 1.8))

    def show(
        self, ring: Ring, centres: np.ndarray, joined_to: np.ndarray, members: sparse.csr_array
    ) -> None:
        """Join each ring node to its centre. The centres are the last columns of `members`."""
        count = len(ring.nodes)
        edges = np.vstack([ring.chords, np.c_[np.arange(count), count + joined_to]])
        self.drawing.show_cover(np.vstack([ring.xy, centres]), edges, members, area=90)
        self.labels.set_path(ring.labels)
