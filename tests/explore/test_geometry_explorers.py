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


def test_the_hubs_hide_geometry_from_triangles_and_clustering_but_not_from_w():
    explorer = mnc.explore.girg_beside_irg()

    def ratios(**values):
        for name, value in values.items():
            explorer.controls[name].value = value
        girg, irg = explorer.result.found.values()
        return [girg[key] / irg[key] for key in ("triangles", "clustering", "weighted_triangles")]

    assert min(ratios(tau=2.7)) > 1.7
    triangles, clustering, w = ratios(tau=2.1)
    assert 1 < triangles < clustering < 1.5 < 4 < w
    triangles, clustering, w = ratios(form="paper")
    assert max(triangles, clustering) < 0.3 < 1 < w < 2


def test_the_legend_names_the_model():
    explorer = mnc.explore.triangle_growth()
    for model in ("households of 3", "2-type IRG"):
        explorer.controls["model"].value = model
        legend = explorer._canvas.figure.axes[1].get_legend()
        assert [text.get_text() for text in legend.get_texts()] == [model, "IRG"]
