"""The explorer kit: controls, a picture, a read-out and the code behind them."""

import base64
import io
import numbers
import textwrap
import threading
import traceback
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from PIL import Image

from mnc.core.errors import InputError
from mnc.core.notices import as_html, callout, collect_notices
from mnc.datasets import STAND_IN_NOTICE
from mnc.explore._canvas import Canvas, Update
from mnc.explore._controls import check_value
from mnc.plot._style import RED

Result = SimpleNamespace
IMPORTS = {"ig.": "import igraph as ig", "plt.": "import matplotlib.pyplot as plt"}
IMPORTS |= {"np.": "import numpy as np", "pd.": "import pandas as pd", "mnc.": "import mnc"}
DIMMED = "<style>.mnc-stale {opacity: 0.3}</style>"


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

    Attributes
    ----------
    result : types.SimpleNamespace
        The controls' values together with what `compute` returned.
    png : bytes
        The current picture.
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
    ) -> None:
        self.title, self.controls, self.slow = title, dict(controls), slow
        self.seed = 1 if random else None
        self.error: Exception | None = None
        self.met_stand_in = False
        self._compute, self._readout, self._code = compute, readout, code
        self._canvas = Canvas(setup, height)
        self._lock, self._applying = threading.RLock(), False
        self._image = widgets.Image(format="png", layout={"max_width": "100%", "width": "960px"})
        self._status, self._listing = widgets.HTML(), widgets.HTML()
        self._status.add_class("mnc-readout")
        self._listeners: list[Callable[[], None]] = []
        self._draw()  # Outside the guard, so that a broken explorer fails in its cell.
        self.widget = self._assemble()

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
            if name not in self.controls:
                raise InputError(f"No control is called {name!r}. Use {', '.join(self.controls)}.")
            check_value(name, self.controls[name], value)
        with self._lock:
            self._applying, self.seed = True, seed
            try:
                for name, value in values.items():
                    self.controls[name].value = value
            finally:
                self._applying = False
            self._refresh()

    def on_redraw(self, listener: Callable[[], None]) -> None:
        """Call a function whenever the picture is about to change."""
        self._listeners.append(listener)

    @property
    def code(self) -> str:
        """The lines in the "Show the code" panel."""
        lines = textwrap.dedent(self._code(self.result)).strip()
        imports = [line for prefix, line in IMPORTS.items() if prefix in lines]
        return "\n".join([*imports, "", lines]).strip()

    def _assemble(self) -> widgets.Widget:
        row = list(self.controls.values())
        for control in row:
            control.observe(lambda _change: self._refresh(), "value")
            if self.slow and control.has_trait("continuous_update"):
                control.continuous_update = False
        if self.seed is not None:
            button = widgets.Button(description="New sample", icon="refresh")
            button.on_click(lambda _button: self.new_sample())
            row.append(button)
        return widgets.VBox(
            [
                widgets.HTML(f"{DIMMED}<b>{as_html(self.title)}</b>"),
                widgets.HBox(row, layout={"flex_flow": "row wrap"}).add_class("mnc-controls"),
                self._image,
                self._status,
                widgets.Accordion([self._listing], titles=["Show the code"]),
            ],
            layout={"max_width": "980px"},
        ).add_class("mnc-explorer")

    def _refresh(self) -> None:
        with self._lock:
            if self._applying:
                return
            for listener in self._listeners:
                listener()
            if self.slow:
                self._image.add_class("mnc-stale")
                self._status.value += callout("Working…")
            try:
                self._draw()
            except Exception as error:  # ipywidgets would hide it, and leave the old picture.
                self.error = error
                self._image.add_class("mnc-stale")
                self._status.value = _explain(error)

    def _draw(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        if self.seed is not None:
            values["seed"] = self.seed
        with collect_notices() as notices:
            result = Result(**{**values, **self._compute(**values)})
            png = self._canvas.frame(result)
        self.result, self.png, self.error = result, png, None
        self.met_stand_in |= any(STAND_IN_NOTICE in text for text in notices)
        self._image.value = png
        self._image.remove_class("mnc-stale")
        self._status.value = _tiles(self._readout(result)) + "".join(
            map(callout, dict.fromkeys(notices))
        )
        self._listing.value = _preformatted(self.code)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Offer the widget to a live page, and a still picture to every other."""
        still = io.BytesIO()
        Image.open(io.BytesIO(self.png)).convert("RGB").save(still, "png", optimize=True)
        return {
            **self.widget._repr_mimebundle_(**options),
            "image/png": base64.b64encode(still.getvalue()).decode(),
            "text/plain": repr(self),
        }

    def __repr__(self) -> str:
        return f"<Explorer: {self.title}. Run this cell to use its controls.>"


def _explain(error: Exception) -> str:
    if isinstance(error, InputError):
        return callout(str(error))
    trace = "".join(traceback.format_exception(error))
    return callout("This explorer has a bug, and the picture is out of date.", RED) + _preformatted(
        trace
    )


def _preformatted(text: str) -> str:
    return f'<pre style="line-height:1.4;overflow-x:auto">{as_html(text)}</pre>'


def _tiles(readout: Mapping[str, Any]) -> str:
    tiles = []
    for label, value in readout.items():
        measured, *predicted = value if isinstance(value, tuple) else (value,)
        beside = "".join(f" (predicted {_text(value)})" for value in predicted)
        tiles.append(f"<span>{as_html(label)}: <b>{_text(measured)}</b>{beside}</span>")
    style = "display:flex;flex-wrap:wrap;gap:0 28px;font-size:1.15em;line-height:1.7"
    return f'<div style="{style}">{"".join(tiles)}</div>'


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return as_html(str(value))
    number = float(value)
    if number != number:
        return "undefined"
    return f"{number:,.0f}" if number.is_integer() or abs(number) >= 1000 else f"{number:.3g}"
