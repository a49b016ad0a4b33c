"""The artists of overlapping communities."""

from itertools import compress, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from scipy import sparse

from mnc.plot.artists.graph import GROUP_COLOURS, GraphDrawing, line_width
from mnc.plot.artists.pointing import describe

# Without the dark grey, which would pass for the black of an overlap.
COVER_COLOURS = np.delete(GROUP_COLOURS, 7, axis=0)
BLACK, WHITE = (0, 0, 0, 1), (1, 1, 1, 1)
FAINT = (0.55, 0.55, 0.55, 0.6)


class CoverDrawing(GraphDrawing):
    """A `GraphDrawing` with a ring for each node in no community, and a square for an overlap."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        (self.rings,) = ax.plot([], [], "o", color=WHITE, markeredgecolor="#4D4D4D", zorder=3.2)
        (self.squares,) = ax.plot([], [], "s", color=BLACK, markeredgewidth=0, zorder=3.5)
        self.marked: list[tuple[Line2D, np.ndarray]] = []

    def show_cover(
        self, xy: np.ndarray, edges: np.ndarray, members: sparse.csr_array, *, area: float
    ) -> np.ndarray:
        """Draw a community × node matrix, and return the colour of each node."""
        by_node = members.T.tocsr()
        counts = np.diff(by_node.indptr)
        look = len(COVER_COLOURS) + (counts > 1)
        look[counts == 1] = by_node.indices[by_node.indptr[:-1][counts == 1]] % len(COVER_COLOURS)
        colours = np.vstack([COVER_COLOURS, WHITE, BLACK])[look]
        self.marked = [(self.rings, counts == 0), (self.squares, counts > 1)]
        for line, nodes in self.marked:
            line.set(data=xy[nodes].T, markersize=0.95 * np.sqrt(area))
        shade = _edge_shades(edges, by_node) if len(edges) else np.empty(0, dtype=int)
        order = np.argsort(shade >= 0, kind="stable")  # Grey edges go underneath.
        width = line_width(xy, edges)
        self.show(
            xy,
            edges[order],
            color=colours,
            area=area,
            edge_color=np.vstack([COVER_COLOURS, FAINT])[shade[order]],
            edge_width=width * np.where(shade[order] < 0, 0.7, 1.25),
        )
        return colours

    def describe(
        self, names: Any, values: Any = None, labels: Any = None, *more: Any, **options: Any
    ) -> None:
        """Describe the rings and squares, too."""
        super().describe(names, values, labels, *more, **options)
        for line, nodes in self.marked:
            told = {key: compress(column, nodes) for key, column in (values or {}).items()}
            describe(
                line,
                compress(names, nodes),
                told,
                None if labels is None else compress(labels, nodes),
            )


def memberships(members: sparse.csr_array) -> list[str]:
    """List each node's communities, numbered from 1."""
    by_node = members.T.tocsr()
    numbers, starts = (by_node.indices + 1).tolist(), by_node.indptr.tolist()
    return [", ".join(map(str, numbers[a:b])) or "none" for a, b in pairwise(starts)]


def _edge_shades(edges: np.ndarray, by_node: sparse.csr_array) -> np.ndarray:
    """Number each edge's colour, or give −1 if its ends share no community."""
    edge, community = by_node[edges[:, 0]].multiply(by_node[edges[:, 1]]).nonzero()
    smallest_first = np.argsort(by_node.sum(axis=0)[community], kind="stable")
    coloured, first = np.unique(edge[smallest_first], return_index=True)
    shade = np.full(len(edges), -1)
    shade[coloured] = community[smallest_first][first] % len(COVER_COLOURS)
    return shade
