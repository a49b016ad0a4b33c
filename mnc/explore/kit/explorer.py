"""The explorer kit: controls, a picture, a read-out and the code behind them."""

import base64
import contextlib
import numbers
import textwrap
import threading
import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from mnc.core import files, last_views
from mnc.core.arguments import number, one_of
from mnc.core.errors import InputError
from mnc.core.notices import as_html, callout, collect_notices
from mnc.datasets import STAND_IN_NOTICE
from mnc.explore.kit import recording, reruns
from mnc.explore.kit.canvas import Canvas, Update
from mnc.explore.kit.controls import check_value, shown_value, typed_value
from mnc.explore.kit.frames import Part
from mnc.explore.kit.gestures import KINDS, Gesture
from mnc.explore.kit.picture import Picture
from mnc.explore.kit.player import Player
from mnc.explore.kit.readout import as_lines, tiles
from mnc.explore.kit.watcher import Watcher
from mnc.plot.style import RED

Result = SimpleNamespace
IMPORTS = {"ig.": "import igraph as ig", "plt.": "import matplotlib.pyplot as plt"}
IMPORTS |= {"np.": "import numpy as np", "pd.": "import pandas as pd", "mnc.": "import mnc"}
INTERRUPTED = "Interrupted. The picture shows the earlier settings. Move a control to go on."


class Explorer:
    """A picture that follows its controls. Make it a cell's last line to show it.

    Parameters
    ----------
    title
        What it shows.
    controls
        Widgets by name, from `slider`, `choice` and `toggle`.
    compute
        Takes the controls' values as keywords and returns a dict. For impossible settings it
        raises `mnc.InputError`, whose message is shown in place.
    setup
        Builds the figure once and returns ``update(result)``, which moves its artists. A change of
        limits, axis labels or legend is noticed, and costs about 30 ms.
    readout
        Maps a result to ``{label: value}``. A pair is (measured, predicted).
    code
        Maps a result to a few lines that reproduce the view. Imports are added.
    random
        Add a "New sample" button, and pass `compute` a ``seed``.
    slow
        Redraw only when a slider is released, and show that work is going on.
    height
        Height of the figure in inches.
    varies
        How far each read-out that rests on training, a layout or an eigenvector may differ between
        machines, by label; ``"drawn"`` is the count of what is drawn. The ``repr`` says so.
    play
        The name of the control that gets a Play button.
    picks
        Functions by control. A click on a named item sets the control to ``function(name)``,
        unless the control cannot take that.
    gestures
        Handlers by kind of `Gesture`. The explorer redraws after each. They can be replaced later.

    Attributes
    ----------
    result : types.SimpleNamespace
        The controls' values together with what `compute` returned.
    error : Exception or None
        What the last update raised.
    met_stand_in : bool
        Whether an update has loaded a stand-in for a dataset.

    Examples
    --------
    >>> def setup(figure):
    ...     ax = figure.subplots()
    ...     ax.set(xlim=(0, 20), ylim=(0, 10), xlabel="nodes", ylabel="diameter")
    ...     (dot,) = ax.plot([], [], "o")
    ...     return lambda result: dot.set_data([result.n], [result.diameter])
    >>> rings = mnc.explore.Explorer(
    ...     "Diameter of a cycle",
    ...     controls={"n": mnc.explore.slider("nodes", 3, 20, 5)},
    ...     compute=lambda n: {"diameter": ig.Graph.Ring(n).diameter()},
    ...     setup=setup,
    ...     readout=lambda result: {"diameter": (result.diameter, result.n // 2)},
    ...     code=lambda result: f"ig.Graph.Ring({result.n}).diameter()",
    ... )
    >>> rings.controls["n"].value = 12
    >>> rings.result.diameter
    6
    """

    def __init__(
        self,
        title: str,
        *,
        controls: Mapping[str, widgets.Widget],
        compute: Callable[..., Mapping[str, Any]],
        setup: Callable[[Figure], Update],
        readout: Callable[[Result], Mapping[str, Any]],
        code: Callable[[Result], str],
        random: bool = False,
        slow: bool = False,
        height: float = 4.0,
        varies: Mapping[str, float] | None = None,
        play: str | None = None,
        picks: Mapping[str, Callable[[Any], Any]] | None = None,
        gestures: Mapping[str, Callable[[Gesture], None]] | None = None,
    ) -> None:
        self.title, self.controls, self.slow = title, dict(controls), slow
        self.play, self.picks = play, dict(picks or {})
        for name in [*self.picks, *([play] if play else [])]:
            self._control(name)
        self.seed = 1 if random else None
        self.error: Exception | None = None
        self.met_stand_in = False
        self._compute, self._readout, self._code = compute, readout, code
        self._canvas = Canvas(setup, height)
        self._lock, self._applying = threading.RLock(), False
        self._picture, self._watcher = Picture(), Watcher()
        self._picture.on_msg(self._heard)
        self._watcher.on_msg(self._heard)
        self._player = Player(self.controls[play], self._watcher) if play else None
        self._selected: list[Any] = []
        self._png: bytes | None = None
        self.gestures = dict(gestures or {})
        self._status, self._listing = widgets.HTML(), widgets.HTML()
        self._status.add_class("mnc-readout")
        self._message = widgets.HTML().add_class("mnc-message")
        self._varies, self._displayed, self._unsaved = dict(varies or {}), False, False
        self._listeners: list[Callable[[], None]] = []
        self._draw()  # Outside the guard, so that a broken explorer fails in its cell.
        self.widget = self._assemble()

    @property
    def png(self) -> bytes:
        """The current picture, as matplotlib draws it."""
        with self._lock:
            self._png = self._png or self._canvas.png()
            return self._png

    @property
    def frame(self) -> Part:
        """The current picture, as the browser gets it."""
        return self._picture.frame

    @property
    def readout_html(self) -> str:
        """The current read-out and notices, as the browser gets them."""
        return self._status.value

    @property
    def selected(self) -> list[Any]:
        """The names that were clicked or lassoed. Set it to mark others."""
        return list(self._selected)

    @selected.setter
    def selected(self, names: Any) -> None:
        several = isinstance(names, Iterable) and not isinstance(names, str)
        self._selected = list(names) if several else [] if names is None else [names]
        self._picture.selected = list(map(str, self._selected))

    @property
    def gestures(self) -> dict[str, Callable[[Gesture], None]]:
        """The handler of each kind of gesture. Assign a new dict to change them."""
        return self._gestures

    @gestures.setter
    def gestures(self, handlers: Mapping[str, Callable[[Gesture], None]]) -> None:
        self._gestures = {one_of("A gesture", kind, KINDS): f for kind, f in handlers.items()}
        self._tell_options()

    def new_sample(self) -> None:
        """Draw the dice again."""
        if self.seed is not None:
            self.seed += 1
        self._refresh()

    def apply(self, **values: Any) -> None:
        """Set several controls by name, and a random explorer's ``seed``, and redraw once.

        Examples
        --------
        >>> explorer = mnc.explore.giant_component()
        >>> explorer.apply(mean_degree=2, seed=5)
        >>> explorer.result.mean_degree, explorer.result.seed
        (2.0, 5)
        """
        seed = values.pop("seed", self.seed) if self.seed is not None else None
        for name, value in values.items():
            check_value(name, self._control(name), value)
        with self._lock:
            self._applying, self.seed = True, seed
            try:
                for name, value in values.items():
                    self.controls[name].value = value
            finally:
                self._applying = False
            self._refresh()

    def gesture(self, kind: str, **details: Any) -> None:
        """Do from Python what the pointer does in the page. `Gesture` lists the details.

        Examples
        --------
        >>> explorer = mnc.explore.giant_component()
        >>> explorer.gesture("click", node=7)
        >>> explorer.selected
        [7]
        """
        move = Gesture(kind, **details)
        with self._lock:
            if kind in self.gestures:
                self.gestures[kind](move)
                self._refresh()
            elif kind == "click":
                self.selected = [] if move.node is None else [move.node]
                self._pick(move.node)
            else:
                raise InputError(f"This explorer has no gesture {kind!r} at the moment.")

    def save(self, path: str | Path, *, seconds: float = 30, overwrite: bool = False) -> Path:
        """Write one web page in which the controls work with no Python and no network.

        The page offers only settings that were computed here: all of them if there is time, and
        otherwise an even selection.

        Parameters
        ----------
        path
            The HTML file to write.
        seconds
            About how long to spend on computing settings.
        overwrite
            Replace a file of that name.

        Examples
        --------
        >>> mnc.explore.clustering_gap().save("clustering.html", seconds=1).name
        'clustering.html'
        """
        path, remedy = Path(path).expanduser(), "Pass overwrite=True, or choose another name."
        seconds = number("seconds", seconds, at_least=0)
        with files.explained(path), self._lock, contextlib.ExitStack() as unseen:
            files.rehearse(path, replace=overwrite, remedy=remedy)
            for widget in (*self.controls.values(), *self.widget.children, self._listing):
                unseen.enter_context(widget.hold_sync())
            files.write(path, recording.page(self, seconds), replace=overwrite, remedy=remedy)
        return path

    def on_redraw(self, listener: Callable[[], None]) -> None:
        """Call a function whenever the picture is about to change."""
        self._listeners.append(listener)

    @property
    def code(self) -> str:
        """The lines in the "Show the code" panel."""
        lines = textwrap.dedent(self._code(self.result)).strip()
        imports = [line for prefix, line in IMPORTS.items() if prefix in lines]
        return "\n".join([*imports, "", lines]).strip()

    def _control(self, name: str) -> widgets.Widget:
        if name not in self.controls:
            raise InputError(f"No control is called {name!r}. Use {', '.join(self.controls)}.")
        return self.controls[name]

    def _pick(self, node: Any) -> None:
        values = {}
        for name, pick in self.picks.items():
            if node is not None and (value := pick(node)) is not None:
                with contextlib.suppress(InputError):
                    check_value(name, self.controls[name], value)
                    values[name] = value
        if values:
            self.apply(**values)

    def _tell_options(self) -> None:
        told = {"title": self.title, "gestures": list(self.gestures), "picks": bool(self.picks)}
        self._picture.options = told

    def _assemble(self) -> widgets.Widget:
        row = list(self.controls.values())
        for control in row:
            control.observe(self._moved, "value")
            if self.slow and control.has_trait("continuous_update"):
                control.continuous_update = False
        if self._player and self.play:
            row.insert(row.index(self.controls[self.play]), self._player.button)
        code = widgets.Accordion([self._listing], selected_index=None)
        code.set_title(0, "Show the code")
        if self.seed is not None:
            button = widgets.Button(description="New sample", icon="refresh")
            button.on_click(lambda _button: self.new_sample())
            row.append(button)
        return widgets.VBox(
            [
                widgets.HTML(f"<b>{as_html(self.title)}</b>"),
                widgets.HBox(row, layout={"flex_flow": "row wrap"}).add_class("mnc-controls"),
                self._watcher,
                self._message,
                self._picture,
                self._status,
                code,
            ],
            layout={"max_width": "980px"},
        ).add_class("mnc-explorer")

    def _heard(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        """Act on a message from the page."""
        if "typed" in message:
            self._typed(message["control"], message["typed"])
        elif "selected" in message:
            self.selected = self._canvas.real_names(message["selected"])
        elif "gesture" in message:
            self._gestured_in_page(message["gesture"])
        elif "rest" in message and self._unsaved:
            with self._lock:
                last_views.remember(self.widget.model_id, self.png, self._summary)
                self._unsaved = False
        elif "step" in message and self._player:
            if message["step"]:
                self._player.step()
            if self.error or not message["step"]:
                self._player.pause()

    def _gestured_in_page(self, told: dict[str, Any]) -> None:
        kind, names = told["kind"], self._canvas.real_names
        details: dict[str, Any] = {"panel": told["panel"]}
        details |= {key: names([told[key]])[0] for key in ("node", "other") if key in told}
        details |= {key: tuple(names(told[key])) for key in ("edge", "nodes") if key in told}
        try:
            self.gesture(kind, xy=self._canvas.data_at(told["panel"], *told["at"]), **details)
        except Exception as error:  # ipywidgets would hide it.
            self.error = error
            self._say(_explain(error), stale=not isinstance(error, InputError))

    def _moved(self, change: Any) -> None:
        # A value from the page may snap back to the step that it was on.
        if not (isinstance(change.new, numbers.Real) and change.new == change.old):
            self._refresh()

    def _refresh(self) -> None:
        with self._lock:
            if self._applying:
                return
            for listener in self._listeners:
                listener()
            try:
                if self.slow:
                    self._say(callout("Working…"), "mnc-working")
                self._draw()
            except Exception as error:  # ipywidgets would hide it, and leave the old picture.
                self.error = error
                self._say(_explain(error))
            except KeyboardInterrupt:
                self._say(callout(INTERRUPTED))
                raise

    def _typed(self, position: int, text: str) -> None:
        control = list(self.controls.values())[position]
        try:
            value = typed_value(control, text)
        except InputError as error:
            self._say(_explain(error), stale=False)
        else:
            if "mnc-stale" not in self._picture._dom_classes:
                self._message.value = ""
            control.value = value

    def _say(self, html: str, kind: str = "", *, stale: bool = True) -> None:
        self._message.value = f'<div class="mnc-note {kind}" role="status">{html}</div>'
        if stale:
            self._picture.add_class("mnc-stale")

    def _draw(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        if self.seed is not None:
            values["seed"] = self.seed
        with collect_notices() as notices:
            result = Result(**{**values, **self._compute(**values)})
            frame = self._canvas.frame(result)
        self.result, self._png, self.error = result, None, None
        self.met_stand_in |= any(STAND_IN_NOTICE in text for text in notices)
        self._picture.show(frame)
        self._tell_options()
        self._picture.remove_class("mnc-stale")
        readout = self._readout(result)
        self._status.value = tiles(readout) + "".join(map(callout, dict.fromkeys(notices)))
        self._listing.value, self._message.value = _preformatted(self.code), ""
        self._summary = self._summarise(readout)
        self._unsaved = self._displayed

    def _summarise(self, readout: Mapping[str, Any]) -> str:
        settings = [
            f"{getattr(control, 'description', name)} = {shown_value(control)}"
            for name, control in self.controls.items()
        ]
        settings += [f"seed = {self.seed}"] * (self.seed is not None)
        rows = [f"settings: {'; '.join(settings)}", *as_lines(readout, self._varies)]
        rows += as_lines({"drawn": self._canvas.census()}, self._varies)
        rows += [STAND_IN_NOTICE] * self.met_stand_in
        title = f"<Explorer: {self.title}. Run this cell to use its controls."
        return "\n  ".join([title, *rows]) + ">"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Offer the widget to a live page, and a still picture to every other."""
        self._displayed = True
        self._picture.start_over()
        still = {"image/png": base64.b64encode(self.png).decode(), "text/plain": repr(self)}
        return reruns.displayed(self, self.widget, still)

    def __repr__(self) -> str:
        return self._summary


def _explain(error: Exception) -> str:
    if isinstance(error, InputError):
        return callout(str(error))
    trace = "".join(traceback.format_exception(error))
    return callout("This explorer has a bug, and the picture is out of date.", RED) + _preformatted(
        trace
    )


def _preformatted(text: str) -> str:
    return f'<pre style="line-height:1.4;overflow-x:auto">{as_html(text)}</pre>'
