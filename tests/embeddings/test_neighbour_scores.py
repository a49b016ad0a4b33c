import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import mnc
from mnc.embeddings import hide_edges, neighbour_scores, predict_links, suggest_links


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(neighbour_scores, "PATHS_AT_ONCE", 200)


@pytest.mark.parametrize("top", [1, 25, 10**6])
def test_suggestions_are_networkxs_best(top):
    G = nx.les_miserables_graph()
    scores = {frozenset([u, v]): s for u, v, s in nx.adamic_adar_index(G) if s}
    found = suggest_links(G, top=top, seed=1)
    assert found["score"].tolist() == pytest.approx(sorted(scores.values(), reverse=True)[:top])
    pairs = list(map(frozenset, zip(found["source"], found["target"], strict=True)))
    assert found["score"].tolist() == pytest.approx([scores.pop(pair) for pair in pairs])


def test_two_mode_suggestions_cross_the_sides_and_count_paths():
    G = nx.davis_southern_women_graph()
    women, parties = G.graph["top"], G.graph["bottom"]
    paths = {
        (u, v): len(list(nx.all_simple_paths(G, u, v, 3)))
        for u in women
        for v in parties
        if v not in G[u]
    }
    found = suggest_links(G, top=20, measure="common_neighbours", seed=1)
    assert found["score"].tolist() == sorted(paths.values(), reverse=True)[:20]
    assert all(paths[u, v] == score for u, v, score in found.to_numpy())


def test_a_hub_does_not_make_it_list_every_pair():
    found = suggest_links(ig.Graph.Star(100_001), top=3, seed=1)
    assert found["score"].tolist() == pytest.approx([1 / math.log(100_000)] * 3)


def test_the_baselines_are_networkxs_on_the_seen_graph():
    g = ig.Graph.from_networkx(nx.les_miserables_graph())
    seen = hide_edges(g, share=0.2, seed=1)
    result = predict_links(g, seen, np.random.default_rng(1).random((77, 2)), seed=1)
    G, pairs = seen.to_networkx(vertex_attr_hashable=None), result.pairs[["u", "v"]].to_numpy()
    for name, scores in {
        "common_neighbours": [len(nx.common_neighbors(G, u, v)) for u, v in pairs],
        "adamic_adar": [round(s, 9) for *_, s in nx.adamic_adar_index(G, pairs)],
        "degree_product": [s for *_, s in nx.preferential_attachment(G, pairs)],
    }.items():
        assert result.baselines[name] == pytest.approx(roc_auc_score(result.pairs["edge"], scores))
        assert name in repr(result)


@pytest.mark.parametrize("edges", [300, 2000])
def test_knowing_the_sides_predicts_nothing(edges):
    with mnc.seeded(1):
        g = ig.Graph.Random_Bipartite(100, 100, m=edges)
    sides = np.array(g.vs["type"], dtype=float)
    assert predict_links(g, hide_edges(g, seed=1), 2 * sides - 1 + 0.1, seed=1).auc == 0.5


def test_suggestions_show_the_labels_beside_the_ids():
    g = ig.Graph([(0, 1), (1, 2)], vertex_attrs={"name": ["7", "8", "9"], "label": list("ABC")})
    best = suggest_links(g).drop(columns="score").iloc[0].to_dict()
    assert best == {"source": "7", "target": "9", "source_label": "A", "target_label": "C"}
