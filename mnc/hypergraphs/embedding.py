"""Vectors for the nodes of a hypergraph."""

from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order, node_index
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import progress
from mnc.core.seeds import Seed
from mnc.embeddings import node2vec
from mnc.hypergraphs.projections import incidence_graph, two_section


def embed(
    hypergraph: Hypergraph,
    method: str = "walks",
    *,
    dim: int = 32,
    seed: Seed = None,
    **options: Any,
) -> pd.DataFrame:
    """Embed the nodes by node2vec on one of three kinds of walk (section 7.8, Figure 7.8).

    Singleton hyperedges are left out. A node with no neighbour gets zeros, with a notice.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. To embed hyperedges, pass ``h.dual()``.
    method
        ``"two_section"``
            Step to any neighbour with equal chance. Weights and repeats play no part.
        ``"incidence"``
            Walk on the `incidence_graph`, so that hyperedges are words of the sentences too.
        ``"walks"``
            Choose a hyperedge by weight, then another of its nodes, as Hyper2Vec does. This is
            the same as a walk on the weighted `two_section`.
    dim
        Number of columns.
    seed
        An int or a NumPy Generator.
    **options
        Passed to `mnc.embeddings.node2vec`, such as ``q=0.5`` or ``epochs=10``.

    Examples
    --------
    >>> toy = mnc.datasets.load("toy-hypergraph")
    >>> mnc.hypergraphs.embed(toy, "incidence", dim=4, seed=1).shape
    (7, 4)
    """
    h = as_hypergraph(hypergraph)
    one_of("method", method, ("two_section", "incidence", "walks"))
    h = h.select(h.sizes > 1)
    g = incidence_graph(h) if method == "incidence" else two_section(h)
    weight = None if method == "two_section" else "weight"
    vectors = node2vec(g, dim=dim, weight=weight, seed=seed, **options)
    return vectors.iloc[: len(h.vs)].set_axis(node_index(h.node_graph))


def convolve(
    hypergraph: Hypergraph, features: Any, *, layers: int = 1, keep: float = 0
) -> pd.DataFrame:
    """Pass features from nodes to hyperedges and back: a hypergraph convolution (section 7.8).

    In a layer, each hyperedge takes the mean of its nodes, and then each node takes the weighted
    mean of its hyperedges, singletons included. Nothing is trained. An isolated node keeps its
    features.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    features
        A DataFrame or Series by node, or an array with a row per node.
    layers
        How many times to do it.
    keep
        The share of its old features that a node keeps in each layer.

    Examples
    --------
    >>> mnc.hypergraphs.convolve(mnc.Hypergraph(["abc", "cd"]), [6, 0, 0, 0])[0].tolist()
    [2.0, 2.0, 1.0, 0.0]
    """
    h = as_hypergraph(hypergraph)
    layers = integer("layers", layers, at_most=10_000)
    keep = number("keep", keep, at_least=0, at_most=1)
    table = _by_node(h, features)
    x, incidence, strength = table.to_numpy(), h.incidence(), h.strength().to_numpy()[:, None]
    scale = (h.weights / np.maximum(h.sizes, 1))[:, None]
    for _ in progress(range(layers), "layers"):
        totals = incidence @ (scale * (incidence.T @ x))
        x = keep * x + (1 - keep) * np.divide(totals, strength, out=x.copy(), where=strength > 0)
    return pd.DataFrame(x, table.index, table.columns)


def _by_node(h: Hypergraph, features: Any) -> pd.DataFrame:
    if isinstance(features, str | dict):
        features = in_node_order(h.node_graph, features, "features")
    try:
        table = pd.DataFrame(features).astype(float)
    except (TypeError, ValueError):
        raise InputError("features must be numbers. Encode labels with pd.get_dummies.") from None
    if not np.isfinite(table.to_numpy()).all():
        raise InputError("features has missing or infinite values. Fill them, say with 0.")
    rows: Any = np.arange(len(table))
    if isinstance(features, pd.Series | pd.DataFrame):
        rows = pd.Series(rows, table.index)
    rows = in_node_order(h.node_graph, rows, "features")
    return table.iloc[rows.to_numpy(np.int64)].set_axis(rows.index)
