"""What every embedding method does first and last: get A, and label the rows."""

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index
from mnc.core.notices import notice, plural
from mnc.core.preparation import prepare


def graph_and_matrix(
    graph: GraphLike, weight: str | None, *, directed: bool = True
) -> tuple[ig.Graph, sparse.csr_array]:
    """Return the prepared graph and its A, which alone holds the weights. There must be an edge."""
    ready = prepare(graph, weight=weight, directed=directed, repeats="add")
    if ready.g.ecount() == 0:
        raise InputError("This needs a graph with an edge between two nodes, and yours has none.")
    return ready.g, ready.matrix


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
