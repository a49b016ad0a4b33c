"""Colours, shapes and widths in a still picture, and the keys that explain them."""

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from matplotlib import colormaps
from matplotlib.colors import to_rgba_array
from scipy import stats

import mnc
from mnc.core.notices import collect_notices

KARATE, PATH = mnc.datasets.load("karate"), ig.Graph.Formula("a-b-c")


def colours(g, **options):
    return mnc.plot.graph(g, **options).collections[0].get_facecolor()


def key(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"color": ["red", "blue", "grey"]}, ["red", "blue", "grey"]),
        ({"color": to_rgba_array(["red", "blue", "grey"])}, ["red", "blue", "grey"]),
        ({"color": (1, 0, 0, 1)}, ["red"] * 3),
        ({"color": ["m", "f", None]}, [mnc.plot.ORANGE, mnc.plot.BLUE, mnc.plot.GREY]),
        ({"color": list("yxy"), "palette": ["teal", "gold"]}, ["gold", "teal", "gold"]),
        ({"color": list("yxy"), "palette": {"x": "red"}}, [mnc.plot.GREY, "red", mnc.plot.GREY]),
        ({"color": [1990, 2000, 2020], "palette": "Set2"}, colormaps["Set2"]([0, 1, 2])),
        ({"color": [0, 1, 2], "palette": "magma"}, colormaps["magma"]([0, 0.5, 1.0])),
    ],
)
def test_colours_are_those_asked_for(options, expected):
    assert colours(PATH, **options) == pytest.approx(to_rgba_array(expected))


@pytest.mark.parametrize(
    ("values", "is_scale"),
    [
        (KARATE.degree(), True),
        ([1990 + v % 4 for v in range(34)], True),
        (list(range(34)), True),
        (pd.Series([1 + v % 4 for v in range(34)], name="coreness"), True),
        ([v % 17 for v in range(34)], False),
        ([0, 1, 7] * 11 + [None], False),
        ([-1, 40] * 17, False),
        (pd.Series([20, 31] * 17, name="community"), False),
    ],
)
def test_quantities_get_a_colour_bar_and_partitions_do_not(values, is_scale):
    assert len(mnc.plot.graph(KARATE, color=values).figure.axes) == 1 + is_scale
    assert len(mnc.plot.graph(KARATE, color=values, legend=False).figure.axes) == 1


def test_degrees_that_count_up_are_still_a_scale():
    assert colours(PATH, color=PATH.degree()) == pytest.approx(colormaps["viridis"]([0, 1.0, 0]))


def test_a_table_of_one_centrality_serves_as_its_column():
    table = mnc.centrality.table(KARATE, "pagerank")
    ax = mnc.plot.graph(KARATE, color=table, size=table)
    assert ax.figure.axes[1].get_ylabel() == "pagerank"
    assert ax.collections[0].get_sizes().argmax() == 33


def test_an_attribute_of_yes_and_no_has_a_key():
    g = ig.Graph(2, vertex_attrs={"member": [True, False]})
    assert key(mnc.plot.graph(g, color="member")) == ["False", "True"]


def test_a_few_huge_counts_do_not_leave_the_rest_in_one_colour():
    drawn = colours(ig.Graph(5), color=[10, 100, 1000, 10_000, 10**9])
    assert drawn == pytest.approx(colormaps["viridis"](np.array([0, 1, 2, 3, 8]) / 8), abs=0.01)


def test_years_are_written_in_full():
    figure = mnc.plot.graph(PATH, color=[2001, 2002, 2003]).figure
    figure.canvas.draw()
    assert {"2001", "2002", "2003"} <= {t.get_text() for t in figure.axes[1].get_yticklabels()}


@pytest.mark.parametrize("shape", ["circle", [v % 2 for v in range(120)]])
@pytest.mark.parametrize("groups", [3, 13, 25, 60])
def test_a_legend_accounts_for_every_group_and_lies_in_the_figure(groups, shape):
    names = [f"the group numbered {v % groups}" for v in range(120)]
    with collect_notices() as said:
        ax = mnc.plot.graph(ig.Graph.Ring(120), color=names, shape=shape)
    ax.figure.canvas.draw()
    rest = [int(text.split()[1]) for text in key(ax) if text.startswith("and ")]
    assert len(set(key(ax)) & set(names)) + sum(rest) == groups
    assert bool(rest) == bool(said) == (groups == 60)
    box = ax.get_legend().get_window_extent()
    assert ax.figure.bbox.contains(*box.min)
    assert ax.figure.bbox.contains(*box.max)


def test_shapes_follow_groups_and_have_a_key():
    ax = mnc.plot.graph(PATH, shape=["person", "club", "person"])
    first, second, third = (len(path.vertices) for path in ax.collections[0].get_paths())
    assert (first, third) == (5, 5) != (second, second)
    assert key(ax) == ["club", "person"]
    assert len(mnc.plot.graph(PATH, shape="triangle").collections[0].get_paths()[0].vertices) == 4


def test_widths_follow_weights_unless_they_are_turned_off():
    novel = mnc.datasets.load("les-miserables")
    widths = mnc.plot.graph(novel).collections[1].get_linewidth()
    assert stats.spearmanr(widths, novel.es["weight"]).statistic == pytest.approx(1)
    assert len(mnc.plot.graph(novel, weight=None).collections) == 1


def test_arrows_have_widths_and_loops_stay():
    g = ig.Graph([(0, 1), (1, 2), (2, 2)], directed=True, edge_attrs={"calls": [1, 9, 4]})
    ax = mnc.plot.graph(g, weight="calls")
    assert ax.patches[0].get_linewidth() < ax.patches[1].get_linewidth()
    assert np.isfinite(ax.lines[0].get_xdata()).sum() > 10


def test_a_signed_graph_can_still_be_drawn():
    with collect_notices() as said:
        mnc.plot.graph(ig.Graph([(0, 1), (1, 2)], edge_attrs={"weight": [1, -1]}))
    assert ["negative" in text for text in said] == [True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color": "community", "palette": ["red"]}, "1 colour for 2 groups"),
        ({"color": "community", "palette": "set2"}, "Did you mean 'Set2'"),
        ({"color": "community", "palette": ["red", "bleu"]}, "list of colours"),
        ({"color": "community", "palette": {"0": "red"}}, "no colour for any group"),
        ({"shape": "sqare"}, "square"),
        ({"shape": range(34)}, "8 shapes"),
        ({"labels": -1}, "labels"),
        ({"highlight": [78]}, "edge ids below 78"),
        ({"size": pd.DataFrame(1, range(34), ["hub", "katz"])}, "one column.*'hub', 'katz'"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(mnc.InputError, match=message):
        mnc.plot.graph(KARATE, **options)
