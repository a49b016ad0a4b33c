"""The picture of overlapping communities."""

from typing import Any

from matplotlib.axes import Axes

from mnc.core.arguments import number
from mnc.core.arrays import edge_array
from mnc.core.covers import read_cover
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.seeds import Seed
from mnc.plot._labels import draw_labels
from mnc.plot._nodes import drawn_nodes, read_labels
from mnc.plot.artists.cover import CoverDrawing
from mnc.plot.artists.graph import node_area
from mnc.plot.fonts import fit_fonts
from mnc.plot.layouts import layout, read_positions
from mnc.plot.style import axes_or_new, literal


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
    xy = (
        layout(g, weight=None, seed=seed).to_numpy()
        if positions is None
        else read_positions(g, positions)
    )
    texts = read_labels(whole, part, labels)
    ax = axes_or_new(ax, (6.8, 5.0))
    drawing = CoverDrawing(ax)
    drawing.frame(xy, margin=0.07)
    area = node_area(len(part)) * (1 if len(part) <= 100 else 2)
    area = area if size is None else number("size", size, above=0)
    colours = drawing.show_cover(xy, edge_array(g), members[:, part], area=area)
    draw_labels(ax, texts, xy, area, colours)
    if title is not None:
        ax.set_title(literal(title))
    fit_fonts(ax)
    return ax
