import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.core import brandes
from mnc.core.notices import collect_notices
from mnc.roads import busiest, simulate, traffic


def town(seed, directed):
    """Whole-number lengths make ties, and few roads leave some pairs without a route."""
    G = nx.gnm_random_graph(25, 50 if directed else 30, seed=seed, directed=directed)
    G.add_node(25)
    rng = np.random.default_rng(seed)
    for *_, road in G.edges(data=True):
        road["length"] = int(rng.integers(1, 4))
    return nx.relabel_nodes(G, lambda v: f"v{7 * v % 26}")


@pytest.mark.parametrize("piece", [10**9, 500])
@pytest.mark.parametrize("length", [None, "length"])
@pytest.mark.parametrize("directed", [True, False])
def test_traffic_matches_networkx_after_a_closure(directed, length, piece, monkeypatch):
    monkeypatch.setattr(brandes, "ARCS_PER_CALL", piece)
    G = town(1, directed)
    u, v = next(iter(G.edges))
    found, rest, both_ways = traffic(G, length=length, closed=[(v, u)]), G.copy(), 2 - directed
    rest.remove_edges_from([(u, v), (v, u)])

    nodes = nx.betweenness_centrality(rest, weight=length, normalized=False)
    arcs = nx.edge_betweenness_centrality(rest, weight=length, normalized=False)
    rows = dict(nx.shortest_path_length(rest, weight=length)).values()
    costs = [cost for row in rows for cost in row.values() if cost]
    assert (found.nodes / both_ways).to_dict() == pytest.approx(nodes, abs=1e-6)
    assert found.arcs / both_ways == pytest.approx([arcs.get(e, 0) for e in G.edges], abs=1e-6)
    assert (found.trips, found.cut_off) == (len(costs), 26 * 25 - len(costs))
    assert found.mean_trip[length or "arcs"] == pytest.approx(np.mean(costs))


@pytest.mark.parametrize("directed", [True, False])
def test_sampled_origins_give_their_own_trips_scaled_up(directed):
    G = town(2, directed)
    names = list(G)
    sources = [names[v] for v in np.random.default_rng(5).choice(26, 13, replace=False)]
    with collect_notices() as said:
        found = traffic(G, length="length", origins=13, seed=5)
    through, trips = dict.fromkeys(G, 0.0), 0
    for source in sources:
        for target in nx.descendants(G, source):
            routes = list(nx.all_shortest_paths(G, source, target, weight="length"))
            trips += 2
            for v in (v for route in routes for v in route[1:-1]):
                through[v] += 2 / len(routes)
    assert found.nodes.to_dict() == pytest.approx(through, abs=1e-5)
    assert found.trips == trips
    assert "13 of 26" in said[0]
    assert traffic(G, origins="auto").nodes.equals(traffic(G).nodes)


def test_a_one_way_ring_ties_exactly_whatever_the_unit():
    ring = ig.Graph.Ring(12, directed=True)
    ring.es["length"] = np.arange(1, 13) * 1e-13
    nodes = traffic(ring, length="length").nodes
    assert set(nodes) == {11 * 10 / 2}
    assert busiest(nodes, 0.01).all()
    assert not busiest([0, 0, 0], 0.5).any()


@pytest.mark.parametrize("length", [None, "length"])
@pytest.mark.parametrize("directed", [True, False])
def test_the_simulation_estimates_betweenness_despite_ties_and_repeats(directed, length):
    g = ig.Graph.Lattice([4, 4], circular=False, directed=directed) + 1
    g.add_edges([(0, 1), (0, 1), (5, 5), (15, 0)])
    g.es["length"] = [0.1 * (1 + e % 2) for e in range(g.ecount())]
    exact = np.array(g.betweenness(weights=length)) * (2 - directed) / (17 * 16)
    assert traffic(g, length=length).nodes.tolist() == pytest.approx(exact * 17 * 16)
    shares = simulate(g, trips=200_000, length=length, seed=1)
    assert (np.abs(shares - exact) <= 4.5 * np.sqrt(exact * (1 - exact) / 200_000)).all()


@pytest.mark.parametrize(
    ("closed", "words"),
    [([("a", "c")], "No road joins"), (("a", "b"), "list of pairs"), ([("a", "z")], "no node 'z'")],
)
def test_a_closure_must_name_a_road(closed, words):
    with pytest.raises(mnc.InputError, match=words):
        traffic(ig.Graph.Formula("a-b-c"), closed=closed)


def test_reno_by_time(real):
    found = traffic(real("reno"), length="time")
    assert (found.nodes.max(), found.nodes.sum(), found.cut_off) == (600672, 122010391, 0)
    assert found.mean_trip["time"] == pytest.approx(213.9, abs=0.05)
