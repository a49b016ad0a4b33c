from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import spatial
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

import mnc
from mnc.graph_embeddings import graph2vec, wl_embedding, wl_kernel, wl_words


def labelled_graphs(directed=False):
    rng = np.random.default_rng(0)
    graphs = [nx.gnm_random_graph(12, 13, seed=seed, directed=directed) for seed in range(20)]
    graphs = [nx.relabel_nodes(G, lambda v: f"v{5 * v % 12}") for G in graphs]
    for G in graphs:
        nx.set_node_attributes(G, {v: str(rng.choice(["C", "N"], p=[0.8, 0.2])) for v in G}, "atom")
        nx.set_edge_attributes(G, {e: int(rng.random() < 0.2) for e in G.edges}, "bond")
    return graphs


def rooted_tree(G, v, depth, bond):
    """A node's word, spelt out in full."""
    if depth == 0:
        return G.nodes[v]["atom"]
    sides = [G.succ[v], G.pred[v]] if G.is_directed() else [G[v]]
    heard = [
        sorted((data.get(bond, 0), rooted_tree(G, u, depth - 1, bond)) for u, data in side.items())
        for side in sides
    ]
    return repr((rooted_tree(G, v, depth - 1, bond), heard))


def counts_of(graphs):
    documents = [Counter(rooted_tree(G, v, r, None) for v in G for r in range(3)) for G in graphs]
    return DictVectorizer(sparse=False).fit_transform(documents)


@pytest.mark.parametrize("bond", [None, "bond"])
@pytest.mark.parametrize("directed", [False, True])
def test_nodes_share_a_word_exactly_when_their_rooted_trees_agree(directed, bond):
    graphs = labelled_graphs(directed)
    words = wl_words(graphs, rounds=3, labels="atom", edge_labels=bond)
    assert words.index.tolist() == [(i, v) for i, G in enumerate(graphs) for v in G]
    for depth in range(4):
        trees = pd.Series([rooted_tree(G, v, depth, bond) for G in graphs for v in G])
        assert words[f"round_{depth}"].tolist() == pd.factorize(trees)[0].tolist()


def test_the_kernel_is_the_dot_product_of_word_counts():
    graphs = labelled_graphs()
    counts = counts_of(graphs)
    assert (wl_kernel(graphs, labels="atom", normalize=False) == counts @ counts.T).all(axis=None)
    cosines = 1 - spatial.distance.cdist(counts, counts, "cosine")
    assert wl_kernel(graphs, labels="atom").to_numpy() == pytest.approx(cosines)


def test_renumbering_nodes_changes_nothing_and_regular_graphs_look_alike():
    karate = ig.Graph.Famous("Zachary")
    shuffled = karate.permute_vertices(np.random.default_rng(0).permutation(34).tolist())
    kernel = wl_kernel([karate, shuffled, ig.Graph.Ring(6), ig.Graph.Ring(3) * 2], rounds=5)
    assert [kernel[0][1], kernel[2][3]] == pytest.approx([1, 1])
    assert kernel[0][2] < 0.9


def test_the_full_svd_keeps_the_tf_idf_products():
    graphs = labelled_graphs()
    counts = counts_of(graphs)
    common = counts[:, counts.sum(axis=0) >= 3]
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(common).toarray()
    vectors = wl_embedding(graphs, labels="atom", min_count=3, seed=1).to_numpy()
    assert vectors.shape == (20, 64)
    assert vectors @ vectors.T == pytest.approx(weighted @ weighted.T)


@pytest.mark.parametrize("method", [graph2vec, wl_embedding])
def test_the_nearest_graph_comes_from_the_same_model(method):
    models = [nx.gnm_random_graph, nx.barabasi_albert_graph, nx.watts_strogatz_graph]
    settings = [(40, 76), (40, 2), (40, 4, 0.2)]
    graphs = [f(*s, seed=i) for f, s in zip(models, settings, strict=True) for i in range(15)]
    vectors = method(graphs, dim=8, seed=1)
    nearest = spatial.distance.cdist(vectors, vectors, "cosine").argsort()[:, 1]
    assert (nearest // 15 == np.arange(45) // 15).mean() > 0.9
    pd.testing.assert_frame_equal(vectors, method(graphs, dim=8, seed=np.random.default_rng(1)))


@pytest.mark.parametrize("method", [graph2vec, wl_embedding])
def test_a_graph_of_rare_words_keeps_its_row(method, capsys):
    graphs = {"10": ig.Graph.Ring(8), "z": ig.Graph(1), "2": ig.Graph.Ring(9, circular=False)}
    vectors = method(graphs, dim=2, seed=1)
    assert vectors.index.tolist() == ["10", "z", "2"]
    assert vectors.any(axis=1).tolist() == [True, False, True]
    assert "zeros for 1 graph" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("graphs", "options", "cause"),
    [
        (ig.Graph.Ring(4), {}, r"write \[g\]"),
        (nx.path_graph(4), {}, r"write \[g\]"),
        ([], {}, "empty"),
        ({"a": ig.Graph(2), "b": "b.csv"}, {}, "Item 'b'.*igraph or networkx"),
        ([ig.Graph(2), ig.Graph()], {}, "Item 1.*at least 1 node"),
        (labelled_graphs(), {"labels": "atoms"}, "Did you mean 'atom'"),
        ([ig.Graph(2, vertex_attrs={"a": [1, None]})], {"labels": "a"}, "missing values"),
        ([ig.Graph(2, vertex_attrs={"a": [[1], [2]]})], {"labels": "a"}, "text or numbers"),
        ([ig.Graph.Ring(3)], {}, "Lower min_count"),
    ],
)
def test_bad_input_names_its_cause(graphs, options, cause):
    with pytest.raises(mnc.InputError, match=cause):
        graph2vec(graphs, **options)


def test_the_vocabulary_of_nci1(real):
    nci1 = real("nci1")
    assert wl_words(nci1, labels="atom").nunique().tolist() == [37, 292, 4058]
    assert sum(g.degree().count(0) for g in nci1) == 428
