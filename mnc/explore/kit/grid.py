"""Chooses the states of an explorer to record, where there are too many to record them all."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

# The position of each axis.
State = tuple[int, ...]
NUMBER = re.compile(r"(?<![\w.])[-−]?\d[\d,]*(?:\.\d+)?%?")
# A menu with more options than this lists nodes, and is thinned like a slider.
SHORT_MENU = 12


@dataclass
class Axis:
    """One thing that can be set: a control, the sample, or the length of a recorded game."""

    name: str
    label: str
    kind: Literal["slider", "menu", "toggle", "sample"]
    values: list[Any]
    texts: list[str]
    start: int

    def position(self, value: Any) -> int:
        """Find a value or its text. A number goes to the nearest step, as it does on a slider."""
        for known in (self.values, self.texts):
            if value in known:
                return known.index(value)
        return min(range(len(self.values)), key=lambda at: abs(self.values[at] - value))

    def named_in(self, prose: str) -> set[int]:
        """Return the opening position, and those that some prose mentions."""
        numbers, words = _numbers(prose), " ".join(prose.casefold().split())
        if self.kind == "sample":
            return {self.start}
        if self.kind == "menu" and len(self.texts) > SHORT_MENU:  # A node's number names nothing.
            numbers = set()
        return {self.start} | {
            at
            for at, text in enumerate(self.texts)
            if self.kind == "toggle"
            or (_numbers(text) & numbers if NUMBER.fullmatch(text) else _has_words(words, text))
        }


def _has_words(prose: str, text: str) -> bool:
    """Whether prose names an option. "Javert (degree 17)" is named by its first part."""
    name = text.casefold().partition(" (")[0]
    return name in prose and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", prose))


def _numbers(text: str) -> set[float]:
    """Read the numbers in a text. 35% may mean a slider's 35 or its 0.35."""
    found = set()
    for word in NUMBER.findall(text):
        number = float(word.replace("−", "-").replace(",", "").rstrip("%"))
        found |= {number, round(number / 100, 12)} if word.endswith("%") else {number}
    return found


def required(axes: Sequence[Axis], prompt: str, most: int) -> set[State]:
    """Return the states that a prompt needs, and each control's ends.

    The values in the question are combined in every way, or in pairs if that would give more than
    `most`. Those in its answer, which starts at ``<details>``, are taken one at a time.
    """
    asked = [axis.named_in(prompt.partition("<details>")[0]) for axis in axes]
    together = len(axes) if math.prod(map(len, asked)) <= most else 2
    alone = [axis.named_in(prompt) | _spread(axis, 2) for axis in axes]
    return _varied(axes, asked, together) | _varied(axes, alone, 1)


def filled(axes: Sequence[Axis], prompt: str, budget: int) -> set[State]:
    """Return about `budget` states: an even grid, and finer steps away from the opening state."""
    if math.prod(len(axis.values) for axis in axes) <= budget:
        return set(itertools.product(*(range(len(axis.values)) for axis in axes)))
    chosen = [axis.named_in(prompt.partition("<details>")[0]) for axis in axes]
    while growing := [
        i
        for i, axis in enumerate(axes)
        if len(chosen[i]) < len(axis.values)
        and math.prod(map(len, chosen)) * (1 + 1 / len(chosen[i])) <= 0.75 * budget
    ]:
        i = min(growing, key=lambda i: len(chosen[i]))
        chosen[i].add(_farthest(chosen[i], len(axes[i].values)))
    fits = math.prod(map(len, chosen)) <= budget
    lines = [_spread(axis, budget // (4 * len(axes))) for axis in axes]
    return _varied(axes, chosen, len(axes) if fits else 1) | _varied(axes, lines, 1)


def _spread(axis: Axis, count: int) -> set[int]:
    """Return at least both ends of an axis, and all of a short menu."""
    size, taken = len(axis.values), set[int]()
    if axis.kind != "slider" and size <= SHORT_MENU:
        return set(range(size))
    while len(taken) < min(max(count, 2), size):
        taken.add(_farthest(taken, size))
    return taken


def _farthest(taken: set[int], size: int) -> int:
    """Return a missing end, or else the middle of the widest gap."""
    if ends := sorted({0, size - 1} - taken):
        return ends[0]
    return sum(max(itertools.pairwise(sorted(taken)), key=lambda gap: gap[1] - gap[0])) // 2


def _varied(axes: Sequence[Axis], positions: Sequence[set[int]], together: int) -> set[State]:
    """Return the states in which at most so many axes have left their opening position."""
    states: set[State] = set()
    for moved in itertools.combinations(range(len(axes)), min(together, len(axes))):
        options = (
            positions[i] | {a.start} if i in moved else {a.start} for i, a in enumerate(axes)
        )
        states.update(itertools.product(*options))
    return states
