"""Explorers for chapter 1."""

import functools
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import structure
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, largest_component, node_index, node_position
from mnc.core.notices import collect_notices, notice
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY, literal, plain_log_ticks
from mnc.structure import clustering_coefficients

ANATOMY_DATASETS = ["github-ml", "grid-iberia", "airports", "les-miserables", "karate"]
SOURCES = 1000
ANATOMY_VIEWS = {
    "degrees": ("degree k", "share with degree ≥ k", "log", "log"),
    "distances": ("distance", "share of pairs", "linear", "linear"),
    "clustering": ("degree d", "mean clustering C(d)", "log", "linear"),
    "components": ("component, by size", "nodes", "log", "log"),
}
ANATOMY_CODE = {
    "degrees": "mnc.plot.degree_tail(g.degree())",
    "distances": "mnc.structure.distance_counts(g, sources=200, seed=1).plot()",
    "clustering": "mnc.structure.clustering_by_degree(g).plot(logx=True)",
    "components": 'plt.loglog(sorted(g.connected_components("weak").sizes(), reverse=True))',
}


def anatomy(graph: "GraphLike | None" = None) -> Explorer:
    """Look at a graph's picture beside its degrees, distances, clustering or components (1.12).

    Parameters
    ----------
    graph
        Your own graph, which then comes first in the menu of datasets.

    Examples
    --------
    >>> explorer = mnc.explore.anatomy(ig.Graph.Ring(10))
    >>> int(explorer.result.summary["diameter"])
    5
    """
    names = ANATOMY_DATASETS if graph is None else ["your graph", *ANATOMY_DATASETS]

    @functools.cache
    def study(name: str) -> dict[str, Any]:
        subject = Subject(graph if name == "your graph" else None, name)
        g = subject.graph
        pairs = structure.distance_counts(g, sources=200, seed=1)
        with collect_notices():  # The summary says the same.
            clustering = structure.clustering_by_degree(g)
        sizes = np.sort(g.connected_components("weak").sizes())[::-1]
        ranks = np.unique(np.geomspace(1, len(sizes), 200).round().astype(int))
        curves = {
            "degrees": tail_points(g.degree()),
            "distances": (pairs.index, pairs / pairs.sum()),
            "clustering": (clustering.index, clustering),
            "components": (ranks, sizes[ranks - 1]),
        }
        with collect_notices() as said:
            summary = structure.summary(g, sources=SOURCES)
        return {"subject": subject, "summary": summary, "curves": curves, "said": said}

    def compute(dataset: str, view: str) -> dict[str, Any]:
        for text in study(dataset)["said"]:  # In every view, and not just the first.
            notice(text)
        return study(dataset)

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        (dots,) = right.plot([], [], "o-", markersize=4, linewidth=0.8)

        def update(result: Result) -> None:
            subject = result.subject
            degrees = np.array(subject.graph.degree(subject.drawn))
            area = node_area(len(degrees)) * (0.3 + 2 * np.sqrt(degrees / max(1, degrees.max())))
            drawing.frame(subject.xy)
            drawing.show(subject.xy, subject.edges, area=np.minimum(area, 200))
            drawing.annotate(subject.xy, *subject.names_and_arcs)
            left.set_title(subject.caption)
            xlabel, ylabel, xscale, yscale = ANATOMY_VIEWS[result.view]
            x, y = result.curves[result.view]
            dots.set_data(x, y)
            if len(x) == 0:
                xscale = yscale = "linear"
            right.set(xlabel=xlabel, ylabel=ylabel, xscale=xscale, yscale=yscale)
            plain_log_ticks(*(a for a in (right.xaxis, right.yaxis) if a.get_scale() == "log"))
            right.set_title(f"{result.view.capitalize()} of the whole graph")
            right.relim()
            right.autoscale()

        return update

    shown = ["nodes", "edges", "mean_degree", "max_degree", "diameter", "global_clustering"]
    return Explorer(
        "Anatomy of a graph",
        controls={"dataset": choice("graph", names), "view": choice("show", list(ANATOMY_VIEWS))},
        compute=compute,
        setup=setup,
        readout=lambda result: {row.replace("_", " "): result.summary[row] for row in shown},
        code=lambda result: "\n".join(
            [
                result.subject.code,
                ANATOMY_CODE[result.view],
                "mnc.plot.graph(g)",
                f"mnc.structure.summary(g, sources={SOURCES})",
            ]
        ),
        slow=True,
    )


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


FAMILY_SIZES = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 27, 35, 45, 64, 90, 125, 180, 250]


def clustering_gap(graph: "GraphLike | None" = None) -> Explorer:
    """Grow a bike wheel or a lollipop, and see the two clustering coefficients part (1.11).

    Parameters
    ----------
    graph
        Your own graph, whose two coefficients are marked for comparison.

    Examples
    --------
    >>> explorer = mnc.explore.clustering_gap()
    >>> explorer.controls["n"].value = 10
    >>> round(float(explorer.result.global_clustering), 2)
    0.25
    """
    own = None if graph is None else Subject(graph, "", simple=True)
    families = {"bike_wheel": structure.bike_wheel, "lollipop": structure.lollipop}
    graphs = {name: [build(n) for n in FAMILY_SIZES] for name, build in families.items()}
    curves = {name: np.array(list(map(clustering_coefficients, gs))) for name, gs in graphs.items()}

    def compute(family: str, n: int) -> dict[str, Any]:
        step = FAMILY_SIZES.index(n)
        c_global, c_local = curves[family][step]
        return {
            "graph": graphs[family][step],
            "global_clustering": c_global,
            "local_clustering": c_local,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(np.array([[-1, -1], [1, 1]]))
        (local,) = right.plot([], [], color=ORANGE, label="average local")
        (overall,) = right.plot([], [], color=BLUE, label="global")
        cursor = right.axvline(2, **THEORY)
        if own is not None:
            for value, colour in zip(
                clustering_coefficients(own.graph), (BLUE, ORANGE), strict=True
            ):
                right.axhline(value, color=colour, linestyle=":")
            right.plot([], [], ":", color=GREY, label=literal(own.name))
        right.set(xscale="log", xlim=(1.9, 260), ylim=(0, 1.02), xlabel="n", ylabel="clustering")
        right.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=3, columnspacing=1)

        def update(result: Result) -> None:
            g = result.graph
            c = np.nan_to_num(g.transitivity_local_undirected())
            xy = _family_layout(result.family, result.n, g.vcount())
            drawing.show(
                xy,
                edge_array(g),
                color=colormaps["viridis"](0.9 * c),
                area=min(120, 6 + node_area(len(xy))),
            )
            left.set_title("Local clustering: 0 is dark, 1 is light")
            overall.set_data(FAMILY_SIZES, curves[result.family][:, 0])
            local.set_data(FAMILY_SIZES, curves[result.family][:, 1])
            cursor.set_xdata([result.n] * 2)

        return update

    def readout(result: Result) -> dict[str, Any]:
        wheel = result.family == "bike_wheel"
        return {
            "global": result.global_clustering,
            "its limit": 0 if wheel else 1,
            "average local": result.local_clustering,
            "and its limit": 1 if wheel else 0,
        }

    return Explorer(
        "Two clustering coefficients",
        controls={
            "n": choice("n", FAMILY_SIZES, 8, ordered=True),
            "family": choice("family", {name.replace("_", " "): name for name in families}),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"""
            g = mnc.structure.{result.family}({result.n})
            mnc.plot.graph(g, color=g.transitivity_local_undirected(mode="zero"))
            g.transitivity_undirected(), g.transitivity_avglocal_undirected()
        """
        ),
    )


def _family_layout(family: str, n: int, nodes: int) -> np.ndarray:
    """Put the wheel's rim on a circle, and wind the lollipop's stick around its head."""
    if family == "bike_wheel":
        points = np.append([-0.2, 0.2], np.exp(2j * np.pi * (np.arange(n) + 0.25) / n))
    else:
        head, along = nodes - n, np.arange(1, n + 1) / n
        stick = (0.55 + 0.45 * along) * np.exp(2j * np.pi * along * np.sqrt(n) / 8)
        points = np.append(0.36 * np.exp(2j * np.pi * np.arange(1, head + 1) / head), stick)
    return np.c_[points.real, points.imag]
