import igraph as ig
import numpy as np
import pytest

import mnc
from mnc.communities import ecg, ring_of_cliques
from mnc.communities._kernels.local_moves import as_links, first_phase
from mnc.core.arrays import adjacency


@pytest.mark.parametrize("final", ["leiden", "louvain"])
def test_the_ring_of_triangles_is_resolved(final):
    ring = ring_of_cliques(48, 3)
    found = ecg(ring, final=final, seed=1)
    assert found.partition.tolist() == ring.vs["community"]
    assert found.weights.tolist() == [1] * 144 + [0.05] * 48


@pytest.mark.parametrize("weight", [None, "weight"])
def test_votes_match_igraphs_first_level_of_louvain(weight):
    g, runs = mnc.datasets.load("les-miserables"), 600
    g.add_edges([(0, 0), (10, 11)], {"weight": [3, 2]})
    tails, heads = np.transpose(g.get_edgelist())
    expected, rng = np.zeros(g.ecount()), np.random.default_rng(0)
    with mnc.seeded(1):
        for _ in range(runs):
            place = rng.permutation(g.vcount())  # igraph breaks ties by position.
            shuffled = ig.Graph(g.vcount(), np.c_[place[tails], place[heads]])
            levels = shuffled.community_multilevel(weight and g.es[weight], return_levels=True)
            labels = np.array(levels[0].membership)[place]
            expected += labels[tails] == labels[heads]
    votes = ecg(g, members=runs, weight=weight, seed=1).votes
    # Four standard deviations of the difference between two fair coins' counts.
    assert np.abs(votes - expected).max() < 4 * np.sqrt(runs / 2)


def test_edges_outside_the_two_core_get_the_least_weight():
    g = ig.Graph.Famous("Zachary")
    g.add_edges([(0, 11), (11, 11)])
    found = ecg(g, min_weight=0.2, members=10, seed=1)
    pendant = np.array([11 in edge for edge in g.get_edgelist()])
    assert (found.votes[pendant] == 10).all()
    assert found.weights == pytest.approx(np.where(pendant, 0.2, 0.2 + 0.08 * found.votes))


def test_a_tree_with_no_least_weight_falls_apart():
    assert ecg(ig.Graph.Star(5), min_weight=0, seed=1).partition.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("seed", range(5))
def test_no_node_wants_to_move_after_a_members_phase(seed):
    g = mnc.models.abcd(400, min_degree=3, max_degree=60, sizes=[200, 120, 80], xi=0.5, seed=seed)
    links, rng = as_links(adjacency(g)), np.random.default_rng(seed)
    A, degrees = g.get_adjacency_sparse(), np.array(g.degree())
    for labels in (first_phase(links, rng) for _ in range(8)):
        member = np.eye(400)[list(labels)]
        ties, volumes = A @ member, degrees @ member - degrees[:, None] * member
        gains = ties - degrees[:, None] * volumes / degrees.sum()
        assert (gains[ties > 0] <= ((gains * member).sum(axis=1)[ties.nonzero()[0]] + 1e-9)).all()
