import json

import pytest
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.core.settings import bundled
from mnc.course.demo import OPTIONS
from mnc.teaching import lecture


def demo_of(chapter):
    names = {}
    exec(chapter.code, names)
    return names["demo"]


def each_chapter():
    return pytest.mark.parametrize("chapter", lecture.chapters(), ids=lambda c: c.path.stem)


def text_of(parts):
    return "".join(str(getattr(part, "value", "")) for part in parts)


def giant_demo(**options):
    demo = mnc.course.Demo(**options)
    slide = demo.add("Giant", mnc.explore.giant_component)
    slide.save("dense", "One giant.", mean_degree=3)
    slide.save("start", "As it began.")
    slide.save("wrong", "Out of range.", mean_degree=99)
    return demo


def distances_demo():
    demo = mnc.course.Demo()
    slide = demo.add("Distances", mnc.explore.distances)
    slide.save("near", "About the grid.", hops=1)
    slide.save("far", "About the grid.", hops=20)
    return demo


def test_every_chapter_has_a_demo_and_every_explorer_is_in_one():
    lessons = sorted(path.name for path in bundled("notebooks").glob("*.ipynb"))
    lessons = lessons[1:-1]  # The tour and the project have no explorers of their own.
    assert [chapter.path.name for chapter in lecture.chapters()] == lessons
    slides = [slide for chapter in lecture.chapters() for slide in demo_of(chapter).slides]
    assert {slide.make.__name__ for slide in slides} == set(mnc.explore.catalogue())
    for slide in slides:
        assert 2 <= len({setting.label for setting in slide.settings}) == len(slide.settings) <= 4


@pytest.mark.parametrize(
    ("name", "number", "start"),
    [
        *[(name, "02", None) for name in ("2", "02", "ch2", "Chapter 2", "02-random-graphs")],
        *[(name, "02", None) for name in ("random-graphs", "Random Graphs", "random")],
        ("1", "01", None),
        ("10", "10", None),
        ("6", "06", None),
        ("6b", "06b", None),
        ("communities", "05", None),
        ("overlapping", "08", None),
        ("small_world", "02", "small_world"),
        ("small-world", "02", "small_world"),
    ],
)
def test_a_demo_is_found_by_number_name_or_explorer(name, number, start):
    found = lecture.find(name)
    assert (found.path.name.partition("-")[0], found.start) == (number, start)


def test_the_list_names_every_explorer():
    output = CliRunner().invoke(main, ["demo"]).output
    assert all(name in output for name in [*mnc.explore.catalogue(), "02-random-graphs"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["99"], "`mnc demo` lists them"),
        (["0"], "`mnc demo` lists them"),
        (["embeddings"], "06-node-embeddings and 09-graph-embeddings"),
        (["missing.ipynb"], "missing.ipynb cannot be read"),
        (["text.ipynb"], "not a Jupyter notebook"),
        (["--graph", "empty.csv"], "Name a demo"),
        (["3", "--graph", "missing.csv"], "does not exist"),
        (["3", "--graph", "empty.csv"], "empty.csv"),
        (["plain.ipynb", "--graph", "empty.csv"], "has no mnc.course.Demo"),
    ],
)
def test_a_mistake_is_named_before_any_server_starts(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mnc.teaching.demo_server.run_server", None)  # It would never return.
    for name, text in {"text.ipynb": "hi", "plain.ipynb": '{"cells": []}', "empty.csv": ""}.items():
        (tmp_path / name).write_text(text)
    result = CliRunner().invoke(main, ["demo", *arguments])
    assert result.exit_code != 0
    assert message in result.output


def test_a_setting_redraws_once_resets_the_rest_and_its_point_goes_with_its_picture():
    screen = giant_demo().show(0)
    first, redraws = screen.explorer.png, []
    screen.explorer.on_redraw(lambda: redraws.append(1))
    screen.buttons["dense"].click()
    assert (len(redraws), screen.point.value) == (1, "One giant.")
    screen.explorer.new_sample()
    assert screen.point.value == ""
    screen.buttons["start"].click()
    assert (len(redraws), screen.explorer.png) == (3, first)
    screen.buttons["wrong"].click()
    assert "This saved setting is wrong" in screen.point.value


def test_a_point_outlasts_the_browsers_echoes_and_no_real_move():
    screen = giant_demo().show(0)
    slider, button = screen.explorer.controls["mean_degree"], screen.buttons["dense"]
    button.click()
    for value, point in [(3.0000000000000004, "One giant."), (2.5, ""), (3, "One giant.")]:
        slider.set_state({"value": value})
        assert (screen.point.value, bool(button.button_style)) == (point, bool(point))


def test_an_explorer_is_built_once_when_first_shown_and_a_failure_is_shown():
    built = []
    demo = mnc.course.Demo()
    demo.add("Broken", lambda: 1 / 0)
    demo.add("Lazy", lambda: built.append(1) or mnc.explore.giant_component())
    demo._repr_mimebundle_()
    bar, stage = demo.widget.children
    previous, _menu, following, _settings = bar.children
    assert "ZeroDivisionError" in text_of(stage.children)
    assert not built
    for button in (following, following, previous, following):
        button.click()
    assert built == [1]
    assert stage.children[0] is demo.show(1).explorer.widget


def test_an_own_graph_keeps_the_settings_that_fit_and_drops_their_points(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text("ann,bo\nbo,cy\ncy,di\n")
    options = {"reader": "read_graph", "path": str(tmp_path / "mine.csv")}
    monkeypatch.setenv(OPTIONS, json.dumps(options))
    screen = distances_demo().show(0)
    assert list(screen.buttons) == ["near"]
    screen.buttons["near"].click()
    assert (screen.explorer.result.hops, screen.point.value) == (1, "")


def test_no_point_is_made_about_a_stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    screen = distances_demo().show(0)
    screen.buttons["near"].click()
    assert screen.point.value == ""
    assert mnc.datasets.STAND_IN_NOTICE in text_of(screen.parts)


def test_no_point_is_made_about_a_stand_in_that_a_menu_loads(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    demo = mnc.course.Demo()
    demo.add("Degrees", mnc.explore.power_law).save("real", "About GitHub.", dataset="github")
    screen = demo.show(0)
    screen.buttons["real"].click()
    assert screen.point.value == ""


def test_an_explorer_that_cannot_use_the_graph_says_so_and_shows_its_own():
    def fussy(graph=None):
        if graph is not None:
            raise mnc.InputError("It needs coordinates.")
        return mnc.explore.giant_component()

    demo = mnc.course.Demo(mnc.datasets.load("karate"))
    demo.add("Fussy", fussy)
    assert "not your graph. It needs coordinates." in text_of(demo.show(0).parts)
