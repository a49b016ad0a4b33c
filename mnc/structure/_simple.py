"""A graph without direction, loops or repeats."""

import igraph as ig

from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.preparation import prepare


def simple(graph: GraphLike, *, weight: str | None = WEIGHT) -> ig.Graph:
    """Return a copy without direction, loops or repeats, as mnc's methods see it (section 1.6).

    igraph's ``simplify`` drops the weights unless told how to combine them. Here they add up,
    and repeated edges without weights become one edge whose weight is their number.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    weight
        The edge attribute that becomes ``es["weight"]``. With None, the copy has no weights.

    Examples
    --------
    >>> g = ig.Graph([(0, 1), (1, 0), (1, 2)], directed=True, edge_attrs={"weight": [2, 3, 1]})
    >>> mnc.structure.simple(g).es["weight"]
    [5.0, 1.0]
    """
    prepared = prepare(graph, weight=weight, repeats="once" if weight is None else "add")
    g = prepared.g.copy()
    if prepared.values is not None:
        g.es["weight"] = prepared.weights
    elif "weight" in g.es.attributes():
        del g.es["weight"]
    return g
