"""From a bag of node vectors to one vector per graph."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number
from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, global_state_kept, integer_seed
from mnc.core.vectors import dimension
from mnc.graph_embeddings._kernels.transport import exact_plan, sinkhorn_plan

MAX_REFERENCES = 64
# An exact plan takes time in proportion to the square of nodes × references.
MAX_EXACT_CELLS = 100_000
K_MEANS_SAMPLE = 20_000


def approximate_wasserstein(bags: Any, *, dim: int | None = None) -> pd.DataFrame:
    """Embed each bag by its mean, turned to the main axes of all the means (section 9.2).

    This is `linear_transport` with one reference point, to which all mass must go, so no transport
    problem is left to solve. It is the method behind the book's NEExT results. With the SVD UΣVᵀ
    of the means, the result is U√Σ.

    Parameters
    ----------
    bags
        The result of `node_features`, or a list or dict with an array of node vectors per graph.
    dim
        The most columns to return. By default there are as many as the means have dimensions.

    Examples
    --------
    >>> mnc.graph_embeddings.approximate_wasserstein({"a": [[0], [8]], "b": [[0]]})[0].to_dict()
    {'a': 2.0, 'b': 0.0}
    """
    index, arrays = _read_bags(bags)
    left, sizes = _main_axes(np.array([bag.mean(axis=0) for bag in arrays]), dim)
    return pd.DataFrame(left * np.sqrt(sizes) + 0.0, index=index)


def linear_transport(
    bags: Any,
    *,
    references: Any = 8,
    smoothing: float = 0,
    dim: int | None = None,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed each bag by where optimal transport takes a set of reference points (section 9.2).

    The mass of each reference point goes to some of the bag's nodes, at the least total squared
    distance. Their means, strung together, are the graph's vector. The distance between two such
    vectors approximates the 2-Wasserstein distance between the bags. Section 9.2 of the lesson
    finds the same moves with SciPy's assignment solver.

    Parameters
    ----------
    bags
        The result of `node_features`, or a list or dict with an array of node vectors per graph.
    references
        The number of reference points, up to 64, for k-means to place; or an array of them.
    smoothing
        0 finds the exact plans. From 0.01 up, Sinkhorn's iteration finds blurred ones, with ε this
        multiple of the spread of the bag's costs. This suits graphs of thousands of nodes.
    dim
        Reduce to at most this many columns by PCA. By default there is one for each reference
        point and feature.
    seed
        An int or a NumPy Generator, for k-means.

    Examples
    --------
    Two bags with one mean, whose Wasserstein distance is 2:

    >>> bags = {"wide": [[-3], [3]], "narrow": [[-1], [1]]}
    >>> vectors = mnc.graph_embeddings.linear_transport(bags, references=2, seed=1)
    >>> round(float(np.linalg.norm(vectors.loc["wide"] - vectors.loc["narrow"])), 6)
    2.0
    """
    if number("smoothing", smoothing, at_least=0):
        number("A positive smoothing", smoothing, at_least=0.01)
    index, arrays = _read_bags(bags)
    points = _reference_points(arrays, references, seed)
    if not smoothing and max(map(len, arrays)) * len(points) > MAX_EXACT_CELLS:
        raise InputError(
            f"Exact transport to {len(points)} reference points takes graphs of up to "
            f"{MAX_EXACT_CELLS // len(points):,} nodes. Pass smoothing=0.1, or fewer references."
        )
    directions, images = points - points.mean(axis=0), []
    for bag in progress(arrays, "Transport"):
        # The other terms of the squared distance are the same in every plan.
        costs = -2 * (bag - bag.mean(axis=0)) @ directions.T
        if smoothing:
            plan = sinkhorn_plan(-costs / (smoothing * costs.std() or 1))
        else:
            plan = exact_plan(costs)
        images.append((plan.T @ bag - points).ravel())
    vectors = np.array(images) / np.sqrt(len(points))
    if dim is not None:
        vectors = np.multiply(*_main_axes(vectors - vectors.mean(axis=0), dim))
    return pd.DataFrame(vectors, index=index)


def _read_bags(bags: Any) -> tuple[pd.Index, list[np.ndarray]]:
    try:
        if isinstance(bags, pd.DataFrame):
            owners, keys = pd.factorize(bags.index.get_level_values(0))
            rows = np.ascontiguousarray(bags.to_numpy(dtype=float))
            arrays = np.split(
                rows[owners.argsort(kind="stable")], np.bincount(owners).cumsum()[:-1]
            )
        else:
            keyed = dict(bags.items() if hasattr(bags, "items") else enumerate(bags))
            keys, arrays = list(keyed), [np.array(bag, dtype=float) for bag in keyed.values()]
    except (TypeError, ValueError):
        arrays = []
    widths = {bag.shape[1:] for bag in arrays}
    if len(widths) != 1 or not all(b.ndim == 2 and b.size and np.isfinite(b).all() for b in arrays):
        raise InputError(
            "Each bag must have a row of finite numbers per node, and all the same columns. "
            "Make them with mnc.graph_embeddings.node_features(graphs)."
        )
    return pd.Index(keys, name="graph", tupleize_cols=False), arrays


def _reference_points(arrays: list[np.ndarray], references: Any, seed: Seed) -> np.ndarray:
    with global_state_kept():
        from sklearn.cluster import KMeans
        from sklearn.exceptions import ConvergenceWarning

    if np.ndim(references):
        points = np.array(references, dtype=float)
        if points.shape[1:] != arrays[0].shape[1:] or not np.isfinite(points).all():
            raise InputError("references must be a number, or finite rows as wide as the bags'.")
        integer("The number of references", len(points), at_least=1, at_most=MAX_REFERENCES)
        return points
    nodes, rng = np.concatenate(arrays), generator(seed)
    count = integer("references", references, at_least=1, at_most=min(MAX_REFERENCES, len(nodes)))
    sample = nodes[rng.permutation(len(nodes))[:K_MEANS_SAMPLE]]
    # Symmetric graphs may have fewer distinct nodes than that. Repeated points do no harm.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(count, random_state=integer_seed(rng)).fit(sample).cluster_centers_


def _main_axes(matrix: np.ndarray, dim: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Return U and Σ with repeatable signs, and without the directions that hold only rounding."""
    left, sizes, right = np.linalg.svd(matrix, full_matrices=False)
    left *= np.sign(right[np.arange(len(right)), np.abs(right).round(9).argmax(axis=1)])
    rank = max(1, int((sizes > 1e-9 * sizes[0]).sum()))
    rank = rank if dim is None else min(rank, dimension(dim, len(matrix)))
    return left[:, :rank], sizes[:rank]
