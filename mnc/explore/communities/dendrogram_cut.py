"""Slide a cut along a dendrogram, and follow the clusters and their modularity (5.5)."""

import functools
from typing import Any

from matplotlib.figure import Figure

from mnc import communities
from mnc.communities.comparison import ami
from mnc.communities.hierarchies import SLOW_STEPS
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import own_groups
from mnc.explore.kit.names import modularity_label
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.dendrogram import DendrogramDrawing
from mnc.plot.artists.graph import GraphDrawing, group_colours
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, THEORY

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
        named = subject.graph.copy()
        named.vs["name"] = node_index(named).tolist()  # Numbers would shift in the component.
        subject = Subject(named.connected_components().giant(), "")
        subject.name += ", largest component"
        code += "\ng = g.connected_components().giant()"
    g, n = subject.graph, subject.graph.vcount()
    if n < 2:
        raise InputError("A dendrogram joins nodes along edges, and this graph has none.")
    truth = own_groups(g)
    score_name = modularity_label(g)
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
        (curve,) = bottom.plot([], [], color=BLUE, label=score_name)
        cut = bottom.axvline(1, **THEORY)

        def update(result: Result) -> None:
            clusters = branches.show(result.tree, result.clusters)
            told = {"cluster": clusters} | (
                {} if truth is None else {"known community": g.vs["community"]}
            )
            subject.show(drawing, told, weighted=True, color=group_colours(clusters[subject.drawn]))
            below, names = branches.leaves(result.tree), subject.names
            describe(
                branches.branches,
                labels=[f"{len(v):,} nodes" if len(v) > 1 else names.labels[v[0]] for v in below],
                members=[names.index[v].tolist() for v in below],
            )
            curve.set_data(result.tree.modularity.index, result.tree.modularity)
            cut.set_xdata([result.clusters] * 2)

        return update

    def readout(result: Result) -> dict[str, Any]:
        scores = result.tree.modularity
        values: dict[str, Any] = {  # Adding 0.0 turns −0.0 into 0.0.
            score_name: round(result.modularity, 9) + 0.0,
            "highest modularity": f"{scores.max():z.3f}, with {scores.round(12).idxmax()} clusters",
        }
        if truth is not None:
            similarity = ami(truth, result.tree.cut(result.clusters).to_numpy())
            values["AMI with the labels"] = round(similarity, 9) + 0.0
        return values

    return Explorer(
        "Cutting a dendrogram",
        controls={
            "clusters": slider("clusters", 1, min(n, MOST_CUTS), min(n, 3)),
            "method": choice("method", methods),
        },
        compute=compute,
        setup=setup,
        play="clusters",
        readout=readout,
        code=lambda r: listing(
            code,
            f'tree = mnc.communities.hierarchy(g, "{r.method}", seed=1)',
            f"found, scores = tree.cut({r.clusters}), tree.modularity.round(12)",
            f"mnc.plot.dendrogram(tree, clusters={r.clusters})",
            "mnc.plot.graph(g, color=found)",
            {
                score_name: f"scores[{r.clusters}]",
                "highest modularity": 'scores.max(), "with clusters:", scores.idxmax()',
            },
            {}
            if truth is None
            else {"AMI with the labels": 'mnc.communities.compare(g, "community", found)["ami"]'},
        ),
        slow=n > 500,
        height=4.4,
    )
