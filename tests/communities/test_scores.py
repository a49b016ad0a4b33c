import statistics

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.communities import map_equation, modularity, node_scores, summary
from mnc.communities.scores import roles


def weighted(seed, directed=False):
    rng = np.random.default_rng(seed)
    G = nx.gnm_random_graph(30, 120, seed=seed, directed=directed)
    G = nx.relabel_nodes(G, lambda v: f"v{7 * v % 30}")
    nx.set_edge_attributes(G, {edge: rng.uniform(0.1, 3) for edge in G.edges}, "w")
    return G, {v: "xyz"[rng.integers(3)] for v in G}


def sets(labels):
    return {part: {v for v in labels if labels[v] == part} for part in set(labels.values())}


@pytest.mark.parametrize("weight", [None, "w"])
def test_node_scores_follow_the_formulas(weight):
    G, labels = weighted(1)
    parts, total = sets(labels), nx.volume(G, G, weight)
    volume = {part: nx.volume(G, nodes, weight) for part, nodes in parts.items()}
    ties = {v: {p: nx.cut_size(G, [v], parts[p] - {v}, weight) for p in parts} for v in G}
    table = node_scores(G, labels, weight=weight)
    for v, own in labels.items():
        d, inside = G.degree(v, weight), ties[v][own]
        peers = [ties[u][own] for u in parts[own]]
        expected = {
            "internal": inside,
            "external": d - inside,
            "z": (inside - statistics.mean(peers)) / statistics.stdev(peers),
            "participation": 1 - sum((k / d) ** 2 for k in ties[v].values()),
            "anomaly": d / inside if inside else np.inf,
            "cas": inside / d - (volume[own] - d) / total,
            "cdd": sum((ties[v][p] / d - volume[p] / total) ** 2 for p in parts) ** 0.5,
        }
        assert table.loc[v].drop("role").to_dict() == pytest.approx(expected)


def test_undefined_scores():
    g = ig.Graph.Formula("a-b-c-a, c-d, z")
    table = node_scores(g, [0, 0, 0, 1, 2])
    assert table["z"].isna().all()
    assert table.loc["d", "anomaly"] == np.inf
    assert table.loc["z"].drop(["internal", "external"]).isna().all()
    assert table.loc["a", "role"] == "ultra-peripheral"
    assert (node_scores(g, [0] * 5).drop("z")[["participation", "cdd"]] == 0).all(axis=None)


def test_a_role_starts_at_its_threshold_but_a_hub_above_its_own():
    p = np.array([0.049, 0.05, 0.62, 1 - sum([0.2**2] * 5), 0.29, 0.3, 0.75])
    assert roles(np.array([2.5] * 4 + [2.51] * 3), p).codes.tolist() == list(range(7))


def test_the_three_definitions_differ():
    # Each of a pair knows the other, and two of a large crowd.
    g = ig.Graph.Full(12) + ig.Graph.Full(2)
    g.add_edges([(12, 0), (12, 1), (13, 2), (13, 3)])
    table = summary(g, ["crowd"] * 12 + ["pair"] * 2)
    assert table.loc["crowd"].tolist() == [12, 132, 4, True, True, True]
    assert table.loc["pair"].tolist() == [2, 2, 4, False, False, True]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("weight", "resolution"), [(None, 1), ("w", 1), ("w", 2.5)])
def test_modularity_matches_networkx(directed, weight, resolution):
    G, labels = weighted(2, directed)
    G.add_edge("v0", "v0", w=2.0)
    expected = nx.community.modularity(G, sets(labels).values(), weight, resolution)
    assert modularity(G, labels, weight=weight, resolution=resolution) == pytest.approx(expected)


@pytest.mark.parametrize("weight", [None, "weight"])
def test_the_map_equation_is_infomaps_code_length(weight):
    g = mnc.datasets.load("les-miserables")
    with mnc.seeded(1):
        found = g.community_infomap(weight)
    assert map_equation(g, found, weight=weight) == pytest.approx(found.codelength)


def test_no_edges_give_no_quality():
    assert np.isnan([f(ig.Graph(2), [0, 1]) for f in (modularity, map_equation)]).all()
