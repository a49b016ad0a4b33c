"""UMAP (McInnes, Healy and Melville, 2018), with exact neighbours and one short kernel."""

from typing import Any

import numpy as np
from scipy import optimize, sparse

from mnc.core.arguments import integer, number
from mnc.core.notices import progress
from mnc.core.seeds import generator, kernel_state
from mnc.embeddings._kernels.umap_steps import pull_and_push, tabulated_squares

OPTIONS = {"n_neighbors", "min_dist", "n_epochs", "metric"}
# The search for exact neighbours is quadratic. Past this, umap-learn's is worth its compiling.
MAX_POINTS = 50_000
SMOOTHING_STEPS = 100
# Parts points that coincide, between which there is no force.
JITTER = 1e-4


def covers(n: int, options: dict[str, Any]) -> bool:
    """Whether `umap` does this job. umap-learn has many more options."""
    usual = options.get("metric", "euclidean") in ("euclidean", "cosine")
    one_result = np.ndim(options.get("n_epochs", 0)) == 0
    return n <= MAX_POINTS and options.keys() <= OPTIONS and usual and one_result


def umap(
    points: np.ndarray,
    dim: int,
    seed: int,
    *,
    n_neighbors: int = 15,
    min_dist: float = 0.1,
    n_epochs: int | None = None,
    metric: str = "euclidean",
) -> np.ndarray:
    """Place the points in `dim` dimensions. The options and defaults are umap-learn's."""
    n, rng = len(points), generator(seed)
    n_neighbors = min(integer("n_neighbors", n_neighbors, at_least=2), n - 1)
    pull, push = _forces(number("min_dist", min_dist, at_least=0, at_most=1))
    epochs = (500 if n <= 10_000 else 200) if n_epochs is None else integer("n_epochs", n_epochs)
    points = points / (np.abs(points).max() or 1)
    if metric == "cosine":
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        points = points / np.where(lengths > 0, lengths, 1)
    points = points - points.mean(axis=0)
    # Between unit vectors, the cosine distance is half the square of the Euclidean one.
    graph = neighbour_graph(points, n_neighbors, power=2 if metric == "cosine" else 1)
    places, state = _start(points, graph, dim, rng), kernel_state(rng)
    edges = graph.tocoo()
    tails, heads, owed = edges.row.astype(np.int32), edges.col.astype(np.int32), 0 * edges.data
    for epoch in progress(range(epochs), "UMAP"):
        # An edge of weight 1/3 pulls in every third epoch.
        owed += edges.data
        due = np.flatnonzero(owed >= 1)
        owed[due] -= 1
        rate = np.float32(1 - epoch / epochs)
        pull_and_push(places, tails[due], heads[due], pull, push, rate, state)
    return places


def neighbour_graph(points: np.ndarray, k: int, power: int = 1) -> sparse.csr_array:
    """Join each point to its k - 1 nearest, by weights that fall from 1 and sum to log2(k)."""
    from sklearn.neighbors import NearestNeighbors

    n = len(points)
    nearest = NearestNeighbors(n_neighbors=k - 1).fit(points).kneighbors(return_distance=False)
    # The search's own distances leave rounding error between points that coincide.
    far = np.column_stack([np.linalg.norm(points - points[j], axis=1) for j in nearest.T]) ** power
    excess = np.maximum(far - far.min(axis=1, where=far > 0, initial=np.inf, keepdims=True), 0)
    scale = np.where(far.any(axis=1), far.mean(axis=1), 1)[:, None]
    for factor in 1000 ** (0.5 ** np.arange(1, 21)):  # bisection, within a factor of 1,000
        weights = np.exp(-excess / scale)
        scale *= np.where(weights.sum(axis=1, keepdims=True) > np.log2(k), 1 / factor, factor)
    one_way = sparse.csr_array(
        (weights.ravel(), nearest.ravel(), np.arange(n + 1) * (k - 1)), (n, n)
    )
    return (one_way + one_way.T - one_way * one_way.T).sorted_indices()


def _start(
    points: np.ndarray, graph: sparse.csr_array, dim: int, rng: np.random.Generator
) -> np.ndarray:
    """Average the principal components over neighbours, again and again.

    That tends to the graph's eigenmap, and keeps its components where they were.
    """
    from sklearn.utils.extmath import randomized_svd

    places = randomized_svd(points, dim, random_state=rng.integers(2**31))[0]
    places += rng.normal(scale=JITTER, size=places.shape)
    strengths = graph.sum(axis=1)[:, None]
    for _ in range(SMOOTHING_STEPS):
        places += graph @ places / strengths
        places = np.linalg.qr(places - places.mean(axis=0))[0]
    places = 10 * (places - places.min(axis=0)) / np.ptp(places, axis=0)
    return (places + rng.normal(scale=JITTER, size=places.shape)).astype(np.float32, order="C")


def _forces(min_dist: float) -> tuple[np.ndarray, np.ndarray]:
    """Tabulate pull and push, for a closeness 1 / (1 + a d^2b) that is near 1 up to min_dist."""
    d = np.linspace(0, 3, 300)
    wanted = np.exp(-np.maximum(d - min_dist, 0))
    a, b = optimize.curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), d, wanted)[0]
    square = tabulated_squares()
    closeness = 1 / (1 + a * square**b)
    pull, push = -2 * a * b * square ** (b - 1) * closeness, 2 * b * closeness / (0.001 + square)
    return pull.astype(np.float32), push.astype(np.float32)
