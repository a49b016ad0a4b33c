import numpy as np
import pytest

import mnc


def test_walks_on_a_weighted_graph_step_as_predicted():
    g = mnc.datasets.load("les-miserables")
    weighted = mnc.explore.biased_walks(g).result
    assert weighted.steps == pytest.approx(weighted.expected, abs=0.02)  # 4 standard errors
    del g.es["weight"]
    assert np.abs(weighted.expected - mnc.explore.biased_walks(g).result.expected).max() > 0.03


def test_messages_reach_one_hop_a_layer_and_end_in_proportion_to_strength():
    g = mnc.datasets.load("les-miserables")
    explorer = mnc.explore.message_passing(g)
    hops = np.array(g.distances(explorer.result.node)[0])
    for layers in range(4):
        explorer.controls["layers"].value = layers
        assert np.array_equal(explorer.result.voices > 0, hops <= layers)
    g = mnc.communities.ring_of_cliques(2, 3)
    g.vs["community"], g.es["weight"] = [0, 0, 0, 1, 1, 1], range(1, g.ecount() + 1)
    explorer = mnc.explore.message_passing(g)
    explorer.controls["layers"].value = 30
    strengths = np.array(g.strength(weights="weight"))
    assert explorer.result.voices == pytest.approx(strengths / strengths.sum(), abs=0.001)


def test_message_passing_starts_at_a_node_that_has_somebody_to_hear():
    g = mnc.communities.ring_of_cliques(3, 5)
    g.add_vertices(3)
    g.add_edge(15, 16)
    explorer = mnc.explore.message_passing(g)
    explorer.controls["layers"].value = 30
    assert np.count_nonzero(explorer.result.voices) == 15
