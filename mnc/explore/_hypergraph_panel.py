"""A panel that draws a small hypergraph, with the names of its nodes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from mnc.plot._drawing import GraphDrawing
from mnc.plot._hypergraph import HullDrawing
from mnc.plot._style import short_label

NO_PAIRS = np.empty((0, 2), np.int64)


class Panel:
    """Nodes with their names, and under them hyperedges, edges or both."""

    def __init__(self, ax: Axes, title: str, xy: np.ndarray, names: list[Any]) -> None:
        self.xy, self.area = xy, 230 if len(xy) <= 16 else 70
        self.graph, self.hulls = GraphDrawing(ax), HullDrawing(ax)
        self.marked = HullDrawing(ax)
        self.hulls.frame(xy)
        ax.set_title(title)
        short = [str(name)[:2] for name in names]  # Two letters fit into a node.
        if len(xy) <= 16 and len(set(short)) == len(set(map(str, names))):
            # As one set of markers, the names draw ten times as fast as texts would.
            labels = ax.scatter(xy[:, 0], xy[:, 1], s=1, color="black", linewidth=0, zorder=4)
            labels.set_paths([_centred_text(text) for text in short])

    def show(self, colours: Any, edges: np.ndarray = NO_PAIRS, marked: Any = None) -> None:
        """Colour the nodes, and draw edges with those marked in red."""
        marked = np.zeros(len(edges), dtype=bool) if marked is None else marked
        self.graph.show(
            self.xy, edges[~marked], color=colours, area=self.area, highlighted=edges[marked]
        )


def _centred_text(text: str) -> Path:
    shape = TextPath((0, 0), short_label(text) or "?", size=10.5)
    return Path(shape.vertices - [shape.get_extents().intervalx.mean(), 3.6], shape.codes)
