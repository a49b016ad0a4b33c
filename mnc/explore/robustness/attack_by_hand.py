"""Remove nodes by hand, against the three strategies (section 10.1)."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import robustness
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position, without_edges_at
from mnc.core.notices import plural
from mnc.explore.kit.by_hand import (
    Board,
    ByHand,
    Captioned,
    Game,
    Move,
    Tool,
    counting_axis,
    room_for,
)
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import RED

STYLES = {"random": ":", "degree": "--", "betweenness": "-"}
FIRST_STEPS = 20
Removed = tuple[int, ...]


def attack_by_hand(graph: "GraphLike | None" = None) -> ByHand:
    """Remove nodes by hand, and try to do more damage than the three strategies (10.1).

    From Python, the moves are ``remove(node)`` and ``restore(node)``.

    Parameters
    ----------
    graph
        Your own graph; the Iberian grid by default. Past 2,000 nodes or 2,500 edges, a part of it
        is used. Direction and weights play no part.

    Examples
    --------
    >>> explorer = mnc.explore.attack_by_hand(ig.Graph.Ring(10))
    >>> explorer.remove(0)
    >>> explorer.remove(5)
    >>> explorer.result.order_parameter, explorer.result.removed
    (0.4, [0, 5])
    """
    clues = {"nothing": "", "degree": "degree", "betweenness": "betweenness"}
    controls = {"clue": choice("size nodes by", clues)}
    return ByHand("Attack by hand", Attack(graph), controls=controls, height=4.4)


class Attack(Game):
    """The state is the positions of the removed nodes, in order."""

    start: Removed = ()
    moves = ("remove", "restore")

    def __init__(self, graph: "GraphLike | None") -> None:
        self.board = Board(graph, "grid-iberia", min_nodes=2, limits=(2000, 2500))
        self.g = self.board.graph
        self.names, self.n = node_index(self.g).tolist(), self.g.vcount()
        hint = "Click a node to remove it, and a cross to put it back. Keep your curve the lowest."
        self.tools = {"attack": Tool(hint, {"click": self._clicked})}
        self._orders = functools.cache(self._attack)

    def remove(self, state: Removed, node: Any) -> Removed:
        """Remove a node."""
        if (v := node_position(self.g, node)) in state:
            raise InputError(f"{node!r} is already removed.")
        return (*state, v)

    def restore(self, state: Removed, node: Any) -> Removed:
        """Put a removed node back. The curve is then as if it had never gone."""
        if (v := node_position(self.g, node)) not in state:
            raise InputError(f"{node!r} is not removed.")
        return tuple(u for u in state if u != v)

    def _clicked(self, gesture: Gesture, state: Removed) -> Move | None:
        if gesture.node is None:
            return None
        return "restore" if gesture.node in [
            self.names[v] for v in state
        ] else "remove", gesture.node

    def _attack(self, steps: int) -> tuple[list[Any], pd.DataFrame]:
        """Return the betweenness attack's targets, and the curves of all three."""
        share = steps / self.n
        orders = {s: robustness.removal_order(self.g, s, fraction=share, seed=1) for s in STYLES}
        curves = {s: robustness.order_parameter(self.g, order) for s, order in orders.items()}
        return orders["betweenness"], pd.DataFrame(curves)

    def compute(self, state: Removed, clue: str) -> dict[str, Any]:
        """Find the pieces that are left, and the four curves."""
        removed, ruins = [self.names[v] for v in state], without_edges_at(self.g, state)
        piece = np.array(ruins.connected_components().membership)
        sizes = np.bincount(np.delete(piece, state), minlength=piece.max() + 1)
        curve = robustness.order_parameter(self.g, removed)
        return {
            "removed": removed,
            "gone": np.isin(np.arange(self.n), state),
            "rank": np.argsort(np.argsort(-sizes, kind="stable"))[piece],
            "values": {"degree": ruins.degree(), "nodes in its component": sizes[piece]}
            | ({"betweenness": ruins.betweenness()} if clue == "betweenness" else {}),
            "curve": curve,
            "order_parameter": float(curve.iloc[-1]),
            "rivals": self._orders(min(self.n, room_for(len(state), FIRST_STEPS)))[1],
        }

    def setup(self, figure: Figure) -> Update:
        """Draw the ruins beside the curves."""
        left, right = figure.subplots(1, 2, width_ratios=[1.6, 1])
        figure.subplots_adjust(left=0.01, wspace=0.2)
        xy, edges = self.board.xy, self.board.edges
        drawing = GraphDrawing(left)
        drawing.frame(xy, margin=0.03)
        left.set_title(self.board.caption)
        (crosses,) = left.plot([], [], "x", color="black", ms=9, mew=2, zorder=4)
        lines = {s: right.plot([], [], STYLES[s], color="#444444", label=s)[0] for s in STYLES}
        (yours,) = right.plot([], [], "o-", color=RED, label="you", clip_on=False, zorder=5)
        right.set(ylim=(0, 1.02), ylabel="order parameter")
        counting_axis(right, "nodes removed")
        right.legend(loc="lower left", handlelength=1.5, borderaxespad=0.1, labelspacing=0.2)
        usual = max(10, 0.6 * node_area(self.n))

        def update(result: Result) -> None:
            scores = np.array(result.values[result.clue]) if result.clue else np.zeros(self.n)
            area = usual * (0.5 if result.clue else 1) + 130 * scores / (scores.max() or 1)
            drawing.show(
                xy,
                edges[~result.gone[edges].any(axis=1)],
                color=group_colours(np.where(result.gone | (result.rank > 2), -1, result.rank)),
                area=area,
            )
            self.board.describe(drawing, result.values, movable=False)
            self.board.mark(crosses, np.flatnonzero(result.gone))
            for strategy, line in lines.items():
                line.set_data(result.rivals.index, result.rivals[strategy])
            yours.set_data(result.curve.index, result.curve)
            right.set_xlim(0, len(result.rivals) - 1)

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Set your damage beside that of as many removals by each strategy."""
        count = len(result.removed)
        return {
            "nodes removed": count,
            "your order parameter": result.order_parameter,
            **{f"{strategy} attack": result.rivals[strategy][count] for strategy in STYLES},
        }

    def code(self, result: Result) -> str:
        """Repeat the four attacks."""
        return listing(
            self.board.code,
            f"removed = {result.removed!r}",
            "yours = mnc.robustness.order_parameter(g, removed)",
            "def rival(strategy):",
            "    share = len(removed) / g.vcount()",
            "    return mnc.robustness.attack(g, strategy, fraction=share, seed=1).iloc[-1]",
            {"nodes removed": "len(removed)", "your order parameter": "yours.iloc[-1]"},
            {f"{strategy} attack": f'rival("{strategy}")' for strategy in STYLES},
        )

    def example(self) -> Iterator[Captioned]:
        """Follow the betweenness attack to its worst blow, without the removals that it wastes."""
        order, curves = self._orders(min(self.n, FIRST_STEPS))
        count = int(curves["betweenness"].diff().idxmin())

        def largest(removed: list[Any]) -> int:
            return round(self.n * robustness.order_parameter(self.g, removed).iloc[-1])

        cut = order[:count]
        for node in order[: count - 1]:
            fewer = [other for other in cut if other != node]
            if largest(fewer) <= largest(order[:count]) + 0.02 * self.n:
                cut = fewer
        for done, node in enumerate(cut, 1):
            size = plural(largest(cut[:done]), "node")
            caption = f"Remove {node}. The largest component has {size}."
            if done == len(cut) < count:
                caption += f" That took {done} removals, and the betweenness attack needs {count}."
            yield Captioned(caption, ("remove", node))
