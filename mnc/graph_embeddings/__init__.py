"""One vector for each graph of a collection, and classification by those vectors (chapter 9)."""

from mnc.graph_embeddings._classify import Classification, auc_interval, classify
from mnc.graph_embeddings._graph2vec import graph2vec
from mnc.graph_embeddings._node_features import node_features
from mnc.graph_embeddings._represent import represent
from mnc.graph_embeddings.collection import Collection, graph_labels, model_example
from mnc.graph_embeddings.simple_statistics import simple_features
from mnc.graph_embeddings.wasserstein import approximate_wasserstein, linear_transport
from mnc.graph_embeddings.weisfeiler_lehman import wl_embedding, wl_kernel, wl_words

__all__ = [
    "Classification",
    "Collection",
    "approximate_wasserstein",
    "auc_interval",
    "classify",
    "graph2vec",
    "graph_labels",
    "linear_transport",
    "model_example",
    "node_features",
    "represent",
    "simple_features",
    "wl_embedding",
    "wl_kernel",
    "wl_words",
]
