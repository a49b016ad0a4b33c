import base64
import io

import igraph as ig
import numpy as np
import pytest
from PIL import Image

import mnc
from mnc.course.stills import WIDGET_VIEW
from mnc.explore._canvas import LECTURE_ZOOM, Canvas
from mnc.explore._subject import Subject


def reciprocal(compute=lambda k: {"value": 1 / k}, start=2, title="1 / k"):
    def setup(figure):
        ax = figure.subplots()
        (dot,) = ax.plot([], [], "o")

        def update(result):
            dot.set_data([result.k], [result.value])
            ax.set(xlim=(0, result.k + 1), ylim=(0, 2), title=f"k = {result.k}")

        return update

    return mnc.explore.Explorer(
        title,
        controls={"k": mnc.explore.slider("k", 0, 2, start)},
        compute=compute,
        setup=setup,
        readout=lambda result: {title: result.value},
        code=lambda result: f"1 / {result.k}",
    )


def page(explorer):
    return "".join(str(getattr(child, "value", "")) for child in explorer.widget.children)


def test_a_bug_in_a_callback_is_kept_and_shown():
    explorer = reciprocal()
    explorer.controls["k"].value = 0
    assert isinstance(explorer.error, ZeroDivisionError)
    assert "ZeroDivisionError" in page(explorer)
    explorer.controls["k"].value = 1
    assert (explorer.error, explorer.result.value) == (None, 1)


def test_a_bug_in_the_first_frame_raises_in_the_cell():
    with pytest.raises(ZeroDivisionError):
        reciprocal(start=0)


def test_an_impossible_setting_is_explained_in_place():
    explorer = reciprocal(lambda k: {"value": mnc.models.natural_cutoff(k, gamma=2)})
    explorer.controls["k"].value = 0
    assert "n must be at least 1" in page(explorer)
    assert "Traceback" not in page(explorer)


def test_a_frame_equals_a_fresh_drawing_when_limits_change():
    explorer = reciprocal()
    explorer.controls["k"].value = 1
    assert explorer.png == reciprocal(start=1).png


def test_a_frame_decodes_to_what_was_drawn_and_shows_a_new_title():
    def setup(figure):
        figures.append(figure)
        ax = figure.subplots()
        return lambda result: ax.set_title(f"k = {result.k}")

    figures, nothing = [], {"compute": dict, "readout": vars, "code": str}
    slider = mnc.explore.slider("k", 0, 2, 0)
    explorer = mnc.explore.Explorer("", controls={"k": slider}, setup=setup, **nothing)
    first, slider.value = explorer.png, 1
    Image.open(io.BytesIO(explorer.png)).verify()
    assert np.array_equal(Image.open(io.BytesIO(explorer.png)), figures[0].canvas.buffer_rgba())
    assert explorer.png != first


def test_a_subject_past_its_limits_is_a_part_that_the_code_reproduces():
    graph = ig.Graph.Lattice([30, 30])
    subject, names = Subject(graph, "", limits=(100, 1000)), {"graph": graph, "mnc": mnc}
    exec(subject.code, names)
    assert (subject.name, subject.graph.vcount()) == ("part of your graph", 100)
    assert names["g"].vs["name"] == subject.graph.vs["name"]


def test_the_output_holds_a_widget_and_a_still():
    explorer = reciprocal(title="<i>")
    bundle = explorer._repr_mimebundle_()
    still = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"])))
    assert np.array_equal(still, Image.open(io.BytesIO(explorer.png)).convert("RGB"))
    assert WIDGET_VIEW in bundle
    assert "<i>" not in page(explorer)


def test_the_giant_component_grows_from_one_draw_along_the_prediction():
    explorer, shares = mnc.explore.giant_component(), []
    for k in (0.5, 1, 2, 3):
        explorer.controls["mean_degree"].value = k
        shares.append(explorer.result.share)
    assert shares == sorted(shares)
    assert shares[0] < 0.1
    assert shares[2:] == pytest.approx([0.7968, 0.9405], abs=0.08)


def test_several_controls_are_set_with_one_redraw():
    calls = []
    explorer = mnc.explore.Explorer(
        "sum",
        controls={"a": mnc.explore.slider("a", 0, 5, 0), "b": mnc.explore.choice("b", [1, 2])},
        compute=lambda a, b, seed: calls.append((a, b, seed)) or {},
        setup=lambda figure: figure.subplots() and (lambda result: None),
        readout=lambda result: {},
        code=lambda result: "",
        random=True,
    )
    explorer.apply(a=3, b=2, seed=7)
    for wrong, message in [({"a": 6}, "0 to 5"), ({"b": 3}, "one of 1, 2"), ({"c": 1}, "a, b")]:
        with pytest.raises(mnc.InputError, match=message):
            explorer.apply(**{"a": 1} | wrong)
    assert explorer.controls["a"].value == 3
    explorer.controls["a"].value = 4
    assert calls == [(0, 1, 1), (3, 2, 7), (4, 2, 7)]


@pytest.mark.parametrize(("letters", "is_zoomed"), [(1, True), (8, False)])
def test_a_lecture_has_larger_type_where_it_fits(monkeypatch, letters, is_zoomed):
    def setup(figure):
        figure.subplots().set(yticks=[0.5], yticklabels=["n" * letters])
        return lambda result: None

    monkeypatch.setenv("MNC_LECTURE", "1")
    canvas = Canvas(setup, 4)
    pixels = np.asarray(Image.open(io.BytesIO(canvas.frame(None))).convert("L"))
    assert pixels.shape[1] in (1279, 1280)
    assert pixels[:, 0].min() > 250  # Nothing is cut off.
    assert (canvas.figure.get_figwidth() == pytest.approx(9.6 / LECTURE_ZOOM)) == is_zoomed
