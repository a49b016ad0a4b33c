"""Embeddings learnt from random walks."""

import numpy as np
import pandas as pd

from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import dimension
from mnc.embeddings.frames import as_embedding, graph_and_matrix, linked
from mnc.embeddings.skip_gram_training import train_on_text
from mnc.embeddings.walks import walk_array


def node2vec(
    graph: GraphLike,
    *,
    dim: int = 32,
    p: float = 1,
    q: float = 1,
    walks: int = 10,
    walk_length: int = 80,
    window: int = 5,
    epochs: int = 1,
    negatives: int = 5,
    hierarchical: bool = False,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed the nodes by skip-gram on biased random walks (section 6.4).

    It joins `random_walks` and `skip_gram`. Walks follow directions, and repeated edges add up.
    Loops are left out and an isolated node gets zeros, each with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dim
        Number of columns.
    p, q
        A small p makes a walk step back. A small q sends it outward, and a large one keeps it near.
    walks
        Walks from each node.
    walk_length
        Nodes in a walk.
    window
        The farthest that a node looks along a walk, in each direction.
    epochs
        Passes over the walks.
    negatives
        Noise nodes set against each pair.
    hierarchical
        Use the hierarchical softmax in place of negative sampling.
    weight
        Edge attribute by which the chance of each step is multiplied.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        A row per node.

    Examples
    --------
    >>> mnc.embeddings.node2vec(ig.Graph.Famous("Zachary"), dim=8, q=0.5, seed=1).shape
    (34, 8)
    """
    g, a = graph_and_matrix(graph, weight)
    dim, rng = dimension(dim, g.vcount()), generator(seed)
    starts = np.flatnonzero(np.diff(a.indptr))
    found = walk_array(a, starts, p=p, q=q, walks=walks, walk_length=walk_length, seed=rng)
    vectors = train_on_text(
        found.ravel(),
        g.vcount(),
        dim=dim,
        window=window,
        epochs=epochs,
        negatives=negatives,
        hierarchical=hierarchical,
        seed=rng,
    )
    return as_embedding(g, vectors, linked(a))


def deepwalk(
    graph: GraphLike,
    *,
    dim: int = 32,
    walks: int = 10,
    walk_length: int = 80,
    window: int = 5,
    epochs: int = 1,
    hierarchical: bool = True,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed the nodes by a hierarchical softmax on plain random walks (section 6.4).

    This is `node2vec` with p = q = 1, whose parameters and rules it shares. Set
    ``hierarchical=False`` to compare with negative sampling.

    Examples
    --------
    >>> mnc.embeddings.deepwalk(ig.Graph.Famous("Zachary"), dim=4, seed=1).shape
    (34, 4)
    """
    return node2vec(
        graph,
        dim=dim,
        walks=walks,
        walk_length=walk_length,
        window=window,
        epochs=epochs,
        hierarchical=hierarchical,
        weight=weight,
        seed=seed,
    )
