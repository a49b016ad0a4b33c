"""Every clustering method of chapter 5 behind one call."""

import pandas as pd

from mnc.communities._ecg import ecg
from mnc.communities._spectral import spectral
from mnc.communities.hierarchies import HIERARCHICAL, hierarchy
from mnc.communities.louvain_leiden import OPTIMISERS, optimise, searching
from mnc.core.arguments import number, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph
from mnc.core.partitions import as_partition
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator, seeded

METHODS = (*OPTIMISERS, "ecg", "infomap", "label_propagation", "spectral", *HIERARCHICAL)
WITH_RESOLUTION = (*OPTIMISERS, "ecg", *HIERARCHICAL)
WITH_CLUSTERS = ("spectral", *HIERARCHICAL)
WITH_DIRECTION = ("leiden", "infomap")


def detect(
    graph: GraphLike,
    method: str = "leiden",
    *,
    weight: str | None = WEIGHT,
    resolution: float = 1,
    clusters: int | None = None,
    seed: Seed = None,
) -> pd.Series:
    """Find communities by any method of sections 5.4 to 5.6.

    Leiden and Infomap follow directions. For the others, opposite arcs are one edge, with a notice.
    Repeats add up, and an edge of weight 0 is no edge. An isolated node is a community of its own.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    method
        ``"leiden"``, ``"louvain"``
            Search for high modularity.
        ``"ecg"``
            Leiden, on edges weighted by an ensemble. See `ecg` for the weights and more options.
        ``"infomap"``
            Search for a short `map_equation`, keeping the best of ten attempts.
        ``"label_propagation"``
            Every node adopts the commonest label around it.
        ``"spectral"``
            Split each component by the sign of its Fiedler vector, if that raises modularity.
            Given `clusters`, go on splitting the part where modularity gains most.
        ``"girvan_newman"``, ``"ravasz"``, ``"cnm"``
            Cut a `hierarchy`, by default where modularity is highest. The first two are for small
            graphs.
    weight
        Edge attribute holding strengths, or None to ignore them.
    resolution
        The γ of (5.6), for methods that use modularity. Larger values give smaller communities.
    clusters
        How many communities, for the spectral and hierarchical methods.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.Series
        The community of each node, numbered from 0 in order of first node.

    Examples
    --------
    >>> mnc.communities.detect(ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d"), seed=1).to_dict()
    {'a': 0, 'b': 0, 'c': 0, 'd': 1, 'e': 1, 'f': 1}
    """
    given = as_graph(graph)
    one_of("method", method, METHODS)
    resolution, rng = number("resolution", resolution, at_least=0), generator(seed)
    for option, used, takers in [
        ("resolution", resolution != 1, WITH_RESOLUTION),
        ("clusters", clusters is not None, WITH_CLUSTERS),
    ]:
        if used and method not in takers:
            raise InputError(
                f"{method!r} takes no {option}=. Leave it out, or use one of {', '.join(takers)}."
            )
    if method == "ecg":
        return ecg(given, weight=weight, resolution=resolution, seed=rng).partition
    if method in HIERARCHICAL:
        tree = hierarchy(given, method, weight=weight, resolution=resolution, seed=rng)
        return tree.cut(clusters)
    directed = method in WITH_DIRECTION
    network = prepare(given, weight=weight, directed=directed, loops=True, repeats="add")
    g = network.g
    if method == "spectral":
        return as_partition(given, spectral(network, clusters, rng))
    if method in OPTIMISERS:
        return as_partition(given, optimise(g, network.values, method, resolution, rng))
    if g.ecount() == 0:
        return as_partition(given, range(g.vcount()))
    with searching(g, method), seeded(rng):
        search = g.community_infomap if method == "infomap" else g.community_label_propagation
        return as_partition(given, search(network.weights).membership)
