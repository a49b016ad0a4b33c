"""LFR, ABCD and ABCD+o, against the formulas of section 5.3."""

import collections
import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mnc
from mnc.core.notices import collect_notices
from mnc.models import abcd, lfr
from mnc.models._machinery import planting

# The graphs of Figure 5.17.
BOOK = {"min_degree": 10, "max_degree": 50, "min_size": 50, "max_size": 100}


def leaving(g):
    """Each node's number of edges to other communities."""
    label, edges = np.array(g.vs["community"]), np.array(g.get_edgelist())
    between = edges[label[edges[:, 0]] != label[edges[:, 1]]]
    return np.bincount(between.ravel(), minlength=g.vcount())


def mixing(g):
    return leaving(g).sum() / (2 * g.ecount())


def volumes(g):
    return np.bincount(g.vs["community"], g.degree()) / (2 * g.ecount())


@pytest.mark.parametrize(
    ("model", "option", "more"),
    [(abcd, "xi", {}), (abcd, "xi", {"outliers": 7}), (lfr, "mu", {})],
)
def test_any_degrees_and_sizes_are_met_exactly(model, option, more):
    rng = np.random.default_rng(0)
    for noise in np.linspace(0.2 if more else 0, 1, 40):
        sizes = rng.integers(12, 40, size=rng.integers(3, 7))
        n = sizes.sum() + more.get("outliers", 0)
        degrees = mnc.models.power_law_degrees(n, gamma=2, min_degree=2, max_degree=25, seed=rng)
        g = model(degrees=degrees, sizes=sizes, seed=rng, **{option: noise}, **more)
        counts = collections.Counter(g.vs["community"])
        assert g.is_simple()
        assert g.degree() == degrees.tolist()
        assert [counts[j] for j in range(len(sizes))] == sizes.tolist()
        assert counts[-1] == more.get("outliers", 0)


@pytest.mark.parametrize(("model", "option"), [(abcd, "xi"), (lfr, "mu")])
def test_a_seed_fixes_the_graph_and_keeps_degrees_and_sizes_at_any_noise(model, option):
    a, b, noisy = (model(1000, **BOOK, **{option: x}, seed=5) for x in (0.1, 0.1, 0.8))
    assert a.get_edgelist() == b.get_edgelist() != model(1000, **BOOK, seed=6).get_edgelist()
    assert a.degree() == noisy.degree()
    assert a.vs["community"] == noisy.vs["community"]
    assert set(a.degree()) <= set(range(10, 51))
    assert set(np.bincount(a.vs["community"])) <= set(range(50, 101))


@pytest.mark.parametrize("xi", [0, 0.1, 0.3, 0.5, 0.7, 1])
def test_abcd_has_the_predicted_mixing(xi):
    with collect_notices() as notices:
        g = abcd(1000, **BOOK, xi=xi, seed=1)
    assert mixing(g) == pytest.approx(
        xi * (1 - (volumes(g) ** 2).sum()), abs=0.015 if xi else 0.002
    )
    assert not notices


def test_global_noise_spares_large_communities_and_local_noise_does_not():
    options = {"degrees": [10] * 20_000, "sizes": [6000] + [2000] * 7, "mu": 0.3, "seed": 1}
    for local in (False, True):
        g = abcd(**options, local=local)
        w = volumes(g)
        xi = 0.3 / (1 - w) if local else np.full(8, 0.3 / (1 - (w**2).sum()))
        shares = np.bincount(g.vs["community"], leaving(g)) / (w * 200_000)
        assert shares == pytest.approx(xi * (1 - xi * w / (xi @ w)), abs=0.008)
        assert (np.abs(shares - 0.3).max() < 0.025) == local


def test_the_local_variant_keeps_the_mixing_of_a_given_xi():
    plain, local = (abcd(5000, **BOOK, xi=0.4, local=flag, seed=1) for flag in (False, True))
    assert mixing(local) == pytest.approx(mixing(plain), abs=0.005)


def test_outliers_spread_their_edges_over_the_communities():
    g = abcd(1000, **BOOK, xi=0.2, outliers=50, seed=1)
    label = np.array(g.vs["community"])
    top = np.array([max(collections.Counter(label[row]).values()) for row in g.get_adjlist()])
    share = top / g.degree()
    assert np.median(share[label < 0]) < 0.35 < 0.75 < np.median(share[label >= 0])


def test_outliers_that_form_a_community_are_reported():
    with collect_notices() as notices:
        abcd(1000, **BOOK, xi=0.05, outliers=200, seed=1)
    assert "community of their own" in notices[-1]


@pytest.mark.parametrize("mu", [0.1, 0.3, 0.5, 0.95, 1])
def test_lfr_gives_every_node_the_mixing(mu):
    g = lfr(1000, **BOOK, mu=mu, seed=1)
    assert mixing(g) == pytest.approx(mu, abs=0.005)
    assert np.abs(leaving(g) - mu * np.array(g.degree())).max() < 2
    assert (g.modularity(g.vs["community"]) < 0) == (mu >= 0.95)


def test_lfr_joins_two_equal_communities_completely():
    assert mixing(lfr(degrees=[6] * 2000, sizes=[1000, 1000], mu=1, seed=1)) == 1


@pytest.mark.parametrize(
    ("model", "options"),
    [
        (lfr, {"degrees": [6] * 100, "sizes": [80, 20], "mu": 0.6}),
        (lfr, {"n": 200, "max_degree": 40, "min_size": 8, "max_size": 10, "mu": 0.1}),
        (abcd, {"n": 200, "max_degree": 40, "min_size": 8, "max_size": 10, "xi": 0.1}),
    ],
)
def test_a_mixing_out_of_reach_is_reported_with_its_value(model, options):
    with collect_notices() as notices:
        g = model(**options, seed=1)
    assert g.is_simple()
    assert f"{mixing(g):.1%}" in notices[0]


def ranges(n, degrees, sizes):
    names = ["n", "min_degree", "max_degree", "min_size", "max_size"]
    return dict(zip(names, [n, *degrees, *sizes], strict=True))


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (lfr, ranges(20, (14, 16), (10, 10)) | {"mu": 0.9}, "needs 13 neighbours outside.* 10 "),
        (lfr, ranges(25, (3, 5), (10, 11)) | {"mu": 0.2}, "No sum .* 10 to 11 is 25"),
        (abcd, ranges(25, (3, 5), (10, 11)) | {"xi": 0.2}, "No sum .* 10 to 11 is 25"),
        (lfr, ranges(30, (12, 14), (5, 6)) | {"mu": 0.1}, "needs 11 neighbours in .* offers 5"),
        (abcd, ranges(30, (12, 14), (5, 6)) | {"xi": 0.1}, "needs 11 neighbours in .* offers 5"),
        (abcd, ranges(30, (3, 5), (40, 50)), "No sum"),
        (abcd, ranges(30, (3, 30), (10, 20)), "only 29 possible"),
        (abcd, ranges(31, (3, 3), (10, 20)), "odd sum"),
        (abcd, ranges(100, (3, 5), (20, 10)), "max_size must be at least 20"),
        (abcd, {"n": 10**7, "min_degree": 100}, "limit"),
        (abcd, {}, "number of nodes"),
        (abcd, {"n": 100, "xi": 0.1, "mu": 0.1}, "only one"),
        (abcd, {"n": 100, "xi": 1.1}, "at most 1"),
        (abcd, {"n": 100, "outliers": 5, "local": True}, "global variant"),
        (abcd, {"n": 100, "outliers": 3, "xi": 0}, "outlier's degree"),
        (abcd, {"n": 100, "sizes": [50, 40]}, "add up to 100"),
        (abcd, {"n": 5, "degrees": [2] * 6}, "6 degrees"),
        (lfr, {"degrees": [3, 3, 1, 1]}, "No simple graph"),
        (lfr, {"degrees": [1, 1, 1]}, "two ends"),
    ],
)
def test_impossible_parameters_are_refused_before_any_kernel(model, options, message, monkeypatch):
    monkeypatch.delattr(planting, "draw_places")
    with pytest.raises(mnc.InputError, match=message):
        model(**options, seed=1)


def test_a_mixing_beyond_pure_noise_names_the_bound():
    with pytest.raises(mnc.InputError, match=r"reaches mu = 0\.5\."):
        abcd(degrees=[4] * 100, sizes=[50, 50], mu=0.6, seed=1)


@pytest.mark.parametrize("model", [abcd, lfr])
def test_hubs_that_touch_nearly_every_node_are_wired(model):
    degrees = [199, 190, 170, 150, 101] + [8] * 95 + [6] * 100
    for seed in range(5):
        g = model(degrees=degrees, sizes=[100, 60, 40], seed=seed)
        assert g.is_simple()
        assert g.degree() == degrees


def test_the_defaults_work_at_any_size():
    for n, model in itertools.product([12, 20, 33, 100, 3000], [abcd, lfr]):
        assert model(n, seed=n).vcount() == n


def test_named_degrees_name_the_nodes():
    degrees = pd.Series(2, index=list("abcdefgh"))
    assert abcd(degrees=degrees, sizes=[4, 4], seed=1).vs["name"] == list("abcdefgh")


def test_sizes_add_up_whenever_they_can():
    rng = np.random.default_rng(0)
    for n, low, width in itertools.product([23, 50, 997], [1, 7, 11, 23], [0, 1, 5, 2000]):
        if any(k * low <= n <= k * (low + width) for k in range(1, n + 1)):
            sizes = planting.community_sizes(n, 1.5, low, low + width, rng)
            assert sizes.sum() == n
            assert low <= sizes.min() <= sizes.max() <= low + width
        else:
            with pytest.raises(mnc.InputError):
                planting.community_sizes(n, 1.5, low, low + width, rng)


def test_sizes_follow_the_power_law():
    sizes = planting.community_sizes(200_000, 1.5, 10, 30, np.random.default_rng(0))
    odds = np.arange(10, 31) ** -1.5
    assert stats.chisquare(np.bincount(sizes)[10:], len(sizes) * odds / odds.sum()).pvalue > 0.001


def test_every_admissible_assignment_is_equally_likely():
    needs, capacities = np.array([1.0, 3, 2, 1]), np.array([3, 1, 2, 3])
    admissible = [p for p in itertools.permutations(range(4)) if all(capacities[[*p]] >= needs)]
    rng = np.random.default_rng(0)
    seen = collections.Counter(
        tuple(planting.assign_places(needs, capacities, rng).tolist()) for _ in range(1000)
    )
    assert set(seen) == set(admissible)
    assert stats.chisquare(list(seen.values())).pvalue > 0.001
