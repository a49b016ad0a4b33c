"""LINE: skip-gram on the edges themselves."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import dimension
from mnc.embeddings.frames import as_embedding, graph_and_matrix
from mnc.embeddings.skip_gram_training import MAX_EPOCHS, PAIRS_PER_BATCH, Pairs, train_on_pairs


def line(
    graph: GraphLike,
    *,
    dim: int = 32,
    order: Literal[1, 2, "both"] | None = None,
    epochs: int = 100,
    negatives: int = 5,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed the nodes so that inner products predict the edges: LINE (section 6.4).

    A node with no edge, or no outgoing arc, gets zeros. Loops are left out. Both come with a
    notice. Repeats add up.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dim
        Number of columns.
    order
        1 draws neighbours together, and 2 draws together nodes that have the same neighbours.
        ``"both"``, the default, gives half of the columns to each, scaled to length 1. Only order 2
        follows arcs, so it is the default for a directed graph. The others drop the directions.
    epochs
        How often an arc is drawn, on average. An edge is two arcs.
    negatives
        Noise nodes set against each arc, drawn in proportion to degree^0.75.
    weight
        Edge attribute in proportion to which the arcs are drawn.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> x = mnc.embeddings.line(ig.Graph.Famous("Zachary"), dim=4, seed=1)
    >>> set((x**2).sum(axis=1).round(3))
    {2.0}
    """
    if order:
        one_of("order", order, (1, 2, "both"))
    g, a = graph_and_matrix(graph, weight, directed=order not in (1, "both"))
    order = order or (2 if g.is_directed() else "both")
    dim, rng = dimension(dim, g.vcount()), generator(seed)
    epochs = integer("epochs", epochs, at_least=1, at_most=MAX_EPOCHS)
    if order != "both":
        vectors = _train(a, dim, order == 1, epochs, negatives, rng)
    elif dim % 2:
        raise InputError(f"Both orders share the columns, so dim must be even, not {dim}.")
    else:
        halves = [_train(a, dim // 2, tied, epochs, negatives, rng) for tied in (True, False)]
        vectors = np.hstack([x / np.linalg.norm(x, axis=1, keepdims=True) for x in halves])
    kind = "dead-end node" if g.is_directed() else "isolated node"
    return as_embedding(g, vectors, np.diff(a.indptr) > 0, kind)


def _train(
    a: sparse.csr_array, dim: int, tied: bool, epochs: int, negatives: int, rng: np.random.Generator
) -> np.ndarray:
    tails, heads = a.nonzero()
    draws = epochs * a.nnz
    count = math.ceil(draws / PAIRS_PER_BATCH)
    running, weighted = np.cumsum(a.data / a.data.sum()), a.data.min() < a.data.max()

    def batches() -> Iterator[Pairs]:
        for _ in range(count):
            if weighted:  # Searching for sorted points and shuffling is several times as fast.
                points = np.sort(rng.random(draws // count))
                arcs = rng.permutation(np.searchsorted(running[:-1], points))
            else:
                arcs = rng.integers(a.nnz, size=draws // count)
            yield tails.take(arcs), heads.take(arcs)

    return train_on_pairs(
        batches(),
        count,
        sources=a.shape[0],
        counts=a.sum(axis=0),
        dim=dim,
        negatives=negatives,
        tied=tied,
        seed=rng,
    )
