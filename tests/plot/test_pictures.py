import igraph as ig
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import spatial, stats

import mnc
from mnc.core.notices import collect_notices


def test_names_stay_text():
    g = ig.Graph([(0, 1)], vertex_attrs={"name": [r"$\nonsense$", "<b>"]})
    ax = mnc.plot.graph(g, color="name", legend=True, title=r"$\nonsense$")
    ax.figure.canvas.draw()  # a formula would fail to parse
    assert len(ax.texts) == 2


def test_values_follow_names_and_the_axes_come_back():
    g, ax = ig.Graph.Formula("a-b-c"), plt.gca()
    places = pd.DataFrame({"x": [2, 0, 1], "y": 0}, index=["c", "a", "b"])
    assert mnc.plot.graph(g, positions=places, size={"c": 9, "a": 1, "b": 5}, ax=ax) is ax
    assert ax.collections[0].get_offsets()[:, 0].tolist() == [0, 1, 2]
    assert (np.diff(ax.collections[0].get_sizes()) > 0).all()


def test_a_large_graph_is_drawn_in_part_and_says_so():
    with collect_notices() as said:
        ax = mnc.plot.graph(ig.Graph.Star(20_000), highlight=[0])
    assert len(ax.collections[0].get_offsets()) <= 1000
    assert "part" in said[0]


def test_a_graph_of_small_components_shows_the_largest_and_does_not_call_them_connected():
    g = ig.Graph.Star(5) + ig.Graph.Ring(3) * 1000 + ig.Graph.Ring(7)
    with collect_notices() as said:
        ax = mnc.plot.graph(g)
    assert len(ax.collections[0].get_offsets()) == 7 + 5 + 3 * 329
    assert said == ["The picture shows a part of the graph's 3,012 nodes."]


@pytest.mark.parametrize("side", [15, 101])
def test_a_grid_is_laid_out_unfolded(side):
    xy = mnc.plot.layout(ig.Graph.Lattice([side, side], circular=False))
    assert spatial.procrustes(np.indices((side, side)).reshape(2, -1).T, xy)[2] < 0.05


@pytest.mark.parametrize("g", [ig.Graph.Star(10_100), ig.Graph.Ring(10_100, circular=False)])
def test_no_two_nodes_of_a_large_graph_coincide(g):
    assert len(mnc.plot.layout(g).dropna().drop_duplicates()) == g.vcount()


def test_edges_that_would_cover_the_picture_are_sampled():
    places = np.random.default_rng(1).random((300, 2))
    with collect_notices() as said:
        ax = mnc.plot.graph(ig.Graph.Full(300), positions=places)
    assert len(ax.lines[0].get_xdata()) / 3 < 20_000
    assert "sample of the 44,850 edges" in said[0]


def test_components_do_not_overlap():
    g = ig.disjoint_union(
        [ig.Graph.Famous("Zachary"), ig.Graph.Full(5), ig.Graph.Ring(5), ig.Graph(9)]
    )
    xy = mnc.plot.layout(g).to_numpy()
    assert spatial.distance.pdist(xy).min() > 0.02 * np.ptp(xy, axis=0).max()


@pytest.mark.parametrize("successes", [0, 7, 20])
def test_the_band_of_a_proportion_is_wilsons(successes):
    happened = np.tile(np.arange(20)[:, None] < successes, 2)
    heights = mnc.plot.proportion([0, 1], happened).collections[0].get_paths()[0].vertices[:, 1]
    expected = stats.binomtest(successes, 20).proportion_ci(0.9, method="wilson")
    assert (heights.min(), heights.max()) == pytest.approx(tuple(expected))


@pytest.mark.filterwarnings("error")
def test_a_band_passes_over_undefined_values():
    line = mnc.plot.band([0, 1], [[1, np.nan], [np.nan, np.nan], [3, np.nan]]).lines[0]
    assert line.get_ydata() == pytest.approx([2, np.nan], nan_ok=True)


def test_a_band_over_no_values_is_an_empty_picture():
    assert len(mnc.plot.band([], [[], []]).lines[0].get_xdata()) == 0
