"""Paint communities by hand, against Leiden (section 5.4)."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from mnc import communities
from mnc.core.arguments import integer, number
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position, per_node
from mnc.core.partitions import matched
from mnc.explore.kit.by_hand import Board, ByHand, Captioned, Game, Move, Tool
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider, toggle
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.names import degree_label
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.artists.pointing import describe
from mnc.plot.style import PALETTE

COLOURS = ("blue", "orange", "green", "red", "pink", "sky", "yellow", "black")
EDGE_OF_CUT = (0.6, 0.6, 0.6, 0.7)
Parts = tuple[int, ...]


def modularity_by_hand(graph: "GraphLike | None" = None) -> ByHand:
    """Paint communities, see the edge contribution and the tax, and try to beat Leiden (5.4).

    From Python, the moves are ``paint(nodes, colour)`` and ``copy_leiden(resolution)``.
    ``.result.partition`` is what was painted.

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. Past 350 nodes or 900 edges, a part of it is
        used. Direction is ignored, and weights count.

    Examples
    --------
    >>> explorer = mnc.explore.modularity_by_hand(ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d"))
    >>> explorer.paint(["d", "e", "f"], "orange")
    >>> round(explorer.result.contribution, 3), explorer.result.tax
    (0.857, 0.5)
    """
    controls = {
        "resolution": slider("resolution γ", 0.25, 3, 1, step=0.25),
        "rings": toggle("ring nodes by Leiden's parts"),
    }
    return ByHand("Modularity by hand", Painting(graph), controls=controls, height=4.2)


class Painting(Game):
    """The state is each node's colour, as a number."""

    moves = ("paint", "copy_leiden")

    def __init__(self, graph: "GraphLike | None") -> None:
        self.board = Board(graph, "karate")
        self.g = g = self.board.graph
        if g.ecount() == 0:
            raise InputError("Modularity counts edges, and this graph has none.")
        self.names, self.start = node_index(g).tolist(), (0,) * g.vcount()
        self.weights = np.array(g.es["weight"] if g.is_weighted() else [1] * g.ecount(), float)
        self.degrees = np.array(g.strength(weights=self.weights.tolist()))
        self._leiden = functools.cache(self._detect)
        self.buttons = {"Copy Leiden": lambda result: ("copy_leiden", result.resolution)}
        # Everything starts blue, so the first brush is the next colour.
        self.tools = {
            colour: Tool(
                f"Click a node, or drag from one across others, to paint them {colour}.",
                dict.fromkeys(["click", "paint"], functools.partial(self._brushed, colour)),
                PALETTE[COLOURS.index(colour)],
            )
            for colour in (*COLOURS[1:], COLOURS[0])
        }

    def paint(self, state: Parts, nodes: Any, colour: str | int) -> Parts:
        """Give a node, or a list of nodes, a colour: a button's text, or a number from 0."""
        if isinstance(colour, str) and colour not in COLOURS:
            raise InputError(f"No colour is called {colour!r}. Use {', '.join(COLOURS)}.")
        part = COLOURS.index(colour) if isinstance(colour, str) else colour
        part = integer("colour", part, at_most=len(state) + len(COLOURS))
        several = np.iterable(nodes) and not isinstance(nodes, str | tuple)
        several |= isinstance(nodes, tuple) and nodes not in self.names
        chosen = {node_position(self.g, node) for node in (nodes if several else [nodes])}
        return tuple(part if v in chosen else old for v, old in enumerate(state))

    def copy_leiden(self, state: Parts, resolution: float = 1) -> Parts:
        """Paint the partition that Leiden finds, to go on from there."""
        found = self._leiden(number("resolution", resolution, at_least=0))
        return tuple(matched(found, np.array(state)).tolist())

    def _brushed(self, colour: str, gesture: Gesture, state: Parts) -> Move | None:
        nodes = list(gesture.nodes) or [gesture.node] * (gesture.node is not None)
        return None if self.paint(state, nodes, colour) == state else ("paint", nodes, colour)

    def _detect(self, resolution: float) -> np.ndarray:
        return communities.detect(self.g, "leiden", resolution=resolution, seed=1).to_numpy()

    def compute(self, state: Parts, resolution: float, rings: bool) -> dict[str, Any]:
        """Score the partition, and share the two terms out among its parts."""
        parts, leiden = np.array(state), self._leiden(resolution)
        ends = parts[self.board.edges]
        inside = ends[:, 0] == ends[:, 1]
        used = np.unique(parts)
        shares = np.bincount(ends[:, 0], inside * self.weights, used[-1] + 1) / self.weights.sum()
        taxes = resolution * (np.bincount(parts, self.degrees) / self.degrees.sum()) ** 2
        return {
            "partition": per_node(self.g, parts, "community"),
            "inside": inside,
            "by_part": (used, shares[used], taxes[used]),
            "contribution": float(shares.sum()),
            "tax": float(taxes.sum()),
            "modularity": communities.modularity(self.g, parts, resolution=resolution),
            "leiden": matched(leiden, parts),
            "to_beat": communities.modularity(self.g, leiden, resolution=resolution),
        }

    def setup(self, figure: Figure) -> Update:
        """Draw the painted graph beside the two terms, each stacked part by part."""
        left, right = figure.subplots(1, 2, width_ratios=[1.6, 1])
        figure.subplots_adjust(left=0.01, wspace=0.12)
        xy, edges = self.board.xy, self.board.edges
        drawing, area = GraphDrawing(left), max(30, 0.8 * node_area(len(xy)))
        drawing.frame(xy)
        left.set_title(self.board.caption)
        rings = left.scatter(*xy.T, s=2.2 * area, facecolors="white", linewidths=2.2, zorder=2.5)
        stacks = PolyCollection([], edgecolors="white", linewidths=0.8)
        right.add_collection(stacks)
        (score,) = right.bar([2], [0], width=0.7, color="#777777")
        (target,) = right.plot([], [], "k--", linewidth=1.6)
        label = right.text(2, 0, "Leiden", ha="center", va="bottom")
        right.axhline(0, color="black", linewidth=0.8)
        right.set_xticks(
            [0, 1, 2], ["edge\ncontribution", "degree\ntax", "difference:\nmodularity"], size=10.5
        )
        right.set_xlim(-0.5, 2.5)
        widths = (0.6 + 1.4 * self.weights / self.weights.max()) * min(1, 12 / len(edges) ** 0.5)

        def update(result: Result) -> None:
            parts = result.partition.to_numpy()
            colours = group_colours(parts)
            drawing.show(
                xy,
                edges,
                color=colours,
                area=area,
                edge_color=np.where(result.inside[:, None], colours[edges[:, 0]], EDGE_OF_CUT),
                edge_width=widths * np.where(result.inside, 1, 0.6),
            )
            at_home = np.bincount(
                edges.ravel(), np.repeat(result.inside * self.weights, 2), len(xy)
            )
            values = {degree_label(self.g): self.degrees, "inside its part": at_home}
            self.board.describe(drawing, values, movable=False)
            rings.set(visible=result.rings, edgecolor=group_colours(result.leiden))
            used, shares, taxes = result.by_part
            stacks.set_verts([*_stacked(0, shares), *_stacked(1, taxes)])
            stacks.set_facecolor(np.tile(group_colours(used), (2, 1)).tolist())
            describe(
                stacks,
                values={"edge contribution": [*shares] * 2, "degree tax": [*taxes] * 2},
                labels=[_colour_name(part) for part in used] * 2,
                members=[result.partition.index[parts == part].tolist() for part in used] * 2,
            )
            score.set_height(result.modularity)
            target.set_data([1.55, 2.45], [result.to_beat] * 2)
            label.set_y(max(result.to_beat, result.modularity) + 0.01)
            right.set_ylim(min(0, np.floor(4 * result.modularity + 1e-9) / 4), max(1, result.tax))
            right.set_title(_verdict(result.modularity - result.to_beat))

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Give the two terms and their difference."""
        return {
            "parts": result.partition.nunique(),
            "edge contribution": result.contribution,
            "degree tax": result.tax,
            "your modularity": result.modularity,
            "Leiden's": result.to_beat,
        }

    def code(self, result: Result) -> str:
        """Score the painted partition and Leiden's."""
        return listing(
            self.board.code,
            f"parts, resolution = {result.partition.tolist()}, {result.resolution}",
            "q = mnc.communities.modularity(g, parts, resolution=resolution)",
            "contribution = mnc.communities.modularity(g, parts, resolution=0)  # with no tax",
            'leiden = mnc.communities.detect(g, "leiden", resolution=resolution, seed=1)',
            {
                "parts": "len(set(parts))",
                "edge contribution": "contribution",
                "degree tax": "contribution - q",
                "your modularity": "q",
                "Leiden's": "mnc.communities.modularity(g, leiden, resolution=resolution)",
            },
        )

    def example(self) -> Iterator[Captioned]:
        """Paint Leiden's parts one by one, and then move a hub to where it does not belong."""
        leiden, state = self._leiden(1.0), self.start
        by_size = np.argsort(-np.bincount(leiden), kind="stable")
        strokes = [
            (f"Paint a group of {len(nodes)} {colour}.", [self.names[v] for v in nodes], colour)
            for part, colour in zip(by_size[1:], COLOURS[1:], strict=False)
            for nodes in [np.flatnonzero(leiden == part)]
        ]
        hub = int(self.degrees.argmax())
        wrong = COLOURS[int(leiden[hub] == by_size[0])]
        strokes.append(
            (f"Repaint the hub {self.board.names.labels[hub]}.", [self.names[hub]], wrong)
        )
        for words, nodes, colour in strokes:
            state = self.paint(state, nodes, colour)
            share, q = (communities.modularity(self.g, list(state), resolution=r) for r in (0, 1))
            caption = f"{words} Modularity is {share:.3f} − {share - q:.3f} = {q:z.3f}."
            yield Captioned(caption, ("paint", nodes, colour))


def _stacked(x: float, heights: np.ndarray) -> list[list[tuple[float, float]]]:
    tops = np.cumsum(heights)
    return [
        [(x - 0.35, low), (x + 0.35, low), (x + 0.35, top), (x - 0.35, top)]
        for low, top in zip(tops - heights, tops, strict=True)
    ]


def _colour_name(part: int) -> str:
    return COLOURS[part] if part < len(COLOURS) else f"part {part}"


def _verdict(lead: float) -> str:
    if abs(lead) < 1e-12:
        return "Level with Leiden"
    return f"You beat Leiden by {lead:.2g}" if lead > 0 else f"{-lead:.2g} short of Leiden"
