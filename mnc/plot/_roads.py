"""Road maps."""

from typing import Any

from matplotlib.axes import Axes

from mnc.core.arguments import non_negative
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph, graph_name, in_node_order
from mnc.plot.artists.graph import segments
from mnc.plot.artists.streets import fineness, street_plan
from mnc.plot.fonts import fit_fonts
from mnc.plot.layouts import layout
from mnc.plot.style import BLUE, ORANGE, axes_or_new, literal
from mnc.roads import busiest


def roads(
    graph: GraphLike,
    *,
    traffic: Any = None,
    highway: bool = False,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a road network with north at the top, as in Figures 11.1 and 11.5 to 11.7.

    Parameters
    ----------
    graph
        An igraph or networkx graph, placed by `mnc.plot.layout`. Direction and loops do not show.
    traffic
        A number per node. The top 1% get large dots, and the top 10% small ones.
    highway
        Colour the edges whose attribute ``highway`` is True.
    title
        By default the graph's name.
    ax
        Axes to draw on.

    Examples
    --------
    >>> town = ig.Graph.Lattice([5, 5], circular=False)
    >>> ax = mnc.plot.roads(town, traffic=town.betweenness())
    """
    g = as_graph(graph, min_nodes=1)
    xy, edges = layout(g, weight=None).to_numpy(), edge_array(g)
    ax = axes_or_new(ax, (9.6, 5.9))
    street_plan(ax, xy, edges)
    fine = fineness(len(xy))
    if highway and "highway" in g.es.attributes() and True in g.es["highway"]:
        fast = edges[[value is True for value in g.es["highway"]]]
        ax.plot(*segments(xy, fast), color=ORANGE, linewidth=2, zorder=2, label="highway")
    if traffic is None:
        ax.scatter(xy[:, 0], xy[:, 1], s=3 * fine**2, color="black", linewidth=0, zorder=3)
    else:
        trips = non_negative("traffic", in_node_order(g, traffic, "traffic"))
        for share, area, color in [(0.1, 22, BLUE), (0.01, 120, "black")]:
            x, y = xy[busiest(trips, share)].T
            size, label = area * fine**1.5, f"top {share:.0%}"
            ax.scatter(x, y, size, color, zorder=3, ec="white", lw=0.6 * fine**2, label=label)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0.01), ncols=3, markerscale=fine**-0.75)
    ax.set_title(literal(graph_name(g) if title is None else title))
    fit_fonts(ax)
    return ax
