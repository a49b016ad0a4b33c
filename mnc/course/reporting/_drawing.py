"""The node-link picture of a report."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from mnc import plot
from mnc.core.parts import small_part, subgraph
from mnc.plot._graph import MAX_ARROWS, MAX_EDGES, MAX_NODES
from mnc.plot._layout import own_positions

if TYPE_CHECKING:
    from mnc.course.reporting._study import Study

# Nodes plus edges. With coordinates there is no layout to wait for, and no hairball.
MAX_ON_MAP = 60_000
MAX_NAMED = 40


class Drawing:
    """As much of the graph as a picture holds, laid out once for all the sections."""

    def __init__(self, study: "Study") -> None:
        self.study, g = study, study.simple
        own = own_positions(study.given) if g.vcount() + g.ecount() <= MAX_ON_MAP else None
        self.on_map = own is not None and bool(np.ptp(own, axis=0).any())
        rng = study.rng("drawing")
        self.nodes = np.arange(g.vcount())
        if not self.on_map:
            self.nodes = small_part(g, max_nodes=MAX_NODES, max_edges=MAX_EDGES, seed=rng)
        self.whole = len(self.nodes) == g.vcount()
        self.part = subgraph(g, self.nodes)
        self.xy = own if self.on_map else plot.layout(self.part, seed=rng).to_numpy()

    def draw(self, ax: Axes, colours: np.ndarray | None = None) -> None:
        """Draw the nodes and links, with names if there are few."""
        names = {}
        if len(self.nodes) <= MAX_NAMED:
            names = {i: self.study.name(node, 14) for i, node in enumerate(self.nodes)}
        color = plot.BLUE if colours is None else colours[self.nodes]
        plot.graph(self.part, positions=self.xy, color=color, labels=names, ax=ax)
        ax.set_anchor("C")

    @property
    def notes(self) -> list[str]:
        """What a reader should know of the picture."""
        notes = []
        if not self.whole:
            which = (
                "a connected part" if self.part.is_connected("weak") else "the largest components"
            )
            shown = f"{len(self.nodes):,} of {self.study.simple.vcount():,} nodes"
            notes.append(f"To stay legible, the drawing shows {shown}: {which}.")
        if self.on_map:
            notes.append("Nodes are drawn at their own coordinates.")
        if self.study.directed and self.part.ecount() > MAX_ARROWS:
            notes.append("The drawing has too many arcs for arrowheads.")
        return notes
