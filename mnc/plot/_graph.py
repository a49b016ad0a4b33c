"""The node-link picture."""

import numbers
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, is_color_like, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from mnc.core.arguments import non_negative
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, in_node_order, node_index
from mnc.core.notices import notice
from mnc.core.parts import small_part
from mnc.core.seeds import Seed, generator
from mnc.plot._drawing import GraphDrawing, group_colours, node_area, relative_length
from mnc.plot._layout import layout, own_positions
from mnc.plot._style import BACKING, BLUE, GREY, RED, axes_or_new, literal, short_label

# Without given positions, a larger graph would be a hairball that takes long to lay out.
MAX_NODES, MAX_EDGES = 1000, 5000
# Total length of the edges, in widths of the picture, past which it is solid grey and slow.
MAX_INK = 8000
MAX_ARROWS = 300
MAX_LABELS = 300


def graph(
    graph: GraphLike,
    *,
    positions: Any = None,
    color: Any = BLUE,
    size: Any = None,
    labels: Any = None,
    highlight: Any = (),
    legend: bool = False,
    title: str | None = None,
    seed: Seed = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw a graph as nodes and links (section 1.12).

    Values per node are a list in node order, a Series or dict by name, or an attribute's name.
    Up to 300 arcs get arrows; repeats overlap. If a graph has no positions and over 1,000 nodes
    or 5,000 edges, a part of it is drawn, with a notice. So is a sample of the edges, if all of
    them would cover the picture. Labels are cut at 30 characters.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    positions
        Two coordinates per node. By default they come from `layout`.
    color
        One colour, or a value per node: floats go on a scale, and anything else is a group.
        Missing values and negative group numbers are grey.
    size
        One marker area in square points, or a value per node for the areas to follow.
    labels
        True for the names, False for none, or a dict or Series from some nodes to their text.
        By default a graph of up to 40 nodes shows its names.
    highlight
        Edges to draw in red, as edge ids or an `igraph.EdgeSeq`.
    legend
        Add a key to the groups, or a colour bar.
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
    """
    whole = as_graph(graph)
    part = drawn_nodes(whole, positions, seed)
    marked = np.zeros(whole.ecount(), dtype=bool)
    marked[highlight.indices if isinstance(highlight, ig.EdgeSeq) else list(highlight)] = True
    g = whole
    if len(part) < whole.vcount():
        g = whole.copy()
        g.es["marked"] = marked.tolist()
        g = g.induced_subgraph(part)
        marked = np.array(g.es["marked"], dtype=bool)
    xy = layout(g, seed=seed).to_numpy() if positions is None else _coordinates(g, positions)
    texts = _labels(whole, part, labels)
    areas = _areas(whole, size, node_area(len(part)) * (1.5 if len(texts) == len(part) else 1))[
        part
    ]
    ax = axes_or_new(ax, (6.8, 5.0))
    colours = _colours(whole, color, ax, legend)[part]
    edges = edge_array(g)
    arrows = np.zeros(len(edges), dtype=bool)
    if g.is_directed() and len(edges) <= MAX_ARROWS:
        arrows = edges[:, 0] != edges[:, 1]
        _draw_arrows(ax, xy, edges[arrows], marked[arrows], areas)
    plain = _thinned(xy, edges[~arrows & ~marked], seed)
    drawing = GraphDrawing(ax)
    drawing.frame(xy, margin=0.05 if len(part) > 40 else 0.1)
    drawing.show(xy, plain, color=colours, area=areas, highlighted=edges[~arrows & marked])
    for node, text in texts.items():
        _draw_label(ax, text, xy[node], areas[node], colours[node])
    if title is not None:
        ax.set_title(literal(title))
    return ax


def drawn_nodes(g: ig.Graph, positions: Any, seed: Seed) -> np.ndarray:
    """Return the nodes of a still picture, with a notice if they are not all."""
    if positions is not None or own_positions(g) is not None:
        return np.arange(g.vcount())
    part = small_part(g, max_nodes=MAX_NODES, max_edges=MAX_EDGES, seed=seed)
    if len(part) < g.vcount():
        kind = "connected part" if g.induced_subgraph(part).is_connected("weak") else "part"
        notice(f"The picture shows a {kind} of the graph's {g.vcount():,} nodes.")
    return part


def _thinned(xy: np.ndarray, edges: np.ndarray, seed: Seed) -> np.ndarray:
    ink = relative_length(xy, edges)
    if ink <= MAX_INK:
        return edges
    notice(f"The picture shows a random sample of the {len(edges):,} edges.")
    return generator(seed).choice(edges, int(len(edges) * MAX_INK / ink), replace=False)


def _coordinates(g: ig.Graph, positions: Any) -> np.ndarray:
    if isinstance(positions, pd.DataFrame):
        positions = np.transpose([in_node_order(g, positions[c], "positions") for c in positions])
    elif isinstance(positions, dict):
        positions = in_node_order(g, positions, "positions").tolist()
    xy = np.array(getattr(positions, "coords", positions), dtype=float)
    if xy.shape != (g.vcount(), 2) or not np.isfinite(xy).all():
        raise InputError(
            f"positions must have two finite numbers for each of {g.vcount():,} nodes."
        )
    return xy


def _areas(g: ig.Graph, size: Any, usual: float) -> np.ndarray:
    if size is None or isinstance(size, numbers.Real):
        return np.full(g.vcount(), usual if size is None else size, dtype=float)
    values = non_negative("size", in_node_order(g, size, "size").fillna(0))
    return 0.4 * usual + max(1.6 * usual, 220) * values / (values.max(initial=0) or 1)


def _colours(g: ig.Graph, color: Any, ax: Axes, legend: bool) -> np.ndarray:
    if isinstance(color, str) and color not in g.vs.attributes() and is_color_like(color):
        return np.repeat(to_rgba_array(color), g.vcount(), axis=0)
    values = in_node_order(g, color, "color")
    if pd.api.types.is_float_dtype(values):
        finite = values.where(np.isfinite(values))
        scale = ScalarMappable(
            Normalize(finite.min(), finite.max()), colormaps["viridis"].with_extremes(bad=GREY)
        )
        if legend:
            name = color if isinstance(color, str) else getattr(color, "name", None)
            ax.figure.colorbar(scale, ax=ax, shrink=0.75, label=literal(name or ""))
        return scale.to_rgba(finite.to_numpy())
    groups, names = pd.factorize(values, sort=True)
    colours = group_colours(values if pd.api.types.is_integer_dtype(values) else groups)
    if legend:
        first = [np.argmax(groups == group) for group in range(min(len(names), 12))]
        dots = [Line2D([], [], marker="o", linestyle="", color=colours[node]) for node in first]
        texts = [short_label(name) for name in names[: len(dots)]]
        ax.legend(dots, texts, loc="center left", bbox_to_anchor=(1, 0.5))
    return colours


def _labels(g: ig.Graph, part: np.ndarray, labels: Any) -> dict[int, str]:
    """Return the text for each labelled node, by its position in the drawn part."""
    names = node_index(g)[part]
    if labels is None or isinstance(labels, bool):
        shown = len(part) <= 40 if labels is None else labels
        labels = {name: name for name in names} if shown else {}
    elif not isinstance(labels, dict | pd.Series):
        labels = in_node_order(g, labels, "labels")
    texts = {i: str(labels[name]) for i, name in enumerate(names) if name in labels}
    if len(texts) > MAX_LABELS:
        raise InputError(
            f"At most {MAX_LABELS} labels are readable. Pass a dict of the few you need."
        )
    return texts


def _draw_label(ax: Axes, text: str, xy: np.ndarray, area: float, colour: np.ndarray) -> None:
    inside = len(text) <= 2 and area >= 100
    dark = colour[:3] @ [0.3, 0.59, 0.11] < 0.55
    ax.annotate(
        short_label(text),
        tuple(xy),
        xytext=(0, -0.5 if inside else np.sqrt(area) / 2 + 1),
        textcoords="offset points",
        ha="center",
        va="center" if inside else "bottom",
        color="white" if inside and dark else "black",
        fontsize=min(11, 0.62 * np.sqrt(area)) if inside else 10,
        bbox=None if inside else BACKING,
        zorder=4,
    )


def _draw_arrows(
    ax: Axes, xy: np.ndarray, arcs: np.ndarray, marked: np.ndarray, areas: np.ndarray
) -> None:
    present = set(map(tuple, arcs.tolist()))
    for (u, v), red in zip(arcs.tolist(), marked, strict=True):
        arrow = FancyArrowPatch(
            tuple(xy[u]),
            tuple(xy[v]),
            arrowstyle="-|>",
            connectionstyle=f"arc3,rad={0.14 if (v, u) in present else 0}",
            mutation_scale=15 if len(arcs) < 50 else 8,
            shrinkA=np.sqrt(areas[u]) / 2,
            shrinkB=np.sqrt(areas[v]) / 2,
            color=RED if red else "#8C8C8C",
            linewidth=(1.4 if len(arcs) < 50 else 0.6) + red,
        )
        ax.add_patch(arrow)
