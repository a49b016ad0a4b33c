"""What the explorers that prune a hypergraph share."""

import numpy as np
from matplotlib.axes import Axes

from mnc import hypergraphs
from mnc.core.arrays import edge_array
from mnc.core.graphs import graph_name
from mnc.core.hypergraph import Hypergraph
from mnc.explore.kit.names import Names, Values
from mnc.explore.kit.subject import DRAWN
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.layouts import layout
from mnc.plot.style import literal

# Past this many, a frame takes over 50 ms.
QUICK_INCIDENCES = 50_000


class Map:
    """The busiest nodes of a hypergraph, and their pairs from the most shared down."""

    def __init__(self, h: Hypergraph) -> None:
        self.name, self.n = graph_name(h.node_graph), len(h.vs)
        self.names, self.degrees = Names(h.node_graph), h.degree().to_numpy()
        self.by_degree = np.argsort(-self.degrees, kind="stable")
        self.nodes = np.sort(self.by_degree[: DRAWN["max_nodes"]])
        g = hypergraphs.s_graph(h.select(nodes=self.nodes))
        order = np.argsort(-np.array(g.es["shared"]), kind="stable")
        self.pairs, self.shared = edge_array(g)[order], np.array(g.es["shared"])[order]
        # The strongest ties and a spanning tree place the nodes; all ties would make one ball.
        tree = g.spanning_tree(weights=[-count for count in g.es["shared"]], return_tree=False)
        backbone = sorted({*tree, *order[: 3 * len(self.nodes)].tolist()})
        xy = layout(g.subgraph_edges(backbone, delete_vertices=False)).to_numpy()
        # What survives is in the crowded middle, so spread the nodes evenly over a disc.
        x, y = (xy - np.median(xy, axis=0)).T
        radii, angles = np.sqrt(np.argsort(np.argsort(np.hypot(x, y))) + 0.5), np.arctan2(y, x)
        self.xy = np.c_[1.3 * radii * np.cos(angles), radii * np.sin(angles)]

    def start(self, ax: Axes) -> GraphDrawing:
        """Frame and title the picture."""
        drawing = GraphDrawing(ax)
        drawing.frame(self.xy)
        part = f": {len(self.nodes)} of {self.n:,} nodes" * (len(self.nodes) < self.n)
        ax.set_title(literal(self.name) + part)
        return drawing

    def show(
        self, drawing: GraphDrawing, groups: np.ndarray, linked: np.ndarray, values: Values
    ) -> None:
        """Draw nodes of negative group small and grey, and the strongest of the linked pairs."""
        groups = groups[self.nodes]
        area = min(node_area(len(groups)), 120) * np.where(groups < 0, 0.35, 1.3)
        pairs = self.pairs[linked][: DRAWN["max_edges"]]
        drawing.show(self.xy, pairs, color=group_colours(groups), area=area)
        told = {k: v[self.nodes] for k, v in {"degree": self.degrees, **values}.items()}
        self.names.describe(
            drawing,
            self.nodes,
            told,
            prominence=told["degree"] + (groups >= 0) * self.degrees.max(),
            edge_values={"shared hyperedges": self.shared[linked][: len(pairs)]},
        )


def first_few_names(h: Hypergraph, positions: np.ndarray) -> str:
    names = [str(h.nodes[v]) for v in positions[:4]]
    return (", ".join(names) or "none") + ", …" * (len(positions) > 4)


def legend_above(ax: Axes) -> None:
    """Put the legend where no hypergraph's curves can cross it."""
    spacing = {"borderaxespad": 0, "handlelength": 1.4, "handletextpad": 0.4, "columnspacing": 1}
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, **spacing)
