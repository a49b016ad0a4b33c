"""Explorers for chapter 5 on nested partitions: a dendrogram's cuts, and Louvain's levels."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import communities
from mnc.communities._hierarchy import SLOW_STEPS
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.partitions import matched
from mnc.core.seeds import seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._groups import own_groups
from mnc.explore._subject import CLUSTERED, Subject
from mnc.plot._dendrogram import DendrogramDrawing
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import BLUE, THEORY

MOST_CUTS = 50
# Nodes and edges that Ravasz and CNM manage in a second.
DENDROGRAM_LIMITS = (3000, 30_000)


def dendrogram_cut(graph: "GraphLike | None" = None) -> Explorer:
    """Slide a cut along a dendrogram, and follow the clusters and their modularity (5.5).

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. Only its largest component is used, or a part
        of up to 3,000 nodes. Girvan–Newman is offered only where it takes seconds at most.

    Examples
    --------
    >>> explorer = mnc.explore.dendrogram_cut()
    >>> explorer.controls["clusters"].value = 5
    >>> round(explorer.result.modularity, 2)
    0.4
    """
    subject = Subject(graph, "karate", simple=True, limits=DENDROGRAM_LIMITS)
    code = subject.code
    if not subject.graph.is_connected():
        subject = Subject(subject.graph.connected_components().giant(), "")
        subject.name += ", largest component"
        code += "\ng = g.connected_components().giant()"
    g, n = subject.graph, subject.graph.vcount()
    if n < 2:
        raise InputError("A dendrogram joins nodes along edges, and this graph has none.")
    truth = own_groups(g)
    methods = ["girvan_newman"] * (g.ecount() ** 2 * n <= SLOW_STEPS) + ["ravasz", "cnm"]
    build = functools.cache(lambda method: communities.hierarchy(g, method, seed=1))

    def compute(clusters: int, method: str) -> dict[str, Any]:
        return {"tree": build(method), "modularity": float(build(method).modularity[clusters])}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, top=0.93)
        grid = figure.add_gridspec(2, 2, height_ratios=[2.3, 1], hspace=0.06, wspace=0.17)
        drawing, top = GraphDrawing(figure.add_subplot(grid[:, 0])), figure.add_subplot(grid[0, 1])
        drawing.frame(subject.xy)
        drawing.ax.set_title(subject.caption)
        branches = DendrogramDrawing(top, n)
        top.tick_params(labelbottom=False)
        bottom = figure.add_subplot(grid[1, 1], sharex=top)
        bottom.set_ylim(-0.1, 0.1 + 1.1 * build("cnm").modularity.max())
        bottom.set(xlabel="number of clusters", ylabel="modularity")
        (curve,) = bottom.plot([], [], color=BLUE)
        cut = bottom.axvline(1, **THEORY)

        def update(result: Result) -> None:
            colours = group_colours(branches.show(result.tree, result.clusters)[subject.drawn])
            drawing.show(subject.xy, subject.edges, color=colours)
            curve.set_data(result.tree.modularity.index, result.tree.modularity)
            cut.set_xdata([result.clusters] * 2)

        return update

    def readout(result: Result) -> dict[str, Any]:
        scores = result.tree.modularity
        values = {
            "modularity": round(result.modularity, 9) + 0.0,
            "highest": f"{scores.max():z.3f}, with {scores.round(12).idxmax()} clusters",
        }
        if truth is not None:
            similarity = communities.compare(g, truth, result.tree.cut(result.clusters))
            values["AMI with the labels"] = round(similarity["ami"], 9) + 0.0
        return values

    return Explorer(
        "Cutting a dendrogram",
        controls={
            "clusters": slider("clusters", 1, min(n, MOST_CUTS), min(n, 3)),
            "method": choice("method", methods),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f'{code}\ntree = mnc.communities.hierarchy(g, "{result.method}", seed=1)\n'
            f"mnc.plot.dendrogram(tree, clusters={result.clusters})\n"
            f"mnc.plot.graph(g, color=tree.cut({result.clusters}))"
        ),
        slow=n > 500,
        height=4.4,
    )


def louvain_levels(graph: "GraphLike | None" = None) -> Explorer:
    """Step through Louvain's passes, beside the contracted graph that each hands on (5.4).

    Parameters
    ----------
    graph
        Your own graph; the Iberian power grid by default. Past 40,000 nodes or 300,000 edges,
        a part of it is used.

    Examples
    --------
    >>> explorer = mnc.explore.louvain_levels(mnc.communities.ring_of_cliques(30, 4))
    >>> explorer.controls["level"].value = 1
    >>> explorer.result.count
    30
    """
    subject = Subject(graph, "grid-iberia", simple=True, limits=CLUSTERED)
    g = subject.graph
    if g.ecount() == 0:
        raise InputError("Louvain moves nodes along edges, and this graph has none.")

    @functools.lru_cache(maxsize=4)
    def run(seed: int) -> list[dict[str, Any]]:
        with seeded(seed):
            found = [level.membership for level in g.community_multilevel(return_levels=True)]
        levels: list[dict[str, Any]] = []
        colours = np.array(found[-1])
        for membership in reversed([list(range(g.vcount())), *found]):
            # The largest piece of a community passes its colour on to the whole.
            colours = matched(np.array(membership), colours)
            count, score = max(membership) + 1, g.modularity(membership)
            levels.insert(0, {"labels": colours, "count": count, "modularity": score})
        return levels

    def compute(level: int, seed: int) -> dict[str, Any]:
        levels = run(seed)
        done = min(level, len(levels) - 1)
        return {**levels[done], "passes": done, "finished": done == len(levels) - 1}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(0.01, 0.02, 0.99, wspace=0.03)
        left, right = map(GraphDrawing, figure.subplots(1, 2))
        left.frame(subject.xy)
        right.frame(subject.xy)
        left.ax.set_title(subject.caption)

        def update(result: Result) -> None:
            labels = result.labels[subject.drawn]
            area = node_area(len(labels)) + 6
            left.show(subject.xy, subject.edges, color=group_colours(labels), area=area)
            names, parts, sizes = np.unique(labels, return_inverse=True, return_counts=True)
            centres = np.transpose([np.bincount(parts, axis) / sizes for axis in subject.xy.T])
            links = np.unique(np.sort(parts[subject.edges], axis=1) @ [len(names), 1])
            links = np.column_stack(np.divmod(links, len(names)))
            right.show(
                centres,
                links[links[:, 0] != links[:, 1]],
                color=group_colours(names),
                area=np.minimum(area * sizes**0.8, 900),
            )
            right.ax.set_title(f"Contracted to {result.count:,} nodes")

        return update

    return Explorer(
        "Louvain, level by level",
        controls={"level": slider("passes", 0, len(run(1)), min(2, len(run(1)) - 1))},
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "communities": result.count,
            "modularity": result.modularity,
            "next pass": "changes nothing: Louvain stops" if result.finished else "merges more",
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"with mnc.seeded({result.seed}):\n"
            "    levels = g.community_multilevel(return_levels=True)\n"
            + (
                f"found = levels[{result.passes - 1}]\n"
                if result.passes
                else "found = ig.VertexClustering(g, range(g.vcount()))\n"
            )
            + "contracted = found.cluster_graph()\nmnc.plot.graph(g, color=found)"
        ),
        random=True,
        slow=g.ecount() > 20_000,
    )
