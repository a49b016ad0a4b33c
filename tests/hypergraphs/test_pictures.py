"""What the pictures and explorers show is what the hypergraph holds."""

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.metrics import adjusted_mutual_info_score

import mnc
from mnc.core.notices import collect_notices


def test_each_hull_of_the_toy_encloses_exactly_its_members():
    toy = mnc.datasets.load("toy-hypergraph")
    xy = np.c_[toy.vs["x"], toy.vs["y"]]
    hulls = mnc.plot.hypergraph(toy).collections[-1].get_paths()
    inside = [Path(hull.vertices).contains_points(xy) for hull in hulls]
    assert np.array_equal(np.transpose(inside), toy.incidence().toarray())


def test_a_large_hypergraph_is_drawn_in_part_with_a_notice():
    h = mnc.models.h_abcd(600, seed=1)
    with collect_notices() as said:
        ax = mnc.plot.hypergraph(
            h, color=h.vs["community"], positions=np.c_[range(600), h.degree()]
        )
    assert f"{len(ax.collections[-1].get_paths())} hyperedges" in said[0]


def test_the_part_of_a_sparse_hypergraph_is_connected_and_has_whole_hyperedges():
    h = mnc.models.binomial_hypergraph(5000, p={3: 3e-7}, seed=1)
    nodes, edges = mnc.hypergraphs.dense_part(h, max_nodes=20, max_edges=20)
    part = h.select(edges, nodes=nodes)
    assert 18 <= len(nodes) <= 20
    assert part.edges == tuple(h.edges[e] for e in edges)
    assert mnc.hypergraphs.s_components(part).value_counts().max() >= 18


def own_hypergraphs():
    awkward = mnc.Hypergraph(["abc", "cba", "cd", "de", "e", "f", []], nodes="zabcdef")
    return [awkward, awkward.to_xgi(), mnc.Hypergraph([["$", "$x^{$", (1, 2)]], [2.5])]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["hypergraph_views", "s_components", "hypergraph_communities", "hypercore", "simpliciality"],
)
def test_explorers_take_a_hypergraph_of_ones_own(name):
    for h in own_hypergraphs():
        explorer = mnc.explore.catalogue()[name](h)
        for control in explorer.controls.values():
            last = control.options[-1][1] if hasattr(control, "options") else control.max
            control.value = last
            assert explorer.error is None
        exec(explorer.code, {})


def test_the_race_scores_a_partition_that_merges_true_communities():
    h = mnc.Hypergraph(["abcd", "efg", "hij"])
    h.vs["community"] = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3]
    expected = adjusted_mutual_info_score(h.vs["community"], list("aaaabbbccc"))
    scores = mnc.explore.hypergraph_communities(h).result.scores
    assert scores.loc["Leiden", "AMI"] == pytest.approx(expected)
