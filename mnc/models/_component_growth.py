"""How components grow as edges arrive."""

import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph
from mnc.models._kernels.components import follow_edges


def component_growth(graph: GraphLike) -> pd.DataFrame:
    """Follow the components as a graph's edges arrive in their stored order (section 2.3).

    Direction is ignored. A loop or a repeat is a step that changes nothing.

    Parameters
    ----------
    graph
        An igraph or networkx graph, such as one from `erdos_renyi_process`.

    Returns
    -------
    pandas.DataFrame
        By number of edges, from 0: the nodes in the ``largest_component``, the number of
        ``components``, and the nodes that are still ``isolated`` from all others.

    Examples
    --------
    >>> mnc.models.component_growth(ig.Graph([(0, 1), (2, 3), (1, 2)]))
           largest_component  components  isolated
    edges
    0                      1           4         4
    1                      2           3         2
    2                      2           2         0
    3                      4           1         0
    """
    g = as_graph(graph)
    return pd.DataFrame(
        follow_edges(g.vcount(), edge_array(g)),
        columns=["largest_component", "components", "isolated"],
    ).rename_axis("edges")
