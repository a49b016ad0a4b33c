from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import stats

import mnc
from mnc import robustness

SCORES = {
    "degree": lambda G: dict(G.degree),
    "betweenness": lambda G: nx.betweenness_centrality(G, normalized=False),
}
GRAPHS = {
    **{f"{m} random edges": nx.gnm_random_graph(40, m, seed=m) for m in (25, 45, 60, 150)},
    "lattice": nx.grid_2d_graph(5, 6),
    "tree": nx.balanced_tree(3, 3),
    "barbell": nx.barbell_graph(5, 4),
    "karate": nx.relabel_nodes(nx.karate_club_graph(), lambda v: 7 * v % 34),
}
each_graph = pytest.mark.parametrize("G", GRAPHS.values(), ids=list(GRAPHS))


def sizes_without(G, nodes):
    return sorted(map(len, nx.connected_components(G.subgraph(set(G) - set(nodes)))), reverse=True)


@each_graph
@pytest.mark.parametrize("strategy", SCORES)
def test_every_victim_has_the_highest_score_in_what_is_left(G, strategy):
    left = G.copy()
    for victim in robustness.removal_order(G, strategy, seed=1):
        scores = SCORES[strategy](left)
        assert scores[victim] == pytest.approx(max(scores.values()), rel=1e-9)
        left.remove_node(victim)
    assert len(left) == 0


@each_graph
@pytest.mark.parametrize("strategy", ["random", *SCORES])
def test_curves_equal_deleting_and_counting(G, strategy):
    order = robustness.removal_order(G, strategy, seed=2)
    sizes = [sizes_without(G, order[:k]) for k in range(len(G) + 1)]
    expected = [max(row, default=0) / len(G) for row in sizes]
    assert robustness.attack(G, strategy, seed=2).tolist() == expected
    assert (
        robustness.attack(G, strategy, fraction=0.5, seed=2).tolist() == expected[: len(G) // 2 + 1]
    )
    assert robustness.order_parameter(G, order[:7]).tolist() == expected[:8]
    for k in (0, 5, len(G)):
        assert robustness.component_sizes(G, order[:k]).tolist() == sizes[k]


@pytest.mark.parametrize(
    ("strategy", "graph", "outcomes"),
    [
        ("random", ig.Graph.Star(4), 12),
        ("degree", ig.Graph.Ring(6), 6 * 3),  # then any node but the two neighbours
        ("betweenness", ig.Graph.Ring(7), 7 * 2),  # then either middle of the path
        ("betweenness", ig.Graph.Full(4), 12),
    ],
)
def test_ties_are_broken_uniformly(strategy, graph, outcomes):
    rng, fraction = np.random.default_rng(0), 2 / graph.vcount()
    orders = [
        robustness.removal_order(graph, strategy, fraction=fraction, seed=rng) for _ in range(300)
    ]
    counts = Counter(map(tuple, orders))
    assert len(counts) == outcomes
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_scores_that_differ_only_by_rounding_tie():
    torus = ig.Graph.Lattice([5, 5])
    first = {
        robustness.removal_order(torus, "betweenness", fraction=0.04, seed=s)[0] for s in range(250)
    }
    assert len(first) == 25


def test_the_mean_of_many_runs_follows_percolation_theory():
    g = mnc.models.erdos_renyi_process(20_000, edges=40_000, seed=1)
    curve = robustness.attack(g, "random", runs=5, seed=1)
    for kept in (1, 0.7, 0.4):
        predicted = kept * mnc.models.giant_share(4 * kept)
        assert curve[round((1 - kept) * 20_000)] == pytest.approx(predicted, abs=0.01)


def test_direction_loops_and_repeats_change_nothing():
    clean = ig.Graph.Famous("Zachary")
    messy = ig.Graph(clean.get_edgelist() + [(11, 11), (11, 0)] * 20, directed=True)
    for strategy in SCORES:
        assert robustness.attack(messy, strategy, seed=1).equals(
            robustness.attack(clean, strategy, seed=1)
        )
    assert robustness.order_parameter(messy, range(34)).equals(
        robustness.order_parameter(clean, range(34))
    )
    assert robustness.component_sizes(messy, [0]).equals(robustness.component_sizes(clean, [0]))


def test_the_ends_of_the_range():
    assert robustness.attack(ig.Graph()).isna().tolist() == [True]
    assert robustness.attack(ig.Graph(4), fraction=0).to_dict() == {0: 0.25}
    assert robustness.attack(ig.Graph(100), fraction=0.29).index[-1] == 29


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda g: robustness.attack(g, "Betweeness"), "Did you mean 'betweenness'"),
        (lambda g: robustness.attack(g, fraction=40), "at most 1"),
        (lambda g: robustness.attack(g, runs=0), "at least 1"),
        (lambda g: robustness.order_parameter(g, ["a", "a"]), "'a' twice"),
        (lambda g: robustness.order_parameter(g, [0]), "no node 0.*Give names"),
        (lambda g: robustness.order_parameter(g, "degree"), "list of nodes"),
        (lambda g: robustness.component_sizes(g, [["a"]]), "flat list"),
        (lambda g: robustness.component_sizes(ig.Graph(2), [True, False]), "True"),
        (lambda g: robustness.attack(ig.Graph(100_001), "betweenness"), "100,000 nodes"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(mnc.InputError, match=words):
        call(ig.Graph.Formula("a-b-c"))


def test_the_iberian_grid_falls_as_under_igraph(real):
    g = real("grid-iberia")
    for victim in robustness.removal_order(g, "betweenness", fraction=0.01, seed=1):
        scores = g.betweenness()
        assert scores[g.vs.find(victim).index] == pytest.approx(max(scores))
        g.delete_vertices(victim)
