import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.embeddings import graphlet_counts, graphlet_orbits, refex

# A connected graph on up to four nodes is known by its degrees, and an orbit by its own degree.
SHAPES = {
    (1, 1): {1: "edge"},
    (1, 1, 2): {1: "3-path end", 2: "3-path middle"},
    (2, 2, 2): {2: "triangle"},
    (1, 1, 2, 2): {1: "4-path end", 2: "4-path middle"},
    (1, 1, 1, 3): {1: "star leaf", 3: "star centre"},
    (2, 2, 2, 2): {2: "4-cycle"},
    (1, 2, 2, 3): {1: "paw tail", 2: "paw side", 3: "paw centre"},
    (2, 2, 3, 3): {2: "diamond tip", 3: "diamond middle"},
    (3, 3, 3, 3): {3: "4-clique"},
}


@pytest.mark.parametrize("p", [0.15, 0.5, 0.8])
def test_orbits_match_brute_force(p):
    G = nx.gnp_random_graph(12, p, seed=2)
    expected = {v: {name: 0 for shape in SHAPES.values() for name in shape.values()} for v in G}
    for nodes in itertools.chain(*(itertools.combinations(G, k) for k in (2, 3, 4))):
        degrees = dict(G.subgraph(nodes).degree)
        if shape := SHAPES.get(tuple(sorted(degrees.values()))):
            for v in nodes:
                expected[v][shape[degrees[v]]] += 1
    assert graphlet_orbits(G).to_dict("index") == expected


def test_graphlet_counts_match_igraph():
    with mnc.seeded(1):
        g = ig.Graph.Barabasi(200, 4)
    motifs = [count for size in (3, 4) for count in g.motifs_randesu(size) if count == count]
    assert sorted(graphlet_counts(g)) == sorted([g.ecount(), *motifs])


def test_graphlets_take_opposite_arcs_as_one_edge(capsys):
    arcs = nx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 0)])
    assert graphlet_orbits(arcs).equals(graphlet_orbits(nx.cycle_graph(3)))
    assert "directions are ignored" in capsys.readouterr().err


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("directed", [False, True])
def test_refex_matches_networkx(directed, weight):
    G = nx.gnm_random_graph(30, 90, seed=1, directed=directed)
    nx.set_edge_attributes(G, {(u, v): 1 + (u + 2 * v) % 5 for u, v in G.edges}, "weight")
    table = refex(G, rounds=1, max_correlation=1, weight=weight)
    kind = "arcs" if directed else "edges"
    for v in G:
        ego = {v, *nx.all_neighbors(G, v)}
        leaving = sum(d.get(weight, 1) for *_, d in nx.edge_boundary(G, ego, data=True))
        assert table.loc[v, f"{kind} inside"] == G.subgraph(ego).size(weight)
        assert table.loc[v, f"{kind} leaving"] == leaving
        ties = [(a + b - v, d.get(weight, 1)) for a, b, d in G.edges(data=True) if v in (a, b)]
        others, strengths = map(list, zip(*ties, strict=True))
        mean = np.average(table.loc[others, f"{kind} inside"], weights=strengths)
        assert table.loc[v, f"mean({kind} inside)"] == pytest.approx(mean)


def test_refex_gives_one_row_to_one_role_and_prunes_repeats():
    table = refex(mnc.datasets.load("karate"))
    assert len(table.loc[[14, 15, 18, 20, 22]].drop_duplicates()) == 1
    assert np.tril(table.corr().abs(), -1)[3:].max() < 0.95
    assert table.shape[1] > 3


def test_refex_spreads_given_features():
    path = ig.Graph.Formula("a-b-c-d")
    table = refex(path, features=pd.DataFrame({"age": {"d": 8, "c": 0, "b": 0, "a": 2}}), rounds=1)
    assert table["sum(age)"].tolist() == [0, 2, 8, 0]


@pytest.mark.parametrize("method", [refex, graphlet_orbits])
def test_an_isolated_node_keeps_its_row_and_gets_a_notice(method, capsys):
    G = nx.empty_graph(["10", "z", "2", "b"])
    G.add_edges_from([("10", "2"), ("2", "b")])
    table = method(G)
    assert table.index.tolist() == ["10", "z", "2", "b"]
    assert table.iloc[:, 0].tolist() == [1, 0, 2, 1]
    assert not table.loc["z"].any()
    assert np.isfinite(table).all(axis=None)
    said = capsys.readouterr().err
    assert "'z'" in said
    assert "no information" in said


def test_no_notice_where_an_isolated_node_has_no_row_of_zeros(capsys):
    g = ig.Graph(3, [(0, 1)])
    assert graphlet_counts(g)["edge"] == 1
    assert refex(g, features=[[1], [2], [7]]).iloc[2, 0] == 7
    assert not capsys.readouterr().err
