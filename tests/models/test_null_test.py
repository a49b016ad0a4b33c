"""`mnc.null_test`: its level where the null is true, and what each null keeps."""

import itertools
import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import stats

import mnc
from mnc.core.notices import collect_notices

KARATE = ig.Graph.Famous("Zachary")


def triangles(g):
    return len(g.list_triangles())


def alike(g):
    group = g.vs["group"]
    return sum(group[u] == group[v] for u, v in g.get_edgelist())


def events(rng, people=20, count=10, size=3):
    edges = [(p, people + e) for e in range(count) for p in rng.choice(people, size, replace=False)]
    return ig.Graph.Bipartite([False] * people + [True] * count, edges)


def uniform(_rng):  # igraph redraws the whole pairing until it is simple.
    return ig.Graph.Degree_Sequence([2, 3, 4, 3] * 4, method="configuration_simple")


def labelled(rng):
    g = KARATE.copy()
    g.vs["group"] = rng.integers(2, size=34).tolist()
    return g


def weighted(rng):
    g = uniform(rng)
    g.es["weight"] = rng.integers(1, 4, g.ecount()).tolist()
    return g


TRUE_NULLS = {
    "rewiring": (uniform, triangles, {}),
    "few swaps": (uniform, triangles, {"swaps": 5}),
    "weights": (weighted, lambda g: max(g.strength(weights="weight")), {}),
    "labels": (labelled, alike, {"null": "labels"}),
    "binomial": (lambda _: ig.Graph.Erdos_Renyi(15, m=30), triangles, {"null": "binomial"}),
    "two-mode": (events, lambda g: g.average_path_length(), {}),
    "projection": (lambda rng: mnc.structure.one_mode(events(rng)), triangles, {}),
}


@pytest.mark.parametrize("kind", TRUE_NULLS)
def test_the_level_holds_where_the_null_is_true_and_values_tie(kind):
    draw, statistic, options = TRUE_NULLS[kind]
    rng, count, ranks, p = np.random.default_rng(1), 120, [], []
    with mnc.seeded(1):
        for _ in range(count):
            found = mnc.null_test(draw(rng), statistic, runs=9, seed=rng, **options)
            gaps = (found.null - found.observed).round(9)
            ranks.append((gaps > 0).sum() + rng.integers((gaps == 0).sum() + 1))
            p.append(found.p_value)
    assert stats.chisquare(np.bincount(ranks, minlength=10)).pvalue > 0.001
    for level in (0.2, 0.4):
        rejected = int((np.array(p) <= level).sum())
        assert stats.binomtest(rejected, count, level, "greater").pvalue > 0.001


def test_shuffled_labels_tend_to_the_exact_permutation_test():
    g, values = ig.Graph.Ring(8), []
    for chosen in itertools.combinations(range(8), 4):
        g.vs["group"] = [v in chosen for v in range(8)]
        values.append(alike(g))
    exact = np.mean(np.array(values) >= alike(g))
    found = mnc.null_test(g, alike, attribute="group", runs=3000, seed=1)
    assert found.p_above == pytest.approx(exact, abs=4 * math.sqrt(exact / 3000))
    assert (found.p_below, found.p_value) == (1, 2 * found.p_above)


def test_both_directions_are_found_and_several_numbers_make_a_table():
    g = ig.disjoint_union([ig.Graph.Full(5)] * 6)
    found = mnc.null_test(g, lambda h: {"up": triangles(h), "down": -triangles(h)}, runs=39, seed=1)
    assert found.table["p_value"].to_dict() == {"up": 0.05, "down": 0.05}
    ax = mnc.plot.null_test(found, label="up")
    assert sum(bar.get_height() for bar in ax.patches) == 39
    assert ax.lines[0].get_xdata()[0] == 60


def test_a_constant_statistic_is_never_significant_and_an_undefined_one_has_no_p():
    with collect_notices() as said:
        found = mnc.null_test(KARATE, lambda g: sum(0.1 * u + 0.1 * v for u, v in g.get_edgelist()))
    assert found.p_value == 1
    assert "same in every run" in said[0]
    assert math.isnan(mnc.null_test(KARATE, lambda _: math.nan, runs=3).p_value)


def test_the_statistic_sees_the_same_weights_and_attributes_on_both_sides():
    G, seen = nx.karate_club_graph(), []
    mnc.null_test(G, lambda g: seen.append(g) or 0, runs=3, seed=1)
    for g in seen:
        assert sorted(g.es["weight"]) == sorted(w for *_, w in G.edges(data="weight"))
        assert g.vs["club"] == [club for _, club in G.nodes(data="club")]
    assert mnc.null_test(G, ig.Graph.is_weighted, weight=None, runs=3).expected == 0


def test_a_model_of_ones_own_and_a_random_statistic_follow_the_seed():
    def run():
        return mnc.null_test(
            KARATE,
            lambda g: g.community_label_propagation().modularity,
            null=lambda g, seed: nx.gnm_random_graph(g.vcount(), g.ecount(), seed=seed),
            runs=5,
            seed=1,
        )

    assert run().table.equals(run().table)


def test_a_projection_is_held_against_memberships_also_when_saved_cut_or_thinned(tmp_path):
    g = mnc.structure.one_mode(events(np.random.default_rng(1), 40, 60, 5))
    mnc.write_graph(g, tmp_path / "people.graphml")
    thinned = g.subgraph_edges(g.es.select(weight_ge=2), delete_vertices=False)
    for form in (g, mnc.read_graph(tmp_path / "people.graphml"), g.subgraph(range(30)), thinned):
        found = mnc.null_test(form, lambda h: min(h.es["weight"]), runs=3, seed=1)
        assert (found.against, found.expected) == ("shuffled memberships", found.observed)
    assert (mnc.null_test(g, lambda h: sum(h.es["weight"]), runs=5).null == 60 * 10).all()
    with collect_notices() as said:
        assert mnc.null_test(g - g.es[0], triangles, runs=3).against == "rewired graphs"
    assert "cliques" in said[0]


def test_only_plain_rewiring_finds_triangles_in_random_events():
    g = mnc.structure.one_mode(events(np.random.default_rng(1), 200, 60, 5))
    assert mnc.null_test(g, triangles, runs=39, seed=1).p_value > 0.05
    assert mnc.geometry.detect(g, seed=1).p_value > 0.05
    assert mnc.null_test(g, triangles, null="rewiring", runs=39, seed=1).p_value == 0.05


@pytest.mark.parametrize("directed", [False, True])
def test_switch_keeps_the_sides(directed):
    with mnc.seeded(1):
        g = ig.Graph.Random_Bipartite(15, 10, m=50, directed=directed, neimode="all")
    g = g.permute_vertices(np.random.default_rng(1).permutation(25).tolist())
    h, types = mnc.models.switch(g, seed=1), g.vs["type"]
    assert all(types[u] != types[v] for u, v in h.get_edgelist())
    assert (h.indegree(), h.outdegree(), h.is_simple()) == (g.indegree(), g.outdegree(), True)
    assert len(set(h.get_edgelist()) - set(g.get_edgelist())) > 20


def test_a_type_that_is_no_side_changes_nothing():
    g = KARATE.copy()
    g.vs["type"] = [v < 17 for v in range(34)]
    edges = [mnc.models.switch(h, seed=1).get_edgelist() for h in (g, KARATE)]
    assert edges[0] == edges[1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"statistic": 3}, "function"),
        ({"statistic": ig.Graph.degree}, "must give a number"),
        ({"null": "rewire"}, "Did you mean 'rewiring'"),
        ({"null": "memberships"}, "two_mode=True"),
        ({"null": "labels"}, "no labels"),
        ({"attribute": "club"}, "names no node attribute"),
        ({"runs": 0}, "runs"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.null_test(KARATE, **{"statistic": triangles} | options)


def test_two_kinds_of_node_that_nobody_declared_are_kept_apart():
    with mnc.seeded(1):
        unmarked = ig.Graph(ig.Graph.Random_Bipartite(30, 20, m=150).get_edgelist())
    with collect_notices() as said:
        kept = mnc.null_test(unmarked, triangles, runs=39, seed=1)
    assert (kept.null.max(), kept.p_value) == (0, 1)
    assert "bipartite" in said[0]
    assert mnc.null_test(unmarked, triangles, null="rewiring", runs=39, seed=1).null.min() > 0
    assert mnc.null_test(ig.Graph.Tree(15, 4), triangles, runs=39, seed=1).null.max() > 0
