"""Betweenness against igraph, on any number of cores, and with more paths than a float holds."""

import threading

import igraph as ig
import numpy as np
import pytest

import mnc
from mnc.core import brandes
from mnc.core.arrays import adjacency
from mnc.core.threads import side_by_side

DIAMONDS = 1100  # 2^1100 paths join the two ends.


def tangle(seed, directed):
    """Few random edges leave trees, several components, loops and repeats. Lengths often tie."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(3, 40))
    g = ig.Graph(n, rng.integers(n, size=(int(n * rng.uniform(0.4, 2.5)), 2)).tolist(), directed)
    g.es["length"] = (rng.integers(1, 4, g.ecount()) / 10).tolist()
    return g


@pytest.mark.parametrize("length", [None, "length"])
@pytest.mark.parametrize("directed", [False, True])
def test_nodes_and_edges_of_random_multigraphs_score_as_in_igraph(directed, length):
    for seed in range(60):
        g, both_ways = tangle(seed, directed), 2 - directed
        n, found = g.vcount(), mnc.roads.traffic(g, length=length)
        nodes, edges = g.betweenness(weights=length), g.edge_betweenness(weights=length)
        assert found.nodes.to_numpy() / both_ways == pytest.approx(nodes, abs=1e-6)
        assert found.arcs / both_ways == pytest.approx(edges, abs=1e-6)
        assert found.trips == np.isfinite(g.distances()).sum() - n
        simple = g.as_undirected("each").simplify(combine_edges="min")
        shares = mnc.centrality.table(g, "betweenness", length=length, mode="all").betweenness
        pairs = (n - 1) * (n - 2) / 2
        assert shares.to_numpy() * pairs == pytest.approx(simple.betweenness(weights=length))


def test_every_digit_is_the_same_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(brandes, "ARCS_PER_CALL", 5000)
    g = ig.Graph.Lattice([14, 17], circular=False)
    arcs, results = brandes.arcs_of(adjacency(g)), set()
    for cores in (1, 2, 5):
        monkeypatch.setattr("joblib.cpu_count", lambda cores=cores: cores)
        found = brandes.trips(arcs, by_arc=True)
        results.add(np.concatenate(found).tobytes())
    assert len(results) == 1
    assert found.through / 2 == pytest.approx(g.betweenness())


def test_no_thread_outlives_the_work_even_if_that_fails():
    before = set(threading.enumerate())
    assert list(side_by_side(abs, [-1, 2, -3])) == [1, 2, 3]
    with pytest.raises(ZeroDivisionError):
        list(side_by_side(lambda x: 1 / x, range(100)))
    assert set(threading.enumerate()) <= before


@pytest.fixture(scope="module")
def chain():
    sides = [(0, 1), (0, 2), (1, 3), (2, 3)]
    g = ig.Graph([(3 * i + a, 3 * i + b) for i in range(DIAMONDS) for a, b in sides])
    g.es["length"] = 0.1
    return g


@pytest.fixture(scope="module")
def trips_through():
    """Count ordered pairs: a joint parts its two sides, and a side node takes half of a diamond."""
    v, n = np.arange(3 * DIAMONDS + 1), 3 * DIAMONDS + 1
    before = 3 * (v // 3) + 1
    at_joint = 2 * v * (n - 1 - v) + (v > 0) + (v < n - 1)
    return np.where(v % 3 == 0, at_joint, before * (n - before - 2))


@pytest.mark.parametrize("length", [None, "length"])
def test_betweenness_and_traffic_along_a_chain_of_diamonds(chain, trips_through, length):
    n = chain.vcount()
    scores = mnc.centrality.table(chain, "betweenness", length=length).betweenness
    assert scores.to_numpy() * (n - 1) * (n - 2) == pytest.approx(trips_through)
    assert mnc.roads.traffic(chain, length=length).nodes.to_numpy() == pytest.approx(trips_through)


def test_a_group_of_one_has_its_nodes_betweenness(chain, trips_through):
    n = chain.vcount()
    found = mnc.centrality.group_table(chain, [{1650}, {1651}], "betweenness").betweenness
    assert found.to_numpy() * (n - 1) * (n - 2) == pytest.approx(trips_through[1650:1652])


def test_the_attack_and_the_node_features_count_them_too(chain, trips_through):
    n = chain.vcount()
    assert list(mnc.robustness.removal_order(chain, "betweenness", fraction=1.4 / n)) == [1650]
    features = mnc.graph_embeddings.node_features(
        [chain], features="betweenness", rings=1, standardize=False
    )
    assert features.betweenness_0.to_numpy() * (n - 1) * (n - 2) == pytest.approx(trips_through)


def test_trips_across_a_large_lattice_are_as_long_as_its_streets():
    side = 600
    found = mnc.roads.traffic(ig.Graph.Lattice([side, side], circular=False), origins=6, seed=3)
    origins = np.random.default_rng(3).choice(side**2, 6, replace=False)
    blocks = np.abs(np.subtract.outer(np.divmod(origins, side), np.arange(side))).sum() * side
    assert found.arcs.sum() == pytest.approx(blocks * side**2 / 6)
    assert found.nodes.sum() == pytest.approx(found.arcs.sum() - found.trips)
