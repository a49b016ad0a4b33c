"""Uses of an embedding: a picture of it, and communities that start from it."""

import warnings
from typing import Any, Literal

import numpy as np
import pandas as pd

from mnc.communities.louvain_leiden import leiden
from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.notices import status
from mnc.core.partitions import as_partition
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator, global_state_kept, integer_seed, seeded
from mnc.core.vectors import coordinates
from mnc.embeddings import _umap

MIN_POINTS = 5
QUICK_TSNE_POINTS = 500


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
        neighbours, and not the larger distances.
    dim
        Number of columns; at most 3 for t-SNE.
    seed
        An int or a NumPy Generator.
    **options
        Passed to scikit-learn's ``PCA`` or ``TSNE``. UMAP takes the options of ``umap.UMAP``.
        mnc's own UMAP serves `n_neighbors`, `min_dist`, `n_epochs` and a `metric` of "euclidean"
        or "cosine". Any other option, or more than 50,000 rows, hands the work to umap-learn,
        which compiles itself for about a minute on first use.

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
        points = _reduce(points, method, dim, integer_seed(seed), options)
    points = np.pad(points.astype(float), [(0, 0), (0, dim - points.shape[1])])
    return pd.DataFrame(points, index=table.index)


def _reduce(
    points: np.ndarray, method: str, dim: int, seed: int, options: dict[str, Any]
) -> np.ndarray:
    # Each of these takes a second or more to import.
    n = len(points)
    if method == "pca":
        from sklearn.decomposition import PCA

        return PCA(dim, random_state=seed, **options).fit_transform(points)
    if method == "tsne":
        from sklearn.manifold import TSNE

        options = {"perplexity": min(30, (n - 1) / 3), **options}
        with status("t-SNE is placing the points…", when=n > QUICK_TSNE_POINTS):
            return TSNE(dim, random_state=seed, **options).fit_transform(points)
    if _umap.covers(n, options):
        return _umap.umap(points, dim, seed, **options)
    with status("umap-learn compiles itself, for up to a minute…"), warnings.catch_warnings():
        from umap import UMAP

        warnings.filterwarnings("ignore", "compatibility_layout was not set", FutureWarning)
        options = {"n_neighbors": min(15, n - 1), "n_jobs": 1, **options}
        return UMAP(n_components=dim, random_state=seed, **options).fit_transform(points)


@global_state_kept()
def k_leiden(
    graph: GraphLike,
    embedding: Any,
    *,
    clusters: int = 100,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.Series:
    """Find communities by Leiden, starting from k-means clusters of an embedding (Figure 6.7).

    Leiden maximises modularity, in which loops and repeats count. Directions are ignored, with a
    notice.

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
        The default is ``"weight"`` if the graph has it. None ignores weights.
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

    ready = prepare(graph, weight=weight, loops=True, repeats="add", min_nodes=1)
    g, rng = ready.g, generator(seed)
    points = coordinates(g, embedding)
    clusters = min(integer("clusters", clusters, at_least=1), g.vcount())
    # Nodes with the same neighbours often coincide, and then fewer clusters are no fault.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        start = KMeans(clusters, random_state=integer_seed(rng)).fit_predict(points)
    with seeded(rng):
        found = leiden(g, ready.weights, initial_membership=start.tolist())
    return as_partition(g, found)
