"""SDNE: an autoencoder for the rows of the adjacency matrix."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core.arguments import integer, number
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import dimension
from mnc.embeddings._descent import Adam, Weights, column_sums, new_layers
from mnc.embeddings.frames import as_embedding, graph_and_matrix

WEIGHT_PENALTY = 0.001
# A step decodes this many entries of A, so that memory does not grow with n².
CELLS_PER_STEP = 250_000
MIN_ROWS_PER_STEP = 64


def sdne(
    graph: GraphLike,
    *,
    dim: int = 16,
    alpha: float = 0.2,
    beta: float = 5,
    steps: int = 300,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Squeeze each row of A through a narrow layer, and rebuild it: SDNE (section 6.4).

    The loss is the squared error of the rebuilt rows, plus α tr(XᵀLX), plus a small penalty on the
    network's weights. In a directed graph a row lists the outgoing arcs. A node with an empty row
    gets zeros and loops are left out, each with a notice. Repeats add up.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dim
        Number of columns.
    alpha
        How strongly the ends of an edge are drawn together.
    beta
        An error on an edge counts β² times as much as one on a non-edge.
    steps
        Steps of Adam. Up to 500 nodes a step rebuilds every row. Beyond that it takes a sample of
        them, so a large graph needs more steps.
    weight
        Edge attribute holding strengths, which are divided by the largest.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> x = mnc.embeddings.sdne(ig.Graph.Formula("a-b-c-d-a, c-e"), dim=2, steps=50, seed=1)
    >>> np.allclose(x.loc["b"], x.loc["d"])
    True
    """
    g, a = graph_and_matrix(graph, weight)
    n, a, rng = g.vcount(), a / a.data.max(), generator(seed)
    dim, steps = dimension(dim, 20 * n), integer("steps", steps, at_least=1)
    alpha, beta = number("alpha", alpha, at_least=0), number("beta", beta, at_least=1)
    hidden, batch = max(16, 2 * dim), min(n, max(MIN_ROWS_PER_STEP, CELLS_PER_STEP // n))
    layers = new_layers([(n, hidden), (hidden, dim), (dim, hidden), (hidden, n)], rng)
    # Start from the graph's density, or the first steps saturate the encoder to get there.
    layers[3][1] += np.log(beta**2 * a.sum() / n**2).clip(max=0)
    adam = Adam([[part.astype(np.float32) for part in layer] for layer in layers])
    single, pull = (
        m.tocsr().astype(np.float32) for m in (a, alpha * csgraph.laplacian((a + a.T) / 2))
    )
    adam.descend(
        lambda weights: loss_and_slopes(
            weights, single, pull, beta, rng.choice(n, batch, replace=False)
        ),
        steps,
    )
    kind = "dead-end node" if g.is_directed() else "isolated node"
    return as_embedding(g, _encode(adam.weights, a)[1], np.diff(a.indptr) > 0, kind)


def _encode(weights: Weights, a: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    inner = np.tanh(a @ weights[0][0] + weights[0][1])
    return inner, np.tanh(inner @ weights[1][0] + weights[1][1])


def loss_and_slopes(
    weights: Weights, a: sparse.csr_array, pull: sparse.csr_array, beta: float, rows: np.ndarray
) -> tuple[float, Weights]:
    """Estimate the loss from some rows of A, and go back through the layers. `pull` is αL."""
    (w1, _), (w2, _), (w3, b3), (w4, b4) = weights
    (inner, x), wanted, scale = _encode(weights, a), a[rows].tocoo(), a.shape[0] / len(rows)
    outer, pulled = np.tanh(x[rows] @ w3 + b3), pull @ x
    # The logistic function of z is (1 + tanh(z/2)) / 2, which cannot overflow.
    wave = (outer / 2) @ w4
    wave += b4 / 2
    error = np.tanh(wave, out=wave) + 1  # This is twice the error.
    error[wanted.coords] = beta * (error[wanted.coords] - 2 * wanted.data)
    penalty = WEIGHT_PENALTY * sum(np.vdot(w, w) for w, _ in weights)
    loss = scale / 4 * np.vdot(error, error) + np.vdot(x, pulled) + penalty

    # Each d is the loss's slope in a layer's values, before their tanh.
    error[wanted.coords] *= beta
    wave *= wave
    d4 = np.subtract(1, wave, out=wave)
    d4 *= error
    d4 *= scale / 4
    d3 = (d4 @ w4.T) * (1 - outer**2)
    d2 = 2 * pulled
    d2[rows] += d3 @ w3.T
    d2 *= 1 - x**2
    d1 = (d2 @ w2.T) * (1 - inner**2)
    layers = zip((a, inner, x[rows], outer), (d1, d2, d3, d4), (w1, w2, w3, w4), strict=True)
    return loss, [[given.T @ d + 2 * WEIGHT_PENALTY * w, column_sums(d)] for given, d, w in layers]
