"""What the explorers of chapter 9 share: the molecules, and small pictures of them."""

from collections.abc import Sequence
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes

from mnc import datasets
from mnc import graph_embeddings as ge
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import NO_EDGES, GraphDrawing, group_colours


def has_atoms(graphs: Sequence[ig.Graph]) -> bool:
    return all("atom" in g.vs.attributes() for g in graphs)


def load_nci1() -> tuple[ge.Collection, str]:
    graphs = datasets.load("nci1", stand_in=True)
    return graphs, f'mnc.datasets.load("nci1"{", stand_in=True" * graphs["stand_in"]})'


def fixed_frame(ax: Axes, width: float = 1) -> GraphDrawing:
    """Make a drawing with fixed limits, so that a change of graph needs no new background."""
    drawing = GraphDrawing(ax, highlight="black")
    drawing.frame((np.eye(2) - 0.5) * [width, 1])
    return drawing


def draw_fitted(
    drawing: GraphDrawing,
    subject: Subject,
    groups: Any,
    area: Any,
    marked: Any = NO_EDGES,
    width: float = 1,
) -> None:
    """Scale a graph to a `fixed_frame` of the same width, and draw it."""
    xy = subject.xy - (subject.xy.max(axis=0) + subject.xy.min(axis=0)) / 2
    xy = xy / ((np.ptp(xy, axis=0) / [width, 1]).max() or 1)
    drawing.show(xy, subject.edges, color=group_colours(groups), area=area, highlighted=marked)
