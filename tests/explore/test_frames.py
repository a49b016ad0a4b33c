"""What the kit sends to the page, and what it makes of the page's answers."""

import json
import warnings
import zlib

import numpy as np
import pytest

import mnc
from mnc.explore.kit.frames import pack
from mnc.plot.artists.graph import GraphDrawing

NAMES = [10, "李雷", ("a", 1)]


def path(**options):
    def setup(figure):
        left, right = figure.subplots(1, 2)
        drawing, xy = GraphDrawing(left), np.array([[0, 0], [1, 1], [2, 0.0]])
        drawing.frame(xy)
        drawing.describe(NAMES)
        right.plot(np.arange(50), np.arange(50) ** 2)
        right.set_title("李雷")
        note = right.annotate("here", (0, 0), (5, 5), textcoords="offset points")

        def update(result):
            drawing.show(xy, np.array([[0, 1], [1, 2]])[: result.k])
            right.set(xlim=(0, 50), ylim=(0, 2500 * result.top))
            note.xy = (result.k, 0)

        return update

    controls = {"k": mnc.explore.slider("k", 0, 2, 1), "top": mnc.explore.choice("top", [1, 10])}
    return mnc.explore.Explorer(
        "path", controls=controls, compute=dict, setup=setup, readout=vars, code=str, **options
    )


def from_page(explorer, **message):
    explorer._picture._handle_custom_msg(message, [])


def keys_in(packet):
    return {key for key, *_ in json.loads(zlib.decompress(packet).partition(b"\n")[0])["parts"]}


@pytest.mark.parametrize("values", [{"k": 2}, {"k": 0}, {"top": 10}])
def test_a_frame_with_kept_layers_equals_one_recorded_afresh(values):
    explorer = path()
    first = explorer.frame.key
    assert explorer.png  # Agg's drawing must hide no later change.
    explorer.apply(**values)
    kept = explorer.frame.key
    explorer._canvas._scene.forget()
    explorer.apply()
    assert first != kept == explorer.frame.key


def test_a_page_that_listens_gets_only_what_changed_until_it_is_lost():
    explorer = path()
    from_page(explorer, listening=True)
    before = explorer.frame
    explorer.apply(k=2)
    whole, sent = keys_in(pack([explorer.frame])), keys_in(explorer._picture.packet[1:])
    assert sent == whole - set(before.needs)
    assert len(sent) < len(whole) / 2
    from_page(explorer, lost=True)
    assert keys_in(explorer._picture.packet[1:]) == whole


def test_names_come_back_as_they_were_given():
    explorer = path(picks={"top": lambda name: name})
    from_page(explorer, selected=list(map(str, NAMES)))
    assert explorer.selected == NAMES
    explorer.gesture("click", node="李雷")  # It is no option.
    assert (explorer.selected, explorer.result.top) == (["李雷"], 1)
    from_page(explorer, gesture={"kind": "click", "panel": 0, "at": [0, 0], "node": "10"})
    assert (explorer.selected, explorer.result.top) == ([10], 10)
    explorer.selected = "李雷"
    assert explorer._picture.selected == ["李雷"]


def test_a_bug_in_a_gesture_is_shown_and_a_wrong_name_is_refused():
    explorer = path(gestures={"drop": lambda gesture: 1 / 0})
    from_page(explorer, gesture={"kind": "drop", "panel": 0, "at": [0, 0], "node": "10"})
    assert "ZeroDivisionError" in explorer._message.value
    for wrong in ({"gestures": {"poke": print}}, {"play": "time"}, {"picks": {"start": str}}):
        with pytest.raises(mnc.InputError):
            path(**wrong)


def test_play_starts_again_from_the_end_and_stops_there():
    explorer, seen = path(play="k"), []
    explorer.apply(k=2)
    explorer.on_redraw(lambda: seen.append(explorer.controls["k"].value))
    explorer._player.button.click()
    for _ in range(5):
        explorer._watcher._handle_custom_msg({"step": True}, [])
    assert (seen, explorer._watcher.beat) == ([0, 1, 2], 0)


def test_a_still_has_names_and_another_alphabet_is_no_warning():
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", "Deprecated in traitlets 4.1")  # from ipywidgets 7
        explorer = path()
        assert explorer.png != explorer._canvas.png(names=False)
