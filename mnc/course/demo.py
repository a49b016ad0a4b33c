"""A lecture's explorers, one on screen at a time, each with saved settings."""

import functools
import inspect
import json
import math
import operator
import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets

import mnc
from mnc.core.errors import InputError
from mnc.core.notices import as_html, callout, collect_notices
from mnc.core.spelling import as_command
from mnc.explore.kit import reruns
from mnc.explore.kit.by_hand import ByHand
from mnc.explore.kit.controls import check_value
from mnc.explore.kit.explorer import Explorer
from mnc.plot.style import RED

# How `mnc demo` passes its options to the kernel: {"reader", "path", "reading", "start"}, as JSON.
OPTIONS = "MNC_DEMO"


@dataclass
class Setting:
    """Values of an explorer's controls, and the point that they make."""

    label: str
    point: str
    values: dict[str, Any]


@dataclass
class Choice:
    """The button last clicked, the state that it led to, and what is said of that, as HTML."""

    label: str
    state: dict[str, Any]
    point: str


@dataclass
class Slide:
    """One explorer of a `Demo`."""

    title: str
    make: Callable[..., Explorer]
    settings: list[Setting] = field(default_factory=list)

    def save(self, label: str, point: str, /, **values: Any) -> None:
        """Add a button that sets the named controls, resets the others, and states the point."""
        self.settings.append(Setting(label, point, values))


class Demo:
    """Explorers for a lecture, shown one at a time by ``mnc demo``. Make it a cell's last line.

    `add` returns a slide, whose ``save(label, point, **values)`` adds a button. A click sets the
    named controls (a menu by its value or its text), puts the others and the sample back to how
    they started, and shows the point. An explorer is built when it is first shown. For one that is
    played by hand, ``moves`` is a list of moves, or a number of the moves of its example.

    Parameters
    ----------
    graph
        A graph for every explorer that can use it; by default that of ``mnc demo --graph``, else
        each explorer's own. The points are then left out, since they describe another graph.

    Examples
    --------
    >>> demo = mnc.course.Demo()
    >>> slide = demo.add("The giant component", mnc.explore.giant_component)
    >>> slide.save("mean degree 0.5", "Only small pieces.", mean_degree=0.5)
    >>> slide.save("mean degree 2", "One giant.", mean_degree=2)
    >>> screen = demo.show(0)
    >>> screen.buttons["mean degree 2"].click()
    >>> screen.explorer.result.mean_degree
    2.0
    """

    def __init__(self, graph: Any = None) -> None:
        self._options = json.loads(os.environ.get(OPTIONS, "{}"))
        self._graph, self._notices = graph, []
        if graph is None and "path" in self._options:
            reader, path = self._options["reader"], self._options["path"]
            with collect_notices() as self._notices, as_command("mnc demo --graph"):
                self._graph = read_subject(reader, path, self._options.get("reading", {}))
        self.slides: list[Slide] = []
        self._screens: dict[int, Screen] = {}
        self._menu = widgets.Dropdown().add_class("mnc-menu")
        self._previous, self._next = _step(self._menu, "‹", -1), _step(self._menu, "›", 1)
        self._settings = widgets.Box().add_class("mnc-settings")
        self._stage = widgets.VBox().add_class("mnc-stage")
        bar = widgets.HBox([self._previous, self._menu, self._next, self._settings])
        self.widget = widgets.VBox([bar.add_class("mnc-bar"), self._stage]).add_class("mnc-demo")
        self._menu.observe(self._turn, "index")

    def add(self, title: str, explorer: Callable[..., Explorer]) -> Slide:
        """Add a slide. `explorer` is the function that makes it, not the result of calling it."""
        if not callable(explorer):
            raise InputError(
                "Give the function that makes the explorer, without brackets, as in "
                'demo.add("Title", mnc.explore.giant_component).'
            )
        self.slides.append(Slide(title, explorer))
        return self.slides[-1]

    def show(self, index: int) -> "Screen":
        """Put a slide on screen, building it the first time."""
        if index not in self._screens:
            self._settings.children = []
            self._stage.children = [widgets.HTML(callout("Building this explorer…"))]
            self._screens[index] = Screen(self.slides[index], self._graph, self._notices)
        screen = self._screens[index]
        self._settings.children, self._stage.children = [*screen.buttons.values()], screen.parts
        self._previous.disabled, self._next.disabled = index == 0, index == len(self.slides) - 1
        return screen

    def _turn(self, _change: Any) -> None:
        if self._menu.index is None:
            return
        try:
            self.show(self._menu.index)
        except Exception:  # ipywidgets would hide it, and leave "Building" on screen.
            trace = f"<pre>{as_html(traceback.format_exc())}</pre>"
            self._stage.children = [widgets.HTML(callout("This explorer failed.", RED) + trace)]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not self.slides:
            raise InputError("This demo is empty. Call its add method before you show it.")
        names = [getattr(slide.make, "__name__", "") for slide in self.slides]
        start = self._options.get("start")
        with self._menu.hold_trait_notifications():
            self._menu.options = [(f"{i + 1}. {s.title}", i) for i, s in enumerate(self.slides)]
        self._menu.index = names.index(start) if start in names else 0
        return reruns.displayed(self, self.widget, {"text/plain": repr(self)})

    def __repr__(self) -> str:
        return f"<Demo: {'; '.join(slide.title for slide in self.slides)}>"


class Screen:
    """A slide once it is built: its explorer, its buttons and the line that states the point."""

    def __init__(self, slide: Slide, graph: Any, read_notices: list[str]) -> None:
        with collect_notices() as notices:
            self.explorer, own = _build(slide, graph, notices)
        self._other_data = own or any(mnc.datasets.STAND_IN_NOTICE in text for text in notices)
        self._start = self._state()
        self.point = widgets.HTML().add_class("mnc-point")
        notes = "".join(map(callout, dict.fromkeys([*(read_notices if own else []), *notices])))
        self.parts = [self.explorer.widget, self.point, widgets.HTML(notes).add_class("mnc-notes")]
        self.buttons: dict[str, widgets.Button] = {}
        for setting in slide.settings:
            if self.usual_data or self._fits(setting):
                self.buttons[setting.label] = widgets.Button(description=setting.label)
                self.buttons[setting.label].layout.width = "auto"
                self.buttons[setting.label].on_click(functools.partial(self._apply, setting))
        self._chosen: Choice | None = None
        self.explorer.on_redraw(self._show_point)

    @property
    def usual_data(self) -> bool:
        """Whether this is the data that the points are about. A menu may load it late."""
        return not (self._other_data or self.explorer.met_stand_in)

    def _state(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.explorer.controls.items()}
        if isinstance(self.explorer, ByHand):
            values["moves"] = self.explorer.moves
        return values if self.explorer.seed is None else values | {"seed": self.explorer.seed}

    def _values(self, setting: Setting) -> dict[str, Any]:
        values = self._start | setting.values
        for name, value in setting.values.items():
            options = getattr(self.explorer.controls.get(name), "options", ())
            by_text = {option[0]: option[1] for option in options if isinstance(option, tuple)}
            if isinstance(value, str):
                values[name] = by_text.get(value, value)
        return values

    def _fits(self, setting: Setting) -> bool:
        values = self._values(setting)
        try:
            # A count of the example's moves suits any graph, and a list of moves does not.
            counted = ["moves"] * isinstance(values.get("moves"), int)
            for name in setting.values.keys() - {"seed", *counted}:
                check_value(name, self.explorer.controls[name], values[name])
        except (InputError, KeyError):
            return False
        return True

    def _apply(self, setting: Setting, _button: widgets.Button) -> None:
        self._chosen = None
        self._show_point()
        try:
            self.explorer.apply(**self._values(setting))
        except InputError as error:
            self.point.value = callout(f"This saved setting is wrong. {error}", RED)
            return
        holds = self.usual_data and self.explorer.error is None
        self._chosen = Choice(setting.label, self._state(), as_html(setting.point) if holds else "")
        self._show_point()

    def _show_point(self) -> None:
        """Show the point while the controls stand where its button put them.

        A redraw alone proves no move: the browser echoes values, rounded and at times late.
        """
        chosen, state = self._chosen, self._state()
        if chosen and not all(_same(state[name], chosen.state[name]) for name in state):
            chosen = None
        self.point.value = chosen.point if chosen else ""
        for label, button in self.buttons.items():
            button.button_style = "primary" if chosen and label == chosen.label else ""


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, abs_tol=1e-12)
    return first is second or bool(first == second)


def read_subject(reader: str, path: str, reading: dict[str, Any]) -> Any:
    """Read a file with one of mnc's readers, such as ``roads.read``."""
    read = operator.attrgetter(reader)(mnc)
    known = inspect.signature(read).parameters
    # roads.read passes on what it does not settle itself.
    refused = {"weight", "repeats"} if "options" in known else reading.keys() - known
    for name in sorted(refused & reading.keys()):
        raise InputError(f"--{name.replace('_', '-')} does not apply to this demo. Leave it out.")
    return read(path, **reading)


def _build(slide: Slide, graph: Any, notices: list[str]) -> tuple[Explorer, bool]:
    """Return the explorer, and whether it took the user's graph."""
    if graph is not None:
        try:
            return slide.make(graph), True
        except InputError as error:
            notices[:] = [f"This is the built-in example, not your graph. {error}"]
    return slide.make(), False


def _step(menu: widgets.Dropdown, sign: str, by: int) -> widgets.Button:
    def move(_button: widgets.Button) -> None:
        menu.index = min(max(menu.index + by, 0), len(menu.options) - 1)

    name = "next" if by > 0 else "previous"
    button = widgets.Button(description=sign, tooltip=f"The {name} explorer")
    button.layout.width = "auto"
    button.on_click(move)
    return button.add_class(f"mnc-{name}")
