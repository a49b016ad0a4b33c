import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import mnc
from mnc.centrality import delta, katz, leading_eigenvalue, power_steps, table


def scaled(scores):
    return {node: value / max(scores.values()) for node, value in scores.items()}


@pytest.mark.parametrize("weight", [None, "w"])
def test_matrix_measures_match_networkx(scattered, weight):
    G = scattered
    found = table(G, ["katz", "pagerank"], weight=weight, alpha=0.05, damping=0.7)
    assert found["katz"].to_dict() == pytest.approx(
        nx.katz_centrality_numpy(G, 0.05, normalized=False, weight=weight)
    )
    assert found["pagerank"].to_dict() == pytest.approx(
        nx.pagerank(G, 0.7, weight=weight, tol=1e-13, max_iter=1000)
    )
    components = nx.strongly_connected_components if G.is_directed() else nx.connected_components
    giant = G.subgraph(max(components(G), key=len))
    assert table(giant, "eigenvector", weight=weight)["eigenvector"].to_dict() == pytest.approx(
        scaled(nx.eigenvector_centrality_numpy(giant, weight=weight))
    )


@pytest.mark.parametrize("weight", [None, "w"])
def test_degrees_hits_and_eigenvalue_match_the_dense_formulas(scattered, weight):
    A = nx.to_numpy_array(scattered, weight=weight)
    found = table(scattered, mnc.centrality.MEASURES[:8], weight=weight)
    into, out_of = A.sum(axis=0) / A.max() / 16, A.sum(axis=1) / A.max() / 16
    hub = np.abs(np.linalg.eigh(A @ A.T)[1][:, -1])
    expected = {
        "in_degree": into,
        "out_degree": out_of,
        "degree": (into + out_of) / 2,
        "hub": hub / hub.max(),
        "authority": A.T @ hub / (A.T @ hub).max(),
    }
    for name, values in expected.items():
        assert found[name].to_numpy() == pytest.approx(values, abs=1e-9), name
    assert leading_eigenvalue(scattered, weight=weight) == pytest.approx(
        np.abs(np.linalg.eigvals(A)).max()
    )


def test_weights_of_at_most_one_are_not_scaled():
    g = ig.Graph([(0, 1), (1, 2)], edge_attrs={"w": [0.5, 0.25]})
    assert table(g, "degree", weight="w")["degree"].tolist() == [0.25, 0.375, 0.125]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.filterwarnings("ignore:More than 30% of hub")
def test_loops_and_repeats_count_as_in_igraph(directed):
    with mnc.seeded(2):
        g = ig.Graph.Erdos_Renyi(300, m=1500, directed=directed).components().giant()
        g.add_edges([(0, 0), (5, 5), *g.get_edgelist()[:20]])
        expected = {"eigenvector": g.eigenvector_centrality()}
        if directed:
            expected |= {"hub": g.hub_score(), "authority": g.authority_score()}
    for name, values in table(g, expected).items():
        assert values.tolist() == pytest.approx(expected[name], abs=1e-9)


def test_a_long_path_has_a_sine_for_its_eigenvector():
    n = 2001
    found = table(ig.Graph.Ring(n, circular=False), "eigenvector")["eigenvector"]
    assert found.to_numpy() == pytest.approx(
        np.sin(np.pi * np.arange(1, n + 1) / (n + 1)), abs=1e-7
    )


@pytest.mark.parametrize("n", [7, 90, 600])
def test_a_weighted_one_way_ring_has_the_geometric_mean_for_its_eigenvalue(n):
    g = ig.Graph.Ring(n, directed=True)
    g.es["w"] = w = np.random.default_rng(n).uniform(1, 3, n)
    value = np.exp(np.log(w).mean())
    assert leading_eigenvalue(g, weight="w") == pytest.approx(value)
    x = katz(g, alpha=0.999 / value, weight="w").to_numpy()
    assert np.roll(x, -1) == pytest.approx(1 + 0.999 / value * w * x)


@pytest.mark.parametrize("clique", [10, 60, 150])
def test_twin_cliques_far_apart_score_alike(clique):
    found = table(nx.barbell_graph(clique, 30), "eigenvector")["eigenvector"].to_numpy()
    assert found == pytest.approx(found[::-1], abs=1e-6)


def test_katz_on_a_deep_acyclic_graph_counts_its_walks():
    g = ig.Graph.Full_Citation(150, directed=True)
    assert np.sort(katz(g, alpha=0.5)) == pytest.approx(1.5 ** np.arange(150))


def test_nodes_that_are_alike_tie_exactly():
    found = table(ig.Graph.Lattice([13, 13], circular=False), mnc.centrality.MEASURES)
    assert found.to_numpy().tolist() == found.to_numpy()[::-1].tolist()


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("measure", ["eigenvector", "katz", "pagerank", "hub", "authority"])
def test_power_iteration_ends_at_the_table(measure, lazy):
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(30, m=90, directed=True)
    g = g.components().giant() if measure == "eigenvector" else g
    g.es["w"] = range(1, g.ecount() + 1)
    last = power_steps(g, measure, steps=400, lazy=lazy, weight="w")[400]
    assert last.to_numpy() == pytest.approx(table(g, measure, weight="w")[measure], abs=1e-8)


def test_only_the_lazy_iteration_settles_on_a_star():
    star = ig.Graph.Star(5)
    assert power_steps(star, steps=41).loc[1, 40:].tolist() == [1, 0.25]
    assert power_steps(star, steps=41, lazy=True).loc[1, 40:].tolist() == pytest.approx([0.5, 0.5])


def test_pandemic_delta_equals_closing_each_node(scattered):
    scattered.add_edge("v0", "v0")
    found = mnc.centrality.pandemic_delta(scattered, alpha=0.12)
    expected = delta(scattered, lambda g: mnc.centrality.pandemic(g, alpha=0.12))
    assert found.to_dict() == pytest.approx(expected.to_dict())


def test_the_pandemic_on_a_regular_graph_is_a_geometric_series():
    ring = ig.Graph.Ring(150)
    assert mnc.centrality.pandemic(ring, alpha=0.4) == pytest.approx(1 / (1 - 0.8))
    left = mnc.centrality.pandemic(ig.Graph.Ring(149, circular=False) + 1, alpha=0.4)
    assert mnc.centrality.pandemic_delta(ring, alpha=0.4).tolist() == pytest.approx(
        [1 - left / 5] * 150
    )


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weight", [None, "weight"])
def test_large_graphs_agree_with_plain_power_iteration_on_every_call(directed, weight):
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(300, m=2000, directed=directed)
    g.add_edges([(0, 0), (1, 2), (1, 2)])
    g.es["weight"] = np.random.default_rng(1).uniform(0.5, 2, g.ecount()).tolist()
    tails, heads = np.array(g.get_edgelist()).T
    matrix = np.zeros((300, 300))
    np.add.at(matrix, (tails, heads), g.es[weight] if weight else 1)
    matrix = sparse.csr_array(matrix if directed else matrix + matrix.T)
    steps = {
        "eigenvector": lambda x: matrix.T @ x,
        "hub": lambda x: matrix @ (matrix.T @ x),
        "authority": lambda x: matrix.T @ (matrix @ x),
    }
    found = mnc.centrality.table(g, steps.keys(), weight=weight)
    assert found.equals(mnc.centrality.table(g, steps.keys(), weight=weight))
    for measure, step in steps.items():
        x = np.ones(300)
        for _ in range(100):
            x = step(x / x.max())
        assert np.allclose(found[measure], x / x.max(), rtol=0, atol=1e-9)
