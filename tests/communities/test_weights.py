"""Weights count by default, and opposite arcs are one edge, in every method of chapters 5 and 8."""

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc import communities, overlapping
from mnc.communities import detect, modularity
from mnc.communities.detection import METHODS, WITH_DIRECTION
from mnc.core.notices import collect_notices

FIVE_EDGES = [("a", "b", 100), ("b", "c", 1), ("c", "d", 100), ("d", "a", 1), ("a", "c", 1)]
G = nx.Graph()
G.add_weighted_edges_from(FIVE_EDGES)
PAIRS = [set("ab"), set("cd")]


@pytest.mark.parametrize("method", [m for m in METHODS if m != "ravasz"])
def test_two_heavy_edges_are_two_communities(method):
    assert detect(G, method, seed=1).tolist() == [0, 0, 1, 1]


def test_scores_use_the_weights_unless_told_not_to():
    assert modularity(G, PAIRS) == pytest.approx(nx.community.modularity(G, PAIRS))
    assert modularity(G, PAIRS, weight=None) == pytest.approx(2 / 5 - 1 / 2)
    assert communities.node_scores(G, PAIRS)["internal"].tolist() == [100] * 4
    assert communities.summary(G, PAIRS, weight=None)["internal"].tolist() == [2, 2]
    row = communities.reliability(G, "leiden", seed=1).loc["leiden"]
    assert row["modularity"] == pytest.approx(nx.community.modularity(G, PAIRS))
    assert overlapping.refine(G, PAIRS) == overlapping.ego_splitting(G, min_size=2, seed=1) == PAIRS
    assert overlapping.refine(G, PAIRS, weight=None) != PAIRS


def test_ravasz_says_that_only_its_scores_are_weighted():
    with collect_notices() as notices:
        tree = communities.hierarchy(G, "ravasz", seed=1)
    assert "merges ignore the weights" in notices[0]
    assert (tree.merges == communities.hierarchy(G, "ravasz", weight=None, seed=1).merges).all()
    assert tree.modularity[4] == pytest.approx(nx.community.modularity(G, [{v} for v in G]))


@pytest.mark.parametrize("weighted", [False, True])
def test_opposite_arcs_are_one_edge(weighted):
    plain = mnc.datasets.load("karate")
    edges = plain.get_edgelist()
    arcs = ig.Graph(edges + [(v, u) for u, v in edges[:30]], directed=True)
    if weighted:
        arcs.es["weight"], plain.es["weight"] = 1, [2] * 30 + [1] * 48
    club = plain.vs["community"]
    for method in sorted(set(METHODS) - {*WITH_DIRECTION, "girvan_newman"}):
        assert detect(arcs, method, seed=1).tolist() == detect(plain, method, seed=1).tolist()
    for score in (communities.map_equation, communities.summary):
        assert np.array_equal(score(arcs, club), score(plain, club))
    assert overlapping.refine(arcs, club) == overlapping.refine(plain, club)
    weights = communities.ecg(plain, seed=1).weights.tolist()
    assert communities.ecg(arcs, seed=1).weights.tolist() == weights + weights[:30]


@pytest.mark.parametrize(
    ("name", "controls", "score"),
    [
        ("louvain_levels", {}, lambda r: r.modularity),
        ("dendrogram_cut", {"clusters": 2}, lambda r: r.modularity),
        ("resolution_limit", {}, lambda r: modularity(G, r.found)),
        ("benchmark_noise", {"noise": 0}, lambda r: modularity(r.g, r.found)),
    ],
)
def test_explorers_find_the_weighted_modularity(name, controls, score):
    explorer = getattr(mnc.explore, name)(G)
    for control, value in controls.items():
        explorer.controls[control].value = value
    assert score(explorer.result) == pytest.approx(nx.community.modularity(G, PAIRS))
