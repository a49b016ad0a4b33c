import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

from mnc.graph_embeddings import node_features, simple_features


def mixed_graphs():
    graphs = [nx.gnm_random_graph(14, m, seed=m) for m in (8, 14, 30, 60)]
    graphs += [nx.karate_club_graph(), nx.grid_2d_graph(3, 4), nx.cycle_graph(7), nx.path_graph(2)]
    graphs[4] = nx.Graph(graphs[4].edges)  # without its weights
    return {f"graph {9 - i}": G for i, G in enumerate(graphs)}


def local_efficiency(G):
    def at(v):
        rows = dict(nx.shortest_path_length(G.subgraph(G[v]))).values()
        lengths = [d for row in rows for d in row.values() if d]
        return 1 / np.mean(lengths) if lengths else 0

    return {v: at(v) for v in G}


ORACLES = {
    "pagerank": lambda G: nx.pagerank(G, tol=1e-12, max_iter=1000),
    "degree": lambda G: dict(G.degree),
    "degree_centrality": nx.degree_centrality,
    "closeness": nx.closeness_centrality,
    "betweenness": nx.betweenness_centrality,
    "load": nx.load_centrality,
    "eigenvector": lambda G: nx.eigenvector_centrality(G, tol=1e-4, max_iter=2000),
    "clustering": nx.clustering,
    "local_efficiency": local_efficiency,
}


@pytest.mark.parametrize("feature", [*ORACLES, "expansion"])
def test_node_features_match_networkx(feature):
    graphs, expected = mixed_graphs(), []
    for G in graphs.values():
        values = ORACLES.get(feature, nx.degree)(G)
        for v in G:
            rings = [nx.descendants_at_distance(G, v, h) for h in range(6)]
            row = [np.mean([values[u] for u in ring]) if ring else 0 for ring in rings[:5]]
            if feature == "expansion":
                d = 2 * G.size() / len(G)
                row = [len(rings[h + 1]) / len(rings[h]) / d if rings[h] else 0 for h in range(5)]
            expected.append(row)
    table = node_features(graphs, standardize=False)
    assert table.index.tolist() == [(name, v) for name, G in graphs.items() for v in G]
    found = table[[f"{feature}_{h}" for h in range(5)]].to_numpy()
    assert found == pytest.approx(np.array(expected), abs=1e-9)


def test_searches_cut_into_pieces_give_the_same(monkeypatch):
    whole = node_features(mixed_graphs())
    monkeypatch.setattr("mnc.graph_embeddings._kernels.searches.STEPS_PER_CALL", 300)
    monkeypatch.setattr("mnc.core.brandes.ARCS_PER_CALL", 300)
    pd.testing.assert_frame_equal(node_features(mixed_graphs()), whole)


def test_columns_are_standardised_over_all_graphs_and_constants_become_zero():
    table = node_features(mixed_graphs())
    assert table.mean().abs().max() < 1e-9
    assert table.std(ddof=0).tolist() == pytest.approx([1] * 50)
    assert not node_features([ig.Graph.Ring(11)] * 3).any(axis=None)


def test_ones_own_attribute_is_averaged_over_rings():
    path = ig.Graph([(0, 1), (1, 2)], vertex_attrs={"mass": [12, 14, 16]})
    table = node_features([path], features=[], attributes="mass", rings=3, standardize=False)
    assert table.to_numpy().tolist() == [[12, 14, 16], [14, 14, 0], [16, 14, 12]]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_simple_features_match_networkx():
    graphs = mixed_graphs()
    table = simple_features(graphs)
    for name, G in graphs.items():
        row = [len(G), G.size(), nx.density(G), nx.degree_assortativity_coefficient(G)]
        for levels in (dict(G.degree), nx.core_number(G)):
            row += [np.mean(np.minimum(list(levels.values()), 3) == k) for k in (1, 2, 3)]
        assert table.loc[name].tolist() == pytest.approx(np.nan_to_num(row))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", [simple_features, node_features])
def test_odd_graphs(method, capsys):
    tiny = [ig.Graph(1), ig.Graph(3)]
    assert np.isfinite(method(tiny)).all(axis=None)
    messy = ig.Graph([(0, 1), (1, 0), (1, 1), (1, 2)])
    pd.testing.assert_frame_equal(method([messy]), method([ig.Graph([(0, 1), (1, 2)])]))
    assert "Left out 1 loop and 1 repeated edge" in capsys.readouterr().err
    assert messy.ecount() == 4
    arcs = method([*tiny, nx.DiGraph([(0, 1), (1, 0), (2, 1)])])
    pd.testing.assert_frame_equal(arcs, method([*tiny, nx.path_graph(3)]))
    assert "directions are ignored" in capsys.readouterr().err
