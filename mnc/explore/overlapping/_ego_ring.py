"""What the one-node explorers of chapter 8 share: a menu of nodes, and a ring of neighbours."""

from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text
from scipy import sparse

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import node_position
from mnc.explore.kit.names import MENU_NODES, Names, short_names
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.cover import CoverDrawing, memberships
from mnc.plot.style import short_label

OFFERED = 8
QUICK_EDGES = 30_000
MAX_NEIGHBOURS = 40
MAX_LETTERS = 12


def node_menu(subject: Subject, first: Any, ranked: np.ndarray) -> dict[str, int]:
    """Offer the user's node, then the best ranked that have an edge, then all that can be drawn."""
    g = subject.graph
    if g.ecount() == 0:
        raise InputError("This explorer looks at a node's neighbours, but the graph has no edge.")
    chosen = [] if first is None else [node_position(g, first)]
    chosen += ranked[np.array(g.degree())[ranked] > 0][:OFFERED].tolist()
    if g.vcount() <= MENU_NODES:
        return subject.names.menu(chosen, range(g.vcount()))
    near = pd.unique(np.concatenate([subject.drawn, *g.neighborhood(chosen)]))
    return subject.names.menu(chosen, near[:MENU_NODES])


@dataclass(frozen=True)
class Ring:
    """The neighbours that are drawn, their places, the edges among them and their names."""

    nodes: np.ndarray
    xy: np.ndarray
    chords: np.ndarray
    centre: int
    caption: str


def ring_around(g: ig.Graph, names: Names, centre: int, neighbours: np.ndarray) -> Ring:
    """Place the first of these neighbours on the unit circle, in the given order."""
    nodes = neighbours[:MAX_NEIGHBOURS]
    angles = 2 * np.pi * (np.arange(len(nodes)) + 0.5) / max(1, len(nodes))
    chords = np.argsort(nodes)[edge_array(g.induced_subgraph(np.sort(nodes).tolist()))]
    shown = f", {len(nodes)} of {len(neighbours):,} neighbours" * (len(nodes) < len(neighbours))
    xy = np.c_[np.cos(angles), np.sin(angles)]
    return Ring(nodes, xy, chords, centre, short_label(names.labels[centre]) + shown)


def _place(text: Text, name: str, point: np.ndarray) -> None:
    """Write a name outside the ring, along its ray unless it is short. So all of them fit."""
    if len(name) <= 2:
        text.set(text=name, position=1.22 * point, rotation=0, ha="center", size=13)
    else:
        angle, right = np.degrees(np.arctan2(point[1], point[0])), point[0] > 0
        text.set(text=name, position=1.09 * point, rotation=angle + 180 * (not right), size=9)
        text.set_horizontalalignment("left" if right else "right")


class RingDrawing:
    """Draws a `Ring` and one or more centres, coloured by a cover."""

    def __init__(self, ax: Axes, names: Names) -> None:
        self.drawing = CoverDrawing(ax)
        self._names = names
        self._texts = [
            ax.text(0, 0, "", va="center", rotation_mode="anchor") for _ in range(MAX_NEIGHBOURS)
        ]
        ax.set(xlim=(-1.9, 1.9), ylim=(-1.8, 1.8))

    def show(
        self,
        ring: Ring,
        centres: np.ndarray,
        joined_to: np.ndarray,
        members: sparse.csr_array,
        groups: str,
    ) -> None:
        """Join each ring node to its centre. The centres are the last columns of `members`."""
        count = len(ring.nodes)
        edges = np.vstack([ring.chords, np.c_[np.arange(count), count + joined_to]])
        self.drawing.show_cover(np.vstack([ring.xy, centres]), edges, members, area=90)
        nodes = np.append(ring.nodes, [ring.centre] * len(centres))
        self._names.describe(
            self.drawing, nodes, {groups: memberships(members)}, prominence=False, movable=False
        )
        labels = short_names(self._names.labels[ring.nodes], MAX_LETTERS)
        for row, text in enumerate(self._texts):
            text.set_visible(row < count)
            if row < count:
                _place(text, labels[row], ring.xy[row])
