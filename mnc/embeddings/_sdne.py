"""SDNE: an autoencoder for the rows of the adjacency matrix."""

from typing import Any

import autograd.numpy as anp
import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from mnc.core.arguments import integer, number
from mnc.core.graphs import GraphLike
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import dimension
from mnc.embeddings._descent import Adam, Weights, new_layers, times
from mnc.embeddings._frames import as_embedding, read_links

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
    weight: str | None = None,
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
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> x = mnc.embeddings.sdne(ig.Graph.Formula("a-b-c-d-a, c-e"), dim=2, steps=50, seed=1)
    >>> np.allclose(x.loc["b"], x.loc["d"])
    True
    """
    g, a = read_links(graph, weight)
    n, a, rng = g.vcount(), a / a.data.max(), generator(seed)
    dim, steps = dimension(dim, 20 * n), integer("steps", steps, at_least=1)
    alpha, beta = number("alpha", alpha, at_least=0), number("beta", beta, at_least=1)
    laplacian = csgraph.laplacian((a + a.T) / 2).tocsr()
    hidden, batch = max(16, 2 * dim), min(n, max(MIN_ROWS_PER_STEP, CELLS_PER_STEP // n))

    def encode(weights: Weights) -> Any:
        inner = anp.tanh(times(a, weights[0][0]) + weights[0][1])
        return anp.tanh(anp.dot(inner, weights[1][0]) + weights[1][1])

    def loss(weights: Weights) -> Any:
        x, rows = encode(weights), rng.choice(n, batch, replace=False)
        inner = anp.tanh(anp.dot(x[rows], weights[2][0]) + weights[2][1])
        # This is the logistic function, in a form that cannot overflow.
        rebuilt = 0.5 + 0.5 * anp.tanh(0.5 * (anp.dot(inner, weights[3][0]) + weights[3][1]))
        wanted = a[rows].toarray()
        error = (rebuilt - wanted) * np.where(wanted > 0, beta, 1)
        return (
            anp.sum(error * error) * n / batch
            + alpha * anp.sum(x * times(laplacian, x))
            + WEIGHT_PENALTY * sum(anp.sum(matrix * matrix) for matrix, _ in weights)
        )

    adam = Adam(new_layers([(n, hidden), (hidden, dim), (dim, hidden), (hidden, n)], rng))
    # Start from the graph's density, or the first steps saturate the encoder to get there.
    adam.weights[3][1] += np.log(beta**2 * a.sum() / n**2).clip(max=0)
    adam.descend(loss, steps)
    kind = "dead-end node" if g.is_directed() else "isolated node"
    return as_embedding(g, encode(adam.weights), np.diff(a.indptr) > 0, kind)
