"""The graph that an explorer works on: the user's or a dataset, and the part of it to draw."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.lines import Line2D

from mnc import datasets, structure
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, edge_values, graph_name, node_index
from mnc.core.notices import notice
from mnc.core.small_parts import small_part
from mnc.explore.kit.names import Names, Values
from mnc.explore.kit.snippets import given_code
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.layouts import layout, own_positions
from mnc.plot.scales import edge_widths
from mnc.plot.style import literal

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
        Leave out direction, loops and repeats, with a notice. Their weights add up.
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
        self._loading, self._steps = "", ""
        if graph is None:
            graph = datasets.load(default, stand_in=True)
            stand_in = ", stand_in=True" * graph["stand_in"]
            self._loading = f'g = mnc.datasets.load("{default}"{stand_in})'
        self.graph = self._given = given = as_graph(graph, min_nodes=min_nodes)
        try:
            edge_values(given, WEIGHT, "weight")
        except InputError:  # An explorer has no weight= with which to get past this.
            notice("The weights are ignored, since some are negative or are not numbers.")
            self.graph = given.copy()
            del self.graph.es["weight"]
            self._steps += '\ng = g.copy()\ndel g.es["weight"]'
        gaps = self.graph.is_weighted() and not all(self.graph.es["weight"])  # 0 or None
        if simple and (given.is_directed() or not given.is_simple() or gaps):
            self.graph = structure.simple(self.graph)
            self._steps += "\ng = mnc.structure.simple(g)"
        if limits and (self.graph.vcount() > limits[0] or self.graph.ecount() > limits[1]):
            nodes, edges = limits
            self.graph = structure.part(self.graph, max_nodes=nodes, max_edges=edges)
            self._steps += f"\ng = mnc.structure.part(g, max_nodes={nodes}, max_edges={edges})"
        self.name = graph_name(self.graph)

    @functools.cached_property
    def code(self) -> str:
        """The lines that make ``g`` the graph."""
        return (self._loading or given_code("g", self._given)) + self._steps

    @property
    def part_code(self) -> str:
        """The lines that make ``g`` the part in the picture."""
        limits = ", ".join(f"{name}={value}" for name, value in self._room.items())
        cut = f"\ng = mnc.structure.part(g, {limits})  # the part in the picture"
        return self.code + cut * (self.part is not self.graph)

    @functools.cached_property
    def on_map(self) -> bool:
        """Whether the positions are the graph's own, and so must not be dragged."""
        return own_positions(self.graph) is not None

    @property
    def _room(self) -> dict[str, int]:
        return DRAWN_ON_MAP if self.on_map else DRAWN

    @functools.cached_property
    def drawn(self) -> np.ndarray:
        """Positions of the nodes in the picture."""
        return small_part(self.graph, **self._room)

    @functools.cached_property
    def part(self) -> ig.Graph:
        """The subgraph in the picture."""
        if len(self.drawn) == self.graph.vcount():
            return self.graph
        part = self.graph.induced_subgraph(self.drawn)
        part.vs["name"] = node_index(self.graph)[self.drawn].tolist()
        return part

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

    @functools.cached_property
    def names(self) -> Names:
        """What the nodes of the whole graph are called."""
        return Names(self.graph)

    @functools.cached_property
    def _degrees(self) -> Values:
        g, drawn = self.graph, self.drawn
        if g.is_directed():
            return {"in-degree": g.indegree(drawn), "out-degree": g.outdegree(drawn)}
        return {"degree": g.degree(drawn)}

    @functools.cached_property
    def weights(self) -> np.ndarray | None:
        """The weights of the drawn edges, if the graph has any."""
        return edge_values(self.part, WEIGHT, "weight")

    @functools.cached_property
    def widths(self) -> np.ndarray | None:
        """The widths that show those weights. Among many edges they are finer."""
        usual = float(np.clip(11 / np.sqrt(len(self.edges) + 1), 0.3, 1))
        return None if self.weights is None else edge_widths(self.weights, usual)

    def _of_drawn(self, column: Any) -> np.ndarray:
        column = np.asarray(column)
        return column[self.drawn] if len(column) == self.graph.vcount() else column

    def describe(self, drawing: GraphDrawing, values: Values | None = None, **options: Any) -> None:
        """Name the drawn nodes, with their degrees and these values.

        A column of `values`, and ``prominence``, has an entry for each node of the graph or for
        each drawn one. `options` go to `GraphDrawing.describe`.
        """
        columns = {label: self._of_drawn(column) for label, column in (values or {}).items()}
        if "prominence" in options:
            options["prominence"] = self._of_drawn(options["prominence"])
        usual = {"directed": self.graph.is_directed(), "movable": not self.on_map}
        self.names.describe(drawing, self.drawn, {**self._degrees, **columns}, **usual | options)

    def show(
        self,
        drawing: GraphDrawing,
        values: Values | None = None,
        *,
        weighted: bool = False,
        prominence: Any = None,
        **look: Any,
    ) -> None:
        """Draw and `describe` the part. If the weights count, edges are as wide as they say."""
        options = {} if prominence is None else {"prominence": prominence}
        if weighted and self.weights is not None:
            look["edge_width"] = self.widths
            options["edge_values"] = {"weight": self.weights}
        drawing.show(self.xy, self.edges, **look)
        self.describe(drawing, values, **options)

    def mark(self, line: Line2D, nodes: Any, values: Values | None = None) -> None:
        """Put a line's markers on those of these nodes that are drawn, under the nodes' names."""
        rows = np.flatnonzero(np.isin(self.drawn, nodes))
        line.set_data(*self.xy[rows].T)
        columns = {**self._degrees, **(values or {})}
        told = {label: self._of_drawn(column)[rows] for label, column in columns.items()}
        self.names.describe(line, self.drawn[rows], told)

    @property
    def caption(self) -> str:
        """A title for the picture that says if it shows only a part."""
        n = self.graph.vcount()
        return literal(self.name) + f": {len(self.drawn):,} of {n:,} nodes" * (len(self.drawn) < n)

    @property
    def weighted_caption(self) -> str:
        """The title for a picture of something that uses the weights, if there are any."""
        return self.caption + ", weighted" * self.graph.is_weighted()


def edges_among(edges: np.ndarray, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the edges inside a sorted set of nodes, renumbered, and which rows they were."""
    rows = np.flatnonzero(np.isin(edges, nodes).all(axis=1))
    return np.searchsorted(nodes, edges[rows]), rows
