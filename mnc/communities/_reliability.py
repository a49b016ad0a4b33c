"""How far to trust a clustering when there is no ground truth."""

from collections.abc import Iterable

import igraph as ig
import numpy as np
import pandas as pd

from mnc.communities.comparison import ami
from mnc.communities.detection import METHODS, detect
from mnc.communities.quality import modularity
from mnc.communities.scores import summary
from mnc.core.arguments import one_of
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.notices import notice, plural, progress
from mnc.core.preparation import Prepared, prepare
from mnc.core.seeds import Seed, generator
from mnc.models import switch

# The default methods, and the number of edges at which three runs of each take ten seconds or so.
AFFORDABLE_EDGES = {"ecg": 300_000, "leiden": np.inf, "infomap": 20_000}


def reliability(
    graph: GraphLike,
    methods: Iterable[str] | str | None = None,
    *,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Cluster a graph twice, and a random graph with its degrees once (section 5.8).

    Trust communities that two runs agree on, and whose modularity is well above the random
    graph's. Direction, loops and repeats are left out, with a notice; the weights of repeats add
    up. An isolated node would be a community that every run agrees on, so it is left out too.

    Parameters
    ----------
    graph
        An igraph or networkx graph with an edge.
    methods
        Methods of `detect`. By default they are Leiden, ECG up to 300,000 edges, and Infomap up
        to 20,000.
    weight
        Edge attribute holding strengths, or None to ignore them. The random graph gets the same
        ones in random order.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        A row per method: the number of ``communities``, how many of them are ``weak`` ones (5.2),
        the AMI of two runs (``agreement``), ``modularity``, and ``random_modularity``.

    Examples
    --------
    >>> ring = mnc.communities.ring_of_cliques(6, 5)
    >>> mnc.communities.reliability(ring, ["leiden"], seed=1).loc[:, :"modularity"].round(2)
            communities  weak  agreement  modularity
    method
    leiden            6     6        1.0        0.74
    """
    g, rng = _without_isolated(prepare(graph, weight=weight, repeats="add")), generator(seed)
    if methods is None:
        methods = _affordable(g)
    listed = [methods] if isinstance(methods, str) else methods
    chosen = dict.fromkeys(one_of("method", method, METHODS) for method in listed)
    shuffled = switch(g, seed=rng)
    if g.is_weighted():
        shuffled.es["weight"] = rng.permutation(g.es["weight"]).tolist()
    rows = []
    for method in progress(chosen, "methods"):
        first, second, by_chance = (
            detect(each, method, seed=rng).to_numpy() for each in (g, g, shuffled)
        )
        weak = summary(g, first)["weak"]
        real, random = modularity(g, first), modularity(shuffled, by_chance)
        rows.append((len(weak), weak.sum(), float(ami(first, second)), real, random))
    columns = ["communities", "weak", "agreement", "modularity", "random_modularity"]
    return pd.DataFrame(rows, pd.Index(list(chosen), name="method"), columns)


def _without_isolated(network: Prepared) -> ig.Graph:
    """Return the graph on the nodes that have an edge, with any weights in ``es["weight"]``."""
    nodes, ends = np.unique(network.edges, return_inverse=True)
    if len(nodes) == 0:
        raise InputError(
            "Communities are made of edges, and this graph has none between two nodes."
        )
    if isolated := network.g.vcount() - len(nodes):
        notice(f"Left out {plural(isolated, 'isolated node')}.")
    g = from_edges(len(nodes), ends.reshape(-1, 2))
    if network.weights is not None:
        g.es["weight"] = network.weights
    return g


def _affordable(g: ig.Graph) -> list[str]:
    methods = [method for method, most in AFFORDABLE_EDGES.items() if g.ecount() <= most]
    if slow := [method for method in AFFORDABLE_EDGES if method not in methods]:
        notice(
            f"Left out {' and '.join(slow)}, which would be slow on {g.ecount():,} edges. "
            f"To wait, pass methods={list(AFFORDABLE_EDGES)}."
        )
    return methods
