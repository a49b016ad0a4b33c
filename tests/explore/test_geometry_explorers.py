import math

import pytest

import mnc

pytestmark = pytest.mark.slow


def pairs(edges):
    return set(map(frozenset, edges))


def test_the_cold_disc_is_the_graph_that_its_code_draws():
    explorer, names = mnc.explore.hyperbolic_disc(), {}
    exec(explorer.code, names)
    assert pairs(explorer.result.edges.tolist()) == pairs(names["g"].get_edgelist())
    assert not explorer.result.far.any()


def test_the_threshold_girg_is_the_graph_that_its_code_draws():
    explorer, names = mnc.explore.girg_beside_irg(), {}
    explorer.controls["gamma"].value = math.inf
    exec(explorer.code, names)
    assert pairs(explorer.result.edges["GIRG"].tolist()) == pairs(names["girg"].get_edgelist())


def test_a_higher_mean_degree_only_adds_edges():
    explorer = mnc.explore.girg_beside_irg()
    before = explorer.result.edges
    explorer.controls["mean_degree"].value += 1
    for name, edges in explorer.result.edges.items():
        assert pairs(before[name].tolist()) < pairs(edges.tolist())
