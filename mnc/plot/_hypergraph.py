"""Pictures of hypergraphs."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from mnc.core.arguments import one_of
from mnc.core.graphs import in_node_order, node_index
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, plural
from mnc.core.seeds import Seed
from mnc.hypergraphs import dense_part, incidence_graph, two_section
from mnc.plot._graph import _coordinates, graph
from mnc.plot._layout import layout, own_positions
from mnc.plot._style import BLUE, GREY, PALETTE, axes_or_new

VIEWS = ("hulls", "bands", "two_section", "bipartite")
MAX_NODES, MAX_EDGES = 350, 400
# Up to this many hyperedges get a colour each, and bands far enough apart to follow.
FEW_EDGES = 24
ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
DIRECTIONS = np.c_[np.cos(ANGLES), np.sin(ANGLES)]


def hypergraph(
    hypergraph: Hypergraph,
    view: str = "hulls",
    *,
    positions: Any = None,
    color: Any = BLUE,
    size: Any = None,
    labels: Any = None,
    title: str | None = None,
    seed: Seed = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw a hypergraph (sections 7.6 and 7.9, Figures 7.3 and 7.5).

    A hull or band can enclose a node that is no member; only the bipartite view never misleads. Of
    a hypergraph with over 350 nodes or 400 hyperedges, a dense part is drawn, with a notice. The
    2-section has the limits of `graph`.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    view
        ``"hulls"`` shades each hyperedge, and ``"bands"`` outlines it. ``"two_section"`` draws its
        pairs. ``"bipartite"`` puts hyperedges in a row above the nodes.
    positions
        Two coordinates per node; by default the `layout` of the 2-section.
    color, size, labels, title, seed, ax
        As for `graph`.

    Examples
    --------
    >>> toy = mnc.datasets.load("toy-hypergraph")
    >>> len(mnc.plot.hypergraph(toy, "bands").collections[-1].get_paths())
    8
    """
    whole = as_hypergraph(hypergraph)
    options = {"color": color, "size": size, "labels": labels, "title": title, "ax": ax}
    if one_of("view", view, VIEWS) == "two_section":
        return graph(two_section(whole), positions=positions, seed=seed, **options)
    nodes, edges = dense_part(whole, max_nodes=MAX_NODES, max_edges=MAX_EDGES)
    h = whole.select(edges, nodes=nodes)
    if len(nodes) < len(whole.vs) or len(edges) < len(whole.sizes):
        shown = f"{plural(len(nodes), 'node')} and {plural(len(edges), 'hyperedge')}"
        notice(f"The picture shows a dense part of the hypergraph: {shown}.")
    for key in ("color", "size", "labels"):  # A list or clustering is in the order of the whole.
        if isinstance(options[key], list | tuple | np.ndarray | ig.VertexClustering):
            options[key] = in_node_order(whole.node_graph, options[key], key)
    options["ax"] = axes_or_new(ax, (6.8, 5.0))
    if view == "bipartite":
        return _draw_bipartite(h, edges, options)
    xy = places(h, seed) if positions is None else _coordinates(whole.node_graph, positions)[nodes]
    ax = graph(h.node_graph, positions=xy, **options)
    hulls = HullDrawing(ax, filled=view == "hulls")
    hulls.frame(xy)
    hulls.show(outlines(h, xy), edge_colours(h))
    return ax


def places(h: Hypergraph, seed: Seed = 0) -> np.ndarray:
    """Return the nodes' own coordinates, or a layout of the 2-section."""
    own = own_positions(h.node_graph)
    return layout(two_section(h), seed=seed).to_numpy() if own is None else own


def bipartite_places(h: Hypergraph) -> np.ndarray:
    """Place the nodes in a row, and above it the hyperedges, in the order of their centres."""
    n, m = len(h.vs), len(h.sizes)
    centres = np.bincount(h.owners, h.members, m) / np.maximum(h.sizes, 1)
    ranks = np.argsort(np.argsort(centres, kind="stable"))
    x = np.r_[(np.arange(n) + 0.5) / max(n, 1), (ranks + 0.5) / max(m, 1)]
    return np.c_[x, np.repeat([0, 0.45], [n, m])]


def outlines(h: Hypergraph, xy: np.ndarray) -> np.ndarray:
    """Return a rounded convex outline for each hyperedge that has a node."""
    starts, sizes = h.starts[:-1][h.sizes > 0], h.sizes[h.sizes > 0]
    if len(sizes) == 0:
        return np.empty((0, len(ANGLES), 2))
    # In each direction, the outline passes just outside the member that is farthest that way.
    order = np.argsort(xy @ DIRECTIONS.T, axis=0)
    farthest = np.maximum.reduceat(np.argsort(order, axis=0)[h.members], starts)
    corners = xy[np.take_along_axis(order, farthest, axis=0)]
    # Larger hyperedges pass farther out, so that one inside another stays visible.
    rank = np.argsort(np.argsort(sizes, kind="stable")) / len(sizes)
    radius = _gap(xy) * (0.55 + (0.9 if len(sizes) <= FEW_EDGES else 0.2) * rank)
    return corners + radius[:, None, None] * DIRECTIONS


def edge_colours(h: Hypergraph) -> np.ndarray:
    """Colour a few hyperedges one by one, and many by their size."""
    sizes = h.sizes[h.sizes > 0]
    kinds = np.arange(len(sizes)) if len(sizes) <= FEW_EDGES else np.clip(sizes - 2, -1, 6)
    return to_rgba_array(PALETTE)[kinds % len(PALETTE)]


def _gap(xy: np.ndarray) -> float:
    return (np.ptp(xy, axis=0).max() or 1) * min(0.1, 0.3 / len(xy) ** 0.5)


class HullDrawing:
    """The hyperedges on one axes. `show` replaces them without rebuilding."""

    def __init__(self, ax: Axes, *, filled: bool = True) -> None:
        self.ax, self.filled = ax, filled
        self.hulls = PolyCollection([], zorder=0.5)
        ax.add_collection(self.hulls, autolim=False)

    def frame(self, xy: np.ndarray) -> None:
        """Fit the axes around the nodes and their outlines."""
        if len(xy):
            low, high = xy.min(axis=0) - 1.6 * _gap(xy), xy.max(axis=0) + 1.6 * _gap(xy)
            self.ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))

    def show(self, shapes: np.ndarray, colours: Any) -> None:
        """Draw outlines, with one colour or one for each. The more there are, the fainter."""
        faint = float(np.clip(4 / np.sqrt(len(shapes) + 1), 0.3, 1))
        fill = to_rgba_array(colours, alpha=0.2 * faint + 0.03) if self.filled else "none"
        self.hulls.set_verts(list(shapes))
        self.hulls.set(facecolor=fill, edgecolor=colours, linewidth=faint * (2 - self.filled))


def _draw_bipartite(h: Hypergraph, numbers: np.ndarray, options: dict[str, Any]) -> Axes:
    n, xy, ax = len(h.vs), bipartite_places(h), options["ax"]
    few = max(n, len(numbers)) <= 20
    area = 390 if few else 20
    if options["labels"] is None:
        options["labels"] = few and all(len(str(v)) < 4 for v in node_index(h.node_graph))
    if options["size"] is None:
        options["size"] = area
    graph(h.node_graph, positions=xy[:n], **options)
    texts = dict(enumerate(numbers.tolist(), n)) if few else {}
    graph(incidence_graph(h), positions=xy, color=GREY, size=area, labels=texts, ax=ax)
    # Only the upper row is to be grey.
    ax.collections[-1].set_offsets(xy[n:])
    return ax
