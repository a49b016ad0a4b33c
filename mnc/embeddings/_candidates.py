"""The eight methods that the book's experiments set side by side."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.notices import collect_notices, notice, progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import dimension
from mnc.embeddings._node2vec import node2vec
from mnc.embeddings.spectral import hope, laplacian_eigenmaps

HOPE_MEASURES = {"Katz": "katz", "PPR": "pagerank", "CN": "common_neighbours", "AA": "adamic_adar"}
BIASES = [(1, 0.5), (0.5, 1), (1, 1)]


def candidates(
    graph: GraphLike,
    *,
    dims: Iterable[int] = (2, 8),
    walk_length: int = 80,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> dict[tuple[str, int], pd.DataFrame]:
    """Embed a graph in the eight ways that the book compares (Figures 6.4, 6.6, 6.8 and 6.9).

    They are Laplacian eigenmaps without rescaling, HOPE with four proximities, and node2vec with
    three pairs of p and q. Not all can follow arcs, so directions are ignored. If the graph is not
    connected, eigenmaps are left out. Both come with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dims
        The dimensions to try.
    walk_length
        Nodes in each of node2vec's walks.
    weight
        Edge attribute holding strengths.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    dict
        Embeddings by method and dimension, ready for `divergence_table`.

    Examples
    --------
    >>> found = mnc.embeddings.candidates(ig.Graph.Famous("Zachary"), dims=[2, 4], seed=1)
    >>> len(found), found["HOPE Katz", 4].shape
    (16, (34, 4))
    """
    ready, rng = prepare(graph, weight=weight, repeats="add"), generator(seed)
    g, weight = ready.g, None
    if ready.values is not None:
        g, weight = g.copy(), "weight"
        g.es[weight] = ready.weights
    dims = [dimension(dim, g.vcount()) for dim in (dims if isinstance(dims, Iterable) else [dims])]
    if not dims:
        raise InputError("dims must list at least one dimension, as in dims=[2, 8].")
    widest: dict[str, Any] = {"dim": max(dims), "weight": weight, "seed": rng}
    with collect_notices() as notices:
        # Eigenvectors come in order, so the widest embedding holds the narrower ones.
        spectral = {f"HOPE {k}": hope(g, measure=m, **widest) for k, m in HOPE_MEASURES.items()}
        try:
            spectral = {"LEM": laplacian_eigenmaps(g, rescale=False, **widest), **spectral}
        except InputError as refusal:
            notice(f"LEM is left out. {refusal}")
        found = {(name, dim): x.iloc[:, :dim] for name, x in spectral.items() for dim in dims}
        for p, q, dim in progress([(*bias, dim) for bias in BIASES for dim in dims], "node2vec"):
            found[f"node2vec p={p} q={q}", dim] = node2vec(
                g, dim=dim, p=p, q=q, walk_length=walk_length, weight=weight, seed=rng
            )
    for text in dict.fromkeys(notices):
        notice(text)
    return found
