"""The table of a node's possible moves in Louvain's first phase."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from mnc.explore.kit.names import Names
from mnc.plot.artists.graph import group_colours

ROWS = 13
# Across the table: where each column of text is anchored, and the bars' zero and longest reach.
COLUMNS = [(0.07, "left"), (0.41, "right"), (0.58, "right"), (1, "right")]
ZERO, REACH = 0.71, 0.1


class Option(NamedTuple):
    """A part that the node could be in, named by a member. Its volume leaves the node out."""

    part: int
    member: int
    edges: float
    volume: float
    gain: float


class OptionTable:
    """A row for each option, with a dot that stands for its member and a bar for its gain."""

    def __init__(self, ax: Axes, unit: str, names: Names, short: list[str]) -> None:
        self._names, self._short = names, short
        ax.set(xlim=(0, 1), ylim=(ROWS - 0.5, -1.6))
        ax.set_axis_off()
        heading, *self._rows = (
            [ax.text(x, row, "", ha=side, va="center", size=11) for x, side in COLUMNS]
            for row in range(-1, ROWS)
        )
        for text, words in zip(heading, ["part of", unit, "volume", "gain"], strict=True):
            text.set(text=words, color="#666666")
        self._guess = ax.barh(0, 1, height=0.95, color="#FBEBC8", label="your guess")[0]
        self._dots = ax.scatter([], [], s=110, zorder=3)
        self._bars = ax.barh(range(ROWS), 0, left=ZERO, height=0.6)

    def show(self, options: list[Option], best: int | None, guess: int | None) -> None:
        """Show the options, of which the first is to stay. Gains are hidden if `best` is None."""
        # Where there is no room for all, the order must still give nothing away.
        kept = sorted(options[1:], key=lambda option: -round(option.gain, 12))[: ROWS - 1]
        shown = options[:1] + [option for option in options if option in kept]
        parts, known = [option.part for option in shown], best is not None
        colours, longest = group_colours(parts), max((abs(o.gain) for o in shown), default=0) or 1
        for row, (texts, bar) in enumerate(zip(self._rows, self._bars, strict=True)):
            words, option = [""] * len(texts), shown[row] if row < len(shown) else None
            if option:
                words = [self._short[option.member] if row else "(stay)"]
                words += [f"{option.edges:.4g}", f"{option.volume:.4g}"]
                words += [f"{option.gain:+z.4f}" if known else "?"]
                bar.set(width=known * REACH * option.gain / longest, facecolor=colours[row])
            bar.set_visible(known and option is not None)
            for text, word in zip(texts, words, strict=True):
                text.set(text=word, weight="bold" if option and option.part == best else "normal")
        self._guess.set(
            visible=guess in parts, y=parts.index(guess) - 0.475 if guess in parts else 0
        )
        places = np.c_[np.full(len(shown), 0.03), range(len(shown))]
        self._dots.set(offsets=places, facecolor=colours)
        self._names.describe(self._dots, [option.member for option in shown])
