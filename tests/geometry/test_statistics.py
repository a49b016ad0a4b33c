import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.geometry import statistics, triangle_statistics, weighted_triangles


def clustered(seed):
    G = nx.powerlaw_cluster_graph(120, 3, 0.5, seed=seed)
    G.add_edges_from([(0, "leaf")])
    G.add_node("isolated")
    return G


@pytest.mark.parametrize("seed", range(5))
def test_w_is_a_sixth_of_the_trace_of_the_cubed_walk_matrix(seed):
    A = nx.to_numpy_array(clustered(seed))
    P = A / np.maximum(A.sum(axis=1, keepdims=True), 1)
    assert weighted_triangles(clustered(seed)) == pytest.approx(np.trace(P @ P @ P) / 6, rel=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_triangles_and_clustering_match_networkx(seed):
    G = clustered(seed)
    found = triangle_statistics(G)
    assert found["triangles"] == sum(nx.triangles(G).values()) / 3
    assert found["clustering"] == pytest.approx(nx.average_clustering(G), rel=1e-12)
    assert found["weighted_triangles"] == weighted_triangles(G)
    assert (found["nodes"], found["edges"]) == (len(G), G.size())


def test_closed_forms():
    for k in range(2, 9):
        assert weighted_triangles(ig.Graph.Full(k)) == pytest.approx(math.comb(k, 3) / (k - 1) ** 3)
    assert weighted_triangles(ig.Graph.Full(3) * 50) == pytest.approx(150 / 24)
    assert weighted_triangles(ig.Graph.Full_Bipartite(5, 7)) == 0
    assert weighted_triangles(ig.Graph()) == 0
    assert triangle_statistics(ig.Graph())[["clustering", "baseline"]].isna().all()


def test_degrees_are_taken_after_simplifying(capsys):
    messy = ig.Graph([(0, 1), (1, 0), (1, 2), (2, 0), (2, 2)], directed=True)
    assert weighted_triangles(messy) == 1 / 8
    assert "1 loop" in capsys.readouterr().err


def test_a_hub_of_huge_degree_overflows_nothing():
    n = 70_001
    found = triangle_statistics(ig.Graph.Star(n) + [(v, v + 1) for v in range(1, n, 2)])
    assert found["weighted_triangles"] == pytest.approx(1 / 8)
    assert found["clustering"] == pytest.approx((n - 1 + 1 / (n - 2)) / n, rel=1e-12)


def test_work_in_pieces_changes_nothing(monkeypatch):
    whole = triangle_statistics(clustered(1))
    monkeypatch.setattr(statistics, "EDGES_AT_ONCE", 0)
    monkeypatch.setattr(statistics, "NODES_PER_READ", 7)
    monkeypatch.setattr("mnc.core.triangles.STEPS_PER_CALL", 30)
    assert triangle_statistics(clustered(1)).to_dict() == pytest.approx(whole.to_dict())


def test_the_baseline_is_the_mean_w_of_random_graphs_with_those_degrees():
    with mnc.seeded(1):
        graphs = [ig.Graph.Degree_Sequence([1, 2, 3, 6] * 100, method="configuration_simple")
                  for _ in range(300)]  # fmt: skip
    w = [weighted_triangles(g) for g in graphs]
    assert np.mean(w) == pytest.approx(
        triangle_statistics(graphs[0])["baseline"], abs=4 * np.std(w) / 300**0.5
    )


def test_github(real):
    found = triangle_statistics(real("github"))
    assert found["triangles"] == 523_810
    assert found["weighted_triangles"] == pytest.approx(9.7731162583822, rel=1e-12)
