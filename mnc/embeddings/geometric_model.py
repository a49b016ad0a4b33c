"""The geometric Chung-Lu model: the degrees of a graph, and an aversion to long edges."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.spatial.distance import pdist, squareform

from mnc.core.arguments import number
from mnc.core.arrays import with_edges
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import coordinates
from mnc.embeddings._kernels.pair_tables import product
from mnc.embeddings.frames import graph_and_matrix, linked

# The model has a number for every pair of points: two such tables take 1 GB at this size.
MAX_POINTS = 8000
MAX_STEPS = 300
TOLERANCE = 1e-6
NO_FIT = (
    "The geometric Chung-Lu model cannot match these degrees with this embedding. That happens "
    "for a star, and for tiny graphs whose farthest nodes must be adjacent. "
    "Use a larger graph or a lower alpha, or allow loops with variant='reference'."
)
VARIANTS = ("book", "reference")


def edge_probabilities(
    graph: GraphLike, embedding: Any, *, alpha: float = 4, weight: str | None = WEIGHT
) -> pd.DataFrame:
    """Fit the geometric Chung-Lu model, and return its p_ij = x_i x_j g(d_ij) (section 6.5).

    Here g(d) = (1 − (d − d_min) / (d_max − d_min))^α, and the weights x make each row add up to
    its node's degree. An entry is an expected number of edges, so between hubs it can exceed 1.
    For a directed graph, rows match out-degrees and columns in-degrees. Repeats add up, and loops
    are left out. Isolated nodes get zeros, and their positions play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph, of at most 8,000 nodes.
    embedding
        A DataFrame or dict by node name, or an array in node order.
    alpha
        The aversion to long edges. At 0, distances do not matter.
    weight
        Edge attribute holding strengths, which then take the place of degrees.
        The default is ``"weight"`` if the graph has it. None ignores weights.

    Examples
    --------
    >>> ring = ig.Graph.Ring(6)
    >>> p = mnc.embeddings.edge_probabilities(ring, ring.layout_circle().coords, alpha=1)
    >>> p.loc[0].round(2).tolist()
    [0.0, 0.79, 0.21, 0.0, 0.21, 0.79]
    """
    g, matrix = graph_and_matrix(graph, weight)
    alpha = number("alpha", alpha, at_least=0, at_most=100)
    check_size(g.vcount(), "Use a subgraph, or mnc.embeddings.divergence for the scores alone.")
    points = coordinates(g, embedding)
    kept = linked(matrix)
    decay = closeness_between(points[kept]) ** alpha
    np.fill_diagonal(decay, 0)
    logs = fit_weights(decay, degree_rows(matrix, g.is_directed())[:, kept])
    if logs is None:
        raise InputError(NO_FIT)
    decay *= np.exp(logs[0])[:, None]
    decay *= np.exp(logs[-1])
    p = np.zeros(matrix.shape)
    p[np.ix_(kept, kept)] = decay
    return pd.DataFrame(p, index=node_index(g), columns=node_index(g).rename(None), copy=False)


def geometric_chung_lu(
    graph: GraphLike, embedding: Any, *, alpha: float = 4, seed: Seed = None
) -> ig.Graph:
    """Draw a graph with the expected degrees of `graph` that avoids long edges (section 6.5).

    Each pair is joined independently, with its entry of `edge_probabilities`. An entry above 1
    counts as 1, so hubs may fall short. The result keeps the nodes, their attributes and direction.
    Weights play no part: the model draws edges, and matches their number at each node.

    Parameters
    ----------
    graph, embedding, alpha
        As for `edge_probabilities`.
    seed
        An int or a NumPy Generator. With one seed, a change of `alpha` moves few edges.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> g = mnc.embeddings.geometric_chung_lu(karate, mnc.plot.layout(karate), alpha=3, seed=1)
    >>> g.vcount(), g.is_simple()
    (34, True)
    """
    g = as_graph(graph)
    p = edge_probabilities(g, embedding, alpha=alpha, weight=None).to_numpy()
    return with_edges(g, draw_edges(p, g.is_directed(), seed))


def draw_edges(p: np.ndarray, directed: bool, seed: Seed) -> np.ndarray:
    """Toss a coin for each pair."""
    joined = generator(seed).random(p.shape) < p
    return np.argwhere(joined if directed else np.triu(joined))


def check_size(points: int, remedy: str) -> None:
    """Refuse a model whose table of pairs would not fit in memory."""
    if points > MAX_POINTS:
        raise InputError(
            f"The geometric Chung-Lu model takes at most {MAX_POINTS:,} points, "
            f"not {points:,}. {remedy}"
        )


def degree_rows(matrix: sparse.csr_array, directed: bool) -> np.ndarray:
    """Return one row of degrees, or a row of out-degrees and one of in-degrees."""
    return np.array([matrix.sum(axis=axis) for axis in ((1, 0) if directed else (1,))])


def closeness_between(points: np.ndarray) -> np.ndarray:
    """Return g(d) at α = 1 for all pairs."""
    distances = squareform(pdist(points))
    return closeness(distances, distances.max())


def closeness(distances: np.ndarray, farthest: float) -> np.ndarray:
    """Turn distances into 1 − d / d_max, in place.

    The book also subtracts d_min. That scales every g(d) by one factor, which the weights absorb.
    """
    if not farthest > 0:
        raise InputError("The embedding puts all nodes at one point. Try another embedding.")
    distances /= -farthest
    distances += 1
    # Pairs that tie for d_max must agree, and a low power would magnify their rounding errors.
    distances[distances < 1e-12] = 0
    return distances


def fit_weights(
    decay: np.ndarray, degrees: np.ndarray, start: np.ndarray | None = None
) -> np.ndarray | None:
    """Solve x_i Σ_j g_ij x_j = degree_i. Return ln x in the shape of `degrees`, or None.

    Scaling each x by the root of its shortfall converges, but slowly if outliers depend on each
    other. Anderson's method extrapolates from the last few such steps. `decay` is read only on and
    above its diagonal.
    """
    present = degrees > 0
    wanted = np.log(degrees[present])
    logs = np.full(degrees.shape, -np.inf)
    logs[present] = wanted - np.log(degrees[0].sum()) / 2 if start is None else start[present]
    history = np.empty((0, 2, len(wanted)))  # The last few steps, and where each led.
    with np.errstate(all="ignore"):
        for _ in range(MAX_STEPS):
            sums, now = np.array([product(decay, x) for x in np.exp(logs[::-1])]), logs[present]
            step = (wanted - now - np.log(sums[present])) / 2
            longest, target = np.abs(step).max(), now + step
            if longest < TOLERANCE:
                return logs
            if not np.isfinite(longest):
                return None
            history = np.concatenate([history[-5:], [[step, target]]])
            if len(history) > 1:
                changes = history[1:] - history[:-1]
                leap = np.linalg.lstsq(changes[:, 0].T, step, rcond=1e-8)[0] @ changes[:, 1]
                target -= leap / max(1, np.abs(leap).max())
            logs[present] = target
    return None
