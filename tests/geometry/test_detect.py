import itertools

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mnc
from mnc.geometry import detect, triangle_statistics


def all_graphs_with(degrees):
    pairs = itertools.combinations(range(len(degrees)), 2)
    chosen = itertools.combinations(pairs, sum(degrees) // 2)
    return [
        ig.Graph(len(degrees), edges)
        for edges in chosen
        if np.bincount(np.ravel(edges), minlength=len(degrees)).tolist() == degrees
    ]


def test_the_p_value_tends_to_the_exact_one():
    # Of the 70 graphs on six nodes of degree 2, 10 are two triangles and the rest are hexagons.
    graphs = all_graphs_with([2] * 6)
    split = [g for g in graphs if not g.is_connected()]
    assert (len(graphs), len(split)) == (70, 10)
    found = detect(split[0], runs=2000, swaps=100, seed=1)
    assert found.p_value == pytest.approx(1 / 7, abs=4 * (1 / 7 * 6 / 7 / 2000) ** 0.5)
    assert found.excess == pytest.approx(1 / 4 - found.null["weighted_triangles"].mean())
    assert found.excess_per_node == pytest.approx(found.excess / 6)
    assert detect(ig.Graph.Ring(6), seed=1).p_value == 1


@pytest.mark.parametrize("swaps", [10, None])
def test_the_level_holds_on_uniform_graphs_however_short_the_chain(swaps):
    with mnc.seeded(1):  # igraph redraws the whole pairing until it is simple, which is uniform.
        graphs = [
            ig.Graph.Degree_Sequence([2, 3, 4, 5] * 8, method="configuration_simple")
            for _ in range(150)
        ]
    p = np.array([detect(g, runs=4, swaps=swaps, seed=i).p_value for i, g in enumerate(graphs)])
    for level in (0.2, 0.4):
        assert stats.binomtest(int((p <= level).sum()), 150, level, "greater").pvalue > 0.001
    assert (p <= 0.4).mean() > 0.2


def test_under_the_null_every_rank_is_as_likely():
    # Short chains that began at the graph itself would put it in the middle too often.
    with mnc.seeded(1):
        graphs = [
            ig.Graph.Degree_Sequence([2, 3, 4, 5] * 8, method="configuration_simple")
            for _ in range(600)
        ]
    rng, ranks = np.random.default_rng(1), []
    for g in graphs:
        found = detect(g, runs=4, swaps=5, seed=rng)
        gaps = (found.null["weighted_triangles"] - found.statistic).round(9)
        ranks.append((gaps > 0).sum() + rng.integers((gaps == 0).sum() + 1))
    assert stats.chisquare(np.bincount(ranks, minlength=5)).pvalue > 0.001


def test_the_table_tests_all_three_statistics():
    with mnc.seeded(1):
        g = ig.Graph.GRG(150, 0.12)
    found = detect(g, runs=19, seed=1)
    assert found.table["p_value"].tolist() == [0.05] * 3
    assert found.table["observed"].tolist() == pytest.approx(
        [len(g.list_triangles()), g.transitivity_avglocal_undirected("zero"), found.statistic]
    )
    assert found.statistic == mnc.geometry.weighted_triangles(g)
    assert found.null.shape == (19, 3)


def test_it_is_the_one_sided_null_test():
    g = mnc.models.irg(80, tau=2.5, mean_degree=5, seed=1)
    found = detect(g, runs=19, swaps=500, seed=1)
    general = mnc.null_test(
        g, lambda h: triangle_statistics(h)[found.null.columns], runs=19, swaps=500, seed=1
    )
    pd.testing.assert_frame_equal(found.table, general.table.assign(p_value=general.p_above))
    assert found.table["p_value"].between(0.1, 0.95).any()


def test_rounding_cannot_break_a_tie():
    # A threshold graph is the only one with its degrees.
    g = ig.Graph([(u, v) for u in range(30) for v in range(u) if u + v >= 30])
    assert detect(g, runs=19, seed=1).table["p_value"].tolist() == [1, 1, 1]


@pytest.mark.parametrize("options", [{"runs": 0}, {"runs": 2.5}, {"swaps": -1}, {"seed": "a"}])
def test_bad_options_are_named(options):
    with pytest.raises(mnc.InputError, match=next(iter(options))):
        detect(ig.Graph.Ring(5), **options)
