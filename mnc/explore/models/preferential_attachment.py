"""Grow a tree whose newcomers prefer well-linked nodes, and watch hubs form (problem 2.8)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.seeds import seeded
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.tails import tail_points
from mnc.plot.style import BLUE, GREY, THEORY, literal

TREE_NODES = 300
RULES = {"in proportion to degree": 1.0, "uniformly": 0.0, "in proportion to degree^1.5": 1.5}
GROWN = [3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 1000, 3000, 10_000]


def preferential_attachment(graph: "GraphLike | None" = None) -> Explorer:
    """Grow a tree whose newcomers prefer well-linked nodes, and watch hubs form (problem 2.8).

    Parameters
    ----------
    graph
        Your own graph, whose degrees are drawn beside the tree's.

    Examples
    --------
    >>> explorer = mnc.explore.preferential_attachment()
    >>> explorer.controls["n"].value = 10
    >>> int(explorer.result.degrees.sum())
    18
    """
    own = None if graph is None else Subject(graph, "")

    @functools.lru_cache(maxsize=len(RULES))
    def grow(power: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        with seeded(seed):
            tree = ig.Graph.Barabasi(GROWN[-1], 1, power=power, zero_appeal=0)
        places = tree.induced_subgraph(range(TREE_NODES)).layout_reingold_tilford_circular(root=[0])
        return edge_array(tree), np.array(places.coords)

    def compute(n: int, power: float, seed: int) -> dict[str, Any]:
        edges, xy = grow(power, seed)
        return {"edges": edges, "xy": xy, "degrees": np.bincount(edges[: n - 1].ravel())}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        k = np.arange(1, 1000)
        if own is not None:
            right.plot(*tail_points(own.graph.degree()), ".", color=GREY, label=literal(own.name))
        right.plot(k, 2 / (k * (k + 1)), **THEORY, label="limit if proportional")
        right.plot(
            k[:20], 2.0 ** (1 - k[:20]), color="black", linestyle=":", label="limit if uniform"
        )
        (dots,) = right.plot([], [], "o", color=BLUE, markersize=5)
        right.set(xscale="log", yscale="log", xlim=(0.8, 1.2e4), ylim=(5e-5, 1.5))
        right.set(xlabel="degree k", ylabel="share with degree ≥ k")
        right.legend(loc="upper right")
        dots.set_label("this tree")

        def update(result: Result) -> None:
            shown = min(result.n, TREE_NODES)
            edges = result.edges[: shown - 1]
            drawing.frame(result.xy, margin=0.03)
            drawing.show(
                result.xy[:shown],
                edges,
                color=colormaps["viridis"](0.9 * np.log1p(np.arange(shown)) / np.log(TREE_NODES)),
                area=np.minimum(8 + 7 * np.bincount(edges.ravel()), 300),
            )
            numbered(
                drawing,
                {"arrived as number": np.arange(shown) + 1, "degree": result.degrees[:shown]},
            )
            left.set_title(f"The first {shown} nodes; the old are dark")
            dots.set_data(*tail_points(result.degrees))

        return update

    def readout(result: Result) -> dict[str, Any]:
        leaves = np.mean(result.degrees == 1)
        limit = {1.0: 2 / 3, 0.0: 1 / 2, 1.5: 1.0}[result.power]
        return {
            "largest degree": result.degrees.max(),
            "that node arrived as number": result.degrees.argmax() + 1,
            "share of leaves": (leaves, limit),
        }

    return Explorer(
        "Preferential attachment",
        controls={"n": choice("nodes", GROWN, 300, ordered=True), "power": choice("attach", RULES)},
        compute=compute,
        setup=setup,
        play="n",
        readout=readout,
        code=lambda r: listing(
            f"with mnc.seeded({r.seed}):",
            f"    tree = ig.Graph.Barabasi({GROWN[-1]}, 1, power={r.power}, zero_appeal=0)",
            f"degrees = np.array(tree.induced_subgraph(range({r.n})).degree())",
            "ax = mnc.plot.degree_tail(degrees)",
            ""
            if own is None
            else f"{own.code}\nmnc.plot.degree_tail(g.degree(), ax=ax)" * bool(own.graph.ecount()),
            {
                "largest degree": "degrees.max()",
                "that node arrived as number": "degrees.argmax() + 1",
                "share of leaves": "(degrees == 1).mean()",
            },
        ),
        random=True,
    )
