"""What the explorers of chapter 3 report, against igraph and known values."""

import igraph as ig
import numpy as np
import pytest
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


def test_names_that_begin_alike_stay_apart():
    g = ig.Graph.Famous("Krackhardt_Kite")
    towns = "Oslo Bergen Leeds York Porto Lyon Turin Ghent Graz Bern"
    g.vs["name"] = [f"University of {town}" for town in towns.split()]
    menu = dict(mnc.explore.two_rankings(g).controls["follow"].options)
    assert [menu[name] for name in g.vs["name"]] == list(range(10))
    bars = mnc.explore.centralities(g)._canvas.figure.axes[1]
    assert len({text.get_text() for text in bars.texts}) == 8


@pytest.mark.parametrize("ties", ["average", "min", "max", "dense", "first"])
def test_a_top_ten_holds_at_most_ten(ties):
    explorer = mnc.explore.two_rankings(ig.Graph.Star(11))
    explorer.apply(ties=ties)
    assert (explorer.result.kinds == 3).sum() == (10 if ties == "first" else 1)
    assert ("tie across place 10" in explorer._status.value) == (ties != "first")


def test_a_choice_among_equals_is_said_to_be_arbitrary():
    explorer = mnc.explore.closing_airports(ig.Graph.Star(6))
    for count, said in [(1, False), (3, True), (6, False)]:
        explorer.apply(count=count)
        assert ("5 nodes tie" in explorer._status.value) == said
