"""What a page with no kernel offers is what the kernel computes."""

import itertools
import json
import zlib

import igraph as ig
import pytest

import mnc
from mnc.explore import choice, slider, toggle
from mnc.explore.kit import grid, recording


def contents(packet):
    """Read a recording's list of controls and rows, and the keys of its frames."""
    header, _, body = zlib.decompress(packet).partition(b"\n")
    header, start = json.loads(header), 0
    for key, _kind, length in header["parts"]:
        if key == header["frames"][0]:
            return json.loads(body[start : start + length]), set(header["frames"][1:])
        start += length


def texts_by_row(found):
    return [
        tuple(
            control["texts"][at] for control, at in zip(found["controls"], row["at"], strict=True)
        )
        for row in found["rows"]
    ]


def product_explorer(top=3):
    def compute(a, b, shape, minus):
        if (a, shape) == (0, "ring"):
            raise mnc.InputError("A ring needs <nodes>.")
        return {"value": a * b * (-1 if minus else 1)}

    def setup(figure):
        (dot,) = figure.subplots().plot([], [], "o")
        return lambda result: dot.set_data([result.a], [result.value])

    controls = {
        "a": slider("a", 0, top, 1),
        "b": slider("b", 0, 1, 0.5, step=0.25 if top == 3 else 0.01),
        "shape": choice("shape", ["path", "ring", "star"]),
        "minus": toggle("minus"),
    }
    return mnc.explore.Explorer(
        "</script> $a$",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda result: {"value": result.value},
        code=lambda result: f"{result.a} * {result.b}",
    )


def test_few_states_are_all_recorded_and_each_is_the_kernels():
    explorer = product_explorer()
    found, frames = contents(recording.record(explorer, seconds=1e-9))
    assert (explorer.result.a, explorer.result.b, explorer.error) == (1, 0.5, None)
    rows = dict(zip(texts_by_row(found), found["rows"], strict=True))
    assert len(rows) == 4 * 5 * 3 * 2
    for (a, b, shape, minus), row in rows.items():
        explorer.apply(a=int(a), b=float(b), shape=shape, minus=minus == "on")
        if explorer.error:
            assert "frame" not in row
            assert "A ring needs &lt;nodes&gt;." in row["readout"]
        else:
            assert (
                f"<b>{int(a) * float(b) * (-1 if minus == 'on' else 1):z.3g}</b>" in row["readout"]
            )
            assert row["frame"] == explorer.frame.key in frames


def test_a_thin_recording_keeps_what_prompts_and_demos_name():
    prompt = "Set a to 1,234 and b to 35% or 0.9, on the Star. <details>It turns at 77.</details>"
    setting = {"a": 4321, "b": 0.07, "shape": "ring"}
    packet = recording.record(product_explorer(5000), prompt=prompt, settings=[setting], seconds=0)
    found, _frames = contents(packet)
    rows = texts_by_row(found)
    assert set(itertools.product(["1234"], ["0.35", "0.90"], ["star"], ["off", "on"])) <= set(rows)
    assert {"0", "77", "5000"} <= {row[0] for row in rows}
    assert rows[found["saved"][recording.setting_key(setting)]] == ("4321", "0.07", "ring", "off")
    assert len(rows) < 100


@pytest.mark.parametrize("budget", [10, 100, 1000])
def test_a_grid_keeps_to_its_budget_and_spans_each_control(budget):
    steps = list(range(101))
    axes = [grid.Axis(name, name, "slider", steps, list(map(str, steps)), 40) for name in "abc"]
    states = grid.filled(axes, "", budget)
    assert budget / 3 <= len(states) <= 1.3 * budget
    assert all({0, 40, 100} <= set(positions) for positions in zip(*states, strict=True))


def test_a_game_is_recorded_with_its_captions_and_then_put_back():
    explorer = mnc.explore.attack_by_hand(ig.Graph.Formula("a-b-c-d-e-f-g"))
    explorer.remove("a")
    own = {"moves": [("remove", "g")]}
    found, _frames = contents(recording.record(explorer, settings=[own]))
    assert explorer.moves == [("remove", "a")]
    assert {row.get("caption") for row in found["rows"]} == {
        None,
        *(c for c, _ in explorer.example),
    }
    assert found["rows"][found["saved"][recording.setting_key(own)]]["aside"]
    assert "run the notebook" in found["note"]


def test_a_saved_page_replaces_nothing_unasked_and_keeps_text_as_text(tmp_path):
    explorer = product_explorer()
    path = explorer.save(tmp_path / "page.html", seconds=0)
    assert path.read_text(encoding="utf-8").count("</script>") == 1
    with pytest.raises(mnc.InputError, match="overwrite=True"):
        explorer.save(path)
