"""Hierarchical clustering: Girvan–Newman, Ravasz and CNM, as one kind of result."""

from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.communities.louvain_leiden import searching
from mnc.communities.merge_scores import modularity_by_merge
from mnc.core.arguments import integer, number, one_of
from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index
from mnc.core.notices import notice
from mnc.core.partitions import renumbered
from mnc.core.preparation import Prepared, prepare
from mnc.core.seeds import Seed, generator

HIERARCHICAL = ("girvan_newman", "ravasz", "cnm")
# Girvan–Newman takes about m²n steps: some seconds at the first figure, minutes at the second.
SLOW_STEPS, MAX_STEPS = 10**9, 2 * 10**11
MAX_RAVASZ_NODES = 10_000


@dataclass(frozen=True)
class Hierarchy:
    """A dendrogram, from `hierarchy`. Draw it with `mnc.plot.dendrogram`.

    Attributes
    ----------
    nodes
        The names of the n nodes.
    merges
        Row i holds the two groups that merge into group n + i. Groups 0 to n − 1 are the nodes.
    modularity
        The modularity of each cut, by its number of clusters. Components never merge.

    Examples
    --------
    >>> tree = mnc.communities.hierarchy(mnc.datasets.load("karate"), "girvan_newman")
    >>> tree.cut(2).value_counts().tolist()
    [19, 15]
    """

    nodes: list
    merges: np.ndarray
    modularity: pd.Series

    def cut(self, clusters: int | None = None) -> pd.Series:
        """Return the partition into so many clusters; by default that of highest modularity."""
        n = len(self.nodes)
        if clusters is None:
            clusters = self.modularity.fillna(0).round(12).idxmax()
        else:
            clusters = cluster_count(clusters, n, components=n - len(self.merges))
        places, joined = leaf_order(n, self.merges)
        runs = np.r_[0, np.cumsum(joined >= n - clusters)]
        index = pd.Index(self.nodes, name="node", tupleize_cols=False)
        return pd.Series(renumbered(runs[places]), index=index, name="community")


def cluster_count(clusters: int, n: int, *, components: int) -> int:
    """Return the number of clusters asked for, if the graph allows it."""
    clusters = integer("clusters", clusters, at_least=1, at_most=n)
    if clusters < components:
        raise InputError(
            f"The graph has {components:,} components, so clusters must be at least that. "
            "Or cluster g.connected_components().giant() alone."
        )
    return clusters


def hierarchy(
    graph: GraphLike,
    method: str = "girvan_newman",
    *,
    weight: str | None = WEIGHT,
    resolution: float = 1,
    seed: Seed = None,
) -> Hierarchy:
    """Build a dendrogram: a partition for every number of clusters (section 5.5).

    Direction is ignored, with a notice. Repeats add up, except under Ravasz, which leaves out
    loops and repeats. Its merges ignore weights too, with a notice, but its cuts are scored with
    them. Lesson 5 builds Girvan–Newman and Ravasz's overlap by hand, in section 5.5.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    method
        ``"girvan_newman"`` removes the edge of highest betweenness, again and again; m²n may be
        up to 2·10¹¹. ``"ravasz"`` merges by mean topological overlap, on up to 10,000 nodes.
        ``"cnm"`` makes the merge that raises modularity most.
    weight
        Edge attribute holding strengths, or None to ignore them.
    resolution
        The γ with which the cuts are scored. It does not change the tree.
    seed
        Breaks Ravasz's ties. The other two break theirs by node and edge order.

    Examples
    --------
    >>> tree = mnc.communities.hierarchy(mnc.datasets.load("karate"), "girvan_newman")
    >>> tree.modularity.loc[2:5].round(2).to_dict()
    {2: 0.36, 3: 0.35, 4: 0.36, 5: 0.4}
    """
    given = as_graph(graph)
    one_of("method", method, HIERARCHICAL)
    resolution, rng = number("resolution", resolution, at_least=0), generator(seed)
    if method == "ravasz":
        network = prepare(given, weight=weight)
        if network.values is not None:
            notice("Ravasz's merges ignore the weights. The modularity of its cuts uses them.")
    else:
        network = prepare(given, weight=weight, loops=True, repeats="add")
    g, n = network.g, given.vcount()
    steps = n - len(g.connected_components())
    if steps == 0:
        found: Any = []
    elif method == "ravasz":
        found = _ravasz(g, rng)
    elif method == "cnm":
        # The base class skips a dendrogram object, whose merges are deep-copied when read.
        with searching(g, method):
            found, _ = ig.GraphBase.community_fastgreedy(g, network.weights)
    else:
        found = _girvan_newman(g, network.weights)
    merges = np.array(found[:steps], dtype=np.int64).reshape(-1, 2)
    scores = _modularities(network, merges, resolution)[::-1]
    clusters = pd.RangeIndex(n - len(merges), n + 1, name="clusters")
    nodes = node_index(given).tolist()
    return Hierarchy(nodes, merges, pd.Series(scores, index=clusters, name="modularity"))


def _girvan_newman(g: ig.Graph, weights: list[float] | None) -> list:
    work = g.ecount() ** 2 * g.vcount()
    if work > MAX_STEPS:
        raise InputError(
            f"Girvan–Newman takes about m²n steps: {work:.1e} here, and the limit is "
            f"{MAX_STEPS:.0e}. Use 'leiden' or 'cnm', or a smaller graph."
        )
    if work > SLOW_STEPS:
        notice("Girvan–Newman may need minutes for a graph of this size. 'cnm' is far faster.")
    return g.community_edge_betweenness(directed=False, weights=weights).merges


def topological_overlap(g: ig.Graph) -> sparse.coo_array:
    """Return the non-zero entries of Ravasz's S above the diagonal, for a simple graph."""
    links, degrees = adjacency(g), np.array(g.degree())
    # An edge adds a half, so that one sum tells both the common neighbours and who is adjacent.
    pairs = sparse.triu(links @ links + links / 2, k=1, format="coo")
    adjacent = 2 * (pairs.data % 1)
    fewer = np.minimum(degrees[pairs.row], degrees[pairs.col])
    pairs.data = np.ceil(pairs.data) / (fewer + 1 - adjacent)
    return pairs


def _ravasz(g: ig.Graph, rng: np.random.Generator) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage

    n = g.vcount()
    if n > MAX_RAVASZ_NODES:
        raise InputError(
            f"Ravasz compares all pairs of nodes, and takes up to {MAX_RAVASZ_NODES:,} nodes, "
            f"not {n:,}. Use 'leiden' or 'cnm', or a smaller graph."
        )
    # The nodes are shuffled, so that the seed breaks ties.
    overlap, places = topological_overlap(g), rng.permutation(n)
    low, high = np.sort([places[overlap.row], places[overlap.col]], axis=0)
    # SciPy takes the distances above the diagonal, row after row.
    distances = np.ones(n * (n - 1) // 2)
    distances[low * (2 * n - low - 3) // 2 + high - 1] = 1 - overlap.data
    merges = linkage(distances, "average")[:, :2].astype(np.int64)
    return np.r_[np.argsort(places), n : 2 * n][merges]


def leaf_order(n: int, merges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Line up the nodes so that every group is a run.

    Return each node's place, and for each gap the merge that closes it (n if none does).
    """
    pairs, sizes = merges.tolist(), [1] * n
    for a, b in pairs:
        sizes.append(sizes[a] + sizes[b])
    starts, free = [0] * len(sizes), 0
    for root in np.setdiff1d(np.arange(len(sizes)), merges)[::-1].tolist():
        starts[root], free = free, free + sizes[root]
    joined = np.full(max(n - 1, 0), n)
    for step in reversed(range(len(pairs))):
        a, b = pairs[step]
        starts[a], starts[b] = starts[n + step], starts[n + step] + sizes[a]
        joined[starts[b] - 1] = step
    return np.array(starts[:n], dtype=np.int64), joined


def _modularities(network: Prepared, merges: np.ndarray, resolution: float) -> np.ndarray:
    """Return the modularity after 0, 1, 2… merges."""
    n, ends = network.g.vcount(), tuple(network.edges.T)
    if network.g.ecount() == 0:
        return np.full(len(merges) + 1, np.nan)
    node_in, joins = list(range(n)), []  # One node of each group stands for it.
    for a, b in merges.tolist():
        node_in.append(node_in[a])
        joins.append((node_in[a], node_in[b]))
    return modularity_by_merge(n, ends, joins, weights=network.values, resolution=resolution)
