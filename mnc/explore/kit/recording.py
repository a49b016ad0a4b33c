"""Records an explorer at many settings, for a page with no kernel. web/replay.js plays it."""

import json
import math
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mnc.core.errors import InputError
from mnc.core.notices import callout, progress
from mnc.datasets import DataUnavailable
from mnc.explore.kit import bundle, grid, standalone
from mnc.explore.kit.controls import steps
from mnc.explore.kit.frames import Part, pack
from mnc.explore.kit.grid import Axis, State

if TYPE_CHECKING:
    from mnc.explore.kit.explorer import Explorer

# What one recording may spend beyond the states that it must have.
SECONDS, MOST_STATES, MOST_BYTES = 8.0, 1500, 1_000_000
# So few states are all recorded, however slow they are.
FEW_STATES = 120
SAMPLES = 3
OWN_MOVES = "This is a recorded game. To make moves of your own, run the notebook."


def style() -> str:
    """Return the style sheet of a replayed explorer."""
    return bundle.style() + (bundle.WEB / "replay.css").read_text(encoding="utf-8")


def page(explorer: "Explorer", seconds: float) -> bytes:
    """Return one HTML file that replays an explorer."""
    still, packet = explorer.png, record(explorer, seconds=seconds)
    module = bundle.WEB / "replay.js"
    return standalone.page(explorer.title, packet, still, module, "replay", style())


def setting_key(values: Mapping[str, Any]) -> str:
    """Return the name under which a page asks for one of `record`'s settings."""
    return json.dumps(values, sort_keys=True, ensure_ascii=False, default=str)


def record(
    explorer: "Explorer",
    *,
    prompt: str = "",
    settings: Sequence[Mapping[str, Any]] = (),
    seconds: float = SECONDS,
) -> bytes:
    """Return a packet of frames, whose first part lists the controls and the recorded states.

    It has every state that the `prompt` or the `settings` name, and as many more as can be computed
    in about so many `seconds`. The explorer is left as it was.
    """
    tape = _Tape(explorer, _axes(explorer, settings))
    before = tape.values(tape.start)
    if _is_game(explorer):
        before["moves"] = tape.explorer.moves
    try:
        started = time.process_time()
        tape.add(grid.required(tape.axes, prompt, most=60 if explorer.slow else 400))
        saved = {setting_key(values): tape.add_setting(values) for values in settings}
        count, budget = math.prod(len(axis.values) for axis in tape.axes), len(tape.rows)
        if seconds and count <= FEW_STATES:
            tape.add(grid.filled(tape.axes, prompt, count))
        # In rounds, since the first states, which fill the explorer's caches, are the slowest.
        while len(tape.rows) < count and budget < MOST_STATES:
            spent = time.process_time() - started + 1e-3
            room = min(seconds / spent, MOST_BYTES / len(pack(tape.frames.values())), 2)
            if room < 1.2:
                break
            budget = min(math.ceil(room * budget), MOST_STATES)
            tape.add(grid.filled(tape.axes, prompt, budget))
    finally:
        explorer.apply(**before)
    packet = pack([Part(tape.contents() | {"saved": saved}), *tape.frames.values()])
    return zlib.compress(zlib.decompress(packet))  # A kernel's frames are packed for speed.


def _is_game(explorer: "Explorer") -> bool:
    return hasattr(explorer, "moves")


def _axes(explorer: Any, settings: Sequence[Mapping[str, Any]]) -> list[Axis]:
    axes = []
    if explorer.seed is not None:
        asked = (values["seed"] for values in settings if "seed" in values)
        seeds = sorted({*range(explorer.seed, explorer.seed + SAMPLES), *asked})
        start = seeds.index(explorer.seed)
        axes.append(Axis("seed", "New sample", "sample", seeds, list(map(str, seeds)), start))
    if _is_game(explorer):
        counts = list(range(len(explorer.example) + 1))
        axes.append(Axis("moves", "move", "slider", counts, list(map(str, counts)), 0))
    for name, control in explorer.controls.items():
        kind, texts, values = steps(control)
        axes.append(axis := Axis(name, control.description, kind, values, texts, 0))
        axis.start = axis.position(control.value)
    return axes


class _Tape:
    """The states recorded so far. A row has a state, its frame's key, its read-out and its code."""

    def __init__(self, explorer: Any, axes: list[Axis]) -> None:
        self.explorer, self.axes = explorer, axes
        self.start = tuple(axis.start for axis in axes)
        self.rows: list[dict[str, Any]] = []
        self.frames: dict[str, Part] = {}
        self._names: dict[str, Any] = {}
        self._row_of: dict[State, int] = {}

    def values(self, state: State) -> dict[str, Any]:
        return {axis.name: axis.values[at] for axis, at in zip(self.axes, state, strict=True)}

    def add(self, states: Iterable[State]) -> None:
        # In order, so that what an explorer caches for one sample serves the next state too.
        for state in progress(sorted(set(states) - self._row_of.keys()), "recording"):
            self._row_of[state] = self._take(state, self.values(state))

    def add_setting(self, values: Mapping[str, Any]) -> int:
        """Record a demo's setting, and return its row."""
        own_moves = isinstance(values.get("moves"), Iterable)
        plain = {name: value for name, value in values.items() if name != "moves" or not own_moves}
        state = tuple(a.position(plain[a.name]) if a.name in plain else a.start for a in self.axes)
        if own_moves:
            return self._take(state, self.values(state) | {"moves": values["moves"]}, aside=True)
        self.add([state])
        return self._row_of[state]

    def contents(self) -> dict[str, Any]:
        play = "moves" if _is_game(self.explorer) else self.explorer.play
        controls = [
            {"label": a.label, "kind": a.kind, "texts": a.texts, "play": a.name == play}
            for a in self.axes
        ]
        return {
            "title": self.explorer.title,
            "note": OWN_MOVES if _is_game(self.explorer) else "",
            "controls": controls,
            "rows": self.rows,
            "picks": self._picks(),
            "start": self._row_of[self.start],
        }

    def _picks(self) -> dict[str, list[tuple[int, int]]]:
        """Map each name that can be clicked to the controls that it sets, and their positions."""
        picks: dict[str, list[tuple[int, int]]] = {}
        for c, axis in enumerate(self.axes):
            if pick := self.explorer.picks.get(axis.name):
                positions = {repr(value): at for at, value in enumerate(axis.values)}
                for text, name in self._names.items():
                    value = pick(name)
                    value = value.item() if isinstance(value, np.generic) else value
                    if value is not None and repr(value) in positions:
                        picks.setdefault(text, []).append((c, positions[repr(value)]))
        return picks

    def _take(self, state: State, values: dict[str, Any], *, aside: bool = False) -> int:
        """Add a row. No control leads to one that is `aside`."""
        explorer, row = self.explorer, dict[str, Any](at=state, aside=aside)
        explorer.apply(**values)
        if isinstance(explorer.error, InputError) and not isinstance(
            explorer.error, DataUnavailable
        ):
            row["readout"] = callout(str(explorer.error))
        elif explorer.error:
            raise explorer.error
        else:
            self.frames[explorer.frame.key] = explorer.frame
            row |= {"frame": explorer.frame.key, "code": explorer.code}
            row["readout"] = explorer.readout_html
            if explorer.picks:
                self._names |= explorer._canvas.names()
        if not aside and values.get("moves"):
            row["caption"] = explorer.example[values["moves"] - 1].caption
        self.rows.append(row)
        return len(self.rows) - 1
