"""The explorer of breadth-first search (section 1.7)."""

import functools
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc.core.graphs import GraphLike, largest_component, node_position
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, ORANGE, RED


def distances(graph: "GraphLike | None" = None, *, start: Any = None) -> Explorer:
    """Watch the ball around a node grow, one hop at a time (sections 1.7 and 1.8).

    Parameters
    ----------
    graph
        Your own graph; the Iberian power grid by default. Arcs are followed forwards.
    start
        A node to offer first in the menu, before the hub and all others in the picture.

    Examples
    --------
    >>> explorer = mnc.explore.distances(ig.Graph.Ring(10))
    >>> explorer.controls["hops"].value = 2
    >>> explorer.result.reached
    5
    """
    subject = Subject(graph, "grid-iberia")
    g, names = subject.graph, subject.names
    degrees = np.array(g.outdegree())
    offered = np.intersect1d(subject.drawn, largest_component(g))
    offered = offered if len(offered) else subject.drawn
    by_degree = offered[np.argsort(-degrees[offered], kind="stable")]
    starts = [] if start is None else [node_position(g, start)]
    starts += by_degree[(np.linspace(0, 1, 8) ** 3 * (len(by_degree) - 1)).astype(int)].tolist()

    @functools.lru_cache(32)
    def search(node: int) -> tuple[np.ndarray, np.ndarray]:
        d = np.array(g.distances(node)[0], dtype=float)
        return d, np.bincount(d[np.isfinite(d)].astype(int))

    # On a large graph a few nodes set the range, and a start that reaches farther extends it.
    probes = starts if subject.large else [*starts, *subject.drawn.tolist()]
    farthest = max(1, int(max(g.eccentricity(probes, mode="out"))))
    reach = slider("hops", 0, farthest, max(1, farthest // 6))

    def compute(node: int, hops: int) -> dict[str, Any]:
        d, sizes = search(node)
        reach.max = max(reach.max, len(sizes) - 1)
        sizes = np.pad(sizes, (0, reach.max + 1 - len(sizes)))
        return {"distances": d, "sizes": sizes, "reached": int(sizes[: hops + 1].sum())}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.25, 1])
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.caption)
        bars = PolyCollection([], linewidth=0, antialiased=False)
        right.add_collection(bars)
        tallest = max(search(node)[1].max() for node in starts)
        right.set(xlabel="distance", ylabel="nodes at that distance")
        right.xaxis.set_major_locator(MaxNLocator(integer=True))
        right.locator_params(axis="y", integer=True)

        def update(result: Result) -> None:
            d, sizes = result.distances[subject.drawn], result.sizes
            colours = colormaps["Blues_r"](0.6 * np.minimum(d, farthest) / max(1, result.hops))
            colours[d > result.hops] = to_rgba_array("#CCCCCC")
            colours[d == result.hops] = to_rgba_array(ORANGE)
            colours[d == 0] = to_rgba_array(RED)
            area = node_area(len(d)) + np.select(
                [d == 0, d == result.hops, d < result.hops], [90, 22, 6]
            )
            subject.show(
                drawing,
                {"distance": d},
                prominence=-d.clip(max=len(sizes)),
                color=colours,
                area=area,
            )
            steps = np.arange(len(sizes))
            corners = steps[:, None] + [-0.5, -0.5, 0.5, 0.5], np.outer(sizes, [0, 1, 1, 0])
            bars.set_verts(list(np.dstack(corners)))
            shades = np.array([BLUE, ORANGE, "#DDDDDD"])[np.sign(steps - result.hops) + 1]
            bars.set_facecolor([RED, *shades[1:].tolist()])
            describe(
                bars,
                values={"nodes": sizes, "nodes at most this far": sizes.cumsum()},
                labels=[f"distance {step}" for step in steps],
                members=[names.index[subject.drawn[d == step]].tolist() for step in steps],
            )
            right.set(xlim=(-0.7, len(sizes) - 0.3), ylim=(0, 1.05 * max(tallest, sizes.max())))

        return update

    return Explorer(
        "Distances from one node" + ", along the arcs" * g.is_directed(),
        controls={
            "hops": reach,
            "node": choice(
                "from (or click a node)",
                names.menu(starts[: 1 + (start is not None)], subject.drawn),
            ),
        },
        compute=compute,
        setup=setup,
        play="hops",
        picks={"node": names.position},
        readout=lambda result: {
            "nodes exactly this far (orange)": int(result.sizes[result.hops]),
            "nodes at most this far": result.reached,
            "share of all nodes": result.reached / g.vcount(),
        },
        code=lambda r: listing(
            subject.code,
            f"hops = np.array(g.distances({r.node})[0])",
            f"mnc.plot.graph(g, color=hops <= {r.hops})",
            {
                "nodes exactly this far (orange)": f"(hops == {r.hops}).sum()",
                "nodes at most this far": f"(hops <= {r.hops}).sum()",
                "share of all nodes": f"(hops <= {r.hops}).mean()",
            },
        ),
    )
