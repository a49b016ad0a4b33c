"""Chapter 9's node features beside NEExT, on one thread, and Graph2Vec beside gensim."""

import logging

import igraph as ig
import numpy as np
import pandas as pd
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from NEExT import NEExT
from NEExT.io import GraphIO
from timing import compare

import mnc
from mnc import graph_embeddings as ge
from mnc.graph_embeddings._union import Union

# In the order of mnc's columns.
NEEXT_FEATURES = [
    "page_rank",
    "lsme",
    "degree_centrality",
    "closeness_centrality",
    "betweenness_centrality",
    "load_centrality",
    "eigenvector_centrality",
    "clustering_coefficient",
    "local_efficiency",
    "basic_expansion",
]


def neext_job(graphs, back_end):
    tool, union = NEExT(log_level="ERROR"), Union(graphs)
    collection = GraphIO().load_from_dfs(
        pd.DataFrame(union.edges, columns=["src_node_id", "dest_node_id"]),
        pd.DataFrame({"node_id": range(union.n), "graph_id": union.owner}),
        graph_type=back_end,
        filter_largest_component=False,
    )

    def job():
        found = tool.compute_node_features(
            collection, NEEXT_FEATURES, 5, normalize_features=False, show_progress=False, n_jobs=1
        )
        columns = [f"{name}_{ring}" for name in NEEXT_FEATURES for ring in range(5)]
        return back_end, found.features_df.sort_values(["graph_id", "node_id"])[columns].to_numpy()

    return job


def same_features(ours, theirs):
    # NEExT's igraph back end scales its centralities differently, and has no load.
    back_end, table = theirs
    columns = slice(None) if back_end == "networkx" else slice(0, 15)
    return np.allclose(ours.to_numpy()[:, columns], table[:, columns], atol=1e-4)


def gensim_job(graphs):
    words = ge.wl_words(graphs, labels="atom").astype(str)
    words = words + [f"/{r}" for r in words]
    documents = [TaggedDocument(list(w.to_numpy().ravel()), [i]) for i, w in words.groupby("graph")]
    options = {"dm": 0, "min_count": 5, "sample": 1e-4, "workers": 1, "epochs": 20}
    return lambda: Doc2Vec(documents, vector_size=64, **options).dv.vectors


def main():
    logging.disable(logging.WARNING)
    nci1 = mnc.datasets.load("nci1")
    with mnc.seeded(1):
        social = [ig.Graph.Barabasi(300, 3) for _ in range(2)]
    inputs = {"200 NCI1 graphs": nci1.sample(200, seed=1), "2 graphs of 300 nodes": social}
    for name, graphs in inputs.items():
        compare(
            f"Node features, {name}",
            lambda graphs=graphs: ge.node_features(graphs, standardize=False),
            {f"NEExT on {end}": neext_job(graphs, end) for end in ("networkx", "igraph")},
            target=10,
            same=same_features,
        )

    def auc(vectors):
        return ge.classify(vectors, nci1.labels, seed=321).auc

    compare(
        "Graph2Vec, NCI1, 20 epochs",
        lambda: ge.graph2vec(nci1, labels="atom", epochs=20, seed=1),
        {"gensim, given the words": gensim_job(nci1)},
        target=2,
        same=lambda ours, theirs: auc(ours) > auc(theirs) - 0.02,
    )


if __name__ == "__main__":
    main()
