"""A notebook's pictures are IPython's own, byte for byte, though they are drawn only once."""

import igraph as ig
import matplotlib.pyplot as plt
import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.core.pylabtools import select_figure_formats

import mnc
from mnc.plot._printing import draw_once


class Shell:
    def __init__(self, **settings):
        self.display_formatter = DisplayFormatter()
        select_figure_formats(self, "png", **{"bbox_inches": "tight", **settings})

    def show(self, make):
        """Return the picture, how often it was drawn, and the kind of layout that it has after."""
        make()
        figure, draws = plt.gcf(), []
        figure.canvas.mpl_connect("draw_event", draws.append)
        picture = self.display_formatter.formatters["image/png"](figure)
        plt.close(figure)
        return picture, len(draws), type(figure.get_layout_engine())


def curve_with_a_key_outside():
    plt.loglog([1, 10, 1000], label="a long name")
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.annotate("far", (1, 10), (-60, 160), textcoords="offset points", arrowprops={})


def graph_and_heat_map():
    left, right = mnc.plot.panels(2)
    mnc.plot.graph(ig.Graph.Famous("Zachary"), title="Karate", ax=left)
    plt.colorbar(right.imshow([[1, 2], [3, 4]]), label="heat")


def in_space():
    plt.axes(projection="3d").set(zlabel="height")


@pytest.mark.parametrize(
    ("make", "settings", "draws"),
    [
        (curve_with_a_key_outside, {}, 1),
        (graph_and_heat_map, {}, 1),
        (in_space, {}, 2),
        (curve_with_a_key_outside, {"pad_inches": 1}, 2),
    ],
)
def test_the_picture_is_the_same(make, settings, draws):
    picture, _, layout = Shell(**settings).show(make)
    draw_once(shell := Shell(**settings))
    draw_once(shell)
    assert picture
    assert shell.show(make) == (picture, draws, layout)
