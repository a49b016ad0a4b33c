"""What the explorers of chapter 3 report, against igraph and known values."""

import igraph as ig
import numpy as np
import pytest
from matplotlib.text import Text
from scipy import stats

import mnc

pytestmark = pytest.mark.slow
KARATE = ig.Graph.Famous("Zachary")


def test_katz_runs_from_degree_to_eigenvector_and_damping_reaches_pagerank():
    explorer = mnc.explore.centralities(KARATE)
    for reach, limit in [(0.01, KARATE.degree()), (0.99, KARATE.eigenvector_centrality())]:
        explorer.controls["reach"].value = reach
        assert np.corrcoef(explorer.result.scores, limit)[0, 1] > 0.9999
    explorer.controls["damping"].value = 0.3
    assert explorer.result.pagerank.tolist() == pytest.approx(KARATE.pagerank(damping=0.3))


def test_an_undefined_measure_is_explained_in_place():
    explorer = mnc.explore.centralities(KARATE + 1)
    for measure, cause in [("eigenvector", "disconnected"), ("eccentricity", "out of reach")]:
        explorer.controls["measure"].value = measure
        assert isinstance(explorer.error, mnc.InputError)
        assert cause in str(explorer.error)


def test_two_rankings_reports_kendalls_tau():
    tau = stats.kendalltau(KARATE.degree(), np.round(KARATE.betweenness(), 9)).statistic
    assert mnc.explore.two_rankings(KARATE).result.correlations["kendall"] == pytest.approx(tau)


def test_two_rankings_answers_the_lessons_question_about_myriel():
    explorer = mnc.explore.two_rankings()
    myriel = dict(explorer.controls["follow"].options)["Myriel"]
    for measure, ranks in {"eigenvector": "20 and 46", "pagerank": "20 and 2"}.items():
        explorer.apply(follow=myriel, second=measure)
        assert f"ranks of Myriel: <b>{ranks}</b>" in explorer._status.value


@pytest.mark.parametrize("first", ["betweenness", "pagerank", "eigenvector", "coreness"])
@pytest.mark.parametrize("swapped", [False, True])
def test_the_names_in_two_rankings_hide_nothing_and_stay_in_the_picture(first, swapped):
    explorer = mnc.explore.two_rankings()
    first, second = ("degree", first) if swapped else (first, "degree")
    explorer.apply(first=first, second=second)
    figure = explorer._canvas.figure
    ax = figure.axes[-1]
    dots = ax.transData.transform(explorer.result.ranks)
    for label in ax.texts[:2]:
        box = Text.get_window_extent(label)
        assert label.get_text()
        assert box.count_contains(dots) == 0
        assert box.y1 < ax.bbox.y1 + 2
        assert ax.bbox.x0 < box.x0 < box.x1 < figure.bbox.x1


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("measure", ["eigenvector", "katz", "pagerank", "hub"])
def test_the_error_shrinks_at_the_predicted_rate(measure, lazy):
    explorer = mnc.explore.power_iteration(ig.Graph.Full(6) + ig.Graph.Full(4) + [(0, 6)])
    explorer.controls["measure"].value, explorer.controls["lazy"].value = measure, lazy
    errors = explorer.result.errors
    assert np.sqrt(errors[24] / errors[22]) == pytest.approx(explorer.result.rate, abs=0.01)


def test_peeling_ends_at_igraphs_core():
    explorer = mnc.explore.core_peeling(KARATE)
    for k in range(1, 6):
        explorer.controls["k"].value = k
        assert explorer.result.left[-1] == sum(core >= k for core in KARATE.coreness())


def test_closing_the_two_main_airports(real):
    g = real("airports-california")
    explorer = mnc.explore.closing_airports(g)
    explorer.controls["count"].value = 2
    assert g.vs[explorer.result.closed]["name"] == ["SFO", "LAX"]
    matrix = np.array(g.get_adjacency().data)
    matrix[explorer.result.closed] = matrix[:, explorer.result.closed] = 0
    walks = np.linalg.inv(np.eye(22) - 0.1 * matrix)
    assert explorer.result.exposure == pytest.approx(walks.sum() / 22)
