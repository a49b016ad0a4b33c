"""Ten numbers that describe a graph."""

import numpy as np
import pandas as pd

from mnc.core.graph_lists import Graphs
from mnc.graph_embeddings._union import Union, ratio


def simple_features(graphs: Graphs) -> pd.DataFrame:
    """Describe each graph by its size, density, assortativity, degrees and cores (section 9.2).

    Assortativity is 0 where it is undefined, so that every row can go to a classifier. Weights
    play no part. Directions, loops and repeats are left out, with a notice.

    Parameters
    ----------
    graphs
        A list or dict of igraph or networkx graphs.

    Returns
    -------
    pandas.DataFrame
        A row per graph. The last six columns are shares of its nodes; an isolated node is in none.

    Examples
    --------
    >>> paw = ig.Graph.Formula("a-b-c-a, c-d")
    >>> mnc.graph_embeddings.simple_features([paw]).loc[0].round(2).to_dict()
    {'nodes': 4.0, 'edges': 4.0, 'density': 0.67, 'assortativity': -0.71, 'degree_1': 0.25,
     'degree_2': 0.5, 'degree_3_up': 0.25, 'core_1': 0.25, 'core_2': 0.75, 'core_3_up': 0.0}
    """
    union = Union(graphs)
    n, degree = union.sizes, union.links.sum(axis=1)
    ends, squares, cubes = (union.totals(degree**power) for power in (1, 2, 3))
    products = union.totals(degree * (union.links @ degree))
    spread = ends * cubes - squares**2
    columns = {
        "nodes": n,
        "edges": ends.astype(np.int64) // 2,
        "density": ratio(ends, n * (n - 1)),
        "assortativity": ratio(ends * products - squares**2, spread),
    }
    for name, level in {"degree": degree, "core": np.array(union.simple.g.coreness())}.items():
        for label, counted in {"1": level == 1, "2": level == 2, "3_up": level >= 3}.items():
            columns[f"{name}_{label}"] = union.totals(counted) / n
    return pd.DataFrame(columns, index=union.index)
