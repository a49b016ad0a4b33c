"""Shortest paths by edge length, which centrality and traffic share."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.graphs import MODES, GraphLike, Mode, as_graph, edge_values
from mnc.core.notices import progress
from mnc.core.preparation import prepare

# Edges crossed between two chances to interrupt.
PIECE = 4_000_000


class Routes:
    """A graph with its ``length=`` and ``mode=`` options, checked once."""

    def __init__(self, graph: GraphLike, *, length: str | None = None, mode: Mode = "out") -> None:
        self.g = as_graph(graph)
        self.n, self.directed = self.g.vcount(), self.g.is_directed()
        self.length, self.lengths = length, edge_values(self.g, length, "length")
        if self.lengths is not None and not self.lengths.all():
            raise InputError(
                f"The edge attribute {length!r} has a length of 0, which makes two nodes one "
                "place. Merge them, or give the edge a positive length."
            )
        self.mode = one_of("mode", mode, MODES)

    @cached_property
    def steps(self) -> sparse.csr_array:
        """Row u has the length of each step from u: no loops, and the shortest of any repeats."""
        follows_arcs = self.mode != "all"
        simple = prepare(self.g, length=self.length, directed=follows_arcs, repeats="shortest")
        return simple.matrix.T.tocsr() if self.mode == "in" else simple.matrix

    def distance_blocks(
        self, sources: np.ndarray, *, backwards: bool = False
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield some of the sources with their rows (backwards: columns) of the distance matrix."""
        steps = self.steps.T.tocsr() if backwards else self.steps
        size = 1 + PIECE // (1 + self.n + steps.nnz)
        for start in progress(range(0, len(sources), size), "distances"):
            some = sources[start : start + size]
            yield some, csgraph.dijkstra(steps, indices=some)
