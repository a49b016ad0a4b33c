"""The chapter's representations side by side."""

from typing import Any

import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graph_lists import Graphs, as_graphs, search_steps
from mnc.core.notices import collect_notices, notice
from mnc.core.seeds import Seed
from mnc.graph_embeddings._graph2vec import graph2vec
from mnc.graph_embeddings._node_features import node_features
from mnc.graph_embeddings.simple_statistics import simple_features
from mnc.graph_embeddings.wasserstein import approximate_wasserstein
from mnc.graph_embeddings.weisfeiler_lehman import wl_embedding

# Each is about a minute of work.
MAX_SEARCH_STEPS, MAX_TRAINED_NODES = 3e9, 1_000_000
LOCAL_FEATURES = ("pagerank", "degree", "degree_centrality", "eigenvector", "clustering")


def represent(
    graphs: Graphs, *, labels: str | None = None, seed: Seed = None
) -> dict[str, pd.DataFrame]:
    """Make the four representations of Table 9.4, by methods that suit the graphs (section 9.3).

    A notice says what had to change. Only the words follow arcs. With graphs of thousands of
    nodes, NEExT keeps to features that need no shortest paths, over two rings. Past a million
    nodes in all, `wl_embedding` replaces `graph2vec`. Edge weights are ignored.

    Parameters
    ----------
    graphs
        A list or dict of igraph or networkx graphs.
    labels
        Node attribute holding the first words, such as ``"atom"``. By default they are the degrees.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    dict
        A table with a row per graph for ``simple``, ``Graph2Vec``, ``NEExT`` and ``combined``.

    Examples
    --------
    >>> graphs = [make(n) for n in range(5, 10) for make in (ig.Graph.Ring, ig.Graph.Star)]
    >>> list(mnc.graph_embeddings.represent(graphs, seed=1))
    ['simple', 'Graph2Vec', 'NEExT', 'combined']
    """
    given = as_graphs(graphs)
    if len(given) < 2:
        raise InputError("These vectors compare graphs with each other. Give at least two.")
    parts = {"simple": simple_features(given)}
    if sum(g.vcount() for g in given.values()) <= MAX_TRAINED_NODES:
        parts["Graph2Vec"] = graph2vec(given, labels=labels, seed=seed)
    else:
        notice("Graph2Vec would train for long on this many nodes, so an SVD compresses the words.")
        parts["WL words"] = wl_embedding(given, labels=labels, seed=seed)
    options: dict[str, Any] = {}
    if search_steps(given.values()) > MAX_SEARCH_STEPS:
        notice("The graphs are large, so NEExT uses two rings, and no feature of shortest paths.")
        options = {"features": LOCAL_FEATURES, "rings": 2}
    with collect_notices():  # simple_features has told of any directions, loops and repeats.
        parts["NEExT"] = approximate_wasserstein(node_features(given, **options))
    return parts | {"combined": pd.concat(parts, axis=1)}
