import math

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

import mnc
from mnc.models import hyperbolic_graphs
from mnc.models._kernels import girg as girg_kernels
from mnc.models._machinery.girg_scale import expected_edges
from mnc.models.irgs import irg_edges

models = mnc.models


def points(n, d, seed, tau=2.3):
    rng = np.random.default_rng(seed)
    return rng.pareto(tau - 1, n) + 1, rng.random((n, d))


def girg_chances(h, x, scale, gamma, ceiling=1):
    gaps = np.abs(x[:, None] - x[None])
    r = np.minimum(gaps, 1 - gaps).max(axis=2)
    with np.errstate(divide="ignore"):
        ratio = np.outer(h, h) / (scale * r ** x.shape[1])
    return np.triu(ceiling * np.minimum(1, ratio) ** gamma, 1)


def hyperbolic_chances(r, angles, disc, temperature):
    cosh = np.outer(np.cosh(r), np.cosh(r))
    cosh -= np.outer(np.sinh(r), np.sinh(r)) * np.cos(angles[:, None] - angles)
    distance = np.arccosh(np.maximum(cosh, 1))
    if temperature == 0:
        return np.triu(distance <= disc, 1)
    return np.triu(1 / (1 + np.exp((distance - disc) / (2 * temperature))), 1)


def counted(n, edges):
    counts = np.zeros((n, n), int)
    np.add.at(counts, tuple(np.sort(np.reshape(edges, (-1, 2)).astype(int)).T), 1)
    return counts


def assert_follows(chances, draw, runs=200):
    """Compare the edges with their probabilities by band, pair by pair, and in their variance."""
    samples = [draw(seed) for seed in range(runs)]
    counts = counted(len(chances), np.concatenate(samples))
    assert not counts[chances == 0].any()
    assert (counts[chances == 1] == runs).all()
    variances = chances * (1 - chances)
    bands = np.digitize(chances, [1e-4, 1e-3, 0.01, 0.05, 0.2, 0.6]).ravel()
    errors = np.bincount(bands, (counts - runs * chances).ravel())
    assert (abs(errors) <= 4 * np.sqrt(runs * np.bincount(bands, variances.ravel())) + 1).all()
    common = runs * variances > 5
    squares = (counts - runs * chances)[common] ** 2 / (runs * variances[common])
    assert stats.chi2.sf(squares.sum(), common.sum()) > 1e-4
    spread = np.var(list(map(len, samples)), ddof=1) / variances.sum()
    assert spread == pytest.approx(1, abs=4 * (2 / runs) ** 0.5)


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize(("n", "scale"), [(2, 9), (5, 30), (60, 20), (500, 3e3), (500, 4e4)])
def test_a_threshold_gives_the_edges_of_the_all_pairs_rule(d, n, scale):
    h, x = points(n, d, seed=n + d)
    edges = models.girg_edges(h, x, scale=scale, gamma=math.inf)
    assert (counted(n, edges) == girg_chances(h, x, scale, math.inf)).all()


@pytest.mark.parametrize("d", [1, 2, 3])
def test_points_on_cell_walls_on_each_other_and_off_the_torus(d):
    h, x = points(300, d, seed=d)
    x = np.round(x * 8) / 8
    shifted = x + np.arange(300)[:, None] % 5 - 2 - 1e-20
    edges = models.girg_edges(h, shifted, scale=500, gamma=math.inf)
    assert (counted(300, edges) == girg_chances(h, x % 1, 500, math.inf)).all()


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize(("gamma", "ceiling"), [(1.1, 1), (2, 0.25), (6, 1), (math.inf, 0.5)])
def test_girg_edges_have_their_probabilities(d, gamma, ceiling):
    h, x = points(200, d, seed=d)
    rule = {"scale": 600 * 2**d, "gamma": gamma, "ceiling": ceiling}
    assert_follows(girg_chances(h, x, **rule), lambda s: models.girg_edges(h, x, **rule, seed=s))


def test_irg_edges_have_their_probabilities():
    h, _ = points(200, 1, seed=1)
    chances = np.triu(np.minimum(1, np.outer(h, h) / 400), 1)
    assert (chances == 1).any()
    assert_follows(chances, lambda seed: irg_edges(h, 400, seed))


def test_work_in_pieces_loses_no_edge():
    n = 2 * girg_kernels.NODES_PER_CALL + 5
    ring = models.girg_edges(np.ones(n), np.arange(n) / n, scale=n / 60.5, gamma=math.inf)
    assert len(ring) == 60 * n > 2 * girg_kernels.EDGES_PER_CALL
    assert (np.bincount(ring.ravel()) == 120).all()


@pytest.mark.parametrize(("d", "gamma"), [(1, 1.2), (2, 2), (3, 300), (2, math.inf)])
def test_expected_edges_match_quadrature(d, gamma):
    h = np.array([1, 1.5, 4, 4, 30, 200])

    def marginal(reach):
        def chance(r):
            return min(1, reach / r**d) ** gamma * d * 2**d * r ** (d - 1)

        return integrate.quad(chance, 0, 0.5, points=[min(0.5, reach ** (1 / d))])[0]

    exact = sum(marginal(h[u] * h[v] / 900) for u in range(6) for v in range(u))
    assert expected_edges(h, d, 0.5, gamma)(900) == pytest.approx(exact / 2, rel=1e-5)


@pytest.mark.parametrize("tau", [2.05, 2.9])
@pytest.mark.parametrize(
    ("model", "options"),
    [
        (models.irg, {}),
        (models.household, {"size": 7}),
        (models.girg, {"gamma": 1.001}),
        (models.girg, {"gamma": 1.1}),
        (models.girg, {"dimension": 2, "form": "paper"}),
        (models.girg, {"dimension": 3, "gamma": math.inf}),
        (models.hyperbolic, {}),
        (models.hyperbolic, {"temperature": 0.4}),
        (models.hyperbolic, {"temperature": 0.95}),
    ],
)
def test_the_mean_degree_is_met_at_small_n(model, options, tau):
    graphs = [model(150, tau=tau, mean_degree=9, **options, seed=seed) for seed in range(40)]
    degrees = [2 * g.ecount() / 150 for g in graphs]
    assert np.mean(degrees) == pytest.approx(9, abs=4 * stats.sem(degrees))
    assert np.std(degrees) < 0.6
    assert all(g.is_simple() and not g.is_directed() for g in graphs)


@pytest.mark.parametrize("temperature", [0, 0.3, 0.8])
def test_a_large_hyperbolic_graph_meets_its_mean_degree(temperature):
    g = models.hyperbolic(40_000, tau=2.2, mean_degree=4, temperature=temperature, seed=1)
    assert g.ecount() == pytest.approx(80_000, rel=0.015)


@pytest.mark.parametrize("mean_degree", [None, 5])
def test_both_forms_have_the_constants_of_the_paper(mean_degree):
    options = {"tau": 2.5, "mean_degree": mean_degree, "dimension": 2, "gamma": 3, "seed": 1}
    paper, standard = (models.girg(3000, form=f, **options) for f in ("paper", "standard"))
    for g, ceiling, scale in [(paper, 1 / 6, 9000), (standard, 1, 54000)]:
        h = np.array(g.vs["weight"])
        assert g["ceiling"] == pytest.approx(ceiling)
        assert g["scale"] == pytest.approx(scale * h.min(), rel=0.01)
        assert stats.kstest(h / h.min(), stats.pareto(1.5).cdf).pvalue > 0.001
    assert mean_degree or min(paper.vs["weight"]) == pytest.approx(1, rel=0.01)


def test_a_girg_follows_its_own_attributes():
    g = models.girg(400, mean_degree=8, dimension=3, gamma=math.inf, seed=1)
    x = np.transpose([g.vs[axis] for axis in "xyz"])
    chances = girg_chances(np.array(g.vs["weight"]), x, g["scale"], math.inf)
    assert (counted(400, g.get_edgelist()) == chances).all()


@pytest.mark.parametrize(("n", "mean_degree"), [(12, 5), (500, 10)])
def test_a_cold_hyperbolic_graph_is_the_all_pairs_rule(n, mean_degree):
    g = models.hyperbolic(n, tau=2.2, mean_degree=mean_degree, seed=1)
    r, angles = np.array(g.vs["radius"]), np.array(g.vs["angle"])
    chances = hyperbolic_chances(r, angles, g["disc_radius"], 0)
    assert (counted(n, g.get_edgelist()) == chances).all()
    quantiles = (np.cosh(0.6 * r) - 1) / (np.cosh(0.6 * g["disc_radius"]) - 1)
    assert stats.kstest(quantiles, "uniform").pvalue > 0.001


@pytest.mark.parametrize("temperature", [0.2, 0.9])
def test_hyperbolic_edges_have_their_probabilities(temperature):
    g = models.hyperbolic(200, temperature=temperature, seed=1)
    disc = np.array(g.vs["radius"]), np.array(g.vs["angle"]), g["disc_radius"], temperature
    assert_follows(
        hyperbolic_chances(*disc),
        lambda seed: hyperbolic_graphs.hyperbolic_edges(*disc, np.random.default_rng(seed)),
    )


def test_the_mapped_girg_has_nearly_the_edges_of_the_hyperbolic_graph():
    g = models.hyperbolic(3000, seed=1)
    mapped = models.hyperbolic_to_girg(g.vs["radius"], g.vs["angle"], disc_radius=g["disc_radius"])
    twin = ig.Graph(3000, models.girg_edges(**mapped, gamma=math.inf).tolist())
    assert (g & twin).ecount() / (g | twin).ecount() > 0.97


def test_the_two_type_model_keeps_its_clustering_and_a_small_w():
    small, large = (models.two_type(n, seed=1) for n in (3000, 48_000))
    assert stats.binomtest(sum(h > 2 for h in large.vs["weight"]), 48_000, 1 / 379.5).pvalue > 0.001
    for g in small, large:
        assert 0.04 < g.transitivity_avglocal_undirected("zero") < 0.11
        assert mnc.geometry.weighted_triangles(g) < 1 / 6
    assert models.two_type(20_000, mean_degree=7, seed=1).ecount() == pytest.approx(7e4, rel=0.02)


def test_households_are_cliques():
    g = models.household(103, size=5, seed=1)
    homes = ig.VertexClustering.FromAttribute(g, "household").subgraphs()
    assert [(home.vcount(), home.ecount()) for home in homes] == [(5, 10)] * 20 + [(3, 3)]


@pytest.mark.parametrize("name", ["irg", "girg", "hyperbolic", "two_type", "household"])
def test_a_seed_fixes_the_graph(name):
    a, b, c = (getattr(models, name)(200, seed=seed).get_edgelist() for seed in (1, 1, 2))
    assert a == b != c


@pytest.mark.filterwarnings("error")
def test_the_ends_of_the_ranges():
    assert models.irg(1).vcount() == models.girg(1).vcount() == 1
    assert models.girg_edges([], [], scale=1).shape == (0, 2)
    assert models.irg(30, mean_degree=28.9999, seed=1).ecount() == 435
    assert models.girg(300, mean_degree=1e-6, gamma=1e6, tau=1e6, seed=1).ecount() == 0
    assert models.girg(300, mean_degree=5, gamma=1.000001, tau=2 + 1e-9, seed=1).ecount() > 600
    assert models.hyperbolic(2, mean_degree=1e-6, tau=10, temperature=1e-9, seed=1).ecount() == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: models.irg(100, tau=2), "tau must be above 2"),
        (lambda: models.irg(10, mean_degree=9), "below 9"),
        (lambda: models.irg(10**7, mean_degree=100), "limit"),
        (lambda: models.girg(100, dimension=4), "dimension"),
        (lambda: models.girg(100, gamma=1), "gamma must be above 1"),
        (lambda: models.girg(100, gamma=1e9), "math.inf"),
        (lambda: models.girg(100, form="Paper"), "Did you mean 'paper'"),
        (lambda: models.girg(101, mean_degree=30, form="paper"), "below 25"),
        (lambda: models.girg_edges([1, 0], [0, 0.5], scale=1), "positive"),
        (lambda: models.girg_edges([1, 1], [0.5], scale=1), "positions"),
        (lambda: models.girg_edges([1, 1], [0.5, math.nan], scale=1), "positions"),
        (lambda: models.girg_edges(np.ones(10**5), np.zeros(10**5), scale=1), "limit"),
        (lambda: models.hyperbolic(100, temperature=1), "temperature"),
        (lambda: models.hyperbolic(100, mean_degree=90), "No disc"),
        (lambda: models.household(100, size=5, mean_degree=3), "above 4"),
        (lambda: models.household(100, size=5, mean_degree=4 + 1e-9), "above 4"),
        (lambda: models.girg(1, mean_degree=1), "One node"),
        (lambda: models.hyperbolic_to_girg([1, 2], [1], disc_radius=3), "angles"),
        (lambda: models.hyperbolic_to_girg([1, 2], [1, "a"], disc_radius=3), "angles"),
        (lambda: models.hyperbolic_to_girg([1, 2], [1, None], disc_radius=3), "angles"),
    ],
)
def test_impossible_parameters_are_named(call, cause):
    with pytest.raises(mnc.InputError, match=cause):
        call()


def test_values_with_names_are_paired_by_name():
    weights, positions = pd.Series({"a": 1, "b": 1, "c": 1}), {"b": 0.5, "c": 0.95, "a": 0.05}
    for named in (positions, pd.Series(positions), pd.DataFrame({"x": positions})):
        assert mnc.models.girg_edges(weights, named, scale=5, gamma=np.inf).tolist() == [[0, 2]]
    mapped = mnc.models.hyperbolic_to_girg(weights, positions, disc_radius=10)
    assert mapped["positions"] * 2 * np.pi == pytest.approx([0.05, 0.5, 0.95])
    with pytest.raises(mnc.InputError, match="indexed by other nodes"):
        mnc.models.girg_edges(weights, pd.Series([0.1, 0.2, 0.3]), scale=5)
