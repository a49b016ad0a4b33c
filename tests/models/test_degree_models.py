from collections import Counter

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mnc
from mnc import models


def edge_set(g):
    return frozenset(g.get_edgelist())


def test_switching_is_uniform():
    start = ig.Graph.Realize_Degree_Sequence([3, 2, 2, 2, 2, 1])
    seen = Counter(edge_set(models.switch(start, swaps=200, seed=seed)) for seed in range(3600))
    assert len(seen) == 36  # all the labelled graphs with these degrees
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("directed", [False, True])
def test_switching_keeps_degrees_and_names(directed):
    with mnc.seeded(1):
        g = ig.Graph.Barabasi(500, 3, directed=directed)
    g.vs["name"] = [f"v{v}" for v in range(500)]
    other = models.switch(g, seed=1)
    assert (other.indegree(), other.outdegree()) == (g.indegree(), g.outdegree())
    assert (other.is_simple(), other.vs["name"]) == (True, g.vs["name"])
    assert len(edge_set(g) & edge_set(other)) < 0.3 * g.ecount()
    assert len(edge_set(g) - edge_set(models.switch(g, swaps=5, seed=1))) <= 10


def test_switching_ends_where_no_switch_is_possible():
    for g in (ig.Graph.Full(8), ig.Graph.Star(8)):
        assert edge_set(models.switch(g, seed=1)) == edge_set(g)


def test_chung_lu_matches_igraphs_static_fitness():
    weights = models.power_law_weights(60, gamma=2.2, min_degree=2, max_degree=25)
    ours = np.array([models.chung_lu(weights, seed=seed).degree() for seed in range(400)])
    with mnc.seeded(1):
        m = int(weights.sum() / 2)
        theirs = np.array([ig.Graph.Static_Fitness(m, weights).degree() for _ in range(400)])
    assert (ours.sum(axis=1) == 2 * m).all()
    assert stats.ttest_ind(ours, theirs).pvalue.min() > 0.001 / len(weights)


def test_chung_lu_fills_a_complete_graph_and_keeps_names():
    assert models.chung_lu([29] * 30, seed=1).ecount() == 435
    g = models.chung_lu(pd.Series({"a": 1, "b": 0, "c": 1}), seed=1)
    assert (g.vs["name"], g.degree()) == (["a", "b", "c"], [1, 0, 1])
    assert models.chung_lu([]).vcount() == models.chung_lu([0, 0]).ecount() == 0


@pytest.mark.parametrize("method", ["pairing", "switched", "viger_latapy"])
@pytest.mark.parametrize("seed", range(3))
def test_configuration_has_exact_degrees(method, seed):
    sparse = models.power_law_degrees(400, gamma=2.1, min_degree=2, max_degree=90, seed=seed)
    for degrees in (sparse.tolist(), [19] * 20, [9] + [1] * 9):
        g = models.configuration(degrees, method=method, seed=seed)
        assert g.degree() == degrees
        assert method == "pairing" or g.is_simple()
        assert method != "viger_latapy" or g.is_connected()


def test_erasing_simplifies_the_same_pairing():
    pairing, erased = (
        models.configuration([8] * 12, method=m, seed=1) for m in ("pairing", "erased")
    )
    assert not pairing.is_simple()
    assert edge_set(erased) == edge_set(pairing.simplify())


def test_pairings_are_uniform():
    # Of the three ways to pair four half-edges, one makes two loops.
    loops = sum(
        any(models.configuration([2, 2], method="pairing", seed=s).is_loop()) for s in range(900)
    )
    assert stats.binomtest(loops, 900, 1 / 3).pvalue > 0.001


def test_power_law_sequences():
    assert models.power_law_weights(10_000, gamma=2.5, max_degree=100).sum() == pytest.approx(
        27060.05, abs=0.01
    )
    degrees = models.power_law_degrees(20_000, gamma=2.5, min_degree=2, max_degree=12, seed=1)
    law = np.arange(2, 13) ** -2.5
    assert stats.chisquare(np.bincount(degrees)[2:], 20_000 * law / law.sum()).pvalue > 0.001
    assert all(models.power_law_degrees(9, gamma=2, seed=seed).sum() % 2 == 0 for seed in range(20))


@pytest.mark.parametrize(
    ("impossible", "words"),
    [
        (lambda: models.chung_lu([5, 5]), "only 1 pair"),
        (lambda: models.chung_lu([50, 50] + [1e-9] * 50), "too uneven"),
        (lambda: models.chung_lu([1e9] * 10), "limit"),
        (lambda: models.configuration([1, 1, 1]), "two ends"),
        (lambda: models.configuration([4, 4, 2, 1, 1]), "No simple graph"),
        (lambda: models.configuration([1.5, 0.5]), "whole numbers"),
        (lambda: models.configuration([1] * 4, method="viger_latapy"), "connected"),
        (lambda: models.switch(ig.Graph.Ring(5), swaps=-1), "at least 0"),
        (lambda: models.power_law_degrees(5, gamma=2, min_degree=3, max_degree=3), "odd sum"),
        (lambda: models.power_law_weights(5, gamma=1), "above 1"),
        (lambda: models.power_law_weights(5, gamma=2, min_degree=3, max_degree=2), "at least 3"),
    ],
)
def test_impossible_requests_are_refused(impossible, words):
    with pytest.raises(mnc.InputError, match=words):
        impossible()
