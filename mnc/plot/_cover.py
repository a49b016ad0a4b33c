"""The picture of overlapping communities."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from scipy import sparse

from mnc.core.arguments import number
from mnc.core.arrays import edge_array
from mnc.core.covers import read_cover
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.seeds import Seed
from mnc.plot._drawing import GROUP_COLOURS, GraphDrawing, node_area, segments
from mnc.plot._graph import _coordinates, _draw_label, _labels, drawn_nodes
from mnc.plot._layout import layout
from mnc.plot._style import axes_or_new, literal

# Without the dark grey, which would pass for the black of an overlap.
COVER_COLOURS = np.delete(GROUP_COLOURS, 7, axis=0)
BLACK, WHITE = (0, 0, 0, 1), (1, 1, 1, 1)


def cover(
    graph: GraphLike,
    cover: Any,
    *,
    positions: Any = None,
    size: float | None = None,
    labels: Any = None,
    title: str | None = None,
    seed: Seed = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw overlapping communities (Figure 8.1).

    A node in one community has its colour, a node in several is a black square, and a node in none
    is white. An edge has the colour of the smallest community that holds both its ends, if any.
    Directions are not shown.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    cover
        Communities in any form that `mnc.overlapping.cover` takes. Their order sets the colours.
    size
        The marker area in square points.
    positions, labels, title, seed, ax
        As for `graph`, which also describes how a large graph is cut down.

    Examples
    --------
    >>> bow_tie = ig.Graph.Formula("a-b-c-a, c-d-e-c")
    >>> mnc.plot.cover(bow_tie, [set("abc"), set("cde")], title="Bow tie").get_title()
    'Bow tie'
    """
    whole = g = as_graph(graph)
    members, part = read_cover(whole, cover), drawn_nodes(whole, positions, seed)
    if len(part) < whole.vcount():
        g = whole.induced_subgraph(part)
    xy = layout(g, seed=seed).to_numpy() if positions is None else _coordinates(g, positions)
    texts = _labels(whole, part, labels)
    ax = axes_or_new(ax, (6.8, 5.0))
    drawing = CoverDrawing(ax)
    drawing.frame(xy, margin=0.07)
    area = node_area(len(part)) * (1 if len(part) <= 100 else 2)
    area = area if size is None else number("size", size, above=0)
    colours = drawing.show_cover(xy, edge_array(g), members[:, part], area=area)
    for node, text in texts.items():
        _draw_label(ax, text, xy[node], area, colours[node])
    if title is not None:
        ax.set_title(literal(title))
    return ax


class CoverDrawing(GraphDrawing):
    """A `GraphDrawing` with lines and markers for each colour, which draw faster than a scatter."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        self.nodes.set_visible(False)
        self.inside = [ax.plot([], [], color=colour, zorder=2)[0] for colour in COVER_COLOURS]
        self.dots = [ax.plot([], [], "o", color=colour, zorder=3)[0] for colour in COVER_COLOURS]
        self.dots += ax.plot([], [], "o", color=WHITE, markeredgecolor="#4D4D4D", zorder=3)
        self.dots += ax.plot([], [], "s", color=BLACK, markeredgewidth=0, zorder=3.5)

    def show_cover(
        self, xy: np.ndarray, edges: np.ndarray, members: sparse.csr_array, *, area: float
    ) -> np.ndarray:
        """Draw a community × node matrix, and return the colour of each node."""
        by_node = members.T.tocsr()
        counts = np.diff(by_node.indptr)
        look = len(COVER_COLOURS) + (counts > 1)
        look[counts == 1] = by_node.indices[by_node.indptr[:-1][counts == 1]] % len(COVER_COLOURS)
        for index in _show_only(self.dots, look):
            self.dots[index].set_data(xy[look == index].T)
            self.dots[index].set_markersize(0.95 * np.sqrt(area))
        shade = _edge_shades(edges, by_node) if len(edges) else np.empty(0, dtype=int)
        self.show(xy, edges)
        width = self.edges.get_linewidth()
        self.edges.set(data=segments(xy, edges[shade < 0]), linewidth=0.7 * width, alpha=0.6)
        for index in _show_only(self.inside, shade):
            self.inside[index].set_data(segments(xy, edges[shade == index]))
            self.inside[index].set_linewidth(1.25 * width)
        return np.vstack([COVER_COLOURS, WHITE, BLACK])[look]


def _show_only(lines: list[Line2D], used: np.ndarray) -> set[int]:
    """Hide the lines whose number is not used, and return the numbers of the others."""
    shown = set(used[used >= 0].tolist())
    for index, line in enumerate(lines):
        line.set_visible(index in shown)
    return shown


def _edge_shades(edges: np.ndarray, by_node: sparse.csr_array) -> np.ndarray:
    """Number each edge's colour, or give −1 if its ends share no community."""
    edge, community = by_node[edges[:, 0]].multiply(by_node[edges[:, 1]]).nonzero()
    smallest_first = np.argsort(by_node.sum(axis=0)[community], kind="stable")
    coloured, first = np.unique(edge[smallest_first], return_index=True)
    shade = np.full(len(edges), -1)
    shade[coloured] = community[smallest_first][first] % len(COVER_COLOURS)
    return shade
