"""The node-link picture."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.markers import MarkerStyle
from matplotlib.patches import FancyArrowPatch

from mnc.core.arguments import number
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, edge_values
from mnc.core.notices import notice
from mnc.core.seeds import Seed, generator
from mnc.plot._keys import draw_keys, widen_for_legend
from mnc.plot._labels import draw_labels
from mnc.plot._nodes import drawn_nodes, read_labels
from mnc.plot.artists.graph import (
    EDGE_GREY,
    MAX_ARROWS,
    GraphDrawing,
    line_width,
    node_area,
    relative_length,
    segments,
)
from mnc.plot.fonts import fit_fonts
from mnc.plot.layouts import layout, read_positions
from mnc.plot.scales import GROUPINGS, edge_widths, node_areas, node_colours, node_shapes
from mnc.plot.style import BLUE, RED, axes_or_new, literal

# Total length of the edges, in widths of the picture, past which it is solid grey and slow.
MAX_INK = 8000
# In points. The heaviest edge is five times as wide.
MAX_USUAL_WIDTH = 1.0


def graph(
    graph: GraphLike,
    *,
    positions: Any = None,
    color: Any = BLUE,
    palette: Any = None,
    size: Any = None,
    shape: Any = "circle",
    labels: Any = None,
    label_size: float | None = None,
    weight: str | None = WEIGHT,
    highlight: Any = (),
    legend: bool | None = None,
    title: str | None = None,
    seed: Seed = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw a graph as nodes and links (section 1.12).

    Values per node are a list in node order, a Series or dict by name, or an attribute's name.
    Up to 300 arcs get arrows; repeats overlap. If a graph has no positions and over 1,000 nodes
    or 5,000 edges, a part of it is drawn, with a notice. So is a sample of the edges, if all of
    them would cover the picture. To keep it, call ``ax.figure.savefig("figure.pdf")``.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    positions
        Two coordinates per node. By default they come from `layout`.
    color
        One colour, or a value per node. Colour names are colours, and other text is a group.
        Numbers such as degrees and years go on a scale. Whole numbers are groups if they look like
        a partition's: they count up from 0 or 1, start at −1, or are all below 12. To settle it,
        pass them as floats or as text. Counts that reach 100 times their median get a logarithmic
        scale. Missing values and negative group numbers are grey.
    palette
        A list of colours for the groups in sorted order, a dict from some groups to colours, or a
        matplotlib colour map: ``"Set2"`` for groups, ``"magma"`` for a scale.
    size
        One marker area in square points, or a value per node for the areas to follow.
    shape
        "circle", "square", "triangle", "diamond", "plus", "star", "cross" or "pentagon"; one of
        these per node; or a value per node, for up to eight groups.
    labels
        How many of the most prominent nodes to name: the largest, and then by degree. Or a list of
        the nodes to name, True for all or False for none. A node's ``label`` is preferred to its
        name. For other text, pass an attribute's name, a text per node, or a dict or Series from
        some nodes to theirs. By default a graph of up to 40 nodes shows its names.

        Labels are cut at 30 characters, and never overlap, at whatever size the figure is saved.
        If some find no room, the picture says how many.
    label_size
        The labels' font size in points.
    weight
        The edge attribute that sets the widths, and pulls in the layout; by default ``"weight"``,
        if the graph has it. None ignores weights.
    highlight
        Edges to draw in red, as edge ids or an `igraph.EdgeSeq`.
    legend
        By default a scale gets a colour bar, and shapes, attributes and groups named in words get a
        key. True adds one for numbered communities too, and False leaves all out. A key with no
        room for all the groups lists the largest, and counts the rest.
    title
        Text above the picture.
    seed
        Fixes the layout.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> mnc.plot.graph(karate, color="community", size=karate.degree(), title="Karate").get_title()
    'Karate'
    >>> novel = mnc.datasets.load("les-miserables")
    >>> [text.get_text() for text in mnc.plot.graph(novel, labels=3).texts]
    ['Valjean', 'Gavroche', 'Marius']
    """
    whole = as_graph(graph)
    colouring, shaping = node_colours(whole, color, palette), node_shapes(whole, shape)
    label_size = None if label_size is None else number("label_size", label_size, above=0)
    part = drawn_nodes(whole, positions, seed)
    g = _as_drawn(whole, part, weight, highlight)
    texts = read_labels(whole, part, labels, node_areas(whole, size, 1)[part])
    room_for_names = 1.5 if len(texts) == len(part) else 1
    areas = node_areas(whole, size, room_for_names * node_area(len(part)))[part]
    xy = layout(g, seed=seed).to_numpy() if positions is None else read_positions(g, positions)

    own_figure, colours = ax is None, colouring.colours[part]
    ax = axes_or_new(ax, _figure_size(texts))
    drawing = GraphDrawing(ax)
    drawing.frame(xy, margin=0.05 if len(part) > 40 else 0.1)
    _draw(drawing, g, xy, colours, areas, seed)
    _set_shapes(drawing.nodes, shaping.markers[part])
    draw_labels(ax, texts, xy, areas, colours, size=label_size, shapes=drawing.nodes.get_paths())
    if legend is None and isinstance(color, str) and color.lower() not in GROUPINGS:
        legend = True  # An attribute's values mean something, even if they are 0 and 1.
    draw_keys(ax, colouring, shaping, part, legend)
    if title is not None:
        ax.set_title(literal(title))
    fit_fonts(ax.figure)
    if own_figure:
        widen_for_legend(ax)
    return ax


def _figure_size(texts: dict[int, str]) -> tuple[float, float]:
    """Many names, or long ones, need a larger figure."""
    letters = sum(min(len(text), 30) for text in texts.values() if len(text) > 2)
    growth = float(np.clip((letters / 100) ** 0.25, 1, 1.55))
    return 6.8 * growth, 5.0 * growth


def _as_drawn(whole: ig.Graph, part: np.ndarray, weight: str | None, highlight: Any) -> ig.Graph:
    """Return the part, whose edges have ``marked`` and, if it is in use, ``weight``."""
    try:
        weights = edge_values(whole, weight, "weight")
    except InputError:
        if weight is not WEIGHT:
            raise
        weights = None
        notice("Some weights are negative or no numbers, so the picture ignores them all.")
    marked = np.zeros(whole.ecount(), dtype=bool)
    try:
        marked[highlight.indices if isinstance(highlight, ig.EdgeSeq) else list(highlight)] = True
    except (IndexError, TypeError):
        raise InputError(
            f"highlight must list edge ids below {len(marked):,}. For pairs of nodes, "
            "pass g.get_eids(pairs)."
        ) from None
    g = whole.copy()
    for attribute in g.es.attributes():
        del g.es[attribute]
    g.es["marked"] = marked.tolist()
    if weights is not None:
        g.es["weight"] = weights.tolist()
    return g.induced_subgraph(part) if len(part) < g.vcount() else g


def _draw(
    drawing: GraphDrawing,
    g: ig.Graph,
    xy: np.ndarray,
    colours: np.ndarray,
    areas: np.ndarray,
    seed: Seed,
) -> None:
    edges, marked = edge_array(g), np.array(g.es["marked"], dtype=bool)
    weights = edge_values(g, WEIGHT, "weight")
    heft = np.ones(len(edges)) if weights is None else edge_widths(weights, 1)
    loops = edges[:, 0] == edges[:, 1]
    arrows = ~loops & (g.is_directed() and len(edges) <= MAX_ARROWS)
    _draw_arrows(drawing.ax, xy, edges[arrows], marked[arrows], areas, heft[arrows])
    plain = np.flatnonzero(~arrows & ~marked)
    plain = plain[_thinned(xy, edges[plain], seed)]
    highlighted = edges[~arrows & marked]
    look = {"color": colours, "area": areas, "highlighted": highlighted}
    if (heft == 1).all():
        drawing.show(xy, edges[plain], **look)
        return
    straight = plain[~loops[plain]]
    usual = min(line_width(xy, np.vstack([edges[plain], highlighted])), MAX_USUAL_WIDTH)
    # Light edges fade, or thousands of them would hide the heavy ones.
    greys = np.repeat(to_rgba_array(EDGE_GREY), len(straight), axis=0)
    greys[:, 3] = np.interp(heft[straight], [0.5, 2.5], [0.55, 0.9])
    drawing.show(xy, edges[straight], **look, edge_color=greys, edge_width=usual * heft[straight])
    drawing.edges.set_data(segments(xy, edges[plain[loops[plain]]]))


def _thinned(xy: np.ndarray, edges: np.ndarray, seed: Seed) -> np.ndarray:
    """Return which of the edges to draw."""
    ink = relative_length(xy, edges)
    if ink <= MAX_INK:
        return np.arange(len(edges))
    notice(f"The picture shows a random sample of the {len(edges):,} edges.")
    return generator(seed).choice(len(edges), int(len(edges) * MAX_INK / ink), replace=False)


def _set_shapes(nodes: PathCollection, markers: np.ndarray) -> None:
    styles = {marker: MarkerStyle(marker) for marker in set(markers.tolist())}
    paths = {m: style.get_path().transformed(style.get_transform()) for m, style in styles.items()}
    if paths:
        nodes.set_paths([paths[marker] for marker in (markers if len(paths) > 1 else paths)])


def _draw_arrows(
    ax: Axes,
    xy: np.ndarray,
    arcs: np.ndarray,
    marked: np.ndarray,
    areas: np.ndarray,
    heft: np.ndarray,
) -> None:
    present, few = set(map(tuple, arcs.tolist())), len(arcs) < 50
    widths = heft * (0.6 if not few else 1.4 if (heft == 1).all() else MAX_USUAL_WIDTH)
    for (u, v), red, width in zip(arcs.tolist(), marked, widths, strict=True):
        arrow = FancyArrowPatch(
            tuple(xy[u]),
            tuple(xy[v]),
            arrowstyle="-|>",
            connectionstyle=f"arc3,rad={0.14 if (v, u) in present else 0}",
            mutation_scale=15 if few else 8,
            shrinkA=np.sqrt(areas[u]) / 2,
            shrinkB=np.sqrt(areas[v]) / 2,
            color=RED if red else EDGE_GREY,
            linewidth=width + (1 if red else 0),
        )
        ax.add_patch(arrow)
