"""The explorer of breadth-first search (section 1.7)."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc.core.graphs import GraphLike, largest_component, node_index, node_position
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, ORANGE, RED


def distances(graph: "GraphLike | None" = None, *, start: Any = None) -> Explorer:
    """Watch the ball around a node grow, one hop at a time (sections 1.7 and 1.8).

    Parameters
    ----------
    graph
        Your own graph; the Iberian power grid by default. Arcs are followed forwards.
    start
        A node to offer first in the menu, beside a few of high, middle and low degree.

    Examples
    --------
    >>> explorer = mnc.explore.distances(ig.Graph.Ring(10))
    >>> explorer.controls["hops"].value = 2
    >>> explorer.result.reached
    5
    """
    subject = Subject(graph, "grid-iberia")
    g, names = subject.graph, node_index(subject.graph)
    degrees = np.array(g.outdegree())
    offered = np.intersect1d(subject.drawn, largest_component(g))
    offered = offered if len(offered) else subject.drawn
    by_degree = offered[np.argsort(-degrees[offered], kind="stable")]
    starts = [] if start is None else [node_position(g, start)]
    starts += by_degree[(np.linspace(0, 1, 8) ** 3 * (len(by_degree) - 1)).astype(int)].tolist()
    found = {node: np.array(g.distances(node)[0], dtype=float) for node in dict.fromkeys(starts)}
    layers = {node: np.bincount(d[np.isfinite(d)].astype(int)) for node, d in found.items()}
    farthest = max(1, *(len(sizes) - 1 for sizes in layers.values()))

    def compute(node: int, hops: int) -> dict[str, Any]:
        sizes = np.pad(layers[node], (0, farthest + 1 - len(layers[node])))
        return {"sizes": sizes, "reached": int(sizes[: hops + 1].sum())}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.25, 1])
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        drawing.annotate(subject.xy, *subject.names_and_arcs)
        left.set_title(subject.caption)
        steps = np.arange(farthest + 2) - 0.5
        ahead = right.stairs(np.zeros(farthest + 1), steps, fill=True, color="#DDDDDD")
        behind = right.stairs(np.zeros(farthest + 1), steps, fill=True, color=BLUE)
        tallest = max(sizes.max() for sizes in layers.values())
        right.set(xlabel="distance", ylabel="nodes at that distance", ylim=(0, 1.05 * tallest))
        right.xaxis.set_major_locator(MaxNLocator(integer=True))

        def update(result: Result) -> None:
            d = found[result.node][subject.drawn]
            colours = colormaps["Blues_r"](0.6 * np.minimum(d, farthest) / max(1, result.hops))
            colours[d > result.hops] = to_rgba_array("#CCCCCC")
            colours[d == result.hops] = to_rgba_array(ORANGE)
            colours[d == 0] = to_rgba_array(RED)
            area = node_area(len(d)) + np.select(
                [d == 0, d == result.hops, d < result.hops], [90, 22, 6]
            )
            drawing.show(subject.xy, subject.edges, color=colours, area=area)
            ahead.set_data(result.sizes)
            behind.set_data(result.sizes * (np.arange(farthest + 1) <= result.hops))

        return update

    return Explorer(
        "Distances from one node" + ", along the arcs" * g.is_directed(),
        controls={
            "hops": slider("hops", 0, farthest, max(1, farthest // 6)),
            "node": choice("from", {f"{names[v]} (degree {degrees[v]})": v for v in found}),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "exactly this far (orange)": int(result.sizes[result.hops]),
            "at most this far": result.reached,
            "share of all nodes": result.reached / g.vcount(),
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"hops = np.array(g.distances({result.node})[0])\n"
            f"mnc.plot.graph(g, color=hops <= {result.hops})\n"
            f"(hops <= {result.hops}).sum()"
        ),
    )
