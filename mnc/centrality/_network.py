"""A graph under the caller's reading of it, with the work that several measures share."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from mnc.centrality._linear import Leading, leading
from mnc.core.arguments import number, one_of
from mnc.core.arrays import adjacency, edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import MODES, GraphLike, Mode, as_graph, edge_values
from mnc.core.notices import progress
from mnc.core.searches import distances_to_each

# Edges crossed between two chances to interrupt.
PIECE = 4_000_000


class Undefined(InputError):
    """A measure has no value on this graph, though others may."""


def ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    """Divide, with NaN for a division by zero."""
    return top / np.where(np.equal(bottom, 0), np.nan, bottom)


class Network:
    """The arguments of `mnc.centrality.table`, checked once."""

    def __init__(
        self,
        graph: GraphLike,
        *,
        weight: str | None = None,
        length: str | None = None,
        mode: Mode = "out",
        alpha: float | None = None,
        damping: float = 0.85,
    ) -> None:
        self.g = as_graph(graph)
        self.n, self.directed = self.g.vcount(), self.g.is_directed()
        self.weights = edge_values(self.g, weight, "weight")
        self.lengths = edge_values(self.g, length, "length")
        if self.lengths is not None and not self.lengths.all():
            raise InputError(
                f"The edge attribute {length!r} has a length of 0, which makes two nodes one "
                "place. Merge them, or give the edge a positive length."
            )
        self.mode = one_of("mode", mode, MODES)
        self.alpha = None if alpha is None else number("alpha", alpha, at_least=0)
        self.damping = number("damping", damping, at_least=0, below=1)

    @cached_property
    def incoming(self) -> sparse.csr_array:
        """The transposed adjacency matrix: row v has the strengths of the arcs that enter v."""
        matrix = adjacency(self.g, self.weights, mode="in")
        matrix.eliminate_zeros()
        return matrix

    @cached_property
    def spectrum(self) -> Leading:
        """The leading eigenvalue of the adjacency matrix, with its left eigenvector."""
        return leading(self.incoming, symmetric=not self.directed)

    @cached_property
    def hits(self) -> Leading:
        """The hub scores and then the authority scores, as one unscaled eigenvector."""
        if not self.directed:
            return self.spectrum._replace(vector=np.tile(self.spectrum.vector, 2))
        both = sparse.block_array([[None, self.incoming.T], [self.incoming, None]], format="csr")
        return leading(both, symmetric=True, side=self.n)

    @cached_property
    def steps(self) -> sparse.csr_array:
        """Row u has the length of each step from u: no loops, and the shortest of any repeats."""
        edges = edge_array(self.g)
        lengths = np.ones(len(edges)) if self.lengths is None else self.lengths
        if self.mode == "all" or not self.directed:
            edges, lengths = np.vstack([edges, edges[:, ::-1]]), np.tile(lengths, 2)
        elif self.mode == "in":
            edges = edges[:, ::-1]
        kept = np.argsort(lengths, kind="stable")
        kept = kept[edges[kept, 0] != edges[kept, 1]]
        kept = kept[np.unique(edges[kept] @ [self.n, 1], return_index=True)[1]]
        tails, heads = edges[kept].astype(np.int32).T
        return sparse.csr_array((lengths[kept], (tails, heads)), shape=(self.n, self.n))

    @property
    def no_path(self) -> float:
        """The distance that closeness charges where there is no path: more than any path has."""
        return self.n * (1 if self.lengths is None else self.lengths.max(initial=1))

    @cached_property
    def reach(self) -> np.ndarray:
        """Rows as in `summarise`, with a column for the distances from each node."""
        if self.lengths is None:
            backwards = {"out": "in", "in": "out", "all": "all"}[self.mode]
            return distances_to_each(adjacency(self.g, mode=backwards)).T
        blocks = [summarise(block) for _, block in self.distance_blocks(np.arange(self.n))]
        return np.hstack([np.empty((4, 0)), *blocks])

    def distance_blocks(self, sources: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield some of the sources with their rows of the distance matrix, until all are done."""
        size = 1 + PIECE // (1 + self.n + self.steps.nnz)
        for start in progress(range(0, len(sources), size), "distances"):
            some = sources[start : start + size]
            yield some, csgraph.dijkstra(self.steps, indices=some)


def summarise(distances: np.ndarray) -> np.ndarray:
    """Return the number, sum, sum of reciprocals and maximum of each row's finite distances.

    Zeros, which are the sources themselves, do not count.
    """
    finite = np.where(np.isfinite(distances), distances, 0)
    reciprocals = np.reciprocal(finite, out=np.zeros_like(finite), where=finite > 0)
    found = np.count_nonzero(finite, axis=1)
    return np.array([found, finite.sum(axis=1), reciprocals.sum(axis=1), finite.max(axis=1)])
