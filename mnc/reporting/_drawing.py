"""The node-link picture of a report: still for paper, and a view on a screen."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from mnc import plot
from mnc.core.arrays import edge_array, from_edges
from mnc.core.graphs import WEIGHT
from mnc.core.small_parts import subgraph
from mnc.explore.view import content, pictures
from mnc.plot.artists.graph import MAX_ARROWS, group_colours
from mnc.plot.layouts import legible_part, own_positions
from mnc.plot.scales import Colouring
from mnc.reporting._section import LiveDrawing

if TYPE_CHECKING:
    from mnc.reporting._study import Study

# Nodes plus edges. With coordinates there is no layout to wait for, and no hairball.
MAX_ON_MAP = 60_000
MAX_NAMED = 40
VIEW_INCHES = 6.2, 4.8


class Drawing:
    """As much of the graph as a picture holds, laid out once for all the sections."""

    def __init__(self, study: "Study") -> None:
        self.study, g = study, study.simple
        own = own_positions(study.given) if g.vcount() + g.ecount() <= MAX_ON_MAP else None
        self.on_map = own is not None and bool(np.ptp(own, axis=0).any())
        rng = study.rng("drawing")
        self.nodes = np.arange(g.vcount()) if self.on_map else legible_part(g, rng)
        self.whole = len(self.nodes) == g.vcount()
        self.part = subgraph(g, self.nodes)
        self.xy: Any = own
        if not self.on_map:
            self.xy = plot.layout(self.part, weight=study.weight, seed=rng).to_numpy()
        self._last: tuple[Axes, np.ndarray | None] | None = None

    def draw(self, ax: Axes, colours: np.ndarray | None = None) -> None:
        """Draw the nodes and links, with names if there are few."""
        names = {}
        if len(self.nodes) <= MAX_NAMED:
            names = {i: self.study.name(node, 14) for i, node in enumerate(self.nodes)}
        color = plot.BLUE if colours is None else colours[self.nodes]
        plot.graph(self.part, positions=self.xy, color=color, labels=names, weight=None, ax=ax)
        ax.set_anchor("C")
        self._last = ax, colours

    def take_view(self) -> LiveDrawing | None:
        """Return what was drawn since the last call, if anything, as a view."""
        if self._last is None:
            return None
        (ax, colours), self._last, study = self._last, None, self.study
        g = from_edges(len(self.nodes), edge_array(self.part), directed=study.directed)
        if study.weight:
            g.es["weight"] = self.part.es[study.weight]
        shown = content.gather(
            g, color=plot.BLUE, size=None, positions=self.xy, weight=WEIGHT, seed=0
        )
        # The nodes' other attributes stay out of a page that may be passed on.
        values = {"degree": study.simple.degree(self.nodes.tolist())}
        if colours is not None:
            shown = replace(shown, colouring=_communities(colours[self.nodes]))
            values["community"] = [c + 1 if c >= 0 else None for c in colours[self.nodes].tolist()]
        names = [study.name(node) for node in self.nodes]
        shown = replace(shown, title="", names=names, values=values, movable=not self.on_map)
        figure = ax.figure
        starts = [other.get_tightbbox().x0 for other in figure.axes if other is not ax]  # type: ignore[union-attr]
        rest = figure.bbox.width - min(starts) + 6 if starts else 0
        return LiveDrawing(pictures.packet(shown, VIEW_INCHES), round(rest / figure.bbox.height, 3))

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
            notes.append("On paper, the drawing has too many arcs for arrowheads.")
        return notes


def _communities(numbers: np.ndarray) -> Colouring:
    """Colour as the still picture does, and count from 1 as the section's table does."""
    last = int(numbers.max(initial=-1)) + 1
    names, groups = [*range(1, last + 1), "other"], np.where(numbers < 0, last, numbers)
    return Colouring(group_colours(numbers), "community", names=names, groups=groups)
