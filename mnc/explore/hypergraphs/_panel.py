"""A panel that draws a small hypergraph, with the names of its nodes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mnc.core.hypergraph import Hypergraph
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.hypergraph import HullDrawing
from mnc.plot.artists.pointing import describe

NO_PAIRS = np.empty((0, 2), np.int64)


class Panel:
    """Nodes with their names, and under them hyperedges, edges or both."""

    def __init__(self, ax: Axes, title: str, xy: np.ndarray) -> None:
        self.xy, self.area = xy, 230 if len(xy) <= 16 else 70
        self.graph, self.hulls = GraphDrawing(ax), HullDrawing(ax)
        self.hulls.frame(xy)
        ax.set_title(title)

    def show(self, colours: Any, edges: np.ndarray = NO_PAIRS, marked: Any = None) -> None:
        """Colour the nodes, and draw edges with those marked in red."""
        marked = np.zeros(len(edges), dtype=bool) if marked is None else marked
        self.graph.show(
            self.xy, edges[~marked], color=colours, area=self.area, highlighted=edges[marked]
        )


def describe_hyperedges(
    hulls: HullDrawing, h: Hypergraph, edges: Mapping[Any, Any], nodes: Mapping[Any, Any]
) -> None:
    """Name the outlines of `h`. `edges` and `nodes` map names to labels, in the order of `h`."""
    rows, names, edge_names = np.flatnonzero(h.sizes), list(nodes), list(edges)
    drawn = [edge_names[row] for row in rows]
    held = [[names[v] for v in h.members[h.starts[row] : h.starts[row + 1]]] for row in rows]
    holds = [", ".join(str(nodes[name]) for name in members) for members in held]
    describe(hulls.hulls, drawn, {"holds": holds}, [edges[name] for name in drawn], held)


def counted(kind: str, h: Hypergraph) -> dict[str, str]:
    """Name the hyperedges in words, so that none has the name of a node."""
    return {f"{kind} {e}": f"{kind} {e}" for e in range(len(h.sizes))}
