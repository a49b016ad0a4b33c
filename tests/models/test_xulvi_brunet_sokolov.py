import math
from collections import Counter

import igraph as ig
import numpy as np
import pytest

import mnc
from mnc.core.notices import collect_notices
from mnc.models import xulvi_brunet_sokolov


def sparse(n):
    return mnc.models.erdos_renyi_process(n, edges=2 * n, seed=1)


def test_r_follows_q_and_the_degrees_stay():
    g, found = sparse(10_000), []
    for assortative, q in [(False, 2 / 3), (False, 1 / 3), (True, 0), (True, 1 / 3), (True, 2 / 3)]:
        h = xulvi_brunet_sokolov(g, q=q, assortative=assortative, seed=1)
        assert h.is_simple()
        assert h.degree() == g.degree()
        assert len(set(h.get_edgelist()) & set(g.get_edgelist())) < 0.05 * g.ecount()
        found.append(h.assortativity_degree())
    # From a separate implementation, at n = 65,536.
    assert found == pytest.approx([-0.47, -0.21, 0, 0.25, 0.51], abs=0.03)


@pytest.mark.parametrize("assortative", [True, False])
def test_with_q_1_no_step_goes_the_wrong_way(assortative):
    g = sparse(30)
    path = [
        xulvi_brunet_sokolov(g, q=1, assortative=assortative, steps=steps, seed=2)
        for steps in range(150)
    ]
    changes = np.diff([h.assortativity_degree() for h in path]) * (1 if assortative else -1)
    assert changes.min() > -1e-12
    assert changes.sum() > 0.3


@pytest.mark.parametrize("q", [0, 1])
def test_four_nodes_of_equal_degree_are_paired_at_random(q):
    g, runs = ig.Graph([(0, 1), (2, 3)]), 900
    rewired = (xulvi_brunet_sokolov(g, q=q, seed=seed) for seed in range(runs))
    partners = Counter(h.neighbors(0)[0] for h in rewired)
    assert all(abs(partners[v] - runs / 3) < 4 * math.sqrt(runs * 2 / 9) for v in (1, 2, 3))


@pytest.mark.parametrize("g", [ig.Graph.Star(50), ig.Graph.Full(3), ig.Graph([(0, 1)])])
def test_a_graph_that_cannot_be_rewired_comes_back_with_a_notice(g):
    with collect_notices() as said:
        assert xulvi_brunet_sokolov(g, q=0.5, seed=1).get_edgelist() == g.get_edgelist()
    assert "never rewired" in said[0]


@pytest.mark.parametrize("options", [{"q": 1.5}, {"q": -0.5}, {"steps": -1}, {"assortative": "no"}])
def test_bad_options_are_refused(options):
    with pytest.raises(mnc.InputError, match=next(iter(options))):
        xulvi_brunet_sokolov(ig.Graph.Ring(9), **{"q": 0.5, **options})
