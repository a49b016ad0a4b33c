"""ABCD+o², against its definition in section 8.6."""

import itertools

import numpy as np
import pytest
from scipy import spatial

import mnc
from mnc.core.notices import collect_notices
from mnc.models import _overlapping_abcd as model
from mnc.models import overlapping_abcd

# The graphs of Figure 8.2.
BOOK = {"n": 1000, "max_degree": 50, "min_size": 50, "max_size": 200}


def counts(g):
    return np.array([len(communities) for communities in g.vs["communities"]])


def mixing(g):
    sets = list(map(set, g.vs["communities"]))
    return np.mean([sets[u].isdisjoint(sets[v]) for u, v in g.get_edgelist()])


@pytest.mark.parametrize("dimension", [1, 2, 8])
@pytest.mark.parametrize("eta", [1, 1.3, 2, 3.5])
def test_degrees_outliers_sizes_and_overlap_are_as_asked(eta, dimension):
    degrees = mnc.models.power_law_degrees(1000, gamma=2.5, min_degree=5, max_degree=50, seed=1)
    g = overlapping_abcd(**BOOK, degrees=degrees, eta=eta, dimension=dimension, outliers=30, seed=1)
    assert g.is_simple()
    assert g.degree() == degrees.tolist()
    assert (counts(g) == 0).sum() == 30
    assert counts(g).sum() / 970 == pytest.approx(eta, abs=0.01)
    assert (counts(g).max() == 1) == (eta == 1)
    assert all(50 <= len(part) <= 200 for part in mnc.overlapping.cover(g, "communities"))


@pytest.mark.parametrize("xi", [0, 0.1, 0.3, 0.6])
def test_the_mixing_is_the_background_that_misses_every_shared_community(xi):
    g = overlapping_abcd(**BOOK, xi=xi, seed=1)
    member = np.array([[j in own for j in range(40)] for own in g.vs["communities"]], dtype=float)
    share = np.array(g.degree()) / (2 * g.ecount())
    assert mixing(g) == pytest.approx(xi * share @ (member @ member.T == 0) @ share, abs=0.015)


@pytest.mark.parametrize("rho", [-0.2, 0, 0.5])
def test_degree_and_overlap_have_the_correlation_asked_for(rho):
    graphs = [overlapping_abcd(**BOOK, rho=rho, seed=seed) for seed in range(20)]
    reached = [np.corrcoef(g.degree(), counts(g))[0, 1] for g in graphs]
    assert reached == pytest.approx([rho] * 20, abs=0.02)


def test_a_correlation_out_of_reach_is_reported():
    with collect_notices() as notices:
        g = overlapping_abcd(**BOOK, rho=-1, seed=1)
    assert f"{np.corrcoef(g.degree(), counts(g))[0, 1]:.2f}" in notices[0]


def test_more_pairs_of_communities_overlap_in_higher_dimensions():
    def overlapping_pairs(dimension):
        g = overlapping_abcd(**BOOK, dimension=dimension, seed=1)
        pairs = itertools.combinations(mnc.overlapping.cover(g, "communities"), 2)
        return np.mean([bool(a & b) for a, b in pairs])

    assert overlapping_pairs(2) < 0.35 < 0.5 < overlapping_pairs(32)


def test_the_ball_is_cut_as_a_search_over_all_distances_cuts_it():
    points, sizes = np.random.default_rng(0).normal(size=(300, 2)), np.arange(1, 25)
    parts = model._cut(points, sizes, np.random.default_rng(1))
    distances, free = spatial.distance.cdist(points, points), set(range(300))
    for j in np.random.default_rng(1).permutation(24):
        start = max(free, key=lambda p: np.linalg.norm(points[p]))
        nearest = set(sorted(free, key=distances[start].__getitem__)[: sizes[j]])
        assert set(parts[j]) == nearest
        free -= nearest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 100, "eta": 0.9}, "at least 1"),
        ({"n": 100, "sizes": [60, 40], "eta": 2}, "cannot grow"),
        ({"n": 100, "min_size": 50, "max_size": 51, "eta": 1.7}, "no sum"),
        ({"n": 100, "eta": 500}, "Lower eta or outliers"),
        ({"n": 1000, "outliers": 999}, "Lower eta or outliers"),
    ],
)
def test_impossible_parameters_are_refused(options, message):
    with pytest.raises(mnc.InputError, match=message):
        overlapping_abcd(**options, seed=1)
