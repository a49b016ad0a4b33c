"""A graph under the caller's reading of it, with the work that several measures share."""

from functools import cached_property

import numpy as np
from scipy import sparse

from mnc.centrality._solvers import Leading, leading
from mnc.core.arguments import integer, number
from mnc.core.arrays import adjacency
from mnc.core.bit_searches import distances_to_each
from mnc.core.brandes import Arcs, arcs_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, Mode, edge_values, weight_in_use
from mnc.core.notices import status
from mnc.core.routes import Routes
from mnc.core.seeds import Seed, generator

QUICK_NODES = 20_000


class Undefined(InputError):
    """A measure has no value on this graph, though others may."""


class Network(Routes):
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
        sources: int | None = None,
        seed: Seed = None,
    ) -> None:
        super().__init__(graph, length=length, mode=mode)
        self._weight, self.weight = weight, weight_in_use(self.g, weight)
        if weight is not WEIGHT:  # A mistyped name is an error even if no measure takes weights.
            self.weights = edge_values(self.g, weight, "weight")
        self.sample = None
        if sources is not None and integer("sources", sources, at_least=2) < self.n:
            self.sample = generator(seed).choice(self.n, int(sources), replace=False)
        self.alpha = None if alpha is None else number("alpha", alpha, at_least=0)
        self.damping = number("damping", damping, at_least=0, below=1)

    @cached_property
    def weights(self) -> np.ndarray | None:
        """The strength of each edge, or None if all count the same."""
        return edge_values(self.g, self._weight, "weight")

    @cached_property
    def incoming(self) -> sparse.csr_array:
        """The transposed adjacency matrix: row v has the strengths of the arcs that enter v."""
        matrix = adjacency(self.g, self.weights, mode="in")
        matrix.eliminate_zeros()
        return matrix

    @cached_property
    def spectrum(self) -> Leading:
        """The leading eigenvalue of the adjacency matrix, with its left eigenvector."""
        with status("Finding the leading eigenvalue", when=self.n > QUICK_NODES):
            return leading(self.incoming, symmetric=not self.directed)

    @cached_property
    def hits(self) -> Leading:
        """The hub scores and then the authority scores, as one unscaled eigenvector."""
        if not self.directed:
            return self.spectrum._replace(vector=np.tile(self.spectrum.vector, 2))
        both = sparse.block_array([[None, self.incoming.T], [self.incoming, None]], format="csr")
        return leading(both, symmetric=True, side=self.n)

    @property
    def arcs(self) -> Arcs:
        """The steps that paths are made of."""
        return arcs_of(self.steps, lengths=self.lengths is not None)

    @property
    def no_path(self) -> float:
        """The distance that closeness charges where there is no path: more than any path has."""
        return self.n * (1 if self.lengths is None else self.lengths.max(initial=1))

    @cached_property
    def reach(self) -> np.ndarray:
        """Rows as in `summarise`, with a column for the distances from each node."""
        if self.lengths is None:
            return distances_to_each(self._backwards).T
        blocks = [summarise(block) for _, block in self.distance_blocks(np.arange(self.n))]
        return np.hstack([np.empty((4, 0)), *blocks])

    @cached_property
    def sampled_reach(self) -> np.ndarray:
        """Estimate the first three rows of `reach` from the distances to the sample."""
        assert self.sample is not None
        if self.lengths is None:
            totals = distances_to_each(self._backwards, self.sample).T
        else:
            blocks = self.distance_blocks(self.sample, backwards=True)
            totals = np.sum([summarise(block.T) for _, block in blocks], axis=0)
        others = len(self.sample) - np.isin(np.arange(self.n), self.sample)
        return totals * (self.n - 1) / others

    @property
    def _backwards(self) -> sparse.csr_array:
        return adjacency(self.g, mode={"out": "in", "in": "out", "all": "all"}[self.mode])


def summarise(distances: np.ndarray) -> np.ndarray:
    """Return the number, sum, sum of reciprocals and maximum of each row's finite distances.

    Zeros, which are the sources themselves, do not count.
    """
    finite = np.where(np.isfinite(distances), distances, 0)
    reciprocals = np.reciprocal(finite, out=np.zeros_like(finite), where=finite > 0)
    found = np.count_nonzero(finite, axis=1)
    return np.array([found, finite.sum(axis=1), reciprocals.sum(axis=1), finite.max(axis=1)])
