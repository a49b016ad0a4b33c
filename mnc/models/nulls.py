"""The random graphs that a real one is held against, for `mnc.null_test` and what stands on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import igraph as ig
import numpy as np

from mnc.core.arrays import edge_array, with_edges
from mnc.core.errors import InputError
from mnc.core.graphs import as_graph, in_node_order
from mnc.core.notices import notice
from mnc.core.seeds import distinct_seeds, seeded
from mnc.core.two_mode import (
    MEMBERSHIPS,
    Memberships,
    carries_memberships,
    memberships_of,
    project,
    sides_of,
)
from mnc.models._chung_lu import chung_lu
from mnc.models.switching import over_switches, switch_edges

T = TypeVar("T")
Model = Callable[[ig.Graph, int], Any]


@dataclass(frozen=True, eq=False)
class Shuffler:
    """Shuffles a simple graph's `edges`, keeping its `sides` if it has two.

    For a projection, `edges` are its `memberships`, and each shuffle is projected again.
    """

    g: ig.Graph
    edges: np.ndarray
    sides: np.ndarray | None = None
    memberships: Memberships | None = None

    @classmethod
    def of(cls, g: ig.Graph, edges: np.ndarray, *, projections: bool = True) -> "Shuffler":
        """Choose what to shuffle in a simple graph with these edges."""
        if projections and (found := memberships_of(g)):
            return cls(g, found.pairs, np.arange(found.pairs.max() + 1) >= g.vcount(), found)
        if projections and carries_memberships(g):
            notice(
                "The edges are not those that vs['memberships'] gives, so they are rewired. "
                "If this is a projection, the cliques of its groups will count as structure."
            )
        return cls(g, edges, sides_of(g))

    def measure(
        self,
        function: Callable[[np.ndarray, np.ndarray | None], T],
        runs: int,
        swaps: int | None,
        rng: np.random.Generator,
        *,
        exchangeable: bool = True,
        threads: bool = False,
    ) -> Iterator[T]:
        """Apply a function to each shuffle's edges and, for a projection, their shared groups.

        If `exchangeable`, all runs start from one shuffled copy. Under the null, the graph is then
        like any of the runs, however few the swaps (Besag and Clifford, 1989).
        """
        edges, directed = self.edges, self.g.is_directed()
        if exchangeable:
            edges = switch_edges(edges, directed=directed, sides=self.sides, swaps=swaps, seed=rng)
            edges = edges if directed else np.sort(edges, axis=1)

        def apply(shuffled: np.ndarray) -> T:
            if self.memberships is None:
                return function(shuffled, None)
            return function(*project(self.g.vcount(), shuffled, self.memberships.least))

        options: dict[str, Any] = {"directed": directed, "sides": self.sides, "threads": threads}
        return over_switches(edges, apply, runs, swaps, rng, **options)

    def counts_shared(self, attribute: str) -> bool:
        """Whether an edge attribute is the number of groups that a projection's ends share."""
        found = self.memberships
        return found is not None and np.array_equal(self.g.es[attribute], found.shared)

    def graphs(
        self, runs: int, swaps: int | None, rng: np.random.Generator, *, exchangeable: bool = True
    ) -> Iterator[ig.Graph]:
        """Yield shuffled graphs, which have the nodes' and the edges' attributes."""
        counts = list(filter(self.counts_shared, self.g.es.attributes()))

        def build(edges: np.ndarray, shared: Any) -> ig.Graph:
            copy = with_edges(self.g, edges)
            for attribute in counts:
                copy.es[attribute] = shared.tolist()
            return _with_edge_attributes(copy, self.g, rng)

        return self.measure(build, runs, swaps, rng, exchangeable=exchangeable)


def _with_edge_attributes(copy: ig.Graph, g: ig.Graph, rng: np.random.Generator) -> ig.Graph:
    """Deal the attributes of `g`'s edges out at random, where the copy lacks them."""
    if lacking := [name for name in g.es.attributes() if name not in copy.es.attributes()]:
        dealt = g.es[np.resize(rng.permutation(g.ecount()), copy.ecount()).tolist()]
        for name in lacking:
            copy.es[name] = dealt[name]
    return copy


def relabelled(
    g: ig.Graph, attribute: str | None, runs: int, rng: np.random.Generator
) -> Iterator[ig.Graph]:
    """Yield copies in which nodes trade one attribute or all, each within its side."""
    sides = sides_of(g)
    pools = np.zeros(g.vcount(), int) if sides is None else sides.astype(int)
    if attribute is None:
        names = [
            name for name in g.vs.attributes() if name != MEMBERSHIPS or not carries_memberships(g)
        ]
    else:
        names, pools = [attribute], pools + 2 * in_node_order(g, attribute, "attribute").isna()
    if not names:
        raise InputError("The nodes have no labels to shuffle. Set one, as in g.vs['group'] = ….")
    columns = {name: np.fromiter(g.vs[name], object, g.vcount()) for name in names}
    members = [np.flatnonzero(pools == pool) for pool in np.unique(pools)]
    for _ in range(runs):
        copy, source = g.copy(), np.arange(g.vcount())
        for nodes in members:
            source[nodes] = rng.permutation(nodes)
        for name, column in columns.items():
            copy.vs[name] = column[source].tolist()
        yield copy


def modelled(g: ig.Graph, model: Model, runs: int, rng: np.random.Generator) -> Iterator[ig.Graph]:
    """Yield a model's graphs, with those attributes of `g` that they lack."""
    for seed in distinct_seeds(rng, runs):
        with seeded(seed):
            copy = as_graph(model(g.copy(), seed)).copy()
        if copy.vcount() == g.vcount():
            for name in set(g.vs.attributes()) - {*copy.vs.attributes(), MEMBERSHIPS}:
                copy.vs[name] = g.vs[name]
        yield _with_edge_attributes(copy, g, rng)


def _binomial(g: ig.Graph, _seed: int) -> ig.Graph:
    directed, sides = g.is_directed(), sides_of(g)
    if sides is None:
        return ig.Graph.Erdos_Renyi(g.vcount(), m=g.ecount(), directed=directed)
    sizes = np.bincount(sides).tolist()
    drawn = ig.Graph.Random_Bipartite(*sizes, m=g.ecount(), directed=directed, neimode="all")
    return with_edges(g, np.argsort(sides, kind="stable")[edge_array(drawn)])


def _chung_lu(g: ig.Graph, seed: int) -> ig.Graph:
    if g.is_directed() or sides_of(g) is not None:
        raise InputError("The Chung-Lu model has neither direction nor sides. Use 'rewiring'.")
    return chung_lu(g.degree(), seed=seed)


MODELS: dict[str, Model] = {"binomial": _binomial, "Chung-Lu": _chung_lu}
