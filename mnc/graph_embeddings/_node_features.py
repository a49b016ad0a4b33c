"""The structural node features of NEExT, for all graphs at once."""

import functools
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from mnc.core import brandes
from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.graph_lists import Graphs
from mnc.graph_embeddings._kernels import searches
from mnc.graph_embeddings._kernels.eigenvector import power_iteration
from mnc.graph_embeddings._union import Union, ratio

MAX_RINGS = 50


class Measures:
    """What the features are computed from. `n` is the size of each node's own graph."""

    def __init__(self, union: Union) -> None:
        self.union, self.links = union, union.links
        self.n, self.degree = union.sizes[union.owner], union.links.sum(axis=1)
        self.arcs = union.totals(self.degree)[union.owner]

    def search(self, search: Callable[..., None], *arguments: np.ndarray) -> None:
        """Run a search from every node. None can visit more than the node's own graph."""
        searches.from_every_node(search, self.links, self.n + self.arcs, *arguments)

    @functools.cached_property
    def paths(self) -> brandes.Trips:
        """The shortest paths between all pairs of nodes."""
        return brandes.trips(brandes.arcs_of(self.links), work=self.n + self.arcs)

    def load(self) -> np.ndarray:
        """Betweenness where a trip splits evenly at each node, and not by the number of paths."""
        arcs = brandes.arcs_of(self.links)
        return brandes.trips(arcs, even_split=True, work=self.n + self.arcs).through

    def pagerank(self) -> np.ndarray:
        """On a disjoint union, each graph's PageRank is only rescaled."""
        ranks = np.array(self.union.simple.g.pagerank())
        return ranks / self.union.totals(ranks)[self.union.owner]

    def eigenvector(self) -> np.ndarray:
        """Iterate A + I with NEExT's stopping rule, which also serves disconnected graphs."""
        x, new = 1 / self.n, np.empty(self.union.n)
        for first, last in pairwise(self.union.starts.tolist()):
            power_iteration(self.links.indptr, self.links.indices, first, last, x, new)
        return x

    def local_efficiency(self) -> np.ndarray:
        """One over the mean finite distance in the subgraph of a node's neighbours."""
        pairs, distances = np.zeros((2, self.union.n))
        self.search(searches.among_neighbours, pairs, distances)
        return ratio(pairs, distances)


BASE_FEATURES: dict[str, Callable[[Measures], np.ndarray]] = {
    "pagerank": Measures.pagerank,
    "degree": lambda m: m.degree,
    "degree_centrality": lambda m: ratio(m.degree, m.n - 1),
    "closeness": lambda m: ratio(m.paths.reached**2, (m.n - 1) * m.paths.distance),
    "betweenness": lambda m: ratio(m.paths.through, (m.n - 1) * (m.n - 2)),
    "load": lambda m: ratio(m.load(), (m.n - 1) * (m.n - 2)),
    "eigenvector": Measures.eigenvector,
    "clustering": lambda m: np.array(m.union.simple.g.transitivity_local_undirected(mode="zero")),
    "local_efficiency": Measures.local_efficiency,
}
FEATURES = (*BASE_FEATURES, "expansion")


def node_features(
    graphs: Graphs,
    *,
    features: Iterable[str] = FEATURES,
    attributes: Iterable[str] = (),
    rings: int = 5,
    standardize: bool = True,
) -> pd.DataFrame:
    """Turn each graph into a bag of vectors, one per node, as NEExT does (section 9.2).

    A feature gives a column for each ring: ``closeness_2`` is the mean closeness of the nodes
    exactly two hops away, and 0 if there are none. Centralities are scaled as in networkx, each
    within its own graph. Weights play no part. Directions, loops and repeats are left out, with a
    notice.

    Parameters
    ----------
    graphs
        A list or dict of igraph or networkx graphs.
    features
        Any of ``pagerank``, ``degree`` (NEExT's ``lsme``), ``degree_centrality``, ``closeness``,
        ``betweenness``, ``load``, ``eigenvector``, ``clustering``, ``local_efficiency`` and
        ``expansion``. The last is not averaged: it is the size of the next ring over that of this
        one, divided by the graph's mean degree.
    attributes
        Numeric node attributes to use as features of your own.
    rings
        Columns per feature. Ring 0 is the node itself.
    standardize
        Give each column mean 0 and variance 1 over all nodes of all graphs. A constant becomes 0.

    Returns
    -------
    pandas.DataFrame
        A row per (graph, node), for `approximate_wasserstein` or `linear_transport`.

    Examples
    --------
    >>> paw = ig.Graph.Formula("a-b-c-a, c-d")
    >>> bags = mnc.graph_embeddings.node_features([paw], rings=3, standardize=False)
    >>> bags.loc[(0, "d"), ["degree_0", "degree_1", "degree_2"]].tolist()
    [1.0, 3.0, 2.0]
    """
    rings = integer("rings", rings, at_least=1, at_most=MAX_RINGS)
    features, attributes = (
        [names] if isinstance(names, str) else list(names) for names in (features, attributes)
    )
    for name in features:
        one_of("A feature", name, FEATURES)
    names = features + attributes
    if not names or len(set(names)) < len(names):
        raise InputError("Name at least one feature or attribute, and none twice.")
    union = Union(graphs)
    measures = Measures(union)
    values = np.ones((union.n, len(names) + 1))  # The last column counts the ring's nodes.
    for column, name in enumerate(names):
        if name in attributes:
            values[:, column] = _numbers(union, name)
        elif name != "expansion":
            values[:, column] = BASE_FEATURES[name](measures)
    # Only the expansion looks one ring further, which in a small world is most of the work.
    sums = np.zeros((union.n, rings + ("expansion" in features), len(names) + 1))
    measures.search(searches.ring_sums, values, sums)
    sizes = sums[:, :, -1]
    table = ratio(sums[:, :rings, :-1], sizes[:, :rings, None]).transpose(0, 2, 1)
    if "expansion" in features:
        mean_degree = (measures.arcs / measures.n)[:, None]
        table[:, names.index("expansion")] = ratio(sizes[:, 1:], mean_degree * sizes[:, :-1])
    table = table.reshape(union.n, -1)
    if standardize:
        means, spreads = table.mean(axis=0), table.std(axis=0)
        table -= means
        table *= ratio(1, spreads * (spreads > 1e-9 * np.abs(means)))
    columns = [f"{name}_{ring}" for name in names for ring in range(rings)]
    return pd.DataFrame(table, index=union.node_index(), columns=columns, copy=False)


def _numbers(union: Union, attribute: str) -> np.ndarray:
    values = pd.to_numeric(pd.Series(union.values("node", attribute, "attributes")), "coerce")
    if not np.isfinite(values.astype(float)).all():
        raise InputError(f"The node attribute {attribute!r} must be a number for every node.")
    return values.to_numpy(dtype=float)
