"""The graph that an explorer works on: the user's or a dataset, and the part of it to draw."""

import functools

import igraph as ig
import numpy as np

from mnc import datasets, structure
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph, as_simple, graph_name, node_index
from mnc.core.parts import small_part
from mnc.plot._layout import layout, own_positions
from mnc.plot._style import literal, short_label

# What a frame of 50 ms can draw. Edges on a map are short, and so cheaper.
DRAWN = {"max_nodes": 350, "max_edges": 900}
DRAWN_ON_MAP = {"max_nodes": 2000, "max_edges": 2500}
QUICK_SIZE = 20_000
# Room for the book's GitHub graph. On larger ones with no clear communities, Louvain takes minutes.
CLUSTERED = (40_000, 300_000)


class Subject:
    """A graph, with a layout of as much of it as a picture holds.

    Parameters
    ----------
    graph
        The user's graph, or None for the dataset `default`.
    simple
        Leave out direction, loops and repeats, with a notice.
    limits
        The most nodes and edges that the explorer's method can take. A larger graph is replaced
        by `mnc.structure.part` of it, with a notice.
    """

    def __init__(
        self,
        graph: "GraphLike | None",
        default: str,
        *,
        simple: bool = False,
        min_nodes: int = 1,
        limits: tuple[int, int] | None = None,
    ) -> None:
        self.code = "g = graph  # the graph that you passed to the explorer"
        if graph is None:
            graph = datasets.load(default, stand_in=True)
            self.code = f'g = mnc.datasets.load("{default}"{", stand_in=True" * graph["stand_in"]})'
        elif not isinstance(graph, ig.Graph):
            self.code = 'g = ig.Graph.from_networkx(graph, vertex_attr_hashable="name")'
        self.graph = given = as_graph(graph, min_nodes=min_nodes)
        if simple and (given.is_directed() or not given.is_simple()):
            self.graph = as_simple(given)
            self.code += "\ng = g.as_undirected().simplify()"
        if limits and (self.graph.vcount() > limits[0] or self.graph.ecount() > limits[1]):
            nodes, edges = limits
            self.graph = structure.part(self.graph, max_nodes=nodes, max_edges=edges)
            self.code += f"\ng = mnc.structure.part(g, max_nodes={nodes}, max_edges={edges})"
        self.name = graph_name(self.graph)

    @functools.cached_property
    def drawn(self) -> np.ndarray:
        """Positions of the nodes in the picture."""
        on_map = own_positions(self.graph) is not None
        return small_part(self.graph, **(DRAWN_ON_MAP if on_map else DRAWN))

    @functools.cached_property
    def part(self) -> ig.Graph:
        """The subgraph in the picture."""
        whole = len(self.drawn) == self.graph.vcount()
        return self.graph if whole else self.graph.induced_subgraph(self.drawn)

    @functools.cached_property
    def xy(self) -> np.ndarray:
        """Coordinates of the drawn nodes."""
        return layout(self.part).to_numpy()

    @functools.cached_property
    def edges(self) -> np.ndarray:
        """The drawn edges, as pairs of rows of `xy`."""
        return edge_array(self.part)

    @property
    def large(self) -> bool:
        """Whether a pass over the whole graph is too slow for a slider that is being dragged."""
        return self.graph.vcount() + self.graph.ecount() > QUICK_SIZE

    @property
    def names_and_arcs(self) -> tuple[list[str], np.ndarray]:
        """The names to write and the edges to give arrowheads: none, unless the graph is small."""
        small = self.graph.vcount() <= 15
        names = [short_label(name, 16) for name in node_index(self.graph)] if small else []
        return names, self.edges[: 100 * (small and self.graph.is_directed())]

    @property
    def caption(self) -> str:
        """A title for the picture that says if it shows only a part."""
        n = self.graph.vcount()
        return literal(self.name) + f": {len(self.drawn):,} of {n:,} nodes" * (len(self.drawn) < n)


def edges_among(edges: np.ndarray, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the edges inside a sorted set of nodes, renumbered, and which rows they were."""
    rows = np.flatnonzero(np.isin(edges, nodes).all(axis=1))
    return np.searchsorted(nodes, edges[rows]), rows
