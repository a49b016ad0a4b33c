"""What the explorers of chapter 9 share: the molecules, and small pictures of them."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes

from mnc import datasets
from mnc import graph_embeddings as ge
from mnc.core.seeds import generator, seeded
from mnc.explore._subject import Subject
from mnc.plot._drawing import NO_EDGES, GraphDrawing, group_colours
from mnc.plot._layout import SPRING_NODES


def has_atoms(graphs: Sequence[ig.Graph]) -> bool:
    return all("atom" in g.vs.attributes() for g in graphs)


def load_nci1() -> tuple[ge.Collection, str]:
    graphs = datasets.load("nci1", stand_in=True)
    return graphs, f'mnc.datasets.load("nci1"{", stand_in=True" * graphs["stand_in"]})'


class Sketch(Subject):
    """Each move of the map's slider lays out four graphs, so small ones get a quicker method."""

    @functools.cached_property
    def xy(self) -> np.ndarray:
        n = self.part.vcount()
        if not 2 < n <= SPRING_NODES:
            return super().xy
        g = ig.Graph(n, self.edges.tolist())
        pieces = g.connected_components()
        g.add_edges(pairwise(piece[-1] for piece in pieces))  # Unseen ties keep the pieces near.
        with seeded(0):
            start = np.array(g.layout_mds().coords) + generator(0).normal(0, 0.1, (n, 2))
            return np.array(g.layout_kamada_kawai(seed=start.tolist(), maxiter=12 * n).coords)


def unit_square(ax: Axes) -> GraphDrawing:
    """Make a drawing with fixed limits, so that a change of graph needs no new background."""
    drawing = GraphDrawing(ax, highlight="black")
    drawing.frame(np.eye(2) - 0.5)
    return drawing


def draw_fitted(
    drawing: GraphDrawing, subject: Subject, groups: Any, area: Any, marked: Any = NO_EDGES
) -> None:
    """Scale a graph to the unit square, and draw it."""
    xy = subject.xy - (subject.xy.max(axis=0) + subject.xy.min(axis=0)) / 2
    xy = xy / (np.ptp(xy, axis=0).max() or 1)
    drawing.show(xy, subject.edges, color=group_colours(groups), area=area, highlighted=marked)
