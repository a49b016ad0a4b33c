import itertools
from collections import Counter

import igraph as ig
import numpy as np
import pytest
from scipy import spatial, stats

import mnc
from mnc import models
from mnc.models.geometric import largest_by_radius


def largest(g):
    return max(g.connected_components().sizes())


def test_the_process_shuffles_all_pairs_uniformly():
    assert models.erdos_renyi_process(30, edges=435, seed=1).simplify().ecount() == 435
    orders = Counter(
        tuple(models.erdos_renyi_process(4, edges=2, seed=s).get_edgelist()) for s in range(1500)
    )
    assert len(orders) == 30
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_growth_agrees_with_igraph_on_every_prefix():
    g = models.erdos_renyi_process(40, edges=90, seed=1)
    for m, row in models.component_growth(g).iterrows():
        now = g.subgraph_edges(range(m), delete_vertices=False)
        assert row.tolist() == [
            largest(now),
            len(now.connected_components()),
            now.degree().count(0),
        ]


def test_binomial_curves_have_the_exact_distribution():
    ps, runs = [0.6, 0.15, 0.35], 4000  # out of order on purpose
    table = models.largest_component_binomial(4, p=ps, runs=runs, seed=1)
    pairs = list(itertools.combinations(range(4), 2))
    for p in ps:
        law = np.zeros(5)
        for m in range(7):
            for edges in itertools.combinations(pairs, m):
                law[largest(ig.Graph(4, edges))] += p**m * (1 - p) ** (6 - m)
        assert (
            stats.chisquare(np.bincount(table[p], minlength=5)[1:], runs * law[1:]).pvalue > 0.001
        )


def test_the_giant_share_solves_its_equation():
    k = np.array([1.001, 1.5, 2, 3, 30])
    beta = models.giant_share(k)
    assert (beta > 0).all()
    assert np.allclose(beta + np.exp(-beta * k), 1)
    assert models.giant_share(1) == 0


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize(
    ("n", "reach", "spread"),
    [(400, 0.09, 1), (900, 0.07, 1), (30, 0.3, 1), (12, 0.8, 1), (200, 0.02, 0.1), (300, 0.3, 0.5)],
)
def test_geometric_curves_agree_with_a_kd_tree(torus, n, reach, spread):
    points, radii = spread * np.random.default_rng(n).random((n, 2)), np.linspace(0, reach, 15)
    tree = spatial.KDTree(points, boxsize=1 if torus else None)
    expected = [largest(ig.Graph(n, list(tree.query_pairs(r)))) for r in radii]
    assert largest_by_radius(points, radii, torus).tolist() == expected


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: models.erdos_renyi_process(4, edges=7),
        lambda: models.largest_component_binomial(10, p=[2], runs=1),
        lambda: models.largest_component_binomial(10**12, p=[0.1], runs=1),
        lambda: models.largest_component_geometric(10**6, radius=[1], runs=1),
        lambda: models.largest_component_geometric(10, radius=[], runs=1),
    ],
)
def test_impossible_requests_are_refused(impossible):
    with pytest.raises(mnc.InputError):
        impossible()
