"""Place the points of an embedding by hand, and let gradient descent go on (section 6.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.arguments import integer
from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position
from mnc.explore.kit.by_hand import (
    Board,
    ByHand,
    Captioned,
    Game,
    Tool,
    counting_axis,
    point,
    room_for,
)
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import toggle
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.groups import groups_of
from mnc.explore.kit.names import degree_label
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area, segments
from mnc.plot.style import BLUE, GREY, RED, THEORY

# A step takes a node this share of the way to its neighbours' mean. At a half, a bipartite
# graph's two sides would cancel out, and could flatten the points on to a line.
RATE = 0.45
MAX_STEPS = 10_000


def embed_by_hand(graph: "GraphLike | None" = None) -> ByHand:
    """Drag the points of an embedding, see the loss, and let gradient descent go on (6.4).

    The loss is that of Laplacian eigenmaps, tr(XᵀLX), once the points are centred and stretched so
    that XᵀDX = I. From Python, the moves are ``place(node, (x, y))``, ``descend(steps)`` and
    ``shuffle()``. ``.result.embedding`` holds the points.

    Parameters
    ----------
    graph
        Your own connected graph; the karate club by default. Past 350 nodes or 900 edges, a part
        of it is used. Direction is ignored, and weights count.

    Examples
    --------
    >>> explorer = mnc.explore.embed_by_hand(ig.Graph.Ring(6))
    >>> explorer.descend(100)
    >>> round(explorer.result.loss, 3), round(explorer.result.lowest, 3)
    (1.0, 1.0)
    """
    controls = {"pulls": toggle("show each node's next step")}
    return ByHand("An embedding by hand", Placing(graph), controls=controls, height=4.4)


@dataclass(frozen=True)
class Placement:
    """The points, and the loss after each drag or step so far."""

    xy: np.ndarray
    losses: tuple[float, ...]
    drags: tuple[int, ...] = ()  # positions in `losses`
    seed: int = 1


class Placing(Game):
    """The state is a `Placement`."""

    moves = ("place", "descend", "shuffle")

    def __init__(self, graph: "GraphLike | None") -> None:
        self.board = Board(graph, "karate", min_nodes=4)
        self.g = g = self.board.graph
        if not g.is_connected():
            raise InputError(
                "This loss needs a connected graph, or each component would shrink to a point. "
                "Give the largest, g.connected_components().giant()."
            )
        self.names = node_index(g).tolist()
        self.links = adjacency(g, g.es["weight"] if g.is_weighted() else None).toarray()
        self.degrees = self.links.sum(axis=1)
        self.lowest = self._loss(embeddings.laplacian_eigenmaps(g, dim=2).to_numpy())
        self.start = self._circle(1)
        self.buttons = {
            "Descend 1 step": ("descend", 1),
            "Descend 20 steps": ("descend", 20),
            "Shuffle": ("shuffle",),
        }
        hint = "Drag nodes to make edges short, but keep the points spread. Red edges cost most."
        self.tools = {"drag": Tool(hint, {"drop": lambda drop, _: ("place", drop.node, drop.xy)})}

    def place(self, state: Placement, node: Any, xy: Any) -> Placement:
        """Move a node to a point (x, y)."""
        moved = state.xy.copy()
        moved[node_position(self.g, node)] = point(xy)
        drags = (*state.drags, len(state.losses))
        return Placement(moved, (*state.losses, self._loss(moved)), drags, state.seed)

    def descend(self, state: Placement, steps: int = 1) -> Placement:
        """Step against the gradient, each node by one over its degree, and spread out again."""
        xy, losses = self._spread(state.xy), list(state.losses)
        for _ in range(integer("steps", steps, at_least=1, at_most=MAX_STEPS)):
            xy = self._spread(xy + self._pulls(xy))
            losses.append(self._loss(xy))
        return Placement(xy, tuple(losses), state.drags, state.seed)

    def shuffle(self, state: Placement) -> Placement:
        """Start again, with the nodes in another order around the circle."""
        return self._circle(state.seed + 1)

    def _circle(self, seed: int) -> Placement:
        n = len(self.names)
        angles = 2 * np.pi * np.random.default_rng(seed).permutation(n) / n
        xy = 2 * np.c_[np.cos(angles), np.sin(angles)]
        return Placement(xy, (self._loss(xy),), seed=seed)

    def _pulls(self, xy: np.ndarray) -> np.ndarray:
        return RATE * (self.links @ xy / self.degrees[:, None] - xy)

    def _spread(self, xy: np.ndarray) -> np.ndarray:
        """Centre the points and give them variance 1 in every direction, without turning them."""
        shares = self.degrees / self.degrees.sum()
        centred = xy - shares @ xy
        variances, axes = np.linalg.eigh((shares * centred.T) @ centred)
        if not variances[0] > 1e-12 * variances[1]:
            raise InputError("That would put the points on one line. Keep them spread out.")
        return centred @ (axes / np.sqrt(variances)) @ axes.T

    def _costs(self, xy: np.ndarray) -> np.ndarray:
        """Return each edge's term of the loss."""
        spread, (u, v) = self._spread(xy), self.board.edges.T
        return self.links[u, v] * ((spread[u] - spread[v]) ** 2).sum(axis=1) / self.degrees.sum()

    def _loss(self, xy: np.ndarray) -> float:
        return float(self._costs(xy).sum())

    def compute(self, state: Placement, pulls: bool) -> dict[str, Any]:
        """Share the loss out among the edges."""
        return {
            "placement": state,
            "embedding": pd.DataFrame(state.xy, node_index(self.g), copy=True),
            "costs": self._costs(state.xy),
            "loss": state.losses[-1],
            "lowest": self.lowest,
        }

    def setup(self, figure: Figure) -> Update:
        """Draw the points beside the loss so far."""
        left, right = figure.subplots(1, 2, width_ratios=[1.5, 1])
        figure.subplots_adjust(left=0.01, wspace=0.18)
        drawing, edges, n = GraphDrawing(left), self.board.edges, len(self.names)
        left.set_title(self.board.caption)
        colours, area = group_colours(groups_of(self.g)[0]), max(25, 0.55 * node_area(n))
        (arrows,) = left.plot([], [], color="black", linewidth=1.5, zorder=2)
        (curve,) = right.plot([], [], color=BLUE, label="loss")
        (drags,) = right.plot([], [], "o", color=RED, label="your drags", clip_on=False)
        (now,) = right.plot([], [], "o", color=BLUE, clip_on=False, zorder=1)
        right.axhline(self.lowest, **THEORY, label="lowest possible")
        counting_axis(right, "drags and steps")
        right.set_ylabel("loss")
        right.legend(loc="upper right", borderaxespad=0, labelspacing=0.2)
        fineness = min(1, 12 / len(edges) ** 0.5)

        def update(result: Result) -> None:
            state, costs = result.placement, result.costs
            # The frame holds still under the pointer, and grows only if a point would leave it.
            half = max(2.3, np.ceil(2 * (np.abs(state.xy) / [1.3, 1]).max() + 0.2) / 2)
            left.set(xlim=(-1.3 * half, 1.3 * half), ylim=(-half, half))
            dear = costs > max(np.quantile(costs, 0.85), 1.001 * costs.min())
            drawing.show(
                state.xy,
                edges,
                color=colours,
                area=area,
                edge_color=np.where(dear, RED, GREY),
                edge_width=fineness * (0.6 + 1.6 * costs / costs.max()),
            )
            at_node = np.bincount(edges.ravel(), np.repeat(costs, 2), n)
            values = {degree_label(self.g): self.degrees, "loss on its edges": at_node}
            self.board.describe(drawing, values, edge_values={"loss": costs}, movable=True)
            ends = np.vstack([state.xy, state.xy + self._pulls(state.xy)])
            arrows.set(data=segments(ends, np.arange(2 * n).reshape(2, n).T), visible=result.pulls)
            last = len(state.losses) - 1
            curve.set_data(range(last + 1), state.losses)
            drags.set_data(state.drags, [state.losses[i] for i in state.drags])
            now.set_data([last], [result.loss])
            right.set(xlim=(0, room_for(last, 25)), ylim=(0, np.ceil(2.6 * max(state.losses)) / 2))

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Set the loss beside its minimum."""
        return {"loss": result.loss, "lowest possible, by Laplacian eigenmaps": result.lowest}

    def code(self, result: Result) -> str:
        """Compute the loss from its matrices."""
        weights = 'attribute="weight"' * self.g.is_weighted()
        return listing(
            self.board.code,
            f"points = np.array({result.placement.xy.round(6).tolist()})",
            f"A = g.get_adjacency_sparse({weights}).toarray()",
            "D = np.diag(A.sum(axis=1))",
            "def loss(X):",
            "    X = X - np.average(X, axis=0, weights=D.diagonal())",
            "    # This is tr(XᵀLX) once X is stretched so that XᵀDX = I.",
            "    return np.trace(np.linalg.solve(X.T @ D @ X, X.T @ (D - A) @ X))",
            "best = mnc.embeddings.laplacian_eigenmaps(g, dim=2).to_numpy()",
            {"loss": "loss(points)", "lowest possible, by Laplacian eigenmaps": "loss(best)"},
        )

    def example(self) -> Iterator[Captioned]:
        """Make three drags that lower the loss, and then descend."""
        state = self.start
        for _ in range(min(3, len(self.names) - 3)):
            # A good place lies in the direction of the node's neighbours, but far out.
            means = self.links @ state.xy
            places = (1.8 * means / np.hypot(*means.T).clip(1e-9)[:, None]).round(2).tolist()
            hubs = np.argsort(-self.degrees, kind="stable")[:40]
            tries = {v: self.place(state, self.names[v], places[v]) for v in hubs}
            v = min(tries, key=lambda v: round(tries[v].losses[-1], 9))
            state = tries[v]
            words = f"Drag {self.names[v]} to its neighbours' side."
            caption = f"{words} The loss is {state.losses[-1]:.3f}."
            yield Captioned(caption, ("place", self.names[v], tuple(places[v])))
        for steps, words in [(1, "one step"), (4, "4 more"), (15, "15 more"), (60, "60 more")]:
            state = self.descend(state, steps)
            caption = f"Gradient descent takes {words}. The loss is {state.losses[-1]:.3f}."
            yield Captioned(caption, ("descend", steps))
