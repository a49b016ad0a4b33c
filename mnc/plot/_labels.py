"""Writes names beside nodes so that no two overlap.

textalloc and adjustText place text once, for the figure's size at that moment. A constrained
layout, a colour bar or `savefig` changes that size later, so these are placed at every draw.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation, Text
from matplotlib.transforms import IdentityTransform

from mnc.core.notices import plural
from mnc.plot.style import BACKING, is_dark, short_label

# Lengths are in points. A name is tried at these distances from its node, in these directions.
GAPS = np.array([0.5, 7, 14, 23, 34, 48, 66, 90])
TURNS = np.array([0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11])  # From above, clockwise.
DIRECTIONS = np.c_[np.sin(TURNS * np.pi / 8), np.cos(TURNS * np.pi / 8)]
PADDING, BERTH, NEAR_NODES, INK = 1.0, 3.0, 120, "#222222"
# What a place costs, beside a point for each point of distance.
HIDING_A_NODE, HIDING_A_NAMED_NODE, CROSSING, LEADER = 6, 70, 45, 4


@dataclass(frozen=True)
class _Name:
    node: int
    text: Annotation
    size: float
    inside: dict[str, Any] | None  # How it looks within its node, if it fits there.


class Labels(Artist):
    """Moves an axes' names into place just before they are drawn, and draws lines to far ones."""

    zorder = 3.5

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax, self.xy, self.radii = ax, np.empty((0, 2)), np.empty(0)
        self.names: list[_Name] = []
        self.raised: list[PathCollection] = []
        self.leaders = LineCollection([], colors=INK, linewidths=0.7, transform=IdentityTransform())
        self.leaders.set_path_effects([withStroke(linewidth=2, foreground="white")])
        self.note = Text(0, 0, color="#555555", size=8, va="bottom", transform=ax.transAxes)
        self.note.set_bbox(BACKING)
        for part in (self.leaders, self.note):
            part.set_figure(ax.figure)
        self.set_in_layout(False)
        ax.add_artist(self)

    def draw(self, renderer: Any) -> None:
        """Place the names for this size and this renderer."""
        point = renderer.points_to_pixels(1.0)
        xy, frame = self.ax.transData.transform(self.xy), self.ax.bbox.get_points()
        seen = ((frame[0] <= xy) & (xy <= frame[1])).all(axis=1)
        names = [name for name in self.names if name.text.axes and seen[name.node]]
        for reserve in (False, True):
            room = _Room(frame / point, xy / point, self.radii, [name.node for name in names])
            if reserve:
                room.taken = self.note.get_window_extent(renderer).get_points()[None] / point
            left_out = sum(not self._place(name, room, renderer) for name in names)
            note = f"No room for {plural(left_out, 'name')}"
            self.note.set_text(note if left_out else "")
            if not left_out:
                break
        self.leaders.set_segments(list(room.leaders * point))
        for part in (*self.raised, self.leaders, self.note):
            part.draw(renderer)

    def _place(self, name: _Name, room: "_Room", renderer: Any) -> bool:
        def half_size(**look: Any) -> np.ndarray:
            name.text.set(visible=True, **look)
            size = name.text.get_window_extent(renderer).size
            return size / renderer.points_to_pixels(2.0)

        offset = room.within(name.node, half_size(**name.inside)) if name.inside else None
        if offset is None:
            half = half_size(color="black", fontsize=name.size, bbox=BACKING)
            offset = room.beside(name.node, half + PADDING)
        if offset is not None:
            name.text.xyann = tuple(offset)
        name.text.set_visible(offset is not None)
        return offset is not None


class _Room:
    """The space in an axes, given away name by name. A box is a low and a high corner."""

    def __init__(self, frame: np.ndarray, xy: np.ndarray, radii: np.ndarray, named: list[int]):
        self.frame, self.xy, self.radii = frame, xy, radii
        self.worth = np.full(len(xy), HIDING_A_NODE)
        self.worth[named] = HIDING_A_NAMED_NODE
        self.taken, self.leaders = np.empty((0, 2, 2)), np.empty((0, 2, 2))

    def within(self, node: int, half: np.ndarray) -> np.ndarray | None:
        """Take the place on the node itself, if it is free, and return its offset."""
        offset = np.array([0, -0.5])
        box = _boxes(self.xy[[node]] + offset, half + 0.1)
        if _shared(box, self.taken).any():
            return None
        self.taken = np.vstack([self.taken, box])
        return offset

    def beside(self, node: int, half: np.ndarray) -> np.ndarray | None:
        """Take the best free place around the node, and return its offset."""
        at, radius = self.xy[node], self.radii[node]
        touching = at + ((radius + GAPS)[:, None, None] * DIRECTIONS).reshape(-1, 2)
        outward = np.tile(np.clip(2 * DIRECTIONS, -1, 1), (len(GAPS), 1))
        slack = np.maximum(np.ptp(self.frame, axis=0) / 2 - half, 0)
        middle = self.frame.mean(axis=0)
        boxes = _boxes(np.clip(touching + outward * half, middle - slack, middle + slack), half)
        boxes = boxes[~_shared(boxes, self.taken).any(axis=1)]
        if not len(boxes):
            return None
        ends = np.clip(at, boxes[:, 0], boxes[:, 1])
        reach = np.hypot(*(ends - at).T)
        starts = at + (ends - at) * (radius / np.maximum(reach, radius + 1e-9))[:, None]
        leaders, far = np.stack([starts, ends], axis=1), reach - radius > GAPS[1] / 2
        crossings = far * _crosses(leaders, self.taken).sum(axis=1)
        crossings += _crosses(self.leaders, boxes).sum(axis=0)
        cost = np.abs(reach - radius) + LEADER * far + CROSSING * crossings
        best = np.argmin((cost + self._hidden(boxes, at)).round())
        self.taken = np.vstack([self.taken, boxes[[best]]])
        if far[best]:
            self.leaders = np.vstack([self.leaders, leaders[[best]]])
        return boxes[best].mean(axis=0) - at

    def _hidden(self, boxes: np.ndarray, at: np.ndarray) -> np.ndarray:
        """Return the worth of the nodes under each box."""
        distances = np.hypot(*(self.xy - at).T) * (self.worth == HIDING_A_NODE)
        near = np.argpartition(distances, min(NEAR_NODES, len(distances) - 1))[:NEAR_NODES]
        # Beside another named node, a name would seem to be that one's.
        rivals = (self.worth[near] == HIDING_A_NAMED_NODE) & (self.xy[near] != at).any(axis=1)
        half = (0.85 * self.radii[near] + BERTH * rivals)[:, None] + 1e-9
        shares = _shared(boxes, _boxes(self.xy[near], half)) / (2 * half[:, 0]) ** 2
        # A speck hides little, and a cloud of them should not push a name far away.
        return np.sqrt(shares) @ (self.worth[near] * np.minimum(half[:, 0] / 3, 1))


def _boxes(centres: np.ndarray, half: np.ndarray) -> np.ndarray:
    return np.stack([centres - half, centres + half], axis=1)


def _shared(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the area that each box of `a` shares with each of `b`."""
    width, height = (
        np.minimum(a[:, 1, i, None], b[:, 1, i]) - np.maximum(a[:, 0, i, None], b[:, 0, i])
        for i in (0, 1)
    )
    return np.maximum(width, 0) * np.maximum(height, 0)


def _crosses(lines: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Tell for each line and each box whether the one passes through the other."""
    enters, leaves = np.zeros(1), np.ones(1)
    for i in (0, 1):
        start, step = lines[:, 0, i, None], lines[:, 1, i, None] - lines[:, 0, i, None] + 1e-9
        low, high = (boxes[:, 0, i] - start) / step, (boxes[:, 1, i] - start) / step
        enters = np.maximum(enters, np.minimum(low, high))
        leaves = np.minimum(leaves, np.maximum(low, high))
    return enters < leaves


def draw_labels(
    ax: Axes,
    texts: dict[int, str],
    xy: np.ndarray,
    areas: Any,
    colours: np.ndarray,
    *,
    size: float | None = None,
    shapes: Any = None,
) -> None:
    """Write a short text inside a large node, and any other beside it. The first choose first.

    If only some nodes are named, and their `shapes` are given, those are ringed and drawn on top.
    """
    if not texts:
        return
    labels = next((a for a in ax.artists if isinstance(a, Labels)), None) or Labels(ax)
    widths, first = np.sqrt(np.broadcast_to(areas, len(xy))), len(labels.xy)
    labels.xy, labels.radii = np.vstack([labels.xy, xy]), np.append(labels.radii, widths / 2)
    usual = size or (10 if len(texts) <= 40 else 8 if len(texts) <= 100 else 7)
    ringed: list[int] = []
    for node, words in texts.items():
        inside, fitting = None, 0.62 * widths[node]
        if len(words) <= 2 and fitting >= (size or 6.2):
            ink = "white" if is_dark(colours[node]) else "black"
            inside = {"color": ink, "fontsize": size or min(11, fitting), "bbox": None}
        elif shapes is not None and len(texts) < len(xy):
            ringed.insert(0, node)
        text = ax.annotate(
            short_label(words),
            tuple(xy[node]),
            xytext=(0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=usual,
            zorder=4,
            in_layout=False,
        )
        labels.names.append(_Name(first + node, text, usual, inside))
    labels.names.sort(key=lambda name: name.inside is None)
    if ringed:
        paths = [shapes[node % len(shapes)] for node in ringed]
        rings = PathCollection(paths, widths[ringed] ** 2, offsets=xy[ringed], linewidth=0.9)
        rings.set(facecolor=colours[ringed], edgecolor=INK, figure=ax.figure, clip_box=ax.bbox)
        rings.set(offset_transform=ax.transData, transform=IdentityTransform())
        labels.raised.append(rings)
