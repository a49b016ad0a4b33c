import itertools
import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc import correlations
from mnc.core.notices import collect_notices

TWO_HUBS = nx.Graph(["uv", "ua", "ub", "vc", "vd", "xy"])


def test_the_hand_worked_example_with_and_without_a_loop():
    with collect_notices() as said:
        looped = correlations.rich_club(nx.Graph([*TWO_HUBS.edges, "aa"]))
    assert said == ["Left out 1 loop."]
    for curve in (looped, correlations.rich_club(TWO_HUBS)):
        assert curve.to_dict() == pytest.approx({1: 1, 2: 2 / 3, 3: 2 / 3})


def test_a_null_with_no_club_edge_gives_nan_and_the_rest_stands():
    curves = [correlations.rich_club(TWO_HUBS, null="rewired", runs=1, seed=s) for s in range(50)]
    assert all(curve[1] == 1 for curve in curves)
    assert {str(curve[3]) for curve in curves} == {"1.0", "nan"}


@pytest.mark.parametrize("seed", range(3))
def test_club_edges_match_the_densities_of_networkx(seed):
    G = nx.barabasi_albert_graph(80, 2, seed=seed)
    sizes = correlations.club_sizes(G)
    for k, density in nx.rich_club_coefficient(G, normalized=False).items():
        assert sizes["edges"][k + 1] == pytest.approx(density * math.comb(sizes["nodes"][k + 1], 2))


@pytest.mark.parametrize("multigraph", [False, True])
def test_rho_is_the_ratio_of_sums_over_the_joint_matrix(multigraph):
    degrees = mnc.models.power_law_degrees(200, gamma=2.2, seed=1)
    g = mnc.models.configuration(degrees, method="pairing", seed=1)
    matrix = correlations.joint_degrees(g, multigraph=multigraph)
    q = matrix.sum()
    for k, rho in correlations.rich_club(g, multigraph=multigraph).items():
        assert rho == pytest.approx(matrix.loc[k:, k:].to_numpy().sum() / q.loc[k:].sum() ** 2)


@pytest.mark.parametrize("mode", ["in", "out", "all"])
def test_directed_clubs_by_brute_force(mode):
    G = nx.gnm_random_graph(25, 60, seed=3, directed=True)
    degree = {"in": G.in_degree, "out": G.out_degree, "all": G.degree}[mode]
    for k, row in correlations.club_sizes(G, mode=mode).iterrows():
        club = [v for v in G if degree[v] >= k]
        expected = sum(G.out_degree[u] * G.in_degree[v] for u in club for v in club) / 60
        assert row.tolist() == pytest.approx([len(club), G.subgraph(club).size(), expected])


def test_the_rewired_null_is_the_mean_over_all_simple_graphs_with_these_degrees():
    G = nx.Graph([(0, 1), (0, 2), (0, 3), (1, 2), (1, 4), (4, 5)])
    degrees = [d for _, d in sorted(G.degree)]
    alike = [
        nx.Graph(edges)
        for edges in itertools.combinations(itertools.combinations(range(6), 2), 6)
        if np.bincount(np.ravel(edges), minlength=6).tolist() == degrees
    ]
    runs = 1000
    null = correlations.rewired(G, runs=runs, swaps=200, seed=1)
    joined = correlations.club_sizes(G, null="rewired", runs=runs, seed=1)["expected"][3]
    for found, values in [
        (null.statistics["r"].mean(), [nx.degree_assortativity_coefficient(H) for H in alike]),
        (null.knn[1].mean(), [nx.average_degree_connectivity(H)[1] for H in alike]),
        (joined, [H.has_edge(0, 1) for H in alike]),
    ]:
        assert abs(found - np.mean(values)) < 4 * np.std(values) / math.sqrt(runs)


@pytest.mark.parametrize("directed", [False, True])
def test_with_no_swaps_the_null_is_the_graph(directed):
    G = nx.gnm_random_graph(30, 60, seed=1, directed=directed)
    null = correlations.rewired(G, modes=("in", "out"), runs=1, swaps=0)
    own = correlations.summary(G, modes=("in", "out"))[null.statistics.columns]
    assert null.statistics.iloc[0].tolist() == pytest.approx(own.tolist())


def test_the_airports_have_a_rich_club_only_against_the_fair_null(real):
    g = real("airports").as_undirected().simplify()
    assert correlations.rich_club(g)[100] < 1
    assert correlations.rich_club(g, null="rewired", seed=1)[100] == pytest.approx(1.16, abs=0.02)


@pytest.mark.parametrize(
    "options",
    [
        {"null": "random"},
        {"mode": "both"},
        {"null": "rewired", "runs": 0},
        {"null": "rewired", "multigraph": True},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(mnc.InputError):
        correlations.rich_club(ig.Graph.Star(4), **options)
