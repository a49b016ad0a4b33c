"""What every embedding method does first and last: read the graph, and label the rows."""

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, edge_values, node_index
from mnc.core.notices import notice, plural


def read_links(graph: GraphLike, weight: str | None) -> tuple[ig.Graph, sparse.csr_array]:
    """Return the graph and its A. Repeats add up; loops and edges of weight 0 are left out."""
    g = as_graph(graph)
    a = adjacency(g, edge_values(g, weight, "weight"))
    if a.diagonal().any():
        notice(f"Left out {plural(sum(g.is_loop()), 'loop')}.")
        a = a - sparse.diags_array(a.diagonal())
    a.eliminate_zeros()
    if a.nnz == 0:
        raise InputError("This needs a graph with an edge between two nodes, and yours has none.")
    a.sort_indices()
    return g, a


def refuse_direction(g: ig.Graph, method: str) -> None:
    """Stop a method that is defined for undirected graphs only."""
    if g.is_directed():
        raise InputError(
            f"{method} needs an undirected graph. Use hope, node2vec or line, which follow the "
            "arcs, or drop the directions with g.as_undirected(combine_edges={'weight': 'sum'})."
        )


def linked(a: sparse.csr_array) -> np.ndarray:
    """Flag the nodes that are not isolated."""
    return (np.diff(a.indptr) > 0) | (np.bincount(a.indices, minlength=a.shape[0]) > 0)


def as_embedding(
    g: ig.Graph, vectors: np.ndarray, informed: np.ndarray, kind: str = "isolated node"
) -> pd.DataFrame:
    """Label vectors in node order. Those not `informed` by any edge become 0, with a notice."""
    notice_zero_rows(g, informed, kind)
    return pd.DataFrame(np.where(informed[:, None], vectors, 0).astype(float), index=node_index(g))


def notice_zero_rows(g: ig.Graph, informed: np.ndarray, kind: str = "isolated node") -> None:
    """Name the nodes that are not `informed` by any edge."""
    if not informed.all():
        lonely = node_index(g)[~informed]
        names = ", ".join(map(repr, lonely[:3].tolist())) + (", …" if len(lonely) > 3 else "")
        notice(
            f"The embedding has zeros for {plural(len(lonely), kind)} ({names}): "
            "such a row carries no information."
        )
