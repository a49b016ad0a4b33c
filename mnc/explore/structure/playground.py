"""Draw a graph by hand, and watch its measures change (chapters 1 and 3)."""

import itertools
import string
from collections.abc import Iterator
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure
from scipy.spatial import KDTree

from mnc import centrality
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position, per_node
from mnc.core.notices import collect_notices, notice
from mnc.explore.kit.by_hand import Board, ByHand, Captioned, Game, Move, Tool, point
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.names import Names, degree_label, short_names
from mnc.explore.kit.snippets import listing
from mnc.explore.structure._challenges import CHALLENGES
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.scales import edge_widths
from mnc.plot.style import GREEN, GREY

MEASURES = (
    "degree",
    "clustering",
    "coreness",
    "closeness",
    "harmonic",
    "betweenness",
    "eigenvector",
    "pagerank",
)
# The read-out, as methods of igraph. Distances are between the nodes that reach each other.
SUMMARY = {
    "nodes": "vcount",
    "edges": "ecount",
    "diameter": "diameter",
    "mean distance": "average_path_length",
    "global clustering": "transitivity_undirected",
    "average clustering": "transitivity_avglocal_undirected",
}
# Half the width and height of the sheet. The first drawing fills its middle.
SHEET = np.array([1.6, 1.0])
BARS = 12


def playground(graph: "GraphLike | None" = None) -> ByHand:
    """Add and remove nodes and edges, watch a measure change, and meet challenges (1.7 to 3.5).

    From Python, the moves are ``add_node(name, (x, y))``, ``add_edge(node, other)``,
    ``remove_node(node)``, ``remove_edge(node, other)`` and ``place(node, (x, y))``.
    ``.result.graph`` is what was drawn, with its places as ``x`` and ``y``.

    Parameters
    ----------
    graph
        The graph to start from, which is not changed; Krackhardt's kite by default. Past 100 nodes
        or 400 edges, a part of it is used. Direction is ignored. Weights count in the degree,
        the eigenvector and PageRank, and a new edge has weight 1.

    Examples
    --------
    >>> explorer = mnc.explore.playground(ig.Graph.Formula("a-b-c"))
    >>> explorer.add_node("d")
    >>> explorer.add_edge("c", "d")
    >>> explorer.result.graph.diameter(), explorer.result.scores.tolist()
    (3, [1.0, 2.0, 2.0, 1.0])
    """
    controls = {
        "measure": choice("colour by", MEASURES),
        "challenge": choice("challenge", ["none", *CHALLENGES]),
    }
    return ByHand("Playground", Drawing(graph), controls=controls, height=4.2)


class Drawing(Game):
    """The state is a graph whose nodes have a name, an x and a y."""

    moves = ("add_node", "add_edge", "remove_node", "remove_edge", "place")

    def __init__(self, graph: "GraphLike | None") -> None:
        if graph is None:
            graph = ig.Graph.Famous("Krackhardt_Kite")
            graph.vs["name"] = list("ABCDEFGHIJ")
            # The tail is bent, or an edge from the hub to its tip would hide behind it.
            graph.vs["x"] = [0, 0, 7, 7, 7, 14, 14, 25, 35, 44]
            graph.vs["y"] = [7, -7, 14, 0, -14, 7, -7, 0, 6, -9]
        subject = Board(graph, "", limits=(100, 400))
        self.start = g = subject.graph.copy()
        xy = subject.xy - (subject.xy.min(axis=0) + subject.xy.max(axis=0)) / 2
        g.vs["name"] = node_index(g).tolist()
        g.vs["x"], g.vs["y"] = (0.8 * xy / ((np.abs(xy) / SHEET).max() or 1)).T.tolist()
        self.tools = {
            "Draw": Tool(
                "Click an empty spot to add a node. Drag from one node to another to join them.",
                {"click": _drawn, "link": _linked},
            ),
            "Erase": Tool("Click a node or an edge to remove it.", {"click": _erased}),
            "Move": Tool(
                "Drag a node to a new place. No measure changes.",
                {
                    "drop": lambda drop, _g: (
                        ("place", drop.node, drop.xy) if not drop.panel else None
                    )
                },
            ),
        }

    def add_node(self, state: ig.Graph, name: Any = None, xy: Any = None) -> ig.Graph:
        """Add a node. By default it gets the next free name, and the emptiest spot."""
        name = _free_name(state) if name is None else name
        if not pd.api.types.is_hashable(name):
            raise InputError(f"A node's name is a text or a number, not {name!r}.")
        if name in state.vs["name"]:
            raise InputError(f"There is already a node {name!r}. Choose another name.")
        g = state.copy()
        g.add_vertices(1)
        g.vs[state.vcount()]["name"] = name
        return self.place(g, name, _free_spot(state) if xy is None else xy)

    def add_edge(self, state: ig.Graph, node: Any, other: Any) -> ig.Graph:
        """Join two nodes."""
        u, v, g = node_position(state, node), node_position(state, other), state.copy()
        if u == v:
            raise InputError("The playground has no loops. Join two different nodes.")
        if g.are_adjacent(u, v):
            raise InputError(f"{node!r} and {other!r} are already joined.")
        g.add_edge(u, v, **({"weight": 1.0} if g.is_weighted() else {}))
        return g

    def remove_node(self, state: ig.Graph, node: Any) -> ig.Graph:
        """Remove a node with its edges."""
        v, g = node_position(state, node), state.copy()
        if g.vcount() == 1:
            raise InputError("This is the last node. Add another before you remove it.")
        g.delete_vertices(v)
        return g

    def remove_edge(self, state: ig.Graph, node: Any, other: Any) -> ig.Graph:
        """Remove the edge between two nodes."""
        u, v, g = node_position(state, node), node_position(state, other), state.copy()
        if not g.are_adjacent(u, v):
            raise InputError(f"No edge joins {node!r} and {other!r}.")
        g.delete_edges([(u, v)])
        return g

    def place(self, state: ig.Graph, node: Any, xy: Any) -> ig.Graph:
        """Move a node to (x, y), or the nearest point with x within ±1.5 and y within ±0.9."""
        x, y = np.clip(point(xy), 0.1 - SHEET, SHEET - 0.1).tolist()
        g = state.copy()
        g.vs[node_position(g, node)].update_attributes(x=x, y=y)
        return g

    def compute(self, state: ig.Graph, measure: str, challenge: str) -> dict[str, Any]:
        """Score the nodes, and check the challenge."""
        lacks = CHALLENGES[challenge].shortfall(state) if challenge in CHALLENGES else None
        scores = per_node(state, _scores(state, measure), measure)
        return {"graph": state.copy(), "scores": scores, "met": lacks == "", "lacks": lacks}

    def setup(self, figure: Figure) -> Update:
        """Draw the sheet beside the highest scores."""
        left, right = figure.subplots(1, 2, width_ratios=[2.5, 1])
        figure.subplots_adjust(left=0.01, right=0.97, bottom=0.09, wspace=0.26)
        drawing = GraphDrawing(left)
        left.set(xlim=(-SHEET[0], SHEET[0]), ylim=(-SHEET[1], SHEET[1]))
        corners = 0.995 * SHEET * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        (sheet,) = left.fill(*corners.T, fill=False, zorder=0)
        bars = right.barh(range(BARS), 0, height=0.7)
        beside: dict[str, Any] = {"ha": "right", "va": "center", "size": 10.5}
        beside["transform"] = right.get_yaxis_transform()
        labels = [right.text(-0.03, row, "", **beside) for row in range(BARS)]
        right.set(ylim=(BARS - 0.5, -0.6), yticks=[])
        right.locator_params("x", nbins=4)

        def update(result: Result) -> None:
            g, scores = result.graph, result.scores.to_numpy()
            names, known = Names(g), np.nan_to_num(scores)
            shares = known / (known.max() or 1)
            colours = colormaps["viridis"].with_extremes(bad=GREY)(0.95 * shares + 0 * scores)
            area = node_area(g.vcount()) * (0.5 + 0.8 * shares)
            widths = edge_widths(np.array(g.es["weight"]), 0.9) if g.is_weighted() else None
            xy = np.c_[g.vs["x"], g.vs["y"]]
            drawing.show(xy, edge_array(g), color=colours, area=area, edge_width=widths)
            measure = degree_label(g) if result.measure == "degree" else result.measure
            names.describe(
                drawing,
                np.arange(g.vcount()),
                {"neighbours": g.degree(), measure: scores},
                prominence=1 + shares,
                movable=False,
                edge_values={"weight": g.es["weight"]} if g.is_weighted() else None,
            )
            top = np.argsort(-known.round(12), kind="stable")[:BARS]
            texts = short_names(names.labels[top], 11)
            for row, (bar, label) in enumerate(zip(bars, labels, strict=True)):
                bar.set_visible(row < len(top))
                label.set_text(texts[row] if row < len(top) else "")
                if row < len(top):
                    bar.set(width=known[top[row]], facecolor=colours[top[row]])
            names.describe(bars, top, {measure: scores[top]})
            right.set(xlim=(0, 1.04 * (known.max() or 1)), title=measure)
            task = CHALLENGES[result.challenge].task if result.lacks is not None else ""
            left.set_title("✓ " * result.met + task, color=GREEN if result.met else "black")
            sheet.set(edgecolor=GREEN if result.met else "#DDDDDD", linewidth=1 + 2 * result.met)

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Sum the graph up, and say how the challenge stands."""
        g = result.graph
        rows = {label: getattr(g, method)() for label, method in SUMMARY.items()}
        rows["components"] = len(g.connected_components())
        if result.lacks is not None:
            rows["challenge"] = "met" if result.met else f"not yet: {result.lacks}"
        return rows

    def code(self, result: Result) -> str:
        """Build the drawn graph from its edges."""
        g, weights = result.graph, 'weights="weight"' * result.graph.is_weighted()
        scores = {
            "degree": f"g.strength({weights})",
            "clustering": "g.transitivity_local_undirected()",
        }.get(result.measure, f'mnc.centrality.table(g, "{result.measure}").iloc[:, 0]')
        return listing(
            f"g = ig.Graph({g.vcount()}, {g.get_edgelist()})",
            f'g.vs["name"] = {g.vs["name"]!r}',
            f'g.es["weight"] = {list(map(float, g.es["weight"]))}' if weights else "",
            {result.measure: scores} if result.scores.notna().any() else "",
            {label: f"g.{method}()" for label, method in SUMMARY.items()},
            {"components": "len(g.connected_components())"},
        )

    def example(self) -> Iterator[Captioned]:
        """Build a short cut between the two farthest nodes, and then remove the hub."""
        g, new = self.start, _free_name(self.start)
        names, (first, last, _distance) = g.vs["name"], g.farthest_points(directed=False)
        hub = names[int(np.argmax(g.degree()))]
        script: list[tuple[str, Move]] = [(f"Add the node {new}.", ("add_node", new))]
        for end in dict.fromkeys([names[first], names[last]]):
            script.append((f"Join it to {end}.", ("add_edge", new, end)))
        script.append((f"Remove {hub}, which had the most neighbours.", ("remove_node", hub)))
        for words, (name, *arguments) in script:
            g = getattr(self, name)(g, *arguments)
            count = len(g.connected_components())
            fact = f"There are {count} components" if count > 1 else f"Diameter: {g.diameter()}"
            yield Captioned(f"{words} {fact}.", (name, *arguments))


def _scores(g: ig.Graph, measure: str) -> np.ndarray:
    """Return NaN where the measure is undefined, since drawing must go on through such graphs."""
    if measure == "degree":
        return np.array(g.strength(weights="weight" if g.is_weighted() else None), float)
    if measure == "clustering":
        return np.array(g.transitivity_local_undirected())
    try:
        with collect_notices():
            return centrality.table(g, measure)[measure].to_numpy(float)
    except InputError as error:
        notice(str(error))
        return np.full(g.vcount(), np.nan)


def _free_name(g: ig.Graph) -> Any:
    names = g.vs["name"]
    if all(isinstance(name, int) for name in names):
        return max(names) + 1
    letters = itertools.chain(string.ascii_uppercase, (f"N{i}" for i in itertools.count(1)))
    return next(name for name in letters if name not in names)


def _free_spot(g: ig.Graph) -> np.ndarray:
    spots = SHEET * list(itertools.product(np.linspace(-0.75, 0.75, 13), repeat=2))
    return spots[KDTree(np.c_[g.vs["x"], g.vs["y"]]).query(spots)[0].argmax()]


def _drawn(click: Gesture, _g: ig.Graph) -> Move | None:
    empty = click.node is None and click.edge is None and click.panel == 0
    return ("add_node", None, click.xy) if empty and click.xy is not None else None


def _linked(link: Gesture, _g: ig.Graph) -> Move | None:
    return None if link.other in (None, link.node) else ("add_edge", link.node, link.other)


def _erased(click: Gesture, _g: ig.Graph) -> Move | None:
    if click.node is not None:
        return "remove_node", click.node
    return None if click.edge is None else ("remove_edge", *click.edge)
