"""Pictures of hypergraphs."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from mnc.core.arguments import one_of
from mnc.core.graphs import in_node_order, node_index
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, plural
from mnc.core.seeds import Seed
from mnc.hypergraphs import dense_part, incidence_graph, two_section
from mnc.plot._graph import graph
from mnc.plot.artists.hypergraph import FEW_EDGES, HullDrawing, bipartite_places, outlines, places
from mnc.plot.layouts import read_positions
from mnc.plot.style import BLUE, GREY, PALETTE, axes_or_new

VIEWS = ("hulls", "bands", "two_section", "bipartite")
MAX_NODES, MAX_EDGES = 350, 400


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
        listed = isinstance(options[key], list | tuple | np.ndarray)
        if key == "labels" and listed and len(options[key]) != len(whole.vs):
            continue  # It lists the nodes to name.
        if listed or isinstance(options[key], ig.VertexClustering):
            options[key] = in_node_order(whole.node_graph, options[key], key)
    options["ax"] = axes_or_new(ax, (6.8, 5.0))
    if view == "bipartite":
        return _draw_bipartite(h, edges, options)
    xy = (
        places(h, seed) if positions is None else read_positions(whole.node_graph, positions)[nodes]
    )
    ax = graph(h.node_graph, positions=xy, **options)
    hulls = HullDrawing(ax, filled=view == "hulls")
    hulls.frame(xy)
    hulls.show(outlines(h, xy), edge_colours(h))
    return ax


def edge_colours(h: Hypergraph) -> np.ndarray:
    """Colour a few hyperedges one by one, and many by their size."""
    sizes = h.sizes[h.sizes > 0]
    kinds = np.arange(len(sizes)) if len(sizes) <= FEW_EDGES else np.clip(sizes - 2, -1, 6)
    return to_rgba_array(PALETTE)[kinds % len(PALETTE)]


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
