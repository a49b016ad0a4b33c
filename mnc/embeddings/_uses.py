"""Uses of an embedding: a picture of it, and communities that start from it."""

import warnings
from typing import Any, Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, edge_values
from mnc.core.notices import status
from mnc.core.partitions import as_partition
from mnc.core.seeds import Seed, generator, global_state_kept, integer_seed, seeded
from mnc.core.vectors import coordinates

MIN_POINTS = 5
QUICK_TSNE_POINTS = 500
WAITING = {
    "tsne": "t-SNE is placing the points…",
    "umap": "UMAP is placing the points. On first use it compiles itself, for up to a minute…",
}


@global_state_kept()
def project(
    embedding: Any,
    *,
    method: Literal["pca", "tsne", "umap"] = "pca",
    dim: int = 2,
    seed: Seed = None,
    **options: Any,
) -> pd.DataFrame:
    """Reduce an embedding to a few columns, to draw or to cluster it (section 6.7).

    An embedding with at most `dim` columns keeps them, and is filled up with zeros.

    Parameters
    ----------
    embedding
        A DataFrame or array with a row per node.
    method
        PCA keeps the directions of widest spread. t-SNE and UMAP keep each point's nearest
        neighbours, and not the larger distances. UMAP compiles itself on its first use in a
        process, which takes about ten seconds, and a minute the first time after installing.
    dim
        Number of columns; at most 3 for t-SNE.
    seed
        An int or a NumPy Generator.
    **options
        Passed to scikit-learn's ``PCA`` or ``TSNE``, or to ``umap.UMAP``.

    Examples
    --------
    >>> mnc.embeddings.project([[0, 0, 0], [1, 2, 2], [2, 4, 4]], dim=1)[0].abs().round().tolist()
    [3.0, 0.0, 3.0]
    """
    one_of("method", method, ("pca", "tsne", "umap"))
    dim = integer("dim", dim, at_least=1, at_most=3 if method == "tsne" else None)
    try:
        table = pd.DataFrame(embedding, dtype=float)
    except (TypeError, ValueError):
        table = pd.DataFrame()
    if table.empty or not np.isfinite(table).all(axis=None):
        raise InputError("The embedding must have a row of finite numbers for each node.")
    points, n = table.to_numpy(), len(table)
    if points.shape[1] > dim:
        least = dim if method == "pca" else max(MIN_POINTS, dim + 2)
        if n < least:
            raise InputError(
                f"This needs at least {least} rows, not {n}. Try PCA or a smaller dim."
            )
        slow = method == "umap" or (method == "tsne" and n > QUICK_TSNE_POINTS)
        with status(WAITING.get(method, ""), when=slow), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "compatibility_layout was not set", FutureWarning)
            points = _reducer(method, n, dim, integer_seed(seed), options).fit_transform(points)
    points = np.pad(points.astype(float), [(0, 0), (0, dim - points.shape[1])])
    return pd.DataFrame(points, index=table.index)


def _reducer(method: str, n: int, dim: int, seed: int, options: dict[str, Any]) -> Any:
    # Each of these takes a second or more to import.
    if method == "pca":
        from sklearn.decomposition import PCA

        return PCA(dim, random_state=seed, **options)
    if method == "tsne":
        from sklearn.manifold import TSNE

        return TSNE(dim, random_state=seed, **{"perplexity": min(30, (n - 1) / 3), **options})
    from umap import UMAP

    defaults = {"n_neighbors": min(15, n - 1), "n_jobs": 1}
    return UMAP(n_components=dim, random_state=seed, **{**defaults, **options})


@global_state_kept()
def k_leiden(
    graph: GraphLike,
    embedding: Any,
    *,
    clusters: int = 100,
    weight: str | None = None,
    seed: Seed = None,
) -> pd.Series:
    """Find communities by Leiden, starting from k-means clusters of an embedding (Figure 6.7).

    Leiden maximises modularity, in which loops and repeats count. A directed graph is refused.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    embedding
        A DataFrame by node name, or an array in node order.
    clusters
        The k of k-means. Choose it well above the number of communities: Leiden merges easily.
        It is lowered to the number of different points.
    weight
        Edge attribute holding strengths.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> g = ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d")
    >>> mnc.embeddings.k_leiden(g, mnc.embeddings.lle(g), clusters=4, seed=1).tolist()
    [0, 0, 0, 1, 1, 1]
    """
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    g, rng = as_graph(graph, min_nodes=1), generator(seed)
    if g.is_directed():
        raise InputError("k-Leiden needs an undirected graph. Pass g.as_undirected().")
    points, weights = coordinates(g, embedding), edge_values(g, weight, "weight")
    clusters = min(integer("clusters", clusters, at_least=1), g.vcount())
    # Nodes with the same neighbours often coincide, and then fewer clusters are no fault.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        start = KMeans(clusters, random_state=integer_seed(rng)).fit_predict(points)
    with seeded(rng):
        found = g.community_leiden("modularity", weights, initial_membership=start.tolist())
    return as_partition(g, found.membership)
