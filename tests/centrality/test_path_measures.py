import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.centrality import centralization, delta, efficiency, group_table, table

BY_PATHS = ["closeness", "harmonic", "eccentricity", "betweenness", "efficiency"]


def as_read(G, mode):
    if not G.is_directed() or mode == "out":
        return G
    if mode == "in":
        return G.reverse()
    both = nx.create_empty_copy(G).to_undirected()
    both.add_edges_from(sorted(G.edges(data=True), key=lambda edge: -edge[2]["w"]))
    return both


def total_efficiency(G, length, closed=()):
    rows = nx.shortest_path_length(G.subgraph(set(G) - set(closed)), weight=length)
    return sum(1 / d for _, row in rows for d in row.values() if d)


def by_the_book(G, group, length):
    """Section 3.6, in plain Python. A group of one gives section 3.3."""
    others = [v for v in G if v not in group]
    found = nx.multi_source_dijkstra_path_length(G, group, weight=length or (lambda *_: 1))
    no_path = len(G) * (3 if length else 1)
    shares = 0
    for u, v in itertools.permutations(others, 2):
        if nx.has_path(G, u, v):
            paths = list(nx.all_shortest_paths(G, u, v, weight=length))
            shares += sum(not group.isdisjoint(path) for path in paths) / len(paths)
    return {
        "closeness": len(others) / sum(found.get(v, no_path) for v in others),
        "harmonic": sum(1 / found[v] for v in others if v in found) / len(others),
        "betweenness": shares / len(others) / (len(others) - 1),
        "efficiency": 1 - total_efficiency(G, length, group) / total_efficiency(G, length),
        "degree": len(nx.node_boundary(G, group)) / len(others),
    }


@pytest.mark.parametrize("length", [None, "w"])
@pytest.mark.parametrize("mode", ["out", "in", "all"])
def test_nodes_and_groups_match_brute_force(scattered, mode, length):
    G, groups = as_read(scattered, mode), [{"v0"}, {"v7", "v14", "v3"}, {"v3", "v13"}]
    expected = [by_the_book(G, group, length) for group in groups]
    found = group_table(scattered, groups, expected[0], length=length, mode=mode)
    assert found.to_dict("records") == [pytest.approx(row) for row in expected]

    nodes = table(scattered, BY_PATHS, length=length, mode=mode)
    singles = group_table(scattered, [{v} for v in G], BY_PATHS, length=length, mode=mode)
    assert nodes.to_numpy() == pytest.approx(singles.to_numpy(), nan_ok=True)
    assert nodes["betweenness"].to_dict() == pytest.approx(
        nx.betweenness_centrality(G, weight=length)
    )
    assert efficiency(scattered, length=length, mode=mode) == pytest.approx(
        total_efficiency(G, length) / 17 / 16
    )


@pytest.mark.parametrize("length", [None, "w"])
@pytest.mark.parametrize("directed", [False, True])
def test_more_than_one_word_of_sources_matches_igraph(directed, length, monkeypatch):
    monkeypatch.setattr("mnc.core.brandes.ARCS_PER_CALL", 50_000)
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(200, m=500, directed=directed).components().giant()
    g.es["w"] = np.random.default_rng(1).uniform(0.1, 2, g.ecount())
    n, found = g.vcount(), table(g, BY_PATHS, length=length)
    expected = {
        "closeness": g.closeness(mode="out", weights=length),
        "harmonic": g.harmonic_centrality(mode="out", weights=length),
        "eccentricity": 1 / np.max(g.distances(weights=length), axis=1),
        "betweenness": np.array(g.betweenness(weights=length)) * (2 - directed) / (n - 1) / (n - 2),
    }
    for name, values in expected.items():
        assert found[name].to_numpy() == pytest.approx(values), name
    some = delta(
        g, lambda h: sum(h.harmonic_centrality(mode="out", weights=length)), groups=[{0}, {n - 1}]
    )
    assert found["efficiency"].iloc[[0, -1]].tolist() == pytest.approx(some.tolist())


@pytest.mark.parametrize("length", [None, "w"])
def test_loops_and_longer_repeats_change_nothing(scattered, length):
    many = (nx.MultiDiGraph if scattered.is_directed() else nx.MultiGraph)(scattered)
    for u, v, w in list(scattered.edges(data="w"))[::3]:
        many.add_edges_from([(u, v, {"w": w}), (u, v, {"w": 3}), (u, u, {"w": 1})])
    assert table(many, BY_PATHS, length=length).to_numpy() == pytest.approx(
        table(scattered, BY_PATHS, length=length).to_numpy(), nan_ok=True
    )


def test_delta_centrality_of_a_star_and_a_clique():
    assert table(ig.Graph.Star(6), "efficiency").loc[0, "efficiency"] == pytest.approx(1)
    assert table(ig.Graph.Full(8), "efficiency")["efficiency"].tolist() == pytest.approx([0.25] * 8)
    for nothing_to_lose in (lambda g: table(g, "efficiency"), lambda g: delta(g, efficiency)):
        with pytest.raises(mnc.InputError, match="nothing to lose"):
            nothing_to_lose(ig.Graph(3))


def test_groups_come_in_any_form_and_sum_their_matrix_scores():
    g = mnc.datasets.load("karate")
    labels = g.vs["community"]
    sets = [{v for v in range(34) if labels[v] == side} for side in (0, 1)]
    ranks = np.array(g.pagerank())
    for groups in [
        "community",
        labels,
        dict(enumerate(labels)),
        ig.VertexClustering(g, labels),
        sets,
        dict(enumerate(map(sorted, sets))),
        [g.vs.select(community=side) for side in (0, 1)],
    ]:
        found = group_table(g, groups, "pagerank")["pagerank"]
        assert found.tolist() == pytest.approx([ranks[list(side)].sum() for side in sets])
    for groups, words in [([0, 33], "as a set"), ({0, 99}, "no node 99"), ([set()], "empty")]:
        with pytest.raises(mnc.InputError, match=words):
            group_table(g, groups)


@pytest.mark.parametrize("measure", ["degree", "closeness", "harmonic", "betweenness"])
def test_no_graph_on_five_nodes_is_more_centralized_than_the_star(measure):
    found = [centralization(ig.Graph.Atlas(i), measure, scaled=True) for i in range(19, 53)]
    assert max(found) == pytest.approx(1)
    assert centralization(ig.Graph.Ring(9), measure) == 0


def test_centralization_by_hand():
    assert centralization(ig.Graph.Star(10), "betweenness") == pytest.approx(9 / 10)
    karate = mnc.datasets.load("karate")
    assert centralization(karate, "pagerank") == pytest.approx(max(karate.pagerank()) - 1 / 34)
    with pytest.raises(mnc.InputError, match="unscaled"):
        centralization(karate, "pagerank", scaled=True)


@pytest.mark.parametrize("seed", range(4))
def test_efficiency_lost_where_many_shortest_paths_tie(seed):
    rng = np.random.default_rng(seed)
    g = ig.Graph.Lattice([6, 5], circular=False).as_directed()
    g.delete_edges(rng.choice(g.ecount(), 20, replace=False))
    g.es["km"] = rng.choice([1, 1, 2], g.ecount()).tolist()
    for length in (None, "km"):
        one_by_one = delta(g, lambda rest, length=length: efficiency(rest, length=length))
        found = table(g, "efficiency", length=length)["efficiency"]
        assert found.tolist() == pytest.approx(one_by_one.tolist())
