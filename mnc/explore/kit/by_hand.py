"""Explorers that are played by hand: a game's moves, their history, and the buttons for them."""

import functools
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc.core.arguments import integer, number, one_of
from mnc.core.errors import InputError
from mnc.core.notices import as_html, callout
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.subject import Subject

# The name of one of a game's moves, and then its arguments.
Move = tuple[Any, ...]


class Captioned(NamedTuple):
    """A move of a demonstration game, and what to say once it is made."""

    caption: str
    move: Move


@dataclass(frozen=True)
class Tool:
    """What the pointer does: a line that says so, and the move, if any, that a gesture makes."""

    hint: str
    gestures: Mapping[str, Callable[[Gesture, Any], Move | None]]
    colour: str | None = None


class Board(Subject):
    """A simple graph that is drawn whole, since any of its nodes may be played."""

    def __init__(
        self, graph: Any, default: str, *, min_nodes: int = 1, limits: tuple[int, int] = (350, 900)
    ) -> None:
        super().__init__(graph, default, simple=True, min_nodes=min_nodes, limits=limits)
        self.drawn = np.arange(self.graph.vcount())


class Game(ABC):
    """The rules and the picture of an explorer that is played by hand.

    Each method named in `moves` takes a state and the move's arguments, and returns a new state
    or raises `InputError`. It never changes the old state, to which Undo goes back.
    `compute`, `setup`, `readout` and `code` are as for `Explorer`, with the state in the result.
    """

    start: Any
    moves: tuple[str, ...]
    tools: Mapping[str, Tool]
    # A move, or a function that makes one from the present result.
    buttons: Mapping[str, Move | Callable[[Result], Move]] = {}

    @abstractmethod
    def compute(self, state: Any, *settings: Any, **named: Any) -> dict[str, Any]:
        """Measure a state. An entry ``hint`` replaces the tool's line."""

    @abstractmethod
    def setup(self, figure: Figure) -> Update:
        """Build the picture."""

    @abstractmethod
    def readout(self, result: Result) -> Mapping[str, Any]:
        """Return the numbers under the picture."""

    @abstractmethod
    def code(self, result: Result) -> str:
        """Return lines that reproduce the read-out."""

    @abstractmethod
    def example(self) -> Iterable[Captioned]:
        """Play a short game from the start."""


class ByHand(Explorer):
    """An explorer in which the pointer makes moves. Each kind of move is also a method.

    Parameters
    ----------
    title, **options
        As for `Explorer`.
    game
        The rules and the picture.

    Attributes
    ----------
    buttons : dict
        The buttons, by their text.

    Examples
    --------
    >>> explorer = mnc.explore.attack_by_hand(ig.Graph.Formula("a-b-c-d-e"))
    >>> explorer.remove("c")
    >>> explorer.moves, explorer.result.order_parameter
    ([('remove', 'c')], 0.4)
    >>> explorer.undo()
    >>> explorer.result.order_parameter
    1.0
    """

    def __init__(self, title: str, game: Game, **options: Any) -> None:
        self._game, self._history = game, list[tuple[Move, Any]]()
        self._tool, self._refusal = next(iter(game.tools)), ""
        self._hint = widgets.HTML().add_class("mnc-hint")
        tools = game.tools if len(game.tools) > 1 else {}
        clicks: dict[str, Callable[[], None]] = {
            **{name: functools.partial(self.use, name) for name in tools},
            **{text: functools.partial(self._press, move) for text, move in game.buttons.items()},
            "Undo": self.undo,
            "Reset": self.reset,
        }
        self.buttons = {text: _button(text, click) for text, click in clicks.items()}
        super().__init__(
            title,
            compute=lambda **settings: game.compute(self._state, **settings),
            setup=game.setup,
            readout=game.readout,
            code=game.code,
            **options,
        )
        for name in game.moves:
            setattr(self, name, self._method(name))
        heading, row, *rest = self.widget.children
        bar = widgets.HBox([*self.buttons.values()], layout={"flex_flow": "row wrap"})
        row.children = [*row.children, bar]
        self.widget.children = [heading, row, self._hint, *rest]
        self.use(self._tool)

    @property
    def moves(self) -> list[Move]:
        """The moves so far, each as a method's name and its arguments."""
        return [move for move, _state in self._history]

    @functools.cached_property
    def example(self) -> list[Captioned]:
        """A short game on this graph, as pairs of a caption and a move."""
        return list(self._game.example())

    def move(self, name: str, *arguments: Any) -> None:
        """Make a move by its name, as in ``explorer.move(*explorer.example[0].move)``."""
        with self._lock:
            self._history.append(self._played(self._state, (name, *arguments)))
            self._refresh()

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        with self._lock:
            del self._history[-1:]
            self._refresh()

    def reset(self) -> None:
        """Take back all the moves."""
        self.apply(moves=[])

    def apply(self, **values: Any) -> None:
        """Set controls as `Explorer.apply` does. ``moves`` replaces the game so far.

        It is a list of moves from the start, or a number: that many moves of `example`.
        """
        moves = values.pop("moves", None)
        if moves is not None and not isinstance(moves, Iterable):
            moves = [step.move for step in self.example[: integer("moves", moves)]]
        with self._lock:
            before = self._history
            try:
                if moves is not None:
                    self._history = []
                    for move in moves:
                        self._history.append(self._played(self._state, move))
                super().apply(**values)
            except InputError:
                self._history = before
                raise

    def use(self, tool: str) -> None:
        """Choose what the pointer does, by the text of its button."""
        self._tool = one_of("The tool", tool, list(self._game.tools))
        self.gestures = dict.fromkeys(self._game.tools[tool].gestures, self._gestured)
        for name, each in self._game.tools.items():
            if button := self.buttons.get(name):
                edge = each.colour or "#444444"
                button.layout.border = f"2px solid {each.colour or 'transparent'}"
                button.style.button_color = f"{edge}55" if name == tool else None
                button.style.font_weight = "bold" if name == tool else "normal"
        self._show_hint()

    @property
    def _state(self) -> Any:
        return self._history[-1][1] if self._history else self._game.start

    def _played(self, state: Any, move: Move) -> tuple[Move, Any]:
        if isinstance(move, str) or not isinstance(move, Sequence) or not move:
            raise InputError(f"A move is a tuple of a name and its arguments, not {move!r}.")
        rule = getattr(self._game, one_of("A move", move[0], self._game.moves))
        try:
            inspect.signature(rule).bind(state, *move[1:])
        except TypeError as error:
            raise InputError(f"The move {move[0]!r} is wrong: {error}.") from None
        return tuple(move), rule(state, *move[1:])

    def _method(self, name: str) -> Callable[..., None]:
        rule = getattr(self._game, name)
        signature = inspect.signature(functools.partial(rule, None))

        def method(*arguments: Any, **named: Any) -> None:
            given = signature.bind(*arguments, **named)
            given.apply_defaults()
            self.move(name, *given.args)

        vars(method)["__signature__"] = signature.replace(return_annotation=None)
        method.__name__, method.__doc__ = name, rule.__doc__
        return method

    def _attempt(self, move: Move | None) -> None:
        """Make a move that came from the page, where an exception would be lost."""
        try:
            if move is not None:
                self._history.append(self._played(self._state, move))
        except InputError as error:
            self._refusal = str(error)

    def _gestured(self, gesture: Gesture) -> None:
        with self._lock:
            meaning = self._game.tools[self._tool].gestures[gesture.kind]
            self._attempt(meaning(gesture, self._state))

    def _press(self, move: Move | Callable[[Result], Move]) -> None:
        with self._lock:
            self._attempt(move(self.result) if callable(move) else move)
            self._refresh()

    def _draw(self) -> None:
        self.buttons["Undo"].disabled = self.buttons["Reset"].disabled = not self._history
        super()._draw()
        self._show_hint()

    def _show_hint(self) -> None:
        hint = getattr(self.result, "hint", "") or self._game.tools[self._tool].hint
        self._hint.value = callout(self._refusal) if self._refusal else as_html(hint)
        self._refusal = ""


def _button(text: str, click: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=text, layout={"width": "auto"})
    button.on_click(lambda _button: click())
    return button


def point(xy: Any) -> tuple[float, float]:
    """Check the place that a move names."""
    if np.shape(xy) != (2,):
        raise InputError(f"A place is a pair of numbers, such as (0.5, 1), not {xy!r}.")
    return number("x", xy[0]), number("y", xy[1])


def room_for(count: int, least: int) -> int:
    """Return the length of an axis that counts moves. It doubles, so that it seldom changes."""
    return least * 2 ** (max(count - 1, 0) // least).bit_length()


def counting_axis(ax: Axes, label: str) -> None:
    """Label an x axis that counts moves."""
    ax.set_xlabel(label)
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
