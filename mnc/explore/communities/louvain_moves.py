"""Louvain's first phase, one move at a time (section 5.4)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import communities
from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position, per_node
from mnc.explore.communities._option_table import ROWS, Option, OptionTable
from mnc.explore.kit.by_hand import Board, ByHand, Captioned, Game, Move, Tool
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import toggle
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.names import degree_label, short_names
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area

# Gains that are this close differ only by rounding.
TIE = 1e-12


def louvain_moves(graph: "GraphLike | None" = None) -> ByHand:
    """Guess each move of Louvain's first phase, and see every neighbouring part's gain (5.4).

    From Python, the moves are ``guess(node)``, ``step()``, ``finish_round()`` and ``new_order()``.

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. Past 350 nodes or 900 edges, a part of it is
        used. Direction is ignored, and weights count.

    Examples
    --------
    >>> explorer = mnc.explore.louvain_moves(ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d"))
    >>> while not explorer.result.finished:
    ...     explorer.finish_round()
    >>> round(explorer.result.modularity, 3)
    0.357
    """
    controls = {"guessing": toggle("hide the gains until I guess", True)}
    return ByHand("Louvain, move by move", FirstPhase(graph), controls=controls, height=4.2)


@dataclass(frozen=True)
class Turn:
    """The partition as a node's turn begins. A node that was always alone has a part below 0."""

    parts: tuple[int, ...]
    order: tuple[int, ...]
    seed: int
    number: int = 0
    stays: int = 0  # turns since the last move
    answered: bool = False
    guess: int | None = None  # a part
    right: int = 0
    guesses: int = 0

    @property
    def node(self) -> int:
        """The node whose turn it is."""
        return self.order[self.number % len(self.order)]

    @property
    def finished(self) -> bool:
        """Whether every node has had a turn since the last move."""
        return self.stays >= len(self.order)


class FirstPhase(Game):
    """The state is a `Turn`."""

    moves = ("guess", "step", "finish_round", "new_order")

    def __init__(self, graph: "GraphLike | None") -> None:
        self.board = Board(graph, "karate")
        self.g = g = self.board.graph
        if g.ecount() == 0:
            raise InputError("Louvain moves nodes along edges, and this graph has none.")
        self.names, self.labels = node_index(g).tolist(), self.board.names.labels
        self.links = adjacency(g, g.es["weight"] if g.is_weighted() else None).toarray()
        self.degrees = self.links.sum(axis=1)
        self.start = self._begin(0)
        self.buttons = {"Next": ("step",), "Finish the round": ("finish_round",)}
        self.buttons |= {"New order": ("new_order",)}
        hint = "Where will the ringed node go? Click a neighbour, or itself to stay. Grey is alone."
        self.tools = {"guess": Tool(hint, {"click": self._clicked})}

    def guess(self, state: Turn, node: Any) -> Turn:
        """Guess that the ringed node joins this node's part. Name itself for a stay."""
        if state.answered or state.finished:
            raise InputError("This turn is over. Go on with Next, which is step() in Python.")
        part = state.parts[node_position(self.g, node)]
        gains = {option.part: option.gain for option in self._options(state)}
        if part not in gains:
            raise InputError(
                f"{self.labels[state.node]} has no neighbour in the part of {node}, so Louvain "
                "does not try it. Choose a neighbour."
            )
        right = state.right + (gains[part] >= max(gains.values()) - TIE)
        return replace(state, answered=True, guess=part, right=right, guesses=state.guesses + 1)

    def step(self, state: Turn) -> Turn:
        """Show the ringed node's move or, if it is shown, go on to the next node."""
        if state.finished:
            raise InputError("No node wants to move, so the first phase is over. Try a new order.")
        if not state.answered:
            return replace(state, answered=True)
        parts = self._moved(state)
        stays = state.stays + 1 if parts == state.parts else 0
        return replace(
            state, parts=parts, number=state.number + 1, stays=stays, answered=False, guess=None
        )

    def finish_round(self, state: Turn) -> Turn:
        """Let the rest of the nodes take their turns in this round."""
        state = self.step(replace(state, answered=True))
        while state.number % len(state.order) and not state.finished:
            state = self.step(replace(state, answered=True))
        return state

    def new_order(self, state: Turn) -> Turn:
        """Start again, and visit the nodes in another random order."""
        return self._begin(state.seed + 1)

    def _begin(self, seed: int) -> Turn:
        order = np.random.default_rng(seed).permutation(len(self.names))
        return Turn(tuple(range(-1, -1 - len(order), -1)), tuple(order.tolist()), seed)

    def _clicked(self, gesture: Gesture, state: Turn) -> Move | None:
        if state.answered or state.finished:
            return ("step",)
        return None if gesture.node is None else ("guess", gesture.node)

    def _options(self, state: Turn) -> list[Option]:
        """List staying, and then the neighbouring parts, each with its change of modularity."""
        v, parts, total = state.node, np.array(state.parts), self.degrees.sum()
        members: dict[int, int] = {}
        for u in [v, *self.g.neighbors(v)]:
            members.setdefault(state.parts[u], u)
        inside = (parts == np.array(list(members))[:, None]) & (np.arange(len(parts)) != v)
        edges, volumes = inside @ self.links[v], inside @ self.degrees
        worth = (edges - self.degrees[v] * volumes / total) / (total / 2)
        columns = (column.tolist() for column in (edges, volumes, worth - worth[0]))
        return list(map(Option, members, members.values(), *columns))

    def _best(self, state: Turn) -> Option:
        """Return the first of the best options, so that a node stays on a tie."""
        options = self._options(state)
        most = max(option.gain for option in options)
        return next(option for option in options if option.gain >= most - TIE)

    def _moved(self, state: Turn) -> tuple[int, ...]:
        best, parts = self._best(state), list(state.parts)
        if best.member != state.node:
            if best.part < 0:  # A new part takes the first free colour.
                parts[best.member] = min(set(range(len(parts) + 1)) - set(parts))
            parts[state.node] = parts[best.member]
        return tuple(parts)

    def _outcome(self, state: Turn) -> str:
        best, name = self._best(state), self.labels[state.node]
        if best.member == state.node:
            return f"{name} stays, since no move gains anything."
        return f"{name} joins the part of {self.labels[best.member]}, which gains {best.gain:.3g}."

    def compute(self, state: Turn, guessing: bool) -> dict[str, Any]:
        """Judge the ringed node's options, and the guess."""
        parts = list(self._moved(state) if state.answered else state.parts)
        options, hint, verdict = self._options(state), "", ""
        if state.finished:
            hint = "No single move gains anything. Louvain would now contract each part to a node."
        elif state.answered:
            gains = {option.part: option.gain for option in options}
            if state.guess == self._best(state).part:
                verdict = "Right. "
            elif state.guess is not None:
                tied = gains[state.guess] >= max(gains.values()) - TIE
                verdict = "Right: yours is just as good. " if tied else "No. "
            hint = f"{verdict}{self._outcome(state)} Click the picture to go on."
        return {
            "turn": state,
            "node": self.names[state.node],
            "options": [] if state.finished else options,
            "partition": per_node(self.g, parts, "community"),
            "modularity": communities.modularity(self.g, parts),
            "finished": state.finished,
            "hint": hint,
        }

    def setup(self, figure: Figure) -> Update:
        """Draw the parts beside a row for each option."""
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        figure.subplots_adjust(left=0.01, bottom=0.02, wspace=0.05)
        xy, edges = self.board.xy, self.board.edges
        drawing, area = GraphDrawing(left, highlight="black"), max(30, 0.8 * node_area(len(xy)))
        drawing.frame(xy)
        ring = left.scatter([], [], s=2.6 * area, fc="none", ec="black", linewidths=2.2, zorder=4)
        short, degree = short_names(self.labels, 9), degree_label(self.g)
        table = OptionTable(
            right, "weight" if self.g.is_weighted() else "edges", self.board.names, short
        )

        def update(result: Result) -> None:
            turn, v, parts = result.turn, result.turn.node, result.partition.to_numpy()
            known = turn.answered or not result.guessing
            own = (edges == v).any(axis=1) & (not result.finished)
            colours = group_colours(parts)
            drawing.show(xy, edges[~own], color=colours, area=area, highlighted=edges[own])
            volumes = (parts[:, None] == parts) @ self.degrees
            first = self.degrees + self.degrees.sum() * (self.links[v] > 0)
            first[v] = first.max() + 1
            values = {degree: self.degrees, "volume of its part": volumes}
            self.board.describe(drawing, values, prominence=first, movable=False)
            ring.set(offsets=xy[[v]], visible=not result.finished)
            rounds, place = divmod(turn.number, len(xy))
            progress = f"round {rounds + 1}, node {place + 1} of {len(xy)}"
            left.set_title(f"{self.board.caption}: {'finished' if turn.finished else progress}")
            some = f" (best {ROWS})" * (len(result.options) > ROWS)
            lead = "Moves of " * (not self.g.is_weighted())  # There is room for one or the other.
            asked = f"{lead}{short[v]}, {degree} {self.degrees[v]:.4g}{some}"
            right.set_title("No move gains anything" if result.finished else asked)
            table.show(result.options, self._best(turn).part if known else None, turn.guess)

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Give the partition's score and the player's."""
        return {
            "parts": result.partition.nunique(),
            "modularity": result.modularity,
            "your guesses": f"{result.turn.right} right of {result.turn.guesses}",
        }

    def code(self, result: Result) -> str:
        """Find each gain the slow way, as a difference of two modularities."""
        turn = result.turn
        return listing(
            self.board.code,
            f"parts = {list(turn.parts)}",
            f"v = {turn.node}  # the position of the ringed node",
            "def score(part):",
            "    return mnc.communities.modularity(g, [*parts[:v], part, *parts[v + 1 :]])",
            "gains = {parts[u]: score(parts[u]) - score(parts[v]) for u in [v, *g.neighbors(v)]}",
            f"parts[v] = {self._best(turn).part}  # a part with the highest gain" * turn.answered,
            {"gains": "gains", "parts": "len(set(parts))", "modularity": "score(parts[v])"},
        )

    def example(self) -> Iterator[Captioned]:
        """Watch three turns, and then the rounds to the end."""
        state = self.start
        for _ in range(min(3, len(self.names) - 1)):
            yield Captioned(self._outcome(state), ("step",))
            state = self.step(self.step(state))
            yield Captioned(f"It is the turn of {self.labels[state.node]}. Guess.", ("step",))
        while not state.finished:
            state = self.finish_round(state)
            score = communities.modularity(self.g, list(state.parts))
            when = "No node wants to move" if state.finished else "The round ends"
            caption = f"{when}. Parts: {len(set(state.parts))}. Modularity: {score:z.3f}."
            yield Captioned(caption, ("finish_round",))
