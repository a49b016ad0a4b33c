import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_mutual_info_score, silhouette_score

import mnc
from mnc.embeddings import hide_edges, hope, k_leiden, predict_links, project


def edge_set(g):
    return set(g.get_edgelist())


def test_hiding_more_hides_the_same_edges_and_keeps_attributes():
    g = mnc.datasets.load("les-miserables")
    some, most = (hide_edges(g, share=share, seed=1) for share in (0.1, 0.5))
    assert edge_set(most) < edge_set(some) < edge_set(g)
    assert (most.ecount(), most.vs["name"]) == (127, g.vs["name"])
    assert most.es["weight"] == g.es[g.get_eids(most.get_edgelist())]["weight"]


def test_hiding_adds_up_the_weights_of_repeated_edges():
    g = ig.Graph([(0, 1), (0, 1), (1, 2), (2, 2)], edge_attrs={"weight": [1, 2, 5, 7]})
    assert hide_edges(g, share=0).es["weight"] == [3, 5]


def test_a_pair_is_hidden_only_if_neither_arc_is_seen():
    g = ig.Graph.Famous("Zachary").as_directed()
    seen = hide_edges(g, share=0.4, seed=1)
    pairs = predict_links(g, seen, hope(seen, dim=4), seed=1).pairs.query("edge")
    hidden = edge_set(g.as_undirected()) - edge_set(seen.as_undirected())
    assert set(zip(pairs["u"], pairs["v"], strict=True)) == hidden


def test_a_spared_forest_keeps_the_graph_whole():
    g = ig.Graph.Famous("Zachary")
    assert hide_edges(g, share=45 / 78, keep_connected=True, seed=1).is_tree()
    with pytest.raises(mnc.InputError, match="Only 45"):
        hide_edges(g, share=0.6, keep_connected=True)


@pytest.mark.parametrize("density", [0.05, 0.6])
@pytest.mark.parametrize("non_edges", ["uniform", "degree"])
def test_the_test_set_is_the_hidden_edges_and_true_non_edges(density, non_edges):
    G = nx.relabel_nodes(nx.gnp_random_graph(80, density, seed=1), lambda v: f"v{7 * v % 80}")
    hidden = list(G.edges)[::5]
    seen = nx.Graph()
    seen.add_nodes_from(sorted(G))
    seen.add_edges_from(nx.restricted_view(G, [], hidden).edges)
    result = predict_links(G, seen, hope(seen, dim=4), non_edges=non_edges, seed=1)
    yes, no = (result.pairs[result.pairs["edge"] == edge] for edge in (True, False))
    assert set(map(frozenset, yes[["u", "v"]].to_numpy())) == set(map(frozenset, hidden))
    others = set(map(frozenset, no[["u", "v"]].to_numpy()))
    assert len(others) == len(hidden)
    assert not any(G.has_edge(*pair) for pair in others)
    gaps = yes["probability"].to_numpy()[:, None] - no["probability"].to_numpy()
    assert result.auc == pytest.approx((np.sign(gaps).mean() + 1) / 2)


def test_a_random_graph_is_unpredictable_unless_the_answers_leak():
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(250, m=2000)
    seen = hide_edges(g, share=0.2, seed=1)
    honest, leaked = (mnc.embeddings.laplacian_eigenmaps(h, dim=40) for h in (seen, g))
    assert predict_links(g, seen, honest, seed=1).auc == pytest.approx(0.5, abs=0.06)
    assert predict_links(g, seen, leaked, seed=1).auc > 0.85


def test_degrees_alone_beat_uniform_non_edges_but_not_those_drawn_by_degree():
    g = mnc.models.chung_lu(np.geomspace(0.3, 100, 1500), seed=1)
    seen = hide_edges(g, seed=1)
    assert predict_links(g, seen, seen.degree(), seed=1).auc > 0.85
    fair = predict_links(g, seen, seen.degree(), non_edges="degree", seed=1)
    assert fair.auc == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("operator", ["hadamard", "l1", "l2"])
def test_the_embeddings_scale_does_not_matter(operator):
    g = ig.Graph.Full(12) + ig.Graph.Full(12)
    seen = hide_edges(g, seed=1)
    tiny = 1e-9 * hope(seen, dim=2)
    assert predict_links(g, seen, tiny, operator=operator, seed=1).accuracy == 1


def test_a_senseless_split_is_refused():
    ring, full, x = ig.Graph.Ring(6), ig.Graph.Full(6), np.eye(6)
    for graph, seen, message in [
        (ring, ring, "must be hidden"),
        (ring, full, "some of its edges"),
        (full, ring, "no non-edge"),
    ]:
        with pytest.raises(mnc.InputError, match=message):
            predict_links(graph, seen, x)


def test_k_leiden_finds_planted_communities_and_follows_weights():
    g, groups = ig.Graph.Full(30), np.arange(30) % 3
    g.es["w"] = [1 if groups[u] == groups[v] else 0.05 for u, v in g.get_edgelist()]
    found = k_leiden(g, hope(g, dim=3, weight="w"), weight="w", seed=1)
    assert adjusted_mutual_info_score(groups, found) == pytest.approx(1)


def test_pca_keeps_the_distances_of_a_flat_cloud():
    rng = np.random.default_rng(1)
    flat = pd.DataFrame(rng.normal(size=(20, 2)) @ rng.normal(size=(2, 6)), index=range(20, 0, -1))
    assert np.allclose(pdist(project(flat)), pdist(flat))
    assert project(flat).index.equals(flat.index)
    assert project(flat[[0]], method="umap").to_numpy().tolist() == [[x, 0] for x in flat[0]]


@pytest.mark.parametrize("method", ["pca", "tsne", "umap"])
def test_projections_keep_clusters_apart_even_with_few_points(method):
    groups = np.arange(14) % 2
    points = np.random.default_rng(1).normal(size=(14, 5)) + 20 * groups[:, None]
    assert silhouette_score(project(points, method=method, seed=1), groups) > 0.5
