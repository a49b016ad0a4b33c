import base64
import io
import re
import sys
from unittest import mock

import igraph as ig
import ipywidgets
import nbformat
import numpy as np
import pytest
from PIL import Image

import mnc
from mnc.course.stills import WIDGET_VIEW, before_save, is_hint
from mnc.explore.kit.canvas import LECTURE_ZOOM, Canvas
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing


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
    drawn = np.asarray(figures[0].canvas.buffer_rgba())[..., :3]
    assert np.array_equal(Image.open(io.BytesIO(explorer.png)), drawn)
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
    canvas.frame(None)
    pixels = np.asarray(Image.open(io.BytesIO(canvas.png())).convert("L"))
    assert pixels.shape[1] in (1279, 1280)
    assert pixels[:, 0].min() > 250  # Nothing is cut off.
    assert (canvas.figure.get_figwidth() == pytest.approx(9.6 / LECTURE_ZOOM)) == is_zoomed


def recorder(control):
    seen = []
    explorer = mnc.explore.Explorer(
        "recorder",
        controls={"x": control},
        compute=lambda x: seen.append(x) or {},
        setup=lambda figure: figure.subplots() and (lambda result: None),
        readout=lambda result: {"x": result.x},
        code=str,
    )
    return explorer, seen


@pytest.mark.skipif(
    ipywidgets.__version__.startswith("7."), reason="it sends nothing without a kernel"
)
def test_a_float_echo_is_no_move_and_gets_no_answer(monkeypatch):
    slider, sent = mnc.explore.slider("α", 0.05, 1, 0.5, step=0.05), []
    _explorer, seen = recorder(slider)
    monkeypatch.setattr(slider, "send_state", lambda key: sent.append(slider.value))
    for from_the_page in (0.5000000000000001, 0.9500000000000002, 0.9499999999999998):
        slider.set_state({"value": from_the_page})
    assert (seen, sent) == ([0.5, 0.95], [])
    slider.set_state({"value": 0.94})
    assert (seen, set(sent)) == ([0.5, 0.95], {0.95})


TAUS = {"0 (majority)": 0, "2": 2, "5": 5, "∞ (strict)": np.inf}


@pytest.mark.parametrize(
    ("control", "typed", "expected"),
    [
        (("slider", 0, 1, 0.5, 0.05), "0.94", 0.95),
        (("slider", 0, 1, 0.5, 0.05), " 0,21", 0.2),
        (("slider", 0, 1, 0.5, 0.3), "7", 1),
        (("slider", -1, 1, 0.5, 0.1), "−0.01", 0),
        (("slider", 0, 9, 1), "3.7", 4),
        (("slider", 10, 2000, 10, 10), "1,004", 1000),
        (("choice", [2, 4, 8, 16, 32]), "30", 32),
        (("choice", [2, 4, 8, 16, 32]), "inf", 32),
        (("choice", {"0.00": 0, "0.50": 1, "0.95": 2}), "0.94", 2),
        (("choice", TAUS), "4", 5),
        (("choice", TAUS), "∞", np.inf),
        (("choice", {"Ann": 0, "Bo": 1}), "bo", 1),
    ],
)
def test_a_typed_value_goes_to_the_nearest_step(control, typed, expected):
    kind, *arguments = control
    options = {"ordered": True} if kind == "choice" else {}
    explorer, seen = recorder(getattr(mnc.explore, kind)("x", *arguments, **options))
    explorer._typed(0, "nan")
    assert re.search(r"“nan” is no value of x, which stays at \w", page(explorer))
    explorer._typed(0, typed)
    assert seen[1:] == [expected]
    assert "no value" not in page(explorer)


def test_an_interrupt_is_explained_and_still_stops_a_loop():
    def compute(k):
        if k == 0:
            raise KeyboardInterrupt
        return {"value": 1}

    explorer = reciprocal(compute)
    explorer.slow = True
    with pytest.raises(KeyboardInterrupt):
        explorer.apply(k=0)
    assert "Interrupted" in page(explorer)
    assert "Working" not in page(explorer)
    explorer.apply(k=1)
    assert "Interrupted" not in page(explorer)


@pytest.mark.parametrize("zero", [-0.0, round(-1e-5, 3), -2e-17])
def test_zero_has_no_sign(zero):
    explorer = reciprocal(lambda k: {"value": zero}, title="AMI")
    assert "AMI: <b>0</b>" in page(explorer)
    assert "AMI: 0\n" in repr(explorer)


def test_the_text_counts_the_nodes_and_edges_that_are_drawn():
    def setup(figure):
        drawing = GraphDrawing(figure.subplots())
        xy, edges = np.eye(5, 2), np.array([[0, 1], [1, 2], [3, 4]])
        return lambda result: drawing.show(xy, edges, highlighted=edges[:1])

    explorer = mnc.explore.Explorer(
        "", controls={}, compute=dict, setup=setup, readout=vars, code=str
    )
    assert "drawn: dots 5, lines 4, shapes 0" in repr(explorer)


def test_on_colab_the_output_asks_for_the_manager_that_draws_the_canvas(monkeypatch):
    colab = mock.Mock(**{"_widgets._installed_url": "manager.js"})
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    demo = mnc.course.Demo()
    demo.add("Giant", mnc.explore.giant_component)
    for shown in (mnc.explore.giant_component(), mnc.view(mnc.datasets.load("karate")), demo):
        forms, metadata = shown._repr_mimebundle_()
        ((kind, asked),) = metadata.items()
        assert kind in forms
        assert asked == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_saving_keeps_the_last_view_under_one_hint(monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    explorer = reciprocal()
    output = nbformat.v4.new_output("display_data", explorer._repr_mimebundle_())
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    explorer.apply(k=1)
    explorer.apply(k=0)  # This fails, so it is no view.
    assert not list(tmp_path.iterdir())
    explorer._picture._handle_custom_msg({"rest": True}, [])  # as the page does
    for _ in range(2):
        before_save({"type": "notebook", "content": notebook})
    nbformat.validate(notebook)
    hint, still = notebook.cells[0].outputs
    assert is_hint(hint)
    assert "at k = 1. Run this cell" in hint.data["text/html"]
    assert base64.b64decode(still.data["image/png"]) == reciprocal(start=1).png


def test_a_name_with_dollars_is_the_same_in_menus_and_read_outs():
    graph = ig.Graph.Star(6)
    graph.vs["name"] = ["Ke$ha $tar", *"abcde"]
    explorer = mnc.explore.two_rankings(graph)
    assert "Ke$ha $tar" in dict(explorer.controls["follow"].options)
    explorer.apply(follow=0)
    assert "ranks of Ke$ha $tar" in repr(explorer)


@pytest.mark.parametrize("odd", [0, None, -1])
@pytest.mark.parametrize("name", ["dendrogram_cut", "louvain_levels"])
def test_an_odd_weight_on_a_bridge_stops_no_explorer(name, odd):
    g = ig.Graph.Formula("a-b-c-a, d-e-f-d, c-d")
    g.es["weight"] = [odd if edge.tuple == (2, 3) else 2 for edge in g.es]
    explorer = mnc.explore.catalogue()[name](g)
    assert explorer.error is None
    exec(explorer.code, {})
