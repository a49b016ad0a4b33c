"""Names in a still picture, judged by the boxes that were rendered."""

import io
import itertools

import igraph as ig
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.plot._labels import Labels

NOVEL = mnc.datasets.load("les-miserables")


def written(ax):
    return [text.get_text() for text in ax.texts]


def saved_boxes(ax, **options):
    """Return the names' boxes, and the axes' own, as they were when the file was written."""
    found = []

    def look(event):
        shown = [text for text in ax.texts if text.get_visible()]
        found[:] = [text.get_window_extent(event.renderer) for text in shown], ax.bbox.frozen()

    ax.figure.canvas.mpl_connect("draw_event", look)
    ax.figure.savefig(io.BytesIO(), **options)
    return found


def assert_apart(boxes, frame):
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(frame.contains(*box.min) and frame.contains(*box.max) for box in boxes)


@pytest.mark.parametrize(
    ("inches", "options"),
    [
        (None, {"format": "png"}),
        ((4, 3), {"format": "png", "dpi": 300}),
        ((4, 7), {"format": "png", "dpi": 50, "bbox_inches": "tight"}),
        ((5, 4), {"format": "pdf"}),
        ((9, 3), {"format": "svg"}),
    ],
)
def test_names_do_not_overlap_however_the_figure_is_saved(inches, options):
    ax = mnc.plot.graph(NOVEL, labels=15, color=NOVEL.degree())
    if inches:
        ax.figure.set_size_inches(inches)
    boxes, frame = saved_boxes(ax, **options)
    assert len(boxes) == 15
    assert_apart(boxes, frame)


def test_the_characters_of_game_of_thrones_are_readable(real):
    boxes, frame = saved_boxes(mnc.plot.graph(mnc.hypergraphs.two_section(real("got")), labels=40))
    assert len(boxes) == 40
    assert_apart(boxes, frame)


def test_every_name_of_a_novel_fits_its_own_figure():
    boxes, frame = saved_boxes(mnc.plot.graph(NOVEL, labels=True))
    assert len(boxes) == 77
    assert_apart(boxes, frame)


def test_numbers_leave_nodes_that_lie_on_each_other():
    boxes, frame = saved_boxes(mnc.plot.graph(ig.Graph(6), positions=np.zeros((6, 2))))
    assert len(boxes) == 6
    assert_apart(boxes, frame)


def test_names_without_room_are_counted_and_return_in_a_larger_figure():
    ax = mnc.plot.graph(NOVEL, labels=True, ax=plt.subplots(figsize=(2.5, 2.5))[1])
    (labels,) = (artist for artist in ax.artists if isinstance(artist, Labels))
    boxes, frame = saved_boxes(ax)
    assert_apart([*boxes, labels.note.get_window_extent().padded(-0.5)], frame)
    assert f"No room for {77 - len(boxes)} names" in labels.note.get_text()
    assert ax.texts[0].get_visible()
    ax.figure.set_size_inches(14, 12)
    assert len(saved_boxes(ax)[0]) == 77
    assert not labels.note.get_text()


def test_a_count_names_the_largest_or_else_those_of_highest_degree():
    degrees = pd.Series(NOVEL.degree(), NOVEL.vs["name"])
    assert set(written(mnc.plot.graph(NOVEL, labels=5))) == set(degrees.nlargest(5).index)
    assert written(mnc.plot.graph(NOVEL, labels=1, size=range(77))) == [degrees.index[-1]]
    assert written(mnc.plot.graph(NOVEL, labels=0)) == []


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (None, {"Ann", "7", "Cy"}),
        (["n3"], {"Cy"}),
        (["Ann", 7], {"Ann", "7"}),
        (["n3", "7", "n1"], {"Ann", "7", "Cy"}),
        (pd.Index(["n1"]), {"Ann"}),
        (["x", "", "z"], {"x", "z"}),
        ("town", {"Oslo", "Rome"}),
        ("name", {"n1", "7", "n3"}),
        ({"n1": "first"}, {"first"}),
    ],
)
def test_the_ways_to_choose_names(labels, expected):
    g = ig.Graph.Ring(3)
    g.vs["name"], g.vs["label"] = ["n1", "7", "n3"], ["Ann", None, "Cy"]
    g.vs["town"] = ["Oslo", "Rome", None]
    assert set(written(mnc.plot.graph(g, labels=labels))) == expected


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(mnc.InputError, match="Did you mean 'Valjean'"):
        mnc.plot.graph(NOVEL, labels=["Valjan"])


def test_the_size_of_labels_can_be_chosen():
    ax = mnc.plot.graph(NOVEL, labels=3, label_size=15)
    ax.figure.canvas.draw()
    assert {text.get_fontsize() for text in ax.texts} == {15}


def test_a_hypergraph_takes_a_list_of_names():
    assert written(mnc.plot.hypergraph(mnc.datasets.load("toy-hypergraph"), labels=["B"])) == ["B"]
