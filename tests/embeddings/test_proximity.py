import igraph as ig
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

import mnc
from mnc.embeddings import proximity

KARATE = ig.Graph.Famous("Zachary")


@pytest.fixture(params=[False, True], ids=["undirected", "directed"])
def weighted(request):
    G = nx.gnm_random_graph(25, 45, seed=3, directed=request.param)
    G.add_node(25)
    for i, edge in enumerate(G.edges):
        G.edges[edge]["w"] = 0.5 + i % 4
    return G


def test_matrix_measures_match_dense_formulas(weighted):
    a = nx.to_numpy_array(weighted, weight="w")
    alpha = 0.9 / np.abs(np.linalg.eigvals(a)).max()
    expected = [
        ("first_order", {}, a),
        ("second_order", {}, cosine_similarity(a)),
        ("kth_order", {"order": 1}, a),
        ("kth_order", {"order": 4}, cosine_similarity(cosine_similarity(cosine_similarity(a)))),
        ("common_neighbours", {}, a @ a),
        ("katz", {"alpha": alpha}, np.linalg.inv(np.eye(26) / alpha - a) @ a),
    ]
    for measure, options, table in expected:
        found = proximity(weighted, measure, weight="w", **options)
        assert np.allclose(found, table, atol=1e-7), measure


def test_pagerank_columns_match_networkx_with_dead_ends(weighted):
    found = proximity(weighted, "pagerank", alpha=0.85, weight="w")
    anywhere = dict.fromkeys(weighted, 1)
    for seed in (0, 7, 25):
        column = nx.pagerank(weighted, 0.85, {seed: 1}, 500, 1e-12, weight="w", dangling=anywhere)
        assert found[seed].to_dict() == pytest.approx(column, abs=1e-8)


def test_simrank_matches_networkx(weighted):
    expected = nx.simrank_similarity(weighted, importance_factor=0.8, tolerance=1e-10)
    table = [list(row.values()) for row in expected.values()]
    assert np.allclose(proximity(weighted, "simrank"), table, atol=1e-4)


def test_adamic_adar_matches_igraph():
    assert np.allclose(proximity(KARATE, "adamic_adar"), KARATE.similarity_inverse_log_weighted())


def test_a_table_wider_than_one_block():
    g = ig.Graph.Ring(300)
    assert np.array_equal(proximity(g, "first_order"), g.get_adjacency_sparse().toarray())


def test_the_default_katz_decay_shrinks_to_fit_a_dense_graph():
    # K_201 has λ = 200, where the usual 0.01 diverges. At α = 1/(2λ) every row sums to 1.
    assert np.allclose(proximity(ig.Graph.Full(201), "katz").sum(axis=1), 1)


@pytest.mark.parametrize(
    ("graph", "measure", "options", "message"),
    [
        (KARATE, "katz", {"alpha": 0.2}, "below 0.149"),
        (ig.Graph.Star(5), "katz", {"alpha": 0.5}, "below 0.5"),
        (KARATE, "simrank", {"alpha": 1}, "below 1"),
        (KARATE, "pagerank", {"alpha": 1 - 1e-9}, "at most 0.995"),
        (KARATE, "first_order", {"alpha": 0.1}, "no alpha"),
        (KARATE, "page rank", {}, "Did you mean 'pagerank'"),
        (ig.Graph.Ring(5001), "katz", {}, "at most 5,000"),
    ],
)
def test_what_is_undefined_is_refused(graph, measure, options, message):
    with pytest.raises(mnc.InputError, match=message):
        proximity(graph, measure, **options)
