"""Faults that users of other tools report: a plausible number where there is none."""

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.centrality import MEASURES, group_table, katz, pandemic, pandemic_delta, power_steps, table
from mnc.core.notices import collect_notices

ACYCLIC = ig.Graph.Formula("a->b->c->d, a->c")
TRIANGLES = ig.Graph.Formula("a-b-c-a, x-y-z-x")
STAR = ig.Graph.Formula("h-a:b:c:d")


@pytest.mark.parametrize(
    ("options", "sixths", "farthest_from_a"),
    [
        ({}, [1, 1, 1, 1], 2),
        ({"weight": "weight"}, [1, 1, 1, 1], 2),
        ({"length": "weight"}, [1, 0, 1, 2], 4),
        ({"length": "inverse"}, [1, 2, 1, 0], 1),
    ],
)
def test_a_strength_is_never_taken_for_a_distance(options, sixths, farthest_from_a):
    G = nx.Graph()
    for u, v, messages in [("a", "b", 4), ("b", "c", 4), ("c", "d", 1), ("d", "a", 1)]:
        G.add_edge(u, v, weight=messages, inverse=1 / messages)
    found = table(G, ["betweenness", "eccentricity"], **options)
    assert (6 * found["betweenness"]).tolist() == pytest.approx(sixths)
    assert found.loc["a", "eccentricity"] == 1 / farthest_from_a


def test_each_measure_reads_only_its_own_kind_of_edge_value():
    g = mnc.datasets.load("les-miserables")
    plain = table(g, MEASURES, weight=None)
    by_length = {"closeness", "harmonic", "eccentricity", "betweenness", "efficiency"}
    for option, users in [
        ("length", by_length),
        ("weight", set(MEASURES) - by_length - {"coreness"}),
    ]:
        differs = (table(g, MEASURES, **{"weight": None, option: "weight"}) != plain).any()
        assert set(differs[differs].index) == users
    del g.es["weight"]
    assert table(g, MEASURES).equals(plain)


def test_a_small_component_does_not_rank_first():
    with collect_notices() as notices:
        found = table(
            ig.Graph.Formula("a-b-c-d, x-y, z"), ["closeness", "harmonic", "eccentricity"]
        )
    assert found["closeness"].tolist() == pytest.approx(
        [2 / 9, 6 / 25, 6 / 25, 2 / 9, 1 / 6, 1 / 6, 1 / 7]
    )
    assert found["harmonic"].tolist() == pytest.approx(
        [11 / 36, 5 / 12, 5 / 12, 11 / 36, 1 / 6, 1 / 6, 0]
    )
    assert found["eccentricity"].isna().all()
    assert "out of reach" in notices[0]


def test_nor_does_it_when_edges_are_longer_than_n():
    g = ig.Graph.Formula("a-b-c-d, x-y, z")
    g.es["km"] = 500
    found = table(g, "closeness", length="km")["closeness"]
    assert (500 * found).tolist() == pytest.approx(table(g, "closeness")["closeness"].tolist())


def cut_by_a_zero_weight():
    g = ig.Graph.Formula("a-b-c-a, x-y-z-x, c-x")
    g.es["w"] = 1
    g.es[g.get_eid("c", "x")]["w"] = 0
    return g


@pytest.mark.parametrize(
    ("g", "weight", "measure", "cause"),
    [
        (ACYCLIC, None, "eigenvector", "acyclic"),
        (TRIANGLES, None, "eigenvector", "disconnected"),
        (ig.Graph.Formula("a->b->a, b->c"), None, "eigenvector", "2 strong components"),
        (cut_by_a_zero_weight(), "w", "eigenvector", "disconnected"),
        (ig.Graph(3), None, "eigenvector", "no edges"),
        (TRIANGLES, None, "hub", "disconnected"),
        (ig.Graph.Ring(5, directed=True), None, "authority", "tie"),
        (ig.Graph(3, directed=True), None, "hub", "no edge"),
    ],
)
def test_an_undefined_eigenvector_is_never_a_number(g, weight, measure, cause):
    with pytest.raises(mnc.InputError, match=f"{cause}.*Katz or PageRank"):
        table(g, [measure], weight=weight)
    with collect_notices() as notices:
        found = table(g, [measure, "pagerank"], weight=weight)
    assert found[measure].isna().all()
    assert found["pagerank"].sum() == pytest.approx(1)
    assert cause in notices[0]
    with pytest.raises(mnc.InputError, match=cause):
        group_table(g, [0] * g.vcount(), measure, weight=weight)


def test_katz_is_defined_there():
    assert katz(ACYCLIC, alpha=0.5).tolist() == [1, 1.5, 2.25, 2.125]


@pytest.mark.parametrize("directed", [False, True])
def test_answers_do_not_change_between_calls(directed):
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(3000, m=15_000, directed=directed).components().giant()
    measures = ["eigenvector", "katz", "pagerank", "hub", "authority"]
    assert table(g, measures).equals(table(g, measures))


def test_katz_is_not_rescaled_and_its_default_follows_the_eigenvalue():
    for found in (katz(STAR, alpha=0.25), katz(STAR), table(STAR, "katz")["katz"]):
        assert found.tolist() == pytest.approx([8 / 3] + [5 / 3] * 4)
    assert katz(ig.Graph.Full(60)).tolist() == pytest.approx([2] * 60)


@pytest.mark.parametrize("alpha", [0.5, 0.6, 3])
@pytest.mark.parametrize(
    "function",
    [
        katz,
        pandemic,
        pandemic_delta,
        lambda g, alpha: table(g, ["degree", "katz"], alpha=alpha),
        lambda g, alpha: group_table(g, {"h"}, "katz", alpha=alpha),
        lambda g, alpha: power_steps(g, "katz", alpha=alpha),
    ],
)
def test_every_sum_over_walks_refuses_an_alpha_past_the_bound(function, alpha):
    with pytest.raises(mnc.InputError, match=r"below 1/λ = 0\.5,"):
        function(STAR, alpha=alpha)


def test_the_bound_follows_the_weights():
    g = STAR.copy()
    g.es["w"] = 10
    with pytest.raises(mnc.InputError, match=r"0\.05,"):
        katz(g, alpha=0.25, weight="w")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"measures": "PageRank"}, "Did you mean 'pagerank'"),
        ({"measures": []}, "at least one"),
        ({"damping": 1}, "below 1"),
        ({"alpha": -0.1}, "at least 0"),
        ({"mode": "both"}, "mode must be"),
        ({"weight": "passengers"}, "names no edge attribute"),
        ({"length": "w"}, "length of 0"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(mnc.InputError, match=words):
        table(cut_by_a_zero_weight(), **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("edges", [[], [(0, 0)], [(0, 1)], [(0, 1), (0, 1), (1, 1), (3, 2)]])
def test_every_measure_copes_with_tiny_graphs(edges, directed):
    g = ig.Graph(edges, directed=directed)
    g.es["w"] = 2
    for options in ({}, {"weight": "w", "length": "w", "mode": "all"}):
        found = table(g, MEASURES, **options)
        assert found.shape == (g.vcount(), len(MEASURES))
        assert not np.isinf(found).any(axis=None)
