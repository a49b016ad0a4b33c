"""The degree distribution."""

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.graphs import MODES, WEIGHT, GraphLike, Mode, as_graph, edge_values


def degree_distribution(
    graph: GraphLike, *, mode: Mode = "all", weight: str | None = WEIGHT
) -> pd.DataFrame:
    """Tabulate the degrees that occur (section 1.8).

    A loop adds two to a degree, repeats count, and isolated nodes have a row of their own.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    mode
        In a directed graph, count arcs that go ``"out"``, come ``"in"``, or ``"all"``.
    weight
        Edge attribute whose sum at a node is its degree: ``"weight"``, if the graph has it.
        ``None`` counts edges.

    Returns
    -------
    pandas.DataFrame
        By degree: the number of ``nodes``, their ``share``, and the shares with ``at_most`` and
        ``at_least`` that degree.

    Examples
    --------
    >>> mnc.structure.degree_distribution(ig.Graph.Star(5))
            nodes  share  at_most  at_least
    degree
    1           4    0.8      0.8       1.0
    4           1    0.2      1.0       0.2
    """
    g = as_graph(graph)
    one_of("mode", mode, MODES)
    weights = edge_values(g, weight, "weight")
    degrees = g.degree(mode=mode) if weights is None else g.strength(mode=mode, weights=weights)
    values, nodes = np.unique(degrees, return_counts=True)
    columns = {
        "nodes": nodes,
        "share": nodes / g.vcount(),
        "at_most": nodes.cumsum() / g.vcount(),
        "at_least": nodes[::-1].cumsum()[::-1] / g.vcount(),
    }
    return pd.DataFrame(columns, index=pd.Index(values, name="degree"))
