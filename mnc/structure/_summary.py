"""The statistics of Table 1.1."""

import numpy as np
import pandas as pd

from mnc.core.graphs import GraphLike, as_graph, graph_name
from mnc.core.notices import notice
from mnc.structure.clustering import clustering_coefficients
from mnc.structure.distances import diameter


def summary(graph: GraphLike, *, sources: int | None = None) -> pd.Series:
    """Describe a graph by the thirteen statistics of Table 1.1 (section 1.12).

    Edges and degrees count loops (twice) and repeats; clustering ignores both. In a directed graph
    a degree is in plus out, components are weak, the diameter follows the arcs, and clustering
    ignores direction. Weights are ignored.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    sources
        A limit on the searches for the `diameter`, which is exact by default.

    Returns
    -------
    pandas.Series
        Floats, with NaN where a statistic is undefined. ``diameter`` is the largest finite
        distance, and ``local_clustering`` is the book's C_loc, which leaves out nodes of degree
        under 2. (`mnc.geometry.triangle_statistics` follows the paper, and counts them as 0.)

    Examples
    --------
    >>> mnc.structure.summary(ig.Graph.Formula("a-b-c-a, c-d, z")).round(2)
    nodes                5.00
    edges                4.00
    min_degree           0.00
    mean_degree          1.60
    median_degree        2.00
    q99_degree           2.96
    max_degree           3.00
    diameter             2.00
    components           2.00
    largest_component    4.00
    isolated             1.00
    global_clustering    0.60
    local_clustering     0.78
    Name: your graph, dtype: float64
    """
    g = as_graph(graph)
    if g.is_directed():
        notice(
            "The graph is directed: degrees are in plus out, components are weak, "
            "the diameter follows the arcs, and clustering ignores direction."
        )
    degrees = np.array(g.degree() or [np.nan])
    sizes = np.bincount(np.array(g.connected_components("weak").membership, dtype=np.int64))
    global_clustering, local_clustering = clustering_coefficients(g)
    statistics = {
        "nodes": g.vcount(),
        "edges": g.ecount(),
        "min_degree": degrees.min(),
        "mean_degree": degrees.mean(),
        "median_degree": np.median(degrees),
        "q99_degree": np.quantile(degrees, 0.99),
        "max_degree": degrees.max(),
        "diameter": diameter(g, sources=sources),
        "components": len(sizes),
        "largest_component": sizes.max(initial=0),
        "isolated": np.sum(degrees == 0),
        "global_clustering": global_clustering,
        "local_clustering": local_clustering,
    }
    return pd.Series(statistics, dtype=float, name=graph_name(g))
