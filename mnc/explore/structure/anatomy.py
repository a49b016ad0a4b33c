"""The explorer that takes a first look at a graph (section 1.12)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import structure
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices, notice
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.artists.tails import tail_points
from mnc.plot.style import plain_log_ticks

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
    "components": 'sizes = sorted(g.connected_components("weak").sizes(), reverse=True)\n'
    "plt.loglog(range(1, len(sizes) + 1), sizes)",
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
            subject.show(drawing, area=np.minimum(area, 200))
            left.set_title(subject.caption)
            xlabel, ylabel, xscale, yscale = ANATOMY_VIEWS[result.view]
            x, y = result.curves[result.view]
            dots.set_data(x, y)
            dots.set_label(result.view)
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
        code=lambda r: listing(
            r.subject.code,
            ANATOMY_CODE[r.view],
            "mnc.plot.graph(g)",
            f"summary = mnc.structure.summary(g, sources={SOURCES})",
            {row.replace("_", " "): f'summary["{row}"]' for row in shown},
        ),
        slow=True,
    )
