"""A graph's weights count unless they are turned off."""

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc import centrality
from mnc.core.notices import collect_notices

EDGES = [("a", "b", 100), ("b", "c", 1), ("c", "d", 100), ("d", "a", 1), ("a", "c", 1)]


@pytest.fixture
def G():
    graph = nx.Graph()
    graph.add_weighted_edges_from(EDGES)
    return graph


@pytest.mark.parametrize("options", [{}, {"weight": None}])
def test_the_default_is_that_of_networkx(G, options):
    weight = options.get("weight", "weight")
    pagerank = nx.pagerank(G, weight=weight, tol=1e-12, max_iter=1000)
    katz = nx.katz_centrality_numpy(G, 0.005, normalized=False, weight=weight)
    steps = centrality.power_steps(G, "pagerank", steps=200, **options)
    assert centrality.table(G, "pagerank", **options).pagerank.to_dict() == pytest.approx(pagerank)
    assert steps[200].to_dict() == pytest.approx(pagerank)
    assert centrality.katz(G, alpha=0.005, **options).to_dict() == pytest.approx(katz)
    assert centrality.leading_eigenvalue(G, **options) == pytest.approx(
        np.linalg.eigvalsh(nx.to_numpy_array(G, weight=weight)).max()
    )
    degrees = mnc.structure.degree_distribution(G, **options).index
    assert set(degrees) == {degree for _, degree in G.degree(weight=weight)}


def test_a_mixed_table_says_which_measures_used_the_weights(G):
    with collect_notices() as notices:
        centrality.table(G, ["pagerank", "harmonic", "coreness"])
        centrality.group_table(G, {"a"}, ["degree", "pagerank"])
        centrality.table(G, ["pagerank", "degree"])
        centrality.table(G, weight=None)
    assert notices == [
        "Edge weights are strengths in pagerank, but not in harmonic, coreness.",
        "Edge weights are strengths in pagerank, but not in degree.",
    ]


def test_measures_without_weights_do_not_read_them(G):
    plain = nx.Graph([(u, v) for u, v, _ in EDGES])
    G.edges["a", "b"]["weight"] = -1
    assert centrality.pandemic(G) == pytest.approx(centrality.pandemic(plain))
    assert centrality.table(G, "betweenness").equals(centrality.table(plain, "betweenness"))
    with pytest.raises(mnc.InputError, match="weight=None"):
        centrality.table(G)


def test_weighted_degrees_are_not_scaled_by_an_unweighted_star(G):
    with pytest.raises(mnc.InputError, match="weight=None"):
        centrality.centralization(G, scaled=True)
    assert centrality.centralization(G, scaled=True, weight=None) == pytest.approx(1 / 3)


@pytest.mark.parametrize("scale", [1, 0.001])
def test_explorers_use_the_weights_of_a_users_graph(scale):
    g = ig.Graph.TupleList([(u, v, w * scale) for u, v, w in EDGES], weights=True)
    pagerank = g.pagerank(weights="weight")
    assert mnc.explore.centralities(g).result.pagerank.tolist() == pytest.approx(pagerank)
    peeling = mnc.explore.core_peeling(g)
    assert peeling.result.k == pytest.approx(100 * scale)
    assert peeling.result.left[-1] == 4
