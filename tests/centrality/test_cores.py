import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.centrality import core_share, peel, table


def rounds_by_hand(G, weight=None, k=0, k_in=0, k_out=0):
    G, rounds = G.copy(), dict.fromkeys(G, np.inf)
    into, out_of = (G.in_degree, G.out_degree) if G.is_directed() else (G.degree, G.degree)
    for step in itertools.count(1):
        bounds = [(G.degree, k), (into, k_in), (out_of, k_out)]
        low = [v for v in G if any(degree(v, weight) < least for degree, least in bounds)]
        if not low:
            return rounds
        rounds |= dict.fromkeys(low, step)
        G.remove_nodes_from(low)


@pytest.mark.parametrize("weight", [None, "w"])
def test_peeling_matches_doing_it_by_hand(scattered, weight):
    scattered.add_edge("v0", "v0", w=1)
    for k, k_in, k_out in [(0, 0, 0), (2, 0, 0), (3, 0, 0), (5, 0, 0), (0, 1, 2), (4, 2, 0)]:
        options = {"k": k, "k_in": k_in, "k_out": k_out, "weight": weight}
        assert peel(scattered, **options).to_dict() == rounds_by_hand(scattered, **options)


def test_coreness_is_the_last_core_that_holds_a_node(scattered):
    plain = table(scattered, ["coreness", "weighted_coreness"])
    assert plain.to_dict() == dict.fromkeys(plain, nx.core_number(scattered))
    weighted = table(scattered, "weighted_coreness", weight="w")["weighted_coreness"]
    for k in range(12):
        core = {v for v, step in rounds_by_hand(scattered, "w", k).items() if step == np.inf}
        assert set(weighted[weighted >= k].index) == core


def test_rounding_does_not_peel_a_node_whose_strength_is_exactly_k():
    g = ig.Graph([(0, 1), (0, 2), (1, 3)], edge_attrs={"w": [0.7, 0.1, 0.2]})
    assert np.isinf(peel(g, k=0.7, weight="w")).tolist() == [True, True, False, False]


def test_the_predicted_core_matches_a_large_random_graph():
    with mnc.seeded(1):
        coreness = np.array(ig.Graph.Erdos_Renyi(50_000, m=150_000).coreness())
    for k in range(7):
        assert core_share(6, k=k) == pytest.approx((coreness >= k).mean(), abs=0.015)


@pytest.mark.parametrize(("k", "threshold"), [(2, 1), (3, 3.351), (4, 5.149), (10, 14.192)])
def test_cores_appear_at_the_known_thresholds(k, threshold):
    assert core_share(threshold - 0.002, k=k) == 0 < core_share(threshold + 0.002, k=k)
