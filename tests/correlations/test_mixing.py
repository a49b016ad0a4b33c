import itertools
import math
from collections import defaultdict

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import stats

import mnc
from mnc import correlations
from mnc.core.notices import collect_notices

PAIRS = list(itertools.product(["in", "out", "all"], repeat=2))


def scrambled(seed, directed=False):
    G = nx.gnm_random_graph(40, 70, seed=seed, directed=directed)
    return nx.relabel_nodes(G, lambda v: f"v{7 * v % 40}")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("multigraph", [False, True])
def test_undirected_measures_match_networkx(seed, multigraph):
    G = scrambled(seed)
    curve = {k: v for k, v in nx.average_degree_connectivity(G).items() if k}
    slope = stats.linregress(np.log(list(curve)), np.log(list(curve.values()))).slope
    options = {"multigraph": multigraph}

    assert correlations.knn(G, **options).to_dict() == pytest.approx(curve)
    assert correlations.exponent(G, **options) == pytest.approx(slope)
    assert correlations.assortativity(G, **options) == pytest.approx(
        nx.degree_assortativity_coefficient(G)
    )
    matrix = correlations.joint_degrees(G, **options)
    mixing = nx.degree_mixing_dict(G, normalized=True)
    expected = [[mixing[a].get(b, 0) for b in sorted(curve)] for a in sorted(curve)]
    assert matrix.to_numpy() == pytest.approx(np.array(expected))


@pytest.mark.parametrize("modes", PAIRS)
def test_directed_measures_follow_the_arcs_forwards(modes):
    G = scrambled(1, directed=True)
    first, second = ({"in": G.in_degree, "out": G.out_degree, "all": G.degree}[m] for m in modes)
    ends, seen = [(first[u], second[v]) for u, v in G.edges], defaultdict(list)
    for x, y in ends:
        seen[x].append(y)
    curve = {x: np.mean(ys) for x, ys in seen.items()}
    logs = np.log([point for point in curve.items() if min(point) > 0])
    paradox = [np.mean([second[v] for v in G[u]]) > first[u] for u in G if G[u]]

    found = correlations.summary(G, modes=modes)
    assert correlations.knn(G, modes=modes).to_dict() == pytest.approx(curve)
    assert found["r"] == pytest.approx(stats.pearsonr(*zip(*ends, strict=True)).statistic)
    assert found["mu"] == pytest.approx(stats.linregress(*logs.T).slope)
    assert found["neutral_knn"] == pytest.approx(np.mean([y for _, y in ends]))
    assert found["paradox_share"] == pytest.approx(np.mean(paradox))
    matrix = correlations.joint_degrees(G, modes=modes)
    assert matrix.loc[ends[0]] == pytest.approx(ends.count(ends[0]) / len(ends))


@pytest.mark.parametrize("modes", [pair for pair in PAIRS if "all" not in pair])
def test_a_symmetric_digraph_gives_the_undirected_values(modes):
    G, rows = scrambled(2), ["r", "mu", "neutral_knn", "paradox_share", "cutoff", "above_cutoff"]
    both_ways = correlations.summary(G.to_directed(), modes=modes)[rows]
    assert both_ways.tolist() == pytest.approx(correlations.summary(G)[rows].tolist())


def test_the_identities_of_section_4_2_hold_in_a_multigraph():
    g = ig.Graph([(0, 0), (0, 1), (0, 1), (1, 2), (2, 3), (0, 4)]) + 1
    degrees = np.array(g.degree())
    matrix = correlations.joint_degrees(g, multigraph=True)
    q = np.array([k * (degrees == k).sum() / degrees.sum() for k in matrix.index])
    level = (degrees**2).mean() / degrees.mean()

    assert matrix.to_numpy() == pytest.approx(matrix.to_numpy().T)
    assert matrix.sum(axis=1).to_numpy() == pytest.approx(q)
    assert q @ correlations.knn(g, multigraph=True) == pytest.approx(level)
    assert correlations.neutral_knn(g, multigraph=True) == pytest.approx(level)
    k = matrix.index.to_numpy()
    r = (k @ matrix.to_numpy() @ k - level**2) / (q @ k**2 - level**2)
    assert correlations.assortativity(g, multigraph=True) == pytest.approx(r)


@pytest.mark.parametrize(
    ("formula", "r"), [("h-a:b:c", -1), ("a-b-c-d", -0.5), ("a-b-c-a, x-y", 1)]
)
def test_known_coefficients(formula, r):
    assert correlations.assortativity(ig.Graph.Formula(formula)) == pytest.approx(r)


@pytest.mark.parametrize(
    "g",
    [
        ig.Graph.Ring(6),
        ig.Graph.Ring(6) + 2,
        ig.Graph.Full(50),
        ig.Graph.Ring(6) + [(0, 0), (1, 2)],  # noqa: RUF005 (igraph's +)
        ig.Graph.Ring(6, directed=True),
        ig.Graph.Formula("a->b, a->c, d->c, d->e"),
    ],
)
def test_equal_degrees_give_nan_and_say_why(g):
    with collect_notices() as said:
        assert math.isnan(correlations.assortativity(g))
        assert math.isnan(correlations.exponent(g))
    assert any("all degrees are equal" in text for text in said)
    assert any("μ is undefined" in text for text in said)


def test_a_sweep_and_a_plot_carry_on_past_a_regular_graph():
    def measure(circular, seed):
        return correlations.assortativity(ig.Graph.Ring(4, circular=circular))

    table = mnc.sweep(measure, {"circular": [True, False]})
    assert table["value"].tolist() == pytest.approx([math.nan, -0.5], nan_ok=True)
    assert mnc.plot.knn(ig.Graph.Ring(6), log=True).lines[0].get_ydata().tolist() == [2]


def test_loops_and_repeats_are_left_out_with_one_notice():
    g = ig.Graph.Famous("Zachary")
    with collect_notices() as said:
        found = correlations.summary(g + [(0, 0), (0, 1)])  # noqa: RUF005
    assert said == ["Left out 1 loop and 1 repeated edge."]
    assert found.equals(correlations.summary(g))


def test_a_tie_is_no_paradox_and_isolated_nodes_have_no_vote():
    assert correlations.friendship_paradox(ig.Graph.Full(7)) == 0
    assert correlations.friendship_paradox(ig.Graph.Formula("h-a:b:c, z")) == 0.75


@pytest.mark.parametrize("modes", ["in", "io", ("in",), ("in", "sideways"), None])
@pytest.mark.parametrize("name", ["knn", "assortativity", "neutral_knn", "summary", "rewired"])
def test_bad_modes_are_refused(name, modes):
    with pytest.raises(mnc.InputError, match="modes"):
        getattr(correlations, name)(ig.Graph.Star(4), modes=modes)
